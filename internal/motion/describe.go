package motion

import (
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// A Route is the way that a particle has still to go. throng.Route explains the fields.
type Route struct {
	Found, Partial bool
	Target         int64
	End            spatial.Vec
	Graph          int
	Waypoints      []int64
	Cost, Length   float64
}

// Route walks a particle's route to its end.
func (mo *Motion) Route(row int) Route {
	r, w := Route{Target: -1}, mo.Walker(row)
	if !w.Routed() || mo.Dwells(row) {
		return r
	}
	if mo.straightens() {
		return w.straightRoute()
	}
	if w.hasJumps() {
		return r // it is unknown until the next update has replaced it
	}
	if mo.world.AttachToEdge {
		return w.routeByPlaces()
	}
	g, at, first := mo.world.Graph, mo.world.Global(mo.PathPoint(row)), w.Waypoint()
	var arcs []int32
	w.everyHop = true
	if w.Phase == particle.ToWaypoint && w.Arc != none {
		first, arcs = g.Tail(w.Arc), append(arcs, w.Arc)
	}
	w.eachLeg(func(end spatial.Vec, newEdge bool) {
		r.Length, at = r.Length+at.Dist(end), end
		if newEdge {
			arcs = append(arcs, w.Arc)
		}
	})

	r.Found, r.Partial, r.End, r.Graph = true, w.Flags.Has(particle.Partial), at, mo.world.LayerOf(first)
	r.Waypoints = append(make([]int64, 0, len(arcs)+1), mo.world.ID(first))
	for _, arc := range arcs {
		r.Waypoints = append(r.Waypoints, mo.world.ID(g.Head[arc]))
	}
	r.Target, r.Cost = w.targetID(), w.cost(first, arcs)
	return r
}

// TargetID returns the id of the target that a particle is bound for or has reached, or -1.
func (mo *Motion) TargetID(row int) int64 {
	w := mo.Walker(row)
	if !w.Routed() && !w.Flags.Has(particle.Arrived) {
		return -1
	}
	if mo.straightens() && w.Phase == particle.ToWaypoint {
		w.skipJumps()
		w.Next()
	} else if f := w.guide(); !w.Flags.Has(particle.Stored) && w.headsForWaypoint() && !mo.Racing(row) && f.Solved() {
		if hop := f.Hop(f.Exit(solver.Start{Node: w.Waypoint(), Arc: w.Arc})); hop.Arc == solver.End {
			w.target = f.Ending(hop).Target
		}
	}
	return w.targetID()
}

func (w *Walker) targetID() int64 {
	if w.Flags.Has(particle.Partial) {
		return w.Goal(w.row).TargetID(w.stored().missed)
	}
	return w.Goal(w.row).TargetID(w.target)
}

// cost returns the cost of the arcs that a walker has taken to its end, and of the bridge.
func (w *Walker) cost(first int32, arcs []int32) float64 {
	g, exit := w.world.Graph, w.Waypoint()
	if w.Flags.Has(particle.Stored) && w.stored().reversed {
		route.Reverse(g, arcs)
		first, exit = exit, first
	}
	cost := w.guide().Group.Profile.Network.PathCost(solver.Start{Node: first, Arc: none}, arcs)
	if target, ok := w.bridgeEnd(); ok && w.Phase == particle.AtEnd && !w.Flags.Has(particle.Partial) {
		cost += g.Points[exit].Dist(target)
	}
	return cost
}

// AppendPath appends the polyline from a particle's position to the end of its route.
func (mo *Motion) AppendPath(dst []spatial.Vec, row int) []spatial.Vec {
	w := mo.Walker(row)
	if !w.Routed() || mo.Dwells(row) {
		return dst
	}
	add := func(at spatial.Vec, _ bool) {
		if at != dst[len(dst)-1] {
			dst = append(dst, at)
		}
	}
	dst = append(dst, mo.world.Global(mo.particles.Legs.Position.At(row)))
	if mo.settings.Placement == StayOffPath {
		add(mo.world.Global(mo.PathPoint(row)), false)
	}
	w.eachLeg(add)
	return dst
}

// eachLeg walks to the end of the field or the stored route, and gives the end of each leg
// on the way.
func (w *Walker) eachLeg(visit func(end spatial.Vec, newEdge bool)) {
	if w.Flags.Has(particle.Split) && w.Racing(w.row) {
		visit(w.world.Global(w.particles.Legs.End.At(w.row)), false)
		return
	}
	at := w.LegEnd()
	visit(w.world.Global(at), false)
	for !w.gated {
		atWaypoint := !w.InCurve()
		if !w.Next() {
			return
		}
		at = w.legEndOrGate(at)
		visit(w.world.Global(at), atWaypoint && w.Phase == particle.ToWaypoint)
	}
}
