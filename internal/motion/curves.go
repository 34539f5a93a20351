package motion

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/solver"
)

// A smoothed edge depends on four waypoints: its ends, and those before and after it on
// the route. bake.go makes the curves, and this file walks them.

// enterCurve returns the first point of the smoothed form of a hop.
func (w *Walker) enterCurve(hop solver.Hop, hops route.Hops) int32 {
	points, g := w.world.Points, w.world.Graph
	if w.Arc != none && g.Length[w.Arc] > 0 {
		w.before = w.behind()
	}
	if g.Length[hop.Arc] == 0 {
		return hop.Node
	}
	after := w.beyond(hop, hops)
	if w.before == none && after == none {
		return hop.Node
	}
	curve := world.Curve{Arc: hop.Arc, Before: w.before, After: after}
	if start := points.FirstSample(curve); start != none {
		return start
	}
	if w.unbaked != nil {
		*w.unbaked = append(*w.unbaked, curve)
	}
	return hop.Node
}

// behind returns the waypoint that the last arc came from. A field has curves only for
// its own arcs, so after any other arc the route counts as beginning anew.
func (w *Walker) behind() int32 {
	if w.world.Points.Bent(w.Arc) {
		return none // a curve begins anew after a shape, whose ends do not show its direction
	}
	tail, g := w.world.Graph.Tail(w.Arc), w.guide()
	if !w.Flags.Has(particle.Stored) && !g.Group.Profile.Network.Turning() && g.Hops()[tail].Arc != w.Arc {
		return none
	}
	return tail
}

// beyond returns the first waypoint after a hop that lies somewhere else, or none.
func (w *Walker) beyond(hop solver.Hop, hops route.Hops) int32 {
	g := w.world.Graph
	for {
		hop, hops = w.hop(route.After(hop), hops)
		if hop.Arc == solver.End && !w.Flags.Has(particle.Stored) {
			if gate := w.guide().Ending(hop).Gate; gate != none {
				return g.Head[gate]
			}
		}
		if hop.Arc < 0 || w.world.Points.Bent(hop.Arc) {
			return none
		}
		if g.Length[hop.Arc] > 0 {
			return hop.Node
		}
		hop = w.pastRepeats(hop)
	}
}

// FinishCurve walks to the next waypoint, and returns the distance from the present leg's end.
func (w *Walker) FinishCurve() (length float64) {
	points := w.world.Points
	for points.IsSample(w.To) {
		from := points.All[w.To]
		w.To = from.Next
		length += geom.Distance(from.Point, points.At(w.To))
	}
	return length
}

// AnyLegOfCurve reports whether a test holds for some leg from a point to the next waypoint.
func (w *Walker) AnyLegOfCurve(from soa.Point, holds func(from, to soa.Point) bool) bool {
	points := w.world.Points.All
	for to := w.To; to != none; from, to = points[to].Point, points[to].Next {
		if holds(from, points[to].Point) {
			return true
		}
	}
	return false
}
