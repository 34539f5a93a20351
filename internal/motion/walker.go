package motion

import (
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// A Walker steps a copy of a cursor along its route, a leg at a time. Moving a
// particle, measuring its path and drawing it are all walks.
type Walker struct {
	*Motion
	particle.Cursor
	row    int
	target int32
	hops   route.Hops  // what is left of a stored route
	exit   world.Place // the place inside an edge at which its route ends, once that is known

	before   int32 // the waypoint behind, for curves; kept across edges of no length
	gated    bool  // it has taken the arc through a gate, where its field ends
	everyHop bool  // it skips no edge of no length
	// unbaked, if it is not nil, collects the curves that the walk lacks. Such a walk ignores closed doors.
	unbaked *[]world.Curve
	// shared means that the walk is for all who follow a field. It heeds neither one
	// particle's own target nor the doors that have closed since the field was solved.
	shared bool

	// bridgeFrom is where a bridge that is not yet laid begins, if bridgeKnown.
	bridgeFrom  soa.Point
	bridgeKnown bool
}

// Walker returns a walker on a particle's present leg.
func (mo *Motion) Walker(row int) (w Walker) {
	w.begin(mo, row)
	return w
}

func (w *Walker) begin(mo *Motion, row int) {
	w.Motion, w.row, w.target, w.before = mo, row, mo.particles.Targets.Rows[row], none
	w.Cursor = mo.particles.Cursors.Rows[row]
	if w.Flags.Has(particle.Stored) {
		w.hops = mo.routes.Rows[row].left()
	}
	if mo.world.AttachToEdge {
		w.exit = mo.joints.Rows[row].exit
	}
}

// fieldWalker returns a walker that belongs to no particle, at a state of a field.
func (mo *Motion) fieldWalker(f *route.FlowField, at solver.Start) Walker {
	return Walker{Motion: mo, Cursor: particle.Cursor{To: at.Node, Arc: at.Arc, Field: f.Index}, before: none, shared: true}
}

func (w *Walker) guide() *guide { return w.guides[w.Field] }

// stored returns the particle's stored route. The column must be attached.
func (w *Walker) stored() *storedRoute { return &w.routes.Rows[w.row] }

// Waypoint returns the waypoint that the walker is heading for, or left the graph at.
func (w *Walker) Waypoint() int32 { return w.world.Points.Waypoint(w.To, w.Arc) }

// InCurve reports whether the present leg ends inside a curve.
func (w *Walker) InCurve() bool { return w.world.Points.IsSample(w.To) }

func (w *Walker) start() solver.Start { return solver.Start{Node: w.To, Arc: w.Arc} }

// LegEnd returns where the present leg ends.
func (w *Walker) LegEnd() soa.Point {
	if w.Phase == particle.ToWaypoint && w.To != none {
		return w.world.Points.At(w.To)
	}
	if w.OnJoint() {
		return w.jointEnd()
	}
	if w.Phase == particle.OnBridge {
		if at, ok := w.bridgeEnd(); ok && w.steered {
			return w.OnSurface(w.Cursor, w.world.Local(at)) // a crowd cannot leave a mesh to get there
		} else if ok {
			return w.world.Local(at)
		}
	}
	return w.particles.Legs.End.At(w.row)
}

// bridgeEnd returns where the bridge leads, or false if the target is gone.
func (w *Walker) bridgeEnd() (spatial.Vec, bool) {
	group := w.guide().Group
	switch {
	case group == nil:
		return spatial.Vec{}, false
	case group.Goal.Flees && w.To != none:
		return w.world.Graph.Points[w.Waypoint()], true
	case group.Goal.Raced:
		return w.race.Centre(w.target)
	case group.Goal.OwnTargets && !w.shared && w.routes.Attached() && w.stored().hasOwnTarget:
		return w.stored().ownTarget, true
	}
	if t := group.Goal.Target(w.target); t != nil && t.IsLine() {
		return w.onLine(t), true
	} else if t != nil {
		return t.At, true
	}
	return spatial.Vec{}, false
}

// Next goes on to the next leg. It fails at the end of the path, where the phase
// becomes AtEnd, and where the way on is not known.
func (w *Walker) Next() bool {
	switch {
	case w.Phase == particle.OnBridge:
		w.Phase = particle.AtEnd
		return false
	case w.OnJoint():
		return w.nextOnJoint()
	case w.Phase != particle.ToWaypoint || w.To == none:
		return false
	case w.InCurve():
		w.To = w.world.Points.All[w.To].Next
		return true
	}
	return w.nextEdge() || w.leaveGraph()
}

// hop returns the next hop from a waypoint, and what is then left of a stored route.
func (w *Walker) hop(from solver.Start, hops route.Hops) (solver.Hop, route.Hops) {
	if w.Flags.Has(particle.Stored) {
		return hops.Next(w.world.Graph, from.Node)
	}
	if g := w.guide(); g.Solved() && w.settings.Straighten {
		return g.taut.straightHop(from), nil
	} else if g.Solved() {
		return g.Hop(from), nil
	}
	return solver.Hop{Arc: none}, nil
}

// nextEdge takes the next edge from a waypoint, if the route has one.
func (w *Walker) nextEdge() bool {
	hop, hops := w.hop(w.start(), w.hops)
	if hop.Arc == route.Jump {
		w.To, w.Arc, w.hops = hop.Node, none, hops
		return true
	}
	if hop.Arc < 0 || w.barred(hop.Arc) {
		return false
	}
	if hop = w.pastRepeats(hop); w.world.Points.Bent(hop.Arc) {
		hop.Node = w.world.Points.Bends[hop.Arc]
	} else if w.world.Points.Samples > 0 {
		hop.Node = w.enterCurve(hop, hops)
	}
	w.To, w.Arc, w.hops = hop.Node, hop.Arc, hops
	return true
}

// pastRepeats skips to the last of a run of a field's hops that have no length.
func (w *Walker) pastRepeats(hop solver.Hop) solver.Hop {
	if !w.world.Points.HasRepeats || w.everyHop || w.traffic.Counting() || w.settings.Straighten || w.Flags.Has(particle.Stored) || w.world.Graph.Length[hop.Arc] != 0 {
		return hop
	}
	return w.guide().PastRepeats(hop)
}

// barred reports whether an old route, kept under a budget, has come to a closed door.
func (w *Walker) barred(arc int32) bool {
	if w.settings.SearchBudget == 0 || w.unbaked != nil || w.shared {
		return false
	}
	profile := w.profileOf(w.row) // the old route may have been found for another kind
	if w.Flags.Has(particle.Stored) && w.stored().reversed {
		return !profile.OpenBackwards(arc)
	}
	return !profile.Open(arc)
}

// leaveGraph takes what follows the route's last waypoint: the bridge, or a gate.
func (w *Walker) leaveGraph() bool {
	hop, _ := w.hop(w.start(), w.hops)
	if hop.Arc != solver.End || w.Flags.Has(particle.Searching) {
		return false
	}
	if w.Flags.Has(particle.Stored) {
		if !w.bridges() {
			w.Phase = particle.AtEnd
			return false
		}
		if w.world.AttachToEdge && w.exit != world.Nowhere {
			return w.leaveBy(w.exit)
		}
	} else {
		end := w.guide().Ending(hop)
		if end.Lapsed && !w.shared {
			return false
		}
		if end.Exit.Inside {
			w.target = end.Target
			return w.leaveBy(end.Exit.Place)
		}
		if w.target = end.Target; end.Gate != none {
			w.To, w.Arc, w.gated = w.world.Graph.Head[end.Gate], end.Gate, true
			return true
		}
	}
	w.bridgeFrom, w.bridgeKnown = w.world.Points.At(w.To), true
	_, ok := w.bridgeEnd()
	if ok {
		w.Phase = particle.OnBridge
	}
	return ok
}

// bridges reports whether a stored route goes on from its exit to a target.
func (w *Walker) bridges() bool { return !w.Flags.Has(particle.Partial) && w.stored().home == none }
