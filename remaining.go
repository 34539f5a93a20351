package throng

import (
	"math"
	"sync/atomic"

	"github.com/throng-sim/throng/soa"
)

// remaining returns the length of the path from a point on the present leg to
// the end of the plan. It is 0 without a route.
func (w walker) remaining(at soa.Point) float64 {
	switch {
	case w.phase > onBridge || w.to == none || w.flags&noPath != 0 || w.plan == 0:
		return 0
	case w.flags&split != 0 && w.e.plans[w.plan].squad.goal.mode == ModeCourse:
		return distance(at, w.e.legs.End.At(w.row))
	}
	length := distance(at, w.legEnd())
	switch {
	case w.phase == onBridge:
		return length
	case w.flags&stored == 0:
		return length + w.finishCurve() + w.restOfField()
	}
	t := &w.e.trip.Rows[w.row]
	if aim, ok := w.aim(); ok && w.bridges() && t.exit != none {
		length += distance(w.e.atlas.points[t.exit].Point, w.e.world.local(aim))
	}
	return length + max(t.rest, 0)
}

// finishCurve walks to the next waypoint, and returns the distance from the
// present leg's end.
func (w *walker) finishCurve() (length float64) {
	points := w.e.atlas.points
	for w.to >= w.e.atlas.waypoints {
		from := points[w.to]
		w.to = from.next
		length += distance(from.Point, points[w.to].Point)
	}
	return length
}

// lengthToExit returns the distance from the present leg's end to the route's last waypoint.
func (w walker) lengthToExit() float64 {
	length := w.finishCurve()
	for at := w.legEnd(); w.nextEdge(); at = w.legEnd() {
		length += distance(at, w.legEnd())
		length += w.finishCurve()
	}
	return length
}

// stride walks from a waypoint to the next or to the end of the plan, and returns
// the distance.
func (w *walker) stride() (length float64, more bool) {
	from := w.legEnd()
	if !w.next() {
		return 0, false
	}
	length = distance(from, w.planEnd(from))
	return length + w.finishCurve(), w.phase == toWaypoint && !w.gated
}

// planEnd returns the present leg's end, or the gate on it at which the plan ends.
func (w *walker) planEnd(from soa.Point) soa.Point {
	if !w.gated {
		return w.legEnd()
	}
	at, _ := w.e.race.crossing(w.e.world, int(w.target), from, w.legEnd())
	return along(from, w.legEnd(), at)
}

func along(from, to soa.Point, share float64) soa.Point {
	return narrow(widen(from).Lerp(widen(to), share))
}

// restOfField returns the length from a waypoint to the end of the plan.
func (w walker) restOfField() float64 {
	p, g := w.e.plans[w.plan], w.e.world.graph
	if w.gated || !p.solved {
		return 0
	}
	byArc := w.e.atlas.samples > 0 || p.squad.profile.network.Turning()
	states := len(g.Points)
	if byArc {
		states = len(g.Head)
	}
	lengths := p.rests.table(states) // the bits of each
	var unshared atomic.Uint64
	slot := func(w *walker) *atomic.Uint64 {
		switch {
		case !byArc:
			return &lengths[w.to]
		case w.arc != none && g.Length[w.arc] > 0:
			return &lengths[w.arc]
		}
		unshared.Store(0)
		return &unshared
	}
	w.flags = 0
	// Rounded so, lengths add up exactly, in any order.
	unit := powerOfTwo(w.e.world.scale()) / (1 << 32)
	rounded := func(length float64) float64 { return float64(math.Round(length/unit) * unit) }

	total, strides := 0.0, 0
	for ahead, more := w, true; more; strides++ {
		if known := slot(&ahead).Load(); known != 0 {
			total += math.Float64frombits(known - 1)
			break
		}
		var length float64
		length, more = ahead.stride()
		total += rounded(length)
	}
	for left := total; strides > 0; strides-- {
		slot(&w).Store(math.Float64bits(left) + 1)
		length, _ := w.stride()
		left -= rounded(length)
	}
	return total
}

// powerOfTwo returns the least power of two above x.
func powerOfTwo(x float64) float64 {
	_, exponent := math.Frexp(x)
	return math.Ldexp(1, exponent)
}

// remaining returns the length of a particle's path from its path point on.
func (e *Engine) remaining(row int, at soa.Point) float64 {
	w := e.walker(row)
	return w.remaining(at) + w.laterStages()
}
