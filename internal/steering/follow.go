package steering

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/motion"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// These distances are in radii of the particle.
const (
	passWithin  = 4   // a waypoint this near counts as passed
	touchWithin = 1.5 // this near, it does so even if the next leg grazes a wall
	strayBeyond = 16  // further than this off its leg, and three mean edges, it rejoins the graph
)

// maxLegsInAStep keeps a very long step from taking a very long time.
const maxLegsInAStep = 4096

// passingDistance returns how near a particle must come to a waypoint.
func (s *Steering) passingDistance(row int) float32 {
	return geom.Greater(s.step.stride*s.particles.Cursors.Rows[row].Rate, passWithin*s.radiusOf(row))
}

// followRoute moves a particle's cursor past the waypoints that it has passed, or back to
// the graph if it has strayed, and chooses its aim.
func (s *Steering) followRoute(worker, row int) {
	legs, seen, checks := &s.particles.Legs, &s.motion.LegSeen()[row], s.step.checks(row)
	c, a, at := &s.particles.Cursors.Rows[row], &s.agents.Rows[row], legs.Position.At(row)
	if c.Rate > 0 && (!*seen || a.epoch != s.router.Fields[c.Field].Epoch) {
		s.noteRoute(row, a, at)
	}
	if c.Rate > 0 && checks && (s.pastCorner(row, a, at) || s.strayed(row, a, at)) {
		if s.motion.Rejoin(worker, row); c.Rate > 0 {
			s.noteRoute(row, a, at)
		}
	}
	passed := 0
	for passed < maxLegsInAStep && c.Rate > 0 && s.passes(row, a, at) && s.takeNextLeg(worker, row, a, at) {
		passed++
	}
	switch {
	case c.Rate == 0 && !*seen:
		a.destination, a.reach, *seen = legs.End.At(row), max(a.reach, 0), true
	case c.Rate == 0:
	case a.gate != 0:
		a.aim = s.throughGate(row, a, at)
	case checks && !s.passes(row, a, at):
		a.aim = s.abreast(row, a, at)
	}
	if a.toLine && c.Rate > 0 && (checks || passed > 0) {
		s.headForLine(row, a, at)
	}
}

// noteRoute brings an agent up to date with a route that has changed.
func (s *Steering) noteRoute(row int, a *agent, at soa.Point) {
	w := s.motion.Walker(row)
	if a.to != w.To+1 || w.Phase != particle.ToWaypoint || w.Arc == none {
		a.from = at
	}
	a.epoch, a.reach, a.crowded, a.walledIn = s.router.Fields[w.Field].Epoch, -1, false, false
	if d, ok := w.Destination(); ok {
		a.destination, a.reach, a.target = d.At, d.Radius, d.Target
		if a.toLine = d.Line; d.Line {
			// A line may lie on a wall, which keeps the particle's centre a radius away.
			a.reach = max(a.reach, s.radiusOf(row)/2)
		}
		a.walledIn = !d.Line && d.Exit != none && !s.world.Walkable(s.world.Points.At(d.Exit), d.At, 0)
	}
	s.noteLeg(&w, row, a, at)
}

// noteLeg notes the corner at the end of the present leg, and any gate on it.
func (s *Steering) noteLeg(w *motion.Walker, row int, a *agent, at soa.Point) {
	end := w.LegEnd()
	a.bisector, a.to, a.gate, s.motion.LegSeen()[row] = geom.Unit(end.Sub(a.from)), w.To+1, 0, true
	if ahead := *w; ahead.Next() {
		a.bisector = a.bisector.Add(geom.Unit(ahead.LegEnd().Sub(end)))
	}
	a.aim = s.abreast(row, a, at)
	if !s.motion.Racing(row) || w.Phase != particle.ToWaypoint || w.To == none || w.InCurve() {
		return
	}
	// Its route may count on a gate that the edge crosses, or one that only its own way does.
	starts := [2]soa.Point{a.from, at}
	if w.Arc != none {
		starts[0] = s.world.Points.At(s.world.Graph.Tail(w.Arc))
	}
	for _, from := range starts {
		if gate, _, hit := s.race.ProbeGates(s.race.Path.Rows[row].Progress, from, end); hit {
			a.gate, a.from = int32(gate)+1, from
			return
		}
	}
}

