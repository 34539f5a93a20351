package query

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// Reachable visits each waypoint that can be reached from a place for a cost of limit or
// less, the cheapest first. Unlike the solver's searches it runs forwards, and
// unlike route.Ball it pays for turns.
func (f Finder) Reachable(ctx context.Context, from spatial.Vec, limit float64, visit func(node int32, cost float64)) error {
	entry := f.World.Points.AtWaypoint(f.Entry(from))
	if f.World.AttachToEdge {
		entry = f.Profile.Place(from)
	}
	s := spreads.Get().(*spread)
	defer spreads.Put(s)
	g, network := f.World.Graph, f.Profile.Network
	s.begin(g, network.Turning())
	for _, first := range f.ends(entry, false) {
		if first.Node != none && first.cost <= limit {
			s.offer(first)
		}
	}
	for count := 0; len(s.open) > 0; count++ {
		if count%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		at := s.open.Take()
		if at.cost > s.least[s.state(at.Start)] {
			continue
		}
		if !s.visited[at.Node] {
			s.visited[at.Node] = true
			visit(at.Node, at.cost)
		}
		for arc := g.First[at.Node]; arc < g.First[at.Node+1]; arc++ {
			if cost := at.cost + network.PathCost(at.Start, []int32{arc}); cost <= limit {
				s.offer(arrival{solver.Start{Node: g.Head[arc], Arc: arc}, cost})
			}
		}
	}
	return nil
}

// An arrival is a way to a node.
type arrival struct {
	solver.Start
	cost float64
}

func (a arrival) Before(other arrival) bool { return a.cost < other.cost }

// A spread is the memory of a forward Dijkstra search. Its states are the nodes and,
// where turns have a cost, the arcs after those.
type spread struct {
	nodes   int
	turning bool
	least   []float64 // by state; +Inf where it has not been
	visited []bool    // by node
	reached []solver.Start
	open    slice.Heap[arrival]
}

var spreads = sync.Pool{New: func() any { return new(spread) }}

// begin forgets the last search, in time that depends only on how far that went.
func (s *spread) begin(g *spatial.Graph, turning bool) {
	for _, at := range s.reached {
		s.least[s.state(at)], s.visited[at.Node] = math.Inf(1), false
	}
	s.nodes, s.turning, s.reached, s.open = len(g.Points), turning, s.reached[:0], s.open[:0]
	if states := s.state(solver.Start{Node: int32(s.nodes), Arc: int32(len(g.Head))}); len(s.least) < states {
		s.least, s.visited = slices.Repeat([]float64{math.Inf(1)}, states), make([]bool, states)
	}
}

func (s *spread) state(at solver.Start) int {
	if s.turning && at.Arc != none {
		return s.nodes + int(at.Arc)
	}
	return int(at.Node)
}

// offer queues an arrival if it is the cheapest so far.
func (s *spread) offer(a arrival) {
	if least := &s.least[s.state(a.Start)]; a.cost < *least {
		*least, s.reached = a.cost, append(s.reached, a.Start)
		s.open.Add(a)
	}
}
