package throng

import (
	"encoding/binary"

	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/solver"
)

// A walker steps a copy of a cursor along its route, a leg at a time. Moving a
// particle, measuring its path and drawing it are all walks.
type walker struct {
	e *Engine
	cursor
	row      int
	target   int32
	route    []byte // what is left of a stored route
	before   int32  // the waypoint behind, kept across edges of no length
	gated    bool   // it has taken the arc through a checkpoint, where its plan ends
	everyHop bool   // it skips no edge of no length
	baking   bool   // it makes the curves that it needs
}

func (e *Engine) walker(row int) walker {
	w := walker{e: e, cursor: e.cursor.Rows[row], row: row, target: e.target.Rows[row], before: none}
	if w.flags&stored != 0 {
		t := &e.trip.Rows[row]
		w.route = t.route[t.read:]
	}
	return w
}

// legEnd returns where the present leg ends.
func (w *walker) legEnd() soa.Point {
	if w.phase == toWaypoint && w.to != none {
		return w.e.atlas.points[w.to].Point
	}
	if w.phase == onBridge {
		if at, ok := w.aim(); ok {
			return w.e.world.local(at)
		}
	}
	return w.e.legs.End.At(w.row)
}

// aim returns where the bridge leads, or false if the target is gone.
func (w *walker) aim() (Vec, bool) {
	e, s := w.e, w.e.plans[w.plan].squad
	switch {
	case s == nil:
		return Vec{}, false
	case s.goal.mode == ModeCourse:
		return e.race.centre(w.target)
	case s.goal.mode == ModePosition && e.trip.Attached() && e.trip.Rows[w.row].aimed:
		return e.trip.Rows[w.row].aim, true
	}
	if t := s.goal.target(w.target); t != nil {
		return t.at, true
	}
	return Vec{}, false
}

// next goes on to the next leg. It fails at the end of the path, where the phase
// becomes atEnd, and where the way on is not known.
func (w *walker) next() bool {
	switch {
	case w.phase == onBridge:
		w.phase = atEnd
		return false
	case w.phase != toWaypoint || w.to == none:
		return false
	case w.to >= w.e.atlas.waypoints:
		w.to = w.e.atlas.points[w.to].next
		return true
	}
	return w.nextEdge() || w.leaveGraph()
}

// hop returns the next hop from a waypoint, and the rest of a stored route.
func (w *walker) hop(from solver.Start, route []byte) (solver.Hop, []byte) {
	if w.flags&stored == 0 {
		if p := w.e.plans[w.plan]; p.solved {
			return p.field.Hop(from), nil
		}
		return solver.Hop{Arc: none}, nil
	}
	if len(route) == 0 {
		return solver.Hop{Arc: solver.End}, route
	}
	g := w.e.world.graph
	choice, size := binary.Uvarint(route)
	arc := g.First[from.Node] + int32(choice)
	return solver.Hop{Arc: arc, Node: g.Head[arc]}, route[size:]
}

func (w *walker) start() solver.Start { return solver.Start{Node: w.to, Arc: w.arc} }

// nextEdge takes the next edge from a waypoint, if the route has one.
func (w *walker) nextEdge() bool {
	hop, route := w.hop(w.start(), w.route)
	if hop.Arc < 0 || w.barred(hop.Arc) {
		return false
	}
	if hop = w.pastRepeats(hop); w.e.atlas.samples > 0 {
		hop.Node = w.enterCurve(hop, route)
	}
	w.to, w.arc, w.route = hop.Node, hop.Arc, route
	return true
}

// barred reports whether an old route, kept under a budget, has come to a closed door.
func (w *walker) barred(arc int32) bool {
	if w.e.settings.SearchBudget == 0 || w.baking {
		return false
	}
	s := w.e.plans[w.plan].squad
	return s != nil && !s.profile.open(arc) && (w.flags&stored == 0 || !w.e.trip.Rows[w.row].reversed)
}

// leaveGraph takes what follows the route's last waypoint.
func (w *walker) leaveGraph() bool {
	hop, _ := w.hop(w.start(), w.route)
	if hop.Arc != solver.End || w.flags&searching != 0 {
		return false
	}
	if w.flags&stored != 0 {
		if !w.bridges() {
			w.phase = atEnd
			return false
		}
	} else {
		end := w.e.plans[w.plan].endings[hop.Node]
		if w.target = end.target; end.gate != none {
			w.to, w.arc, w.gated = w.e.world.graph.Head[end.gate], end.gate, true
			return true
		}
	}
	_, ok := w.aim()
	if ok {
		w.phase = onBridge
	}
	return ok
}

// bridges reports whether a stored route goes on from its exit to a target.
func (w *walker) bridges() bool { return w.flags&partial == 0 && w.e.trip.Rows[w.row].home == none }

// enterCurve returns the first point of the smoothed form of a hop.
func (w *walker) enterCurve(hop solver.Hop, route []byte) int32 {
	a, g := w.e.atlas, w.e.world.graph
	if w.arc != none && g.Length[w.arc] > 0 {
		w.before = w.behind()
	}
	if g.Length[hop.Arc] == 0 {
		return hop.Node
	}
	after := w.beyond(hop, route)
	if w.before == none && after == none {
		return hop.Node
	}
	start := a.find(hop.Arc, w.before, after)
	switch {
	case start != none:
		return start
	case w.baking:
		return a.bake(hop.Arc, w.before, after)
	}
	return hop.Node
}

// behind returns the waypoint that the last arc came from. A field has curves
// only for its own arcs, so after another, the route begins anew.
func (w *walker) behind() int32 {
	tail, p := w.e.world.graph.Tail(w.arc), w.e.plans[w.plan]
	if w.flags&stored == 0 && !p.squad.profile.network.Turning() && p.field.Hops()[tail].Arc != w.arc {
		return none
	}
	return tail
}

// beyond returns the first waypoint after a hop that is not a repeat of it, or none.
func (w *walker) beyond(hop solver.Hop, route []byte) int32 {
	g := w.e.world.graph
	for {
		hop, route = w.hop(solver.Start{Node: hop.Node, Arc: hop.Arc}, route)
		if hop.Arc == solver.End && w.flags&stored == 0 {
			if gate := w.e.plans[w.plan].endings[hop.Node].gate; gate != none {
				return g.Head[gate]
			}
		}
		if hop.Arc < 0 {
			return none
		}
		if g.Length[hop.Arc] > 0 {
			return hop.Node
		}
		hop = w.pastRepeats(hop)
	}
}
