package route

import (
	"context"
	"slices"

	"github.com/throng-sim/throng/internal/parallel"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/solver"
)

// Where routes attach to edges, a target's exit is a place. One inside an edge gives a field a
// seed at each end of that edge from which it can be reached, with the cost of the way there.

// findPlaces is findExits for routes that attach to edges.
func (g *Group) findPlaces(ctx context.Context) error {
	targets, layers := g.Goal.Targets, len(g.router.world.Layers)
	places, exits := make([][]world.Place, layers), make([][]int32, layers)
	for layer := range layers {
		places[layer], exits[layer] = make([]world.Place, len(targets)), make([]int32, len(targets))
	}
	err := parallel.For(ctx, g.router.pool, len(targets), 256, func(_, lo, hi int) {
		for layer := range layers {
			for i := lo; i < hi; i++ {
				places[layer][i] = g.Profile.PlaceIn(layer, targets[i].At)
				exits[layer][i] = g.Profile.LastWaypoint(places[layer][i])
			}
		}
	})
	if err == nil && (!slices.EqualFunc(places, g.places, slices.Equal) || !slices.EqualFunc(exits, g.exits, slices.Equal)) {
		g.places, g.exits, g.stale = places, exits, staleTargets
	}
	return err
}

// seedPlace seeds the ways to a target's exit, with the cost of what follows that.
func (f *FlowField) seedPlace(place world.Place, target int32, after float64) {
	if place.Arc == none {
		f.seed(solver.Seed{Node: place.Point, Arc: none, Cost: after}, target)
		return
	}
	r, p := &f.round, f.Group.Profile
	for _, way := range p.Through(place) {
		if way != world.Nowhere {
			seed := solver.Seed{Node: f.Group.router.world.Graph.Tail(way.Arc), Arc: way.Arc, Cost: p.CostTo(way) + after}
			r.seeds, r.wanted = append(r.seeds, seed), append(r.wanted, Ending{Target: target, Gate: none, exit: seed.Node, Exit: Exit{true, way, after}})
		}
	}
}

// An Exit is where inside an arc a field's routes end, if they do.
type Exit struct {
	Inside bool
	world.Place
	// After is what the field pays for the rest, from there to the target.
	After float64
}

// indexExits lists the endings that lie inside edges, by their last waypoint.
func (f *FlowField) indexExits() {
	clear(f.exitsFrom)
	for i, end := range f.endings {
		if !end.Exit.Inside {
			continue
		}
		if f.exitsFrom == nil {
			f.exitsFrom = map[int32][]int{}
		}
		f.exitsFrom[end.exit] = append(f.exitsFrom[end.exit], i)
	}
}

// ExitsFrom returns which of the Endings lie inside the edges that leave a waypoint.
func (f *FlowField) ExitsFrom(node int32) []int { return f.exitsFrom[node] }

// EndsBetween reports whether one of the Endings lies inside an arc from one waypoint to another.
func (f *FlowField) EndsBetween(tail, head int32) bool {
	heads := f.Group.router.world.Graph.Head
	return slices.ContainsFunc(f.exitsFrom[tail], func(i int) bool { return heads[f.endings[i].Exit.Arc] == head })
}

// Endings returns all of the field's endings.
func (f *FlowField) Endings() []Ending { return f.endings }

// ExitPlace returns the place inside an edge at which the route from a start ends, or Nowhere.
func (f *FlowField) ExitPlace(from solver.Start) world.Place {
	if exit := f.Ending(f.Hop(f.Exit(from))).Exit; exit.Inside {
		return exit.Place
	}
	return world.Nowhere
}
