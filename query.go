package throng

import (
	"cmp"
	"context"
	"slices"

	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/query"
)

// maxMatrix is the most entries in a cost matrix. They take 29 bytes each while it is made.
const maxMatrix = 1 << 28

// A Waypoint is a waypoint's id and position, with the index of its graph.
type Waypoint struct {
	Graph    int
	ID       int64
	Position Vec
}

// A FoundRoute is the route that a new particle would get to a target of its own.
type FoundRoute struct {
	// Waypoints run from the entry to the exit. With Straighten they are only those that
	// the path bends at, which may be none. With AttachToEdge they are those that it passes.
	Waypoints []Waypoint
	// Cost is that of the edges between them, plus the length of the bridge from the exit
	// to the target; with Straighten, that of the whole path. It is +Inf if there is no route.
	Cost float64
}

// A ReachableWaypoint is a waypoint, and the cost of getting there.
type ReachableWaypoint struct {
	Waypoint
	Cost float64
}

// Cost returns the cost of the cheapest route for a kind from a place to a target, or
// +Inf if there is none. It is that of [Engine.Route] for a new particle.
//
// Like the other queries it changes nothing, and may run concurrently with any call that
// only reads. It sees a change of doors, walls or costs at once, with no Update.
func (e *Engine) Cost(ctx context.Context, kind int, from, to Vec) (float64, error) {
	costs, err := e.Costs(ctx, kind, []Vec{from}, []Vec{to})
	if err != nil {
		return 0, err
	}
	return costs[0], nil
}

// Costs is [Engine.Cost] from each place to the target at the same index. A large batch
// is far quicker than its trips one by one.
func (e *Engine) Costs(ctx context.Context, kind int, from, to []Vec) ([]float64, error) {
	f, err := e.finder(kind, from, to)
	if err = cmp.Or(err, checkExactLength("to", to, len(from), "places")); err != nil {
		return nil, err
	}
	return f.Costs(ctx, from, to)
}

// CostMatrix is [Engine.Cost] from every place to every target, with a row for each place.
func (e *Engine) CostMatrix(ctx context.Context, kind int, from, to []Vec) ([][]float64, error) {
	f, err := e.finder(kind, from, to)
	if err != nil {
		return nil, err
	}
	if len(to) > 0 && len(from) > maxMatrix/len(to) {
		return nil, fault.Limit.Errorf("a matrix of %d by %d is over the limit of %d costs: ask for some rows at a time", len(from), len(to), maxMatrix)
	}
	costs, err := f.Matrix(ctx, from, to)
	if err != nil {
		return nil, err
	}
	rows := make([][]float64, len(from))
	for i := range rows {
		rows[i] = slices.Clip(costs[i*len(to) : (i+1)*len(to)])
	}
	return rows, nil
}

// FindRoute returns the route whose cost [Engine.Cost] gives. Of several that are
// equally cheap, a particle may get another.
func (e *Engine) FindRoute(ctx context.Context, kind int, from, to Vec) (FoundRoute, error) {
	all, err := e.FindRoutes(ctx, kind, []Vec{from}, []Vec{to})
	if err != nil {
		return FoundRoute{}, err
	}
	return all[0], nil
}

// FindRoutes is [Engine.FindRoute] from each place to the target at the same index.
// The result takes 40 bytes for each waypoint on each route.
func (e *Engine) FindRoutes(ctx context.Context, kind int, from, to []Vec) ([]FoundRoute, error) {
	f, err := e.finder(kind, from, to)
	if err = cmp.Or(err, checkExactLength("to", to, len(from), "places")); err != nil {
		return nil, err
	}
	all := make([]FoundRoute, len(from))
	err = f.Paths(ctx, from, to, func(i int, p query.Path) {
		all[i] = FoundRoute{slices.Grow([]Waypoint(nil), len(p.Nodes)), p.Cost}
		for _, node := range p.Nodes {
			all[i].Waypoints = append(all[i].Waypoints, e.waypoint(node))
		}
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

// Reachable returns the waypoints that a kind can get to from a place for a cost of at
// most limit, the cheapest first. The limit may be +Inf. Costs are along the edges
// from the entry, even with Straighten.
func (e *Engine) Reachable(ctx context.Context, kind int, from Vec, limit float64) ([]ReachableWaypoint, error) {
	f, err := e.finder(kind, []Vec{from}, nil)
	if err = cmp.Or(err, checkReach("the cost limit", limit)); err != nil {
		return nil, err
	}
	var all []ReachableWaypoint
	if err := f.Reachable(ctx, from, limit, func(node int32, cost float64) { all = append(all, ReachableWaypoint{e.waypoint(node), cost}) }); err != nil {
		return nil, err
	}
	return all, nil
}

// NearestWaypoint returns the waypoint at which a new particle of a kind would enter
// from a place: the nearest that it may use and, if it walks there, that no wall hides.
func (e *Engine) NearestWaypoint(kind int, at Vec) (w Waypoint, found bool, err error) {
	f, err := e.finder(kind, []Vec{at}, nil)
	if err != nil {
		return w, false, err
	}
	if node := f.Entry(at); node != none {
		return e.waypoint(node), true, nil
	}
	return w, false, nil
}

// LineOfSight reports whether no wall stands between two places. Walls are as tall as
// the avoidance's Height, and particles hide nothing.
func (e *Engine) LineOfSight(from, to Vec) (bool, error) {
	if err := checkPoints("place", []Vec{from, to}); err != nil {
		return false, err
	}
	if len(e.Walls()) > 0 && e.world.WallIndex() == nil {
		return false, fault.NotSetUp.Errorf("walls count only among waypoints and with avoidance: call SetGraphs, and set Avoidance")
	}
	return e.world.Walkable(e.world.Local(from), e.world.Local(to), 0), nil
}

// finder checks what all questions about routes have in common.
func (e *Engine) finder(kind int, from, to []Vec) (query.Finder, error) {
	profile, err := e.profile(kind)
	if err == nil && len(to) > 0 && e.world.AttachToEdge && profile.Network.Turning() {
		err = errAttach("queries under turn costs")
	}
	return query.Finder{
		World: e.world, Profile: profile, Workers: e.Workers(),
		Walks: e.settings.Path.MoveToPath == WalkToPath, Straightens: e.settings.Path.Straighten && e.world.Survey() != nil,
	}, cmp.Or(err, checkPoints("place", from), checkPoints("target", to))
}

// checkReach accepts a cost or a distance that may be +Inf.
func checkReach(name string, value float64) error {
	if value >= 0 {
		return nil
	}
	return fault.Invalid.Errorf("%s is %v: use 0 or more", name, value)
}

func (e *Engine) waypoint(node int32) Waypoint {
	return Waypoint{e.world.LayerOf(node), e.world.ID(node), e.world.Graph.Points[node]}
}
