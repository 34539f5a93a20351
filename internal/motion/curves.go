package motion

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/solver"
)

// A smoothed edge depends on four waypoints: its ends, and those before and after it on
// the route. Curves are baked when routes are found, so that travel only looks them up.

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
	start := points.Curve(hop.Arc, w.before, after)
	switch {
	case start != none:
		return start
	case w.baking:
		return points.BakeCurve(hop.Arc, w.before, after)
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

// maxCurvedHops bounds the memory of the guides' curved hops. With more, every corner
// at a waypoint takes a mover.
const maxCurvedHops = 32 << 20

// bakeField bakes the curves that a field's followers can come to, near the waypoints
// where it changed.
func (mo *Motion) bakeField(f *guide, changed []int32, all bool) {
	if mo.world.Points.Samples == 0 {
		return
	}
	g := mo.world.Graph
	if f.curved == nil && len(mo.router.Goals)*len(mo.metric.Profiles)*len(f.Group.Fields)*len(g.Head) <= maxCurvedHops {
		f.curved, all = pages.Make[solver.Hop](len(g.Head)), true
	}
	if all || len(changed) > len(g.Points)/64 {
		for node := range mo.world.Points.Waypoints {
			mo.bakeFrom(f, node)
		}
		return
	}
	// A curve depends on the hops of the two waypoints after the one that it is baked
	// from, not counting copies of a point.
	reached := map[int32]int{}
	var spread func(node int32, edges int)
	spread = func(node int32, edges int) {
		if edges <= reached[node] {
			return
		}
		reached[node] = edges
		mo.bakeFrom(f, node)
		for arc := g.First[node]; arc < g.First[node+1]; arc++ {
			if g.Length[arc] == 0 {
				spread(g.Head[arc], edges)
			} else {
				spread(g.Head[arc], edges-1)
			}
		}
	}
	for _, node := range changed {
		spread(node, 3)
	}
}

// bakeFrom bakes the curves of routes that begin at a waypoint or have just left it.
func (mo *Motion) bakeFrom(f *guide, node int32) {
	g, turning := mo.world.Graph, f.Group.Profile.Network.Turning()
	first := mo.bakeNext(f, solver.Start{Node: node, Arc: none})
	for arc := g.First[node]; arc < g.First[node+1]; arc++ {
		hop := solver.Hop{Arc: none}
		if turning || arc == first.Arc {
			hop = mo.bakeNext(f, solver.Start{Node: g.Head[arc], Arc: arc})
		}
		if f.curved != nil {
			f.curved[arc] = hop
		}
	}
}

// bakeNext bakes the curve that follows a waypoint. It returns the hop onto that curve,
// or none if there are edges of no length about, since those take a mover.
func (mo *Motion) bakeNext(f *guide, at solver.Start) solver.Hop {
	lengths, w := mo.world.Graph.Length, mo.fieldWalker(f.FlowField, at)
	w.baking = true
	direct := at.Arc == none || lengths[at.Arc] > 0
	for w.nextEdge() {
		if lengths[w.Arc] > 0 && direct {
			return solver.Hop{Arc: w.Arc, Node: w.To}
		}
		if lengths[w.Arc] > 0 || w.before == none {
			break // with no waypoint behind, baking from the next waypoint gives the same curve
		}
		direct = false
	}
	return solver.Hop{Arc: none}
}

// bakeRoute bakes the curves of a particle's stored route.
func (mo *Motion) bakeRoute(row int) {
	if mo.world.Points.Samples == 0 {
		return
	}
	w := mo.Walker(row)
	w.baking, w.To = true, w.Waypoint()
	for w.nextEdge() {
		w.To = mo.world.Graph.Head[w.Arc]
	}
}
