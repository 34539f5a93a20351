package motion

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/solver"
)

// jointEnd is LegEnd while Joining or Leaving.
func (w *Walker) jointEnd() soa.Point {
	switch {
	case w.Phase == particle.Joining:
		return w.joints.Rows[w.row].entry
	case w.atLastStretch():
		return w.exit.At
	}
	return w.world.Points.At(w.To)
}

func (w *Walker) atLastStretch() bool { return w.To == w.exit.Point || !w.InCurve() }

// nextOnJoint is Next while Joining or Leaving.
func (w *Walker) nextOnJoint() bool {
	switch {
	case w.Phase == particle.Joining && w.joints.Rows[w.row].direct:
		w.Phase = particle.Leaving
	case w.Phase == particle.Joining:
		w.Phase = particle.ToWaypoint
	case !w.atLastStretch():
		w.To = w.world.Points.All[w.To].Next
	default:
		if _, ok := w.bridgeEnd(); !ok {
			return false
		}
		w.Phase, w.To = particle.OnBridge, w.world.Graph.Head[w.Arc]
	}
	return true
}

// leaveBy goes on from the route's last waypoint towards an exit inside an edge.
func (w *Walker) leaveBy(exit world.Place) bool {
	if w.barred(exit.Arc) {
		return false
	}
	w.Phase, w.To, w.Arc, w.exit = particle.Leaving, w.world.Points.FirstOn(exit.Arc), exit.Arc, exit
	return true
}

// remainingOnJoint is remaining while Joining or Leaving.
func (w Walker) remainingOnJoint(at soa.Point) (length float64) {
	for w.OnJoint() {
		end := w.jointEnd()
		if at, length = end, length+geom.Distance(at, end); !w.nextOnJoint() {
			return length
		}
	}
	return length + w.remaining(at)
}

// routeByPlaces is Route for routes that attach to edges. Its cost is from where the particle is
// on its edge, or will join that, to its exit and on to its target.
func (w Walker) routeByPlaces() Route {
	g, p, at := w.world.Graph, w.guide().Group.Profile, w.PathPoint(w.row)
	r, first := Route{Found: true, Partial: w.Flags.Has(particle.Partial)}, w.Waypoint()
	var arcs []int32
	if w.edge() != none || w.Phase == particle.Joining {
		from := at
		if w.Phase == particle.Joining {
			from = w.jointEnd()
		}
		if behind, ahead := w.onEdge(from); behind > 0 {
			r.Cost -= float64(behind / (behind + ahead) * float64(p.Baked.Distance(w.Arc)))
		}
		first, arcs = g.Tail(w.Arc), append(arcs, w.Arc)
	}
	leaves := false
	for w.everyHop = true; ; {
		end, was := w.LegEnd(), w.Phase
		length := geom.Distance(at, end)
		if at, r.Length = end, r.Length+length; was == particle.OnBridge {
			r.Cost += length
		}
		atWaypoint := was == particle.ToWaypoint && !w.InCurve()
		if leaves = leaves || was == particle.Leaving; !w.Next() {
			break
		}
		if atWaypoint && w.edge() != none {
			arcs = append(arcs, w.Arc)
		}
	}
	r.Cost += p.Network.PathCost(solver.Start{Node: first, Arc: none}, arcs)
	if leaves && p.Open(w.exit.Arc) {
		r.Cost += p.CostTo(w.exit) - float64(p.Network.Weight(w.exit.Arc))
	}
	r.Cost, r.End, r.Graph, r.Target = max(r.Cost, 0), w.world.Global(at), w.world.LayerOf(first), w.targetID()
	r.Waypoints = append(make([]int64, 0, len(arcs)+1), w.world.ID(first))
	for _, arc := range arcs {
		r.Waypoints = append(r.Waypoints, w.world.ID(g.Head[arc]))
	}
	return r
}

// leaveJoint makes an ordinary traveller of a particle, before a rebuild voids its places.
func (mo *Motion) leaveJoint(row int) {
	mo.joints.Rows[row] = mo.joints.Default
	c := &mo.particles.Cursors.Rows[row]
	if !c.OnJoint() {
		return
	}
	if c.Phase == particle.Joining {
		c.To, c.Arc = none, none
	}
	c.Phase, c.Flags = particle.ToWaypoint, c.Flags&^particle.Stored
}

// headsForWaypoint reports whether the walker has a waypoint still to come to.
func (w *Walker) headsForWaypoint() bool {
	return w.Phase == particle.ToWaypoint || w.Phase == particle.Joining && !w.joints.Rows[w.row].direct
}