// passes reports whether a particle is near the end of its leg, or beyond it.
func (s *Steering) passes(row int, a *agent, at soa.Point) bool {
	if a.gate != 0 || s.particles.Cursors.Rows[row].Phase != particle.ToWaypoint {
		return false
	}
	offset, leg, near := at.Sub(a.aim), s.particles.Legs.End.At(row).Sub(a.from), s.passingDistance(row)
	// At a hairpin the bisector runs beside the whole leg, so being beyond it counts only
	// near the leg's end.
	short := geom.Lesser(offset.Dot(leg), 0)
	return offset.Dot(offset) <= near*near || offset.Dot(a.bisector) > 0 && short*short <= near*near*leg.Dot(leg)
}

// takeNextLeg takes a particle on to its next leg, unless there is none or a wall hides it.
func (s *Steering) takeNextLeg(worker, row int, a *agent, at soa.Point) bool {
	ahead, corner, radius := s.motion.Walker(row), s.particles.Legs.End.At(row), s.radiusOf(row)
	clearance, atWaypoint := radius/2, !ahead.InCurve()
	if offset, touch := at.Sub(corner), touchWithin*radius; offset.Dot(offset) < touch*touch {
		clearance = 0
	}
	more := ahead.Next()
	if !more && s.step.checks(row) {
		s.motion.NoteNoWayOn(worker, row)
	}
	// Where a wall cuts a curve it takes the straight edge, which is clear or would be barred.
	straight := more && s.world.WallIndex() != nil && atWaypoint && ahead.InCurve() &&
		ahead.AnyLegOfCurve(corner, func(from, to soa.Point) bool { return !s.world.Walkable(from, to, 0) })
	if straight {
		ahead.FinishCurve()
	}
	if !more || !s.world.Walkable(at, s.mustSee(&ahead, row, a), clearance) {
		if a.aim = corner; more && clearance == 0 && s.step.checks(row) && !s.world.Walkable(corner, s.mustSee(&ahead, row, a), 0) {
			s.motion.Rejoin(worker, row) // it was already on a curve that a wall cuts
		}
		return false
	}
	w := s.motion.NextLeg(worker, row, straight)
	a.from = corner
	s.noteLeg(&w, row, a, at)
	return true
}

// mustSee returns the point that a particle on a leg must be able to walk to: its end or,
// where a wall hides the centre of a target or a checkpoint, the exit.
func (s *Steering) mustSee(w *motion.Walker, row int, a *agent) soa.Point {
	end := w.LegEnd()
	if w.Phase != particle.OnBridge || w.To == none {
		return end
	}
	if exit := s.world.Points.At(w.To); a.walledIn || s.motion.Racing(row) && !s.world.Walkable(exit, end, 0) {
		return exit
	}
	return end
}

// strayed reports whether a particle was pushed far off its leg, or behind a wall.
func (s *Steering) strayed(row int, a *agent, at soa.Point) bool {
	end, far := s.particles.Legs.End.At(row), max(strayBeyond*s.radiusOf(row), s.step.threeEdges)
	if offset := at.Sub(end); offset.Dot(offset) > far*far && geom.Distance(at, geom.NearestOnSegment(a.from, end, at)) > float64(far) {
		return true
	}
	switch {
	case s.world.WallIndex() == nil:
		return false
	case a.gate != 0:
		return !s.world.Walkable(at, s.gateCrossing(row, a), 0)
	}
	w := s.motion.Walker(row)
	return !s.world.Walkable(at, s.mustSee(&w, row, a), 0)
}
