package steering

import (
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// furthestShove is how much further than to its aim one step can take a particle, in radii.
const furthestShove = 4

// preferVelocities works out the velocities that some particles would take if they were alone.
func (s *Steering) preferVelocities(worker, lo, hi int) {
	st, up, fields := &s.step, s.world.Up, s.router.Fields
	p, at := &st.columns, &s.particles.Legs.Position
	cursors := s.particles.Cursors.Rows[lo:hi]
	n := len(cursors)
	agents, seen := s.agents.Rows[lo:][:n], s.motion.LegSeen()[lo:][:n]
	xs, ys, zs := at.X.Rows[lo:][:n], at.Y.Rows[lo:][:n], at.Z.Rows[lo:][:n]

	// Few need their routes looked at. Listing them first keeps both loops tight.
	var due [shardSize]int32
	count, radius, radii := 0, float32(s.settings.Radius), s.ownRadii(lo, hi)
	for i := range cursors {
		c, a := &cursors[i], &agents[i]
		offset := soa.Point{X: xs[i], Y: ys[i], Z: zs[i]}.Sub(a.aim)
		near := atLeast(st.stride*c.Rate, passWithin*radiusIn(radii, i, radius))
		due[count%shardSize] = int32(lo + i)
		// Bits, since each of these would be a branch that is hard to predict.
		passes := bit(offset.Dot(offset) <= near*near) | bit(offset.Dot(a.bisector) > 0) | bit(a.gate != 0)
		if c.Rate > 0 {
			passes |= bit(a.epoch != fields[c.Field].Epoch)
		}
		count += bit(!seen[i]) | bit(st.checks(lo+i)) | bit(c.Rate > 0)&passes
	}
	for _, row := range due[:count] {
		s.followRoute(worker, int(row))
	}

	preferredX, preferredY, speeds := p.PreferredX[lo:][:n], p.PreferredY[lo:][:n], p.MaxSpeed[lo:][:n]
	perStep := float32(1 / st.dt)
	for i := range cursors {
		a, rate := &agents[i], cursors[i].Rate
		way := a.aim.Sub(soa.Point{X: xs[i], Y: ys[i], Z: zs[i]})
		if rate == 0 {
			way, rate = s.wayBack(lo + i)
		}
		speed := atMost(st.speed*rate, largest)
		far := geom.Length(way)
		if far > 0 {
			way = way.Scale(atMost(speed/far, perStep))
		}
		// A velocity holds for the whole step, so in a long one a nudge would carry it far away.
		speed = atMost(speed, (far+float32(furthestShove*radiusIn(radii, i, radius)))*perStep)
		preferred := up.Ground(way)
		preferredX[i], preferredY[i], speeds[i], a.climb = preferred.X, preferred.Y, speed, preferred.Height
	}
	s.fillOptionalColumns(lo, hi)
}

// atMost is min without its care for NaN, which is slow.
func atMost(value, limit float32) float32 {
	if value < limit {
		return value
	}
	return limit
}

// atLeast is max, likewise.
func atLeast(value, limit float32) float32 {
	if value > limit {
		return value
	}
	return limit
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// ownRadii returns some rows of the particles' own radii, or none if no particle has one.
func (s *Steering) ownRadii(lo, hi int) []float32 {
	if !s.particles.Radii.Attached() {
		return nil
	}
	return s.particles.Radii.Rows[lo:hi]
}

// radiusIn is radiusOf for a tight loop over what ownRadii returned.
func radiusIn(own []float32, i int, usual float32) float32 {
	if i < len(own) && own[i] > 0 {
		return own[i]
	}
	return usual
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
