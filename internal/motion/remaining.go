package motion

import (
	"math"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/soa"
)

// Remaining returns the length of a particle's path from a point on its present leg. In a
// race that includes an estimate of the later stages.
func (mo *Motion) Remaining(row int, at soa.Point) float64 {
	w := mo.Walker(row)
	return w.remaining(at) + w.laterStages()
}

// remaining returns the length of the path from a point on the present leg to the end of
// the field or the stored route. It is 0 without a route.
func (w Walker) remaining(at soa.Point) float64 {
	switch {
	case !w.Routed() || w.Phase == particle.AtEnd:
		return 0
	case w.OnJoint():
		return w.remainingOnJoint(at)
	case w.Flags.Has(particle.Split) && w.guide().Group.Goal.Raced:
		return geom.Distance(at, w.particles.Legs.End.At(w.row))
	}
	length := geom.Distance(at, w.LegEnd())
	switch {
	case w.Phase == particle.OnBridge:
		return length
	case !w.Flags.Has(particle.Stored):
		return length + w.FinishCurve() + w.restOfField()
	}
	r := w.stored()
	if target, ok := w.bridgeEnd(); ok && w.bridges() && w.world.AttachToEdge && w.exit != world.Nowhere {
		return length + max(r.rest, 0) + float64(w.exit.Along) + geom.Distance(w.exit.At, w.world.Local(target))
	}
	if target, ok := w.bridgeEnd(); ok && w.bridges() && r.exit != none {
		length += geom.Distance(w.world.Points.At(r.exit), w.world.Local(target))
	}
	return length + max(r.rest, 0)
}

// lengthToExit returns the distance from the present leg's end to the route's last waypoint.
func (w Walker) lengthToExit() float64 {
	length := w.FinishCurve()
	for at := w.LegEnd(); w.nextEdge(); at = w.LegEnd() {
		length += geom.Distance(at, w.LegEnd())
		length += w.FinishCurve()
	}
	return length
}

// nextWaypoint walks from a waypoint to the next or to the end of the field, and returns
// the distance.
func (w *Walker) nextWaypoint() (length float64, more bool) {
	from := w.LegEnd()
	if !w.Next() {
		return 0, false
	}
	if w.OnJoint() {
		return w.remainingOnJoint(from), false
	}
	length = geom.Distance(from, w.legEndOrGate(from))
	return length + w.FinishCurve(), w.Phase == particle.ToWaypoint && !w.gated
}

// legEndOrGate returns the present leg's end, or the gate on it at which the field ends.
func (w *Walker) legEndOrGate(from soa.Point) soa.Point {
	if !w.gated {
		return w.LegEnd()
	}
	at, _ := w.race.Crossing(int(w.target), from, w.LegEnd())
	return geom.Along(from, w.LegEnd(), at)
}

// restOfField returns the length from a waypoint to the end of the field. It remembers the
// answer for each state on the way, so that reading every particle takes linear time.
func (w Walker) restOfField() float64 {
	f, g := w.guide(), w.world.Graph
	if w.gated || !f.Solved() {
		return 0
	}
	byArc := w.world.Points.Samples > 0 || f.Group.Profile.Network.Turning()
	states := len(g.Points)
	if byArc {
		states = len(g.Head)
	}
	known := f.rests.Table(states)
	state := func(w *Walker) int32 {
		switch {
		case !byArc:
			return w.To
		case w.Arc != none && g.Length[w.Arc] > 0:
			return w.Arc
		}
		return none // the curve ahead depends on more than the arc
	}
	w.Flags, w.shared = 0, true
	// Whole numbers of this unit add up exactly in any order, so an answer does not depend
	// on which others were known before.
	unit := geom.PowerOfTwo(w.world.Scale()) / (1 << 32)
	rounded := func(length float64) float64 { return float64(math.Round(length/unit) * unit) }

	total, unknown := 0.0, 0
	for ahead, more := w, true; more; unknown++ {
		if s := state(&ahead); s != none {
			if bits, ok := known.Get(s); ok {
				total += math.Float64frombits(bits)
				break
			}
		}
		var length float64
		length, more = ahead.nextWaypoint()
		total += rounded(length)
	}
	for left := total; unknown > 0; unknown-- {
		if s := state(&w); s != none {
			known.Put(s, math.Float64bits(left))
		}
		length, _ := w.nextWaypoint()
		left -= rounded(length)
	}
	return total
}

// ForgetLengths follows a move of a goal's targets or checkpoints. The lengths that are
// remembered for its fields include the bridges, and may be read before the next update.
func (mo *Motion) ForgetLengths(goal *route.Goal) {
	mo.addGuides()
	for group := range goal.Groups() {
		for _, f := range group.Fields {
			mo.guides[f.Index].rests.Forget()
			mo.guides[f.Index].taut.legs.Forget()
		}
	}
}
