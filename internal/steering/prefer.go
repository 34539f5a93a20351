package steering

import (
	"slices"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// furthestShove is how much further than to its aim one step can take a particle, in radii.
const furthestShove = 4

// furthestMove bounds a particle's move, as a multiple of what its limit allows. It may go that
// fast along the ground and upward at once, and rounding its position can double a short move.
const furthestMove = 3

// preferVelocities works out the velocities that a shard's particles would take if they were alone.
// Most need no more than the kernel does. The routes of the rest are looked at.
func (s *Steering) preferVelocities(worker, lo, hi int) {
	st, ends := &s.step, &s.particles.Legs.End
	for lo, hi := range st.checkedRuns(lo, hi) {
		pages.Prefetch(ends.X.Rows[lo:hi])
		pages.Prefetch(ends.Y.Rows[lo:hi])
		pages.Prefetch(ends.Z.Rows[lo:hi])
	}
	due := st.shards[worker].run(&st.view, lo, hi, st.kernel.prefer, preferGo)
	due = slices.DeleteFunc(due, func(row int32) bool { return st.checks(int(row)) })
	s.motion.PrefetchLegs(due)
	for lo, hi := range st.checkedRuns(lo, hi) {
		for row := lo; row < hi; row++ {
			s.review(worker, row)
		}
	}
	for _, row := range due {
		s.review(worker, int(row))
	}
	s.fillOptionalColumns(lo, hi)
}

// review chooses a particle's preferred velocity after a look at its route.
func (s *Steering) review(worker, row int) {
	v := &s.step.view
	c := &v.cursors[row]
	if c.Rate > 0 || !v.seen[row] {
		s.followRoute(worker, row)
	}
	way, rate := v.agents[row].aim.Sub(v.at.at(row)), c.Rate
	if rate == 0 {
		way, rate = s.wayBack(row)
	}
	v.want(row, way, rate)
}

// preferGo is the plain twin of the prefer kernels. It lists the rows that stand, have a new
// route or may have passed their aims. What they prefer is left to review.
func preferGo(v *view, lo, hi int, s *shard) {
	for row := lo; row < hi; row++ {
		c, a := &v.cursors[row], &v.agents[row]
		way, near := a.aim.Sub(v.at.at(row)), geom.Greater(v.stride*c.Rate, passWithin*v.radius(row))
		if c.Rate == 0 || !v.seen[row] || a.epoch != v.epochs[c.Field] || a.gate != 0 || way.Dot(way) <= near*near || way.Dot(a.bisector) < 0 {
			s.list(row)
		} else {
			v.want(row, way, c.Rate)
		}
	}
}

// want has a particle prefer to go some way at a rate, and no further.
func (v *view) want(row int, way soa.Point, rate float32) {
	speed, far := geom.Lesser(v.speed*rate, largest), geom.Length(way)
	if far > 0 {
		way = way.Scale(geom.Lesser(speed/far, v.perStep))
	}
	v.wanted.set(row, way)
	// A velocity holds for the whole step, so in a long one a nudge would carry it far away.
	v.limits[row] = geom.Lesser(speed, (far+float32(furthestShove*v.radius(row)))*v.perStep)
	v.foresee(row)
}

// foresee gives a particle its outlook, once its velocity and its limit are chosen.
func (v *view) foresee(row int) {
	a, sum := &v.agents[row], outlook(0)
	if v.cursors[row].Rate > 0 {
		sum |= underWay
	}
	if start := [...]float32{a.from.X, a.from.Y, a.from.Z}[v.upAxis]; (start-v.heights[row])*v.climbs[row] >= 0 {
		sum |= belowSlope
	}
	leeway := float32(v.limits[row]*v.dt*furthestMove) + v.radius(row)
	if offset, reach := v.at.at(row).Sub(a.destination), (a.reach+leeway)*1.01; offset.Dot(offset) <= reach*reach {
		sum |= mayArrive
	}
	v.outlooks[row] = sum
}

// wayBack returns where a particle that is not under way would go, and at what rate it may
// be pushed. The crowd decides whether it does go back.
func (s *Steering) wayBack(row int) (way soa.Point, rate float32) {
	if c := &s.particles.Cursors.Rows[row]; c.Phase != particle.AtEnd || c.Flags.Has(particle.NoPath|particle.Early|particle.Locked) {
		return way, 0
	}
	a, at := &s.agents.Rows[row], s.particles.Legs.Position.At(row)
	if s.maySettle(row) && !s.atDestination(row, a, at) {
		way = a.destination.Sub(at)
	}
	return way, s.motion.Pace(row)
}

// maySettle reports whether a particle may stop in the crowd at its destination. Where
// arrivals are removed, a crowd is a queue, and nobody should settle in it.
func (s *Steering) maySettle(row int) bool {
	c, g := &s.particles.Cursors.Rows[row], s.motion.Goal(row)
	routed := c.Rate > 0 || c.Phase == particle.AtEnd && !c.Flags.Has(particle.NoPath)
	return s.settings.Crowded.Enabled && s.agents.Rows[row].reach >= 0 && routed &&
		(c.Flags.Has(particle.Partial) || !g.RemoveOnArrival && !g.Raced)
}

// fillOptionalColumns fills those of the crowd's columns that lendColumns gave rows.
func (s *Steering) fillOptionalColumns(lo, hi int) {
	p, at := &s.step.columns, &s.particles.Legs.Position
	for row := lo; row < min(hi, len(p.Radius)); row++ {
		p.Radius[row] = s.radiusOf(row)
	}
	for row := lo; row < min(hi, len(p.Priority)); row++ {
		kind := &s.kinds[s.particles.Kinds.At(row)]
		p.Priority[row], p.Layer[row], p.Avoids[row] = kind.Priority, kind.Layer, kind.Avoids
	}
	for row := lo; row < min(hi, len(p.Queueing)); row++ {
		a := &s.agents.Rows[row]
		if s.step.checks(row) {
			_, a.queueing = s.busyExits[a.target]
		}
		p.Queueing[row] = a.queueing
	}
	for row := lo; row < min(hi, len(p.Destination)); row++ {
		a, active := &s.agents.Rows[row], s.maySettle(row)
		p.Destination[row] = crowd.Destination{
			Point: s.world.Up.Ground(a.destination), Active: active,
			Arrived: active && s.atDestination(row, a, at.At(row)),
		}
	}
	for row := lo; row < min(hi, len(s.step.before)); row++ {
		s.step.before[row] = at.At(row)
	}
}
