package steering

import (
	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// afterCrowdStep follows up the crowd's step for some particles: their heights, their
// checkpoints and their arrivals.
func (s *Steering) afterCrowdStep(worker, lo, hi int) {
	up, p, dt := s.world.Up, &s.step.columns, float32(s.step.dt)
	cursors := s.particles.Cursors.Rows[lo:hi]
	n := len(cursors)
	agents, mileage := s.agents.Rows[lo:][:n], s.particles.Mileage.Rows[lo:][:n]
	xs, ys, heights, vxs, vys := p.X[lo:][:n], p.Y[lo:][:n], p.Height[lo:][:n], p.VX[lo:][:n], p.VY[lo:][:n]
	preferredX, preferredY, limits := p.PreferredX[lo:][:n], p.PreferredY[lo:][:n], p.MaxSpeed[lo:][:n]
	slopes := s.world.HasSlopes()
	checksAll := s.race.On() || len(p.Arrival) > 0
	if s.leaves.index != nil {
		s.holdAtDoors(lo, hi)
	}
	for i := range cursors {
		row, a := lo+i, &agents[i]
		wanted, got := soa.Point{X: preferredX[i], Y: preferredY[i]}, soa.Point{X: vxs[i], Y: vys[i]}
		before := heights[i]
		if a.climb != 0 {
			// The crowd moves only in the ground plane. A particle that got half of the way
			// that it wanted there climbs half as far too.
			if square := wanted.Dot(wanted); square > a.climb*a.climb*0.01 {
				share := max(atMost(wanted.Dot(got)/square, 1), -1)
				if share < 0 && (up.Ground(a.from).Height-heights[i])*a.climb >= 0 {
					share = 0 // it was pushed back past the start of the slope
				}
				a.climb *= share
			}
			heights[i] += float32(a.climb * dt)
		}
		if slopes {
			s.standOnFloor(row, a, before)
		}
		if s.step.checks(row) {
			a.feelCrowd(wanted, got)
			s.noteHeadway(row, a, up.Point(xs[i], ys[i], heights[i]))
		}
		velocity := up.Point(got.X, got.Y, a.climb)
		speed := geom.Length(velocity)
		if speed > limits[i]/16 { // any slower is only jostling, and no heading
			s.particles.Legs.Stride.Set(row, velocity)
		}
		if cursors[i].Rate > 0 {
			mileage[i] += float64(speed * dt)
		}
		if checksAll || a.within(up.Point(xs[i], ys[i], heights[i]), s.radiusOf(row)) {
			s.checkArrival(worker, row)
		}
	}
}

func (s *Steering) checkArrival(worker, row int) {
	c, a, at := &s.particles.Cursors.Rows[row], &s.agents.Rows[row], s.particles.Legs.Position.At(row)
	if s.race.On() && c.Phase != particle.Unplaced && !c.Flags.Has(particle.Early) {
		s.checkRace(worker, row, a, at)
	}
	switch settling := s.step.columns.Arrival; {
	case c.Rate == 0:
		a.crowded = a.crowded && !s.atDestination(row, a, at)
	case !s.motion.LegSeen()[row] || c.Flags.Has(particle.Searching):
	case s.atDestination(row, a, at):
		s.stop(worker, row, a, s.arrivalTime(row, a, at))
	case len(settling) > 0 && settling[row].Reached():
		s.stop(worker, row, a, s.particles.Clock.End)
		a.crowded = true
	}
}

// atDestination reports whether a particle is near enough to arrive, with no wall between.
func (s *Steering) atDestination(row int, a *agent, at soa.Point) bool {
	return a.within(at, s.radiusOf(row)) && (a.walledIn || s.world.Walkable(at, a.destination, 0))
}

func (a *agent) within(at soa.Point, radius float32) bool {
	offset, reach := at.Sub(a.destination), a.reach+radius
	return offset.Dot(offset) <= reach*reach && a.reach >= 0
}

// arrivalTime returns when in the step a particle came within reach of its destination.
func (s *Steering) arrivalTime(row int, a *agent, at soa.Point) float64 {
	before := geom.Widen(at).Sub(geom.Widen(s.Velocity(row)).Scale(s.step.dt))
	sphere := course.Checkpoint{Position: geom.Widen(a.destination), Radius: float64(a.reach + s.radiusOf(row))}
	share, _ := sphere.Crossing(course.Move{From: before, To: geom.Widen(at)})
	// A particle that would overshoot its aim spreads the way over the whole step. The time
	// is that of one who walks at full speed and then stops.
	taken := s.step.dt
	if speed := float64(atMost(s.step.speed*s.particles.Cursors.Rows[row].Rate, largest)); speed > 0 {
		taken = min(taken, before.Dist(geom.Widen(a.aim))/speed)
	}
	return s.particles.Clock.Start + float64(share*taken)
}

// stop ends a particle's route. It stays in the crowd, and can be pushed.
func (s *Steering) stop(worker, row int, a *agent, time float64) {
	s.motion.Stop(worker, row, a.destination, a.target, time)
	s.motion.LegSeen()[row] = true
}

func (s *Steering) checkRace(worker, row int, a *agent, at soa.Point) {
	newStage := s.race.TrackSteered(worker, row, s.step.before[row], at)
	if !s.motion.Racing(row) || !newStage && !s.passUntriggered(worker, row, a, at) {
		return
	}
	if progress := s.race.Shown.Rows[row]; progress.Finished() {
		a.destination, a.reach = at, 0
		s.stop(worker, row, a, s.race.Track.Standing(progress, spatial.Vec{}).Time)
		return
	}
	s.motion.Reroute(worker, row)
}

// passUntriggered passes the checkpoint that a racer's route has led it to, if that did not
// trigger: the racer has not left its sphere since the last lap, or a wall keeps it just outside.
func (s *Steering) passUntriggered(worker, row int, a *agent, at soa.Point) (passed bool) {
	c, clock := &s.particles.Cursors.Rows[row], &s.particles.Clock
	if c.Rate == 0 {
		return false
	}
	if gate, share, hit := s.race.ProbeGates(s.race.Shown.Rows[row], s.step.before[row], at); hit {
		s.race.Pass(worker, row, gate, min(clock.Start+float64(share*s.step.dt), clock.End), false)
		return true
	}
	if c.Phase != particle.OnBridge {
		return false
	}
	w := s.motion.Walker(row)
	sphere, ok := w.Sphere()
	if !ok {
		return false
	}
	centre, near := w.LegEnd(), float64(touchWithin*s.radiusOf(row))
	if hidden := s.mustSee(&w, row, a) != centre; hidden {
		near += s.race.Track.Checkpoints()[sphere].Radius
	} else if !s.race.Track.Checkpoints()[sphere].Inside(s.world.Global(at)) {
		return false
	}
	if geom.Distance(at, centre) > near {
		return false
	}
	s.race.Pass(worker, row, sphere, clock.End, false)
	return true
}
