package throng

import (
	"math"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/soa"
)

// A steer is what a particle that avoids others knows of its route.
type steer struct {
	aim      soa.Point // the end of the present leg, or a point abreast of it
	bisector soa.Point // the normal of the plane that halves the corner there
	epoch    uint32    // of the plan, when the destination was found
	climb    float32   // its upward speed

	surveyed bool  // the other fields fit its cursor
	crowded  bool  // it arrived by stopping in the crowd
	walledIn bool  // a wall hides the target's centre from its exit
	heldUp   bool  // at its last check
	queueing bool  // its exit is busy
	jostled  uint8 // for how many more checks it counts as being in a crowd

	destination soa.Point
	reach       float32 // the target's radius, or -1 if there is nowhere to arrive
	target      int32

	from soa.Point // where the present leg begins
	to   int32     // the cursor's, plus one, when that was noted
	gate int32     // the directional checkpoint that the leg crosses, plus one
}

// prefer works out the velocities that some particles would take if they were alone.
func (e *Engine) prefer(w *worker, lo, hi int) {
	a, up := &e.avoider, e.settings.Up
	p, at := &a.particles, &e.legs.Position
	cursors := e.cursor.Rows[lo:hi]
	n := len(cursors)
	steers, xs, ys, zs := a.steer.Rows[lo:][:n], at.X.Rows[lo:][:n], at.Y.Rows[lo:][:n], at.Z.Rows[lo:][:n]

	// Few need their routes looked at. Listing them first keeps both loops tight.
	due := w.corners[:n]
	count := 0
	for i := range cursors {
		c, s := &cursors[i], &steers[i]
		offset, near := soa.Point{X: xs[i], Y: ys[i], Z: zs[i]}.Sub(s.aim), e.passingDistance(lo+i)
		due[count] = int32(lo + i)
		if !s.surveyed || a.checks(lo+i) || c.rate > 0 &&
			(s.epoch != e.plans[c.plan].epoch || s.gate != 0 || offset.Dot(offset) <= near*near || offset.Dot(s.bisector) > 0) {
			count++
		}
	}
	for _, row := range due[:count] {
		e.followRoute(w, int(row))
	}

	preferredX, preferredY, speeds := p.PreferredX[lo:][:n], p.PreferredY[lo:][:n], p.MaxSpeed[lo:][:n]
	perStep := float32(1 / a.dt)
	for i := range cursors {
		s, rate := &steers[i], cursors[i].rate
		way := s.aim.Sub(soa.Point{X: xs[i], Y: ys[i], Z: zs[i]})
		if rate == 0 {
			way, rate = e.wayBack(lo + i)
		}
		speed := atMost(a.speed*rate, maxScale)
		if square := way.Dot(way); square > 0 {
			way = way.Scale(atMost(speed/root(square), perStep))
		}
		preferred := up.ground(way)
		preferredX[i], preferredY[i], speeds[i], s.climb = preferred.X, preferred.Y, speed, preferred.Height
	}
	e.describe(lo, hi)
}

// atMost is min without its care for NaN, which is slow.
func atMost(value, limit float32) float32 {
	if value < limit {
		return value
	}
	return limit
}

func root(square float32) float32 { return float32(math.Sqrt(float64(square))) }

// wayBack returns where a particle that is not under way would go, and at what
// rate it may be pushed. The crowd decides whether it does go back.
func (e *Engine) wayBack(row int) (way soa.Point, rate float32) {
	if c := &e.cursor.Rows[row]; c.phase != atEnd || c.flags&(noPath|early|locked) != 0 {
		return way, 0
	}
	s, at := &e.avoider.steer.Rows[row], e.legs.Position.At(row)
	if e.settles(row) && !e.atDestination(row, s, at) {
		way = s.destination.Sub(at)
	}
	return way, e.pace(row)
}

// settles reports whether a particle may stop in the crowd at its destination.
// Where arrivals leave, a crowd is a queue, and nobody should settle in it.
func (e *Engine) settles(row int) bool {
	c, g := &e.cursor.Rows[row], e.goalOf(row)
	return e.settings.Avoidance.Crowded.Enabled && e.avoider.steer.Rows[row].reach >= 0 &&
		(c.rate > 0 || c.phase == atEnd && c.flags&noPath == 0) && (c.flags&partial != 0 || !g.remove && g.mode != ModeCourse)
}

// describe fills the crowd's optional columns.
func (e *Engine) describe(lo, hi int) {
	a := &e.avoider
	p := &a.particles
	for row := lo; row < min(hi, len(p.Radius)); row++ {
		p.Radius[row] = e.radiusOf(row)
	}
	for row := lo; row < min(hi, len(p.Priority)); row++ {
		kind := &e.settings.Kinds[e.kind.At(row)]
		p.Priority[row], p.Layer[row], p.Avoids[row] = float32(kind.Priority), uint8(kind.Layer), kind.Avoids
	}
	for row := lo; row < min(hi, len(p.Queueing)); row++ {
		s := &a.steer.Rows[row]
		if a.checks(row) {
			_, s.queueing = a.busyExits[s.target]
		}
		p.Queueing[row] = s.queueing
	}
	for row := lo; row < min(hi, len(p.Destination)); row++ {
		s, active := &a.steer.Rows[row], e.settles(row)
		p.Destination[row] = crowd.Destination{
			Point: e.settings.Up.ground(s.destination), Active: active,
			Arrived: active && e.atDestination(row, s, e.legs.Position.At(row)),
		}
	}
	for row := lo; row < min(hi, len(a.before)); row++ {
		a.before[row] = e.legs.Position.At(row)
	}
}
