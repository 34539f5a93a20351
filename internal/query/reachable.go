package query

import (
	"cmp"
	"container/heap"
	"context"

	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// Reachable visits each waypoint that can be reached from a place for a cost of limit or
// less, the cheapest first. Unlike the solver's searches it runs forwards, and takes
// memory only for what it reaches.
func (f Finder) Reachable(ctx context.Context, from spatial.Vec, limit float64, visit func(node int32, cost float64)) error {
	g, network := f.World.Graph, f.Profile.Network
	entry := solver.Start{Node: f.Entry(from), Arc: none}
	if entry.Node == none {
		return nil
	}
	open, least, visited := arrivals{{Start: entry}}, map[solver.Start]float64{entry: 0}, map[int32]bool{}
	for count := 0; len(open) > 0; count++ {
		if count%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		at := heap.Pop(&open).(arrival)
		if at.cost > least[at.Start] {
			continue
		}
		if !visited[at.Node] {
			visited[at.Node] = true
			visit(at.Node, at.cost)
		}
		for arc := g.First[at.Node]; arc < g.First[at.Node+1]; arc++ {
			next := arrival{solver.Start{Node: g.Head[arc], Arc: none}, at.cost + network.PathCost(at.Start, []int32{arc})}
			if network.Turning() {
				next.Arc = arc
			}
			if old, seen := least[next.Start]; f.Profile.Open(arc) && next.cost <= limit && (!seen || next.cost < old) {
				least[next.Start] = next.cost
				heap.Push(&open, next)
			}
		}
	}
	return nil
}

// An arrival is a way to a node. Its arc counts only where turns have a cost.
type arrival struct {
	solver.Start
	cost float64
}

// arrivals is a heap, with the cheapest on top.
type arrivals []arrival

func (a arrivals) Len() int      { return len(a) }
func (a arrivals) Swap(i, j int) { a[i], a[j] = a[j], a[i] }
func (a *arrivals) Push(x any)   { *a = append(*a, x.(arrival)) }

func (a arrivals) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(a[i].cost, a[j].cost), cmp.Compare(a[i].Node, a[j].Node)) < 0
}

func (a *arrivals) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}
