package throng

import "github.com/throng-sim/throng/solver"

// A Route is the way that a particle has still to go. In ModeCourse it ends at
// the next checkpoint.
type Route struct {
	// Found is false for a particle with no route, or none yet. Partial is true
	// for a route that ends short of the target.
	Found, Partial bool
	// Target is the id of the goal's target that it leads to, or -1. End is where it ends.
	Target int64
	End    Vec
	// Waypoints are ids in the graph with this index, from the start of the
	// present edge to the exit.
	Graph     int
	Waypoints []int64
	// Cost is that of the edges between those waypoints, plus the bridge's
	// length. Length is the distance from the path point to the end.
	Cost, Length float64
}

// Route returns a particle's route. It takes time in proportion to the route's length.
func (e *Engine) Route(h Handle) (Route, error) {
	r := Route{Target: -1}
	row, err := e.row(h)
	if err != nil {
		return r, err
	}
	w := e.walker(row)
	if !w.routed() {
		return r, nil
	}
	g, at := e.world.graph, e.world.global(e.pathPoint(row))
	first := e.atlas.waypoint(w.cursor)
	var arcs []int32
	w.everyHop = true
	if w.phase == toWaypoint && w.arc != none {
		first, arcs = g.Tail(w.arc), append(arcs, w.arc)
	}
	w.eachLeg(func(end Vec, newEdge bool) {
		r.Length, at = r.Length+at.Dist(end), end
		if newEdge {
			arcs = append(arcs, w.arc)
		}
	})

	r.Found, r.Partial, r.End, r.Graph = true, w.flags&partial != 0, at, e.world.layerOf(first)
	r.Waypoints = append(make([]int64, 0, len(arcs)+1), e.world.id(first))
	for _, arc := range arcs {
		r.Waypoints = append(r.Waypoints, e.world.id(g.Head[arc]))
	}
	r.Target, r.Cost = w.targetID(), w.cost(first, arcs)
	return r, nil
}

// Target returns the id of the goal's target that a particle is bound for or has
// reached, or -1. It is cheaper than Route.
func (e *Engine) Target(h Handle) (int64, error) {
	row, err := e.row(h)
	if err != nil {
		return -1, err
	}
	w := e.walker(row)
	if !w.routed() && w.flags&arrived == 0 {
		return -1, nil
	}
	if w.flags&stored == 0 && w.phase == toWaypoint && !w.racing() {
		hop, _ := w.hop(solver.Start{Node: e.atlas.waypoint(w.cursor), Arc: w.arc}, nil)
		for hop.Arc >= 0 {
			hop, _ = w.hop(solver.Start{Node: hop.Node, Arc: hop.Arc}, nil)
		}
		if hop.Arc == solver.End {
			w.target = e.plans[w.plan].endings[hop.Node].target
		}
	}
	return w.targetID(), nil
}

func (w *walker) targetID() int64 {
	if w.flags&partial != 0 {
		return w.e.goalOf(w.row).targetID(w.e.trip.Rows[w.row].missed)
	}
	return w.e.goalOf(w.row).targetID(w.target)
}

// cost returns the cost of the arcs that a walker has taken to its end.
func (w *walker) cost(first int32, arcs []int32) float64 {
	e := w.e
	g, exit := e.world.graph, e.atlas.waypoint(w.cursor)
	if w.flags&stored != 0 && e.trip.Rows[w.row].reversed {
		reverseRoute(g, arcs)
		first, exit = exit, first
	}
	cost := e.plans[w.plan].squad.profile.network.PathCost(solver.Start{Node: first, Arc: none}, arcs)
	if aim, ok := w.aim(); ok && w.phase == atEnd && w.flags&partial == 0 {
		cost += g.Points[exit].Dist(aim)
	}
	return cost
}

// AppendPath appends to dst the polyline from a particle's position to the end
// of its route: nothing if it has none. It changes nothing in the simulation.
func (e *Engine) AppendPath(dst []Vec, h Handle) ([]Vec, error) {
	row, err := e.row(h)
	if err != nil {
		return dst, err
	}
	w := e.walker(row)
	if !w.routed() {
		return dst, nil
	}
	add := func(at Vec, _ bool) {
		if at != dst[len(dst)-1] {
			dst = append(dst, at)
		}
	}
	dst = append(dst, e.world.global(e.legs.Position.At(row)))
	if e.settings.Path.MoveToPath == StayOffPath {
		add(e.world.global(e.pathPoint(row)), false)
	}
	w.eachLeg(add)
	return dst, nil
}

func (w *walker) routed() bool {
	return w.phase != unplaced && w.flags&noPath == 0 && w.to != none && w.plan != 0
}

// eachLeg walks to the end of the plan, and gives the end of each leg on the way.
func (w *walker) eachLeg(visit func(end Vec, newEdge bool)) {
	e := w.e
	if w.flags&split != 0 && w.racing() {
		visit(e.world.global(e.legs.End.At(w.row)), false)
		return
	}
	at := w.legEnd()
	visit(e.world.global(at), false)
	for !w.gated {
		atWaypoint := w.to < e.atlas.waypoints
		if !w.next() {
			return
		}
		at = w.planEnd(at)
		visit(e.world.global(at), atWaypoint && w.phase == toWaypoint)
	}
}
