package throng

import (
	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/soa"
)

// review follows up the crowd's step for some particles: their heights, their
// checkpoints and their arrivals.
func (e *Engine) review(w *worker, lo, hi int) {
	a, up := &e.avoider, e.settings.Up
	p, dt := &a.particles, float32(a.dt)
	cursors := e.cursor.Rows[lo:hi]
	n := len(cursors)
	steers, mileage := a.steer.Rows[lo:][:n], e.mileage.Rows[lo:][:n]
	xs, ys, heights, vxs, vys := p.X[lo:][:n], p.Y[lo:][:n], p.Height[lo:][:n], p.VX[lo:][:n], p.VY[lo:][:n]
	preferredX, preferredY, limits := p.PreferredX[lo:][:n], p.PreferredY[lo:][:n], p.MaxSpeed[lo:][:n]
	for i := range cursors {
		row, s := lo+i, &steers[i]
		wanted, got := soa.Point{X: preferredX[i], Y: preferredY[i]}, soa.Point{X: vxs[i], Y: vys[i]}
		if s.climb != 0 {
			// It climbs as much of the way as it got of the ground that it wanted.
			if square := wanted.Dot(wanted); square > s.climb*s.climb*0.01 {
				share := atMost(wanted.Dot(got)/square, 1)
				if share < 0 && (up.ground(s.from).Height-heights[i])*s.climb >= 0 {
					share = 0 // pushed back past the start of the slope
				}
				s.climb *= share
			}
			heights[i] += float32(s.climb * dt)
		}
		if a.checks(row) {
			s.feelCrowd(wanted, got)
		}
		velocity := up.point(got.X, got.Y, s.climb)
		speed := lengthOf(velocity)
		if speed > limits[i]/16 { // any slower is only jostling, and no heading
			e.legs.Stride.Set(row, velocity)
		}
		if cursors[i].rate > 0 {
			mileage[i] += float64(speed * dt)
		}
		if e.race != nil || len(p.Arrival) > 0 || s.within(up.point(xs[i], ys[i], heights[i]), e.radiusOf(row)) {
			e.reviewArrival(w, row)
		}
	}
}

func (e *Engine) reviewArrival(w *worker, row int) {
	a, c := &e.avoider, &e.cursor.Rows[row]
	s, at := &a.steer.Rows[row], e.legs.Position.At(row)
	if e.race != nil && c.phase != unplaced && c.flags&early == 0 {
		e.reviewRace(w, row, s, at)
	}
	switch {
	case c.rate == 0:
		s.crowded = s.crowded && !e.atDestination(row, s, at)
	case !s.surveyed || c.flags&searching != 0:
	case e.atDestination(row, s, at):
		e.stopAt(w, row, s, e.arrivalTime(row, s, at))
	case len(a.particles.Arrival) > 0 && a.particles.Arrival[row].Reached():
		e.stopAt(w, row, s, e.clock.end)
		s.crowded = true
	}
}

// arrivalTime returns when in the step a particle came within reach of its destination.
func (e *Engine) arrivalTime(row int, s *steer, at soa.Point) float64 {
	a := &e.avoider
	before := widen(at).Sub(widen(e.crowdVelocity(row)).Scale(a.dt))
	trigger := course.Checkpoint{Position: widen(s.destination), Radius: float64(s.reach + e.radiusOf(row))}
	share, _ := trigger.Crossing(course.Move{From: before, To: widen(at)})
	// A step that would overshoot is taken slowly, where a walker would stop early.
	taken := a.dt
	if speed := float64(a.particles.MaxSpeed[row]); speed > 0 {
		taken = min(taken, before.Dist(widen(s.aim))/speed)
	}
	return e.clock.start + float64(share*taken)
}

func (e *Engine) crowdVelocity(row int) soa.Point {
	a := &e.avoider
	return e.settings.Up.point(a.vx.Rows[row], a.vy.Rows[row], a.steer.Rows[row].climb)
}

// stopAt ends a particle's route. It stays in the crowd, and can be pushed.
func (e *Engine) stopAt(w *worker, row int, s *steer, time float64) {
	m := e.mover(w, row)
	m.phase, m.to, m.at, m.target = atEnd, e.atlas.waypoint(m.cursor), s.destination, s.target
	if m.flags&partial == 0 {
		m.flags |= arrived
		e.arrive(w, row, s.target, time)
	}
	m.park()
	s.surveyed = true
}

func (e *Engine) reviewRace(w *worker, row int, s *steer, at soa.Point) {
	progress, before := &e.trailer.Rows[row], e.racer.Rows[row].Progress
	e.trackTrailer(w, row, e.avoider.before[row], at)
	e.racer.Rows[row].Progress = *progress
	switch {
	case sameStage(*progress, before) || e.goalOf(row).mode != ModeCourse:
	case progress.Finished():
		s.destination, s.reach = at, 0
		e.stopAt(w, row, s, e.race.track.Standing(*progress, Vec{}).Time)
	default:
		m := e.mover(w, row)
		m.replan()
		m.run(never)
	}
}
