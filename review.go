package throng

import (
	"math"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/soa"
)

// review follows up the crowd's step for one particle: its height, its
// checkpoints and its arrival.
func (e *Engine) review(w *worker, row int) {
	a, c := &e.avoider, &e.cursor.Rows[row]
	p, s := &a.particles, &a.steer.Rows[row]
	if s.climb != 0 {
		// It climbs as much of the way as it got of the ground that it wanted.
		wanted := soa.Point{X: p.PreferredX[row], Y: p.PreferredY[row]}
		if square := wanted.Dot(wanted); square > s.climb*s.climb/100 {
			s.climb *= min(max(wanted.Dot(soa.Point{X: p.VX[row], Y: p.VY[row]})/square, 0), 1)
		}
		p.Height[row] += float32(s.climb * float32(a.dt))
	}
	at, velocity := e.legs.Position.At(row), e.crowdVelocity(row)
	speed := float32(math.Sqrt(float64(velocity.Dot(velocity))))
	if speed > p.MaxSpeed[row]/16 { // any slower is only jostling, and no heading
		e.legs.Stride.Set(row, velocity)
	}
	if e.race != nil && c.phase != unplaced && c.flags&early == 0 {
		e.reviewRace(w, row, s, at)
	}
	if c.rate == 0 {
		s.crowded = s.crowded && !e.atDestination(row, s, at)
		return
	}
	e.mileage.Rows[row] += float64(float64(speed) * a.dt)
	switch {
	case !s.surveyed || c.flags&searching != 0:
	case e.atDestination(row, s, at):
		trigger := course.Checkpoint{Position: widen(s.destination), Radius: float64(s.reach + e.radiusOf(row))}
		share, _ := trigger.Crossing(course.Move{From: widen(s.before), To: widen(at)})
		e.stopAt(w, row, s, e.clock.start+float64(share*a.dt))
	case len(p.Arrival) > 0 && p.Arrival[row].Reached():
		e.stopAt(w, row, s, e.clock.end)
		s.crowded = true
	}
}

func (e *Engine) crowdVelocity(row int) soa.Point {
	a := &e.avoider
	x, y, up := a.vx.Rows[row], a.vy.Rows[row], a.steer.Rows[row].climb
	if e.settings.Up == YUp {
		return soa.Point{X: y, Y: up, Z: x}
	}
	return soa.Point{X: x, Y: y, Z: up}
}

func (e *Engine) atDestination(row int, s *steer, at soa.Point) bool {
	offset, reach := at.Sub(s.destination), s.reach+e.radiusOf(row)
	return s.reach >= 0 && offset.Dot(offset) <= reach*reach && e.walkable(at, s.destination, 0)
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
	progress, before := &e.trailer.Rows[row], e.trailer.Rows[row]
	e.trackTrailer(w, row, s.before, at)
	e.racer.Rows[row].Progress = *progress
	switch {
	case sameStage(*progress, before) || e.goalOf(row).mode != Course:
	case progress.Finished():
		s.destination, s.reach = at, 0
		e.stopAt(w, row, s, e.race.track.Standing(*progress, Vec{}).Time)
	default:
		m := e.mover(w, row)
		m.replan()
		m.run(never)
	}
}
