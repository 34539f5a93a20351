package steering

import (
	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// afterCrowdStep follows up the crowd's step for a shard's particles: their heights, their
// checkpoints and their arrivals.
func (s *Steering) afterCrowdStep(worker, lo, hi int) {
	st, shard := &s.step, &s.step.shards[worker]
	for lo, hi := range st.checkedRuns(lo, hi) {
		pages.Prefetch(s.headways.Rows[lo:hi])
		pages.Prefetch(st.agents[lo:hi])
	}
	if s.leaves.index != nil {
		s.holdAtDoors(lo, hi)
	}
	var near []int32
	if s.world.HasSlopes() {
		near = s.walkOnSlopes(shard, lo, hi)
	} else {
		near = shard.run(&st.view, lo, hi, st.kernel.walk, walkGo)
	}
	mileage := s.particles.Mileage.Rows[lo:hi]
	for i, covered := range shard.covered[:len(mileage)] {
		mileage[i] += float64(covered)
	}
	for lo, hi := range st.checkedRuns(lo, hi) {
		for row := lo; row < hi; row++ {
			a := &st.agents[row]
			a.feelCrowd(st.onGround(row))
			s.noteHeadway(row, a, st.at.at(row))
		}
	}
	if s.race.On() || len(st.columns.Arrival) > 0 {
		for row := lo; row < hi; row++ {
			s.checkArrival(worker, row)
		}
		return
	}
	for _, row := range near {
		s.checkArrival(worker, int(row))
	}
}

// walkGo is the plain twin of the walk kernels.
func walkGo(v *view, lo, hi int, s *shard) {
	for row := lo; row < hi; row++ {
		v.climb(row)
		v.measure(row, s)
	}
}

// walkOnSlopes is walkGo for floors that are not level. It returns the rows that it lists.
func (s *Steering) walkOnSlopes(shard *shard, lo, hi int) []int32 {
	v := &s.step.view
	shard.count = 0
	for row := lo; row < hi; row++ {
		before := v.heights[row]
		v.climb(row)
		s.standOnFloor(row, before)
		v.outlooks[row] |= mayArrive // a floor can lift it any distance
		v.measure(row, shard)
	}
	return shard.listed[:shard.count]
}

// onGround returns the velocity that a particle wanted in the ground plane, and the one that it got.
func (v *view) onGround(row int) (wanted, got soa.Point) {
	return soa.Point{X: v.wantedX[row], Y: v.wantedY[row]}, soa.Point{X: v.vx[row], Y: v.vy[row]}
}

// climb changes a particle's height, since the crowd moves it only in the ground plane. One that
// got half of the way that it wanted there climbs half as far too.
func (v *view) climb(row int) {
	climb := v.climbs[row]
	if climb == 0 {
		return
	}
	x, y := v.wantedX[row], v.wantedY[row]
	if square := float32(x*x) + float32(y*y); square > climb*climb*0.01 {
		share := geom.Greater(-1, geom.Lesser((float32(x*v.vx[row])+float32(y*v.vy[row]))/square, 1))
		if share < 0 && v.outlooks[row]&belowSlope != 0 {
			share = 0 // it was pushed back past the start of the slope
		}
		climb *= share
	}
	v.climbs[row], v.heights[row] = climb, v.heights[row]+float32(climb*v.dt)
}

// measure notes a particle's heading and how far it has come, and lists it if it may have arrived.
func (v *view) measure(row int, s *shard) {
	velocity := v.velocity.at(row)
	speed := geom.Length(velocity)
	if speed > v.limits[row]/16 { // any slower is only jostling, and no heading
		v.heading.set(row, velocity)
	}
	if s.covered[row%shardSize] = 0; v.outlooks[row]&underWay != 0 {
		s.covered[row%shardSize] = speed * v.dt
	}
	if v.outlooks[row]&mayArrive != 0 {
		s.list(row)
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
	before := geom.Widen(at).Sub(geom.Widen(s.Velocity(row)).Scale(s.step.seconds))
	sphere := course.Checkpoint{Position: geom.Widen(a.destination), Radius: float64(a.reach + s.radiusOf(row))}
	share, _ := sphere.Crossing(course.Move{From: before, To: geom.Widen(at)})
	// A particle that would overshoot its aim spreads the way over the whole step. The time
	// is that of one who walks at full speed and then stops.
	taken := s.step.seconds
	if speed := float64(geom.Lesser(s.step.speed*s.particles.Cursors.Rows[row].Rate, largest)); speed > 0 {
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
		s.race.Pass(worker, row, gate, min(clock.Start+float64(share*s.step.seconds), clock.End), false)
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
