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
// surroundings. Its time and memory are in proportion to what it visits, not to the graph.
// It ignores turn costs. The zero Ball is ready for Begin.
type Ball struct {
	graph   *spatial.Graph
	network *solver.Network
	labels  map[int32]ballLabel
	queue   ballQueue
}

type ballLabel struct {
	cost float64
	arc  int32 // by which it is reached, or none at a source
}

// Begin forgets the last search.
func (b *Ball) Begin(g *spatial.Graph, n *solver.Network) {
	if b.labels == nil {
		b.labels = map[int32]ballLabel{}
	}
	clear(b.labels)
	b.graph, b.network, b.queue = g, n, b.queue[:0]
}

// AddSource starts the search from one more waypoint.
func (b *Ball) AddSource(node int32) { b.offer(node, ballLabel{0, none}) }

func (b *Ball) offer(node int32, label ballLabel) {
	if old, known := b.labels[node]; !math.IsInf(label.cost, 1) && (!known || label.cost < old.cost) {
		b.labels[node] = label
		b.queue.Add(ballEntry{label.cost, node})
	}
}

// Settle yields the waypoints that can be reached and their costs, cheapest first.
func (b *Ball) Settle() iter.Seq2[int32, float64] {
	return func(yield func(int32, float64) bool) {
		for len(b.queue) > 0 {
			e := b.queue.Take()
			if e.cost > b.labels[e.node].cost {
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
	if label, known := b.labels[node]; known {
		return label.cost
	}
	return math.Inf(1)
}

// AppendArcs appends the route from its source to a waypoint that has been settled.
func (b *Ball) AppendArcs(arcs []int32, node int32) []int32 {
	first := len(arcs)
	for arc := b.labels[node].arc; arc != none; arc = b.labels[b.graph.Tail(arc)].arc {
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
