package route

import (
	"iter"
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// A Ball is Dijkstra's search, forwards from some waypoints, for questions about their
// surroundings. Its time is in proportion to what it visits, and so is nearly all its memory.
// It ignores turn costs. The zero Ball is ready for Begin.
type Ball struct {
	graph   *spatial.Graph
	network *solver.Network
	queue   ballQueue

	// Labels come in pages of neighbouring nodes, each made when the search first gets there.
	labels  []ballLabel
	pageEnd []int32 // by page of the graph: where its labels end, or 0 if it has none
	pages   []int32 // those that have some
}

const ballPage = 64 // nodes

type ballLabel struct {
	cost float64
	arc  int32 // by which it is reached, or none at a source
}

// Begin forgets the last search.
func (b *Ball) Begin(g *spatial.Graph, n *solver.Network) {
	for _, page := range b.pages {
		b.pageEnd[page] = 0
	}
	if pages := len(g.Points)/ballPage + 1; len(b.pageEnd) < pages {
		b.pageEnd = make([]int32, pages)
	}
	b.graph, b.network, b.queue, b.labels, b.pages = g, n, b.queue[:0], b.labels[:0], b.pages[:0]
}

// AddSource starts the search from one more waypoint.
func (b *Ball) AddSource(node int32) { b.offer(node, ballLabel{0, none}) }

// label returns that of a node whose page has been made.
func (b *Ball) label(node int32) *ballLabel {
	return &b.labels[b.pageEnd[node/ballPage]-ballPage+node%ballPage]
}

func (b *Ball) offer(node int32, label ballLabel) {
	if !(label.cost < b.Cost(node)) {
		return
	}
	if page := node / ballPage; b.pageEnd[page] == 0 {
		for range ballPage {
			b.labels = append(b.labels, ballLabel{math.Inf(1), none})
		}
		b.pageEnd[page], b.pages = int32(len(b.labels)), append(b.pages, page)
	}
	*b.label(node) = label
	b.queue.Add(ballEntry{label.cost, node})
}

// Settle yields the waypoints that can be reached and their costs, cheapest first.
func (b *Ball) Settle() iter.Seq2[int32, float64] {
	return func(yield func(int32, float64) bool) {
		for len(b.queue) > 0 {
			e := b.queue.Take()
			if e.cost > b.label(e.node).cost {
				continue // it has been offered a cheaper way since
			}
			if !yield(e.node, e.cost) {
				return
			}
			for arc := b.graph.First[e.node]; arc < b.graph.First[e.node+1]; arc++ {
				b.offer(b.graph.Head[arc], ballLabel{e.cost + float64(b.network.Weight(arc)), arc})
			}
		}
	}
}

// Cost returns the least cost found so far to a waypoint, or +Inf.
func (b *Ball) Cost(node int32) float64 {
	if page := uint(node) / ballPage; page < uint(len(b.pageEnd)) && b.pageEnd[page] != 0 {
		return b.label(node).cost
	}
	return math.Inf(1)
}

// AppendArcs appends the route from its source to a waypoint that has been settled.
func (b *Ball) AppendArcs(arcs []int32, node int32) []int32 {
	first := len(arcs)
	for arc := b.label(node).arc; arc != none; arc = b.label(b.graph.Tail(arc)).arc {
		arcs = append(arcs, arc)
	}
	slices.Reverse(arcs[first:])
	return arcs
}

type ballEntry struct {
	cost float64
	node int32
}

func (e ballEntry) Before(other ballEntry) bool { return e.cost < other.cost }

type ballQueue = slice.Heap[ballEntry]
