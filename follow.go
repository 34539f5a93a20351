package throng

import "github.com/throng-sim/throng/soa"

// Distances are in radii of the particle.
const (
	passWithin  = 4   // a waypoint this near counts as passed
	touchWithin = 1.5 // this near, it does so even if the next leg grazes a wall
	strayBeyond = 16  // further than this off its leg, and three mean edges, it rejoins the graph

	maxLegsInAStep = 4096
)

// passingDistance returns how near a particle must come to a waypoint.
func (e *Engine) passingDistance(row int) float32 {
	near, step := passWithin*e.radiusOf(row), e.avoider.stride*e.cursor.Rows[row].rate
	if step > near {
		return step
	}
	return near
}

// followRoute moves a particle's cursor past the waypoints that it has passed,
// or back to the graph if it has strayed, and chooses its aim.
func (e *Engine) followRoute(w *worker, row int) {
	c, s, at := &e.cursor.Rows[row], &e.avoider.steer.Rows[row], e.legs.Position.At(row)
	checks := e.avoider.checks(row)
	if checks && c.flags&noPath != 0 && c.phase != unplaced && at != e.legs.End.At(row) {
		e.rejoin(w, row) // the host has pushed it, perhaps out of a closed room
	}
	if c.rate > 0 && (!s.surveyed || s.epoch != e.plans[c.plan].epoch) {
		e.survey(row, s, at)
	}
	if c.rate > 0 && checks && e.strayed(row, s, at) {
		if e.rejoin(w, row); c.rate > 0 {
			e.survey(row, s, at)
		}
	}
	passed := 0
	for passed < maxLegsInAStep && c.rate > 0 && e.passes(row, s, at) && e.takeNextLeg(w, row, s, at) {
		passed++
	}
	switch {
	case c.rate == 0 && !s.surveyed:
		s.destination, s.reach, s.surveyed = e.legs.End.At(row), max(s.reach, 0), true
	case c.rate == 0:
	case s.gate != 0:
		s.aim = e.throughGate(row, s, at)
	case checks && !e.passes(row, s, at):
		s.aim = e.abreast(row, s, at)
	}
}

// survey brings a steer up to date with a route that has changed.
func (e *Engine) survey(row int, s *steer, at soa.Point) {
	w := e.walker(row)
	if s.to != w.to+1 || w.phase != toWaypoint || w.arc == none {
		s.from = at
	}
	w.findDestination(s)
	w.surveyLeg(s, at)
}

// passes reports whether a particle is near the end of its leg, or beyond it.
func (e *Engine) passes(row int, s *steer, at soa.Point) bool {
	if s.gate != 0 || e.cursor.Rows[row].phase != toWaypoint {
		return false
	}
	offset, leg, near := at.Sub(s.aim), e.legs.End.At(row).Sub(s.from), e.passingDistance(row)
	// At a hairpin the bisector runs beside the whole leg: only its far part counts.
	short := atMost(offset.Dot(leg), 0)
	return offset.Dot(offset) <= near*near || offset.Dot(s.bisector) > 0 && short*short <= near*near*leg.Dot(leg)
}

// takeNextLeg takes a particle on to its next leg, unless there is none or a wall hides it.
func (e *Engine) takeNextLeg(w *worker, row int, s *steer, at soa.Point) bool {
	m, corner, radius := e.mover(w, row), e.legs.End.At(row), e.radiusOf(row)
	ahead, clearance := m.walker, radius/2
	if offset, touch := at.Sub(corner), touchWithin*radius; offset.Dot(offset) < touch*touch {
		clearance = 0
	}
	more := ahead.next()
	straight := more && e.wallIndex != nil && m.to < e.atlas.waypoints && ahead.curvesThroughWall(corner)
	if straight {
		ahead.finishCurve()
	}
	if !more || !e.walkable(at, ahead.inView(s), clearance) {
		if s.aim = corner; more && clearance == 0 && e.avoider.checks(row) && !e.walkable(corner, ahead.inView(s), 0) {
			e.rejoin(w, row) // it was already on a curve that a wall cuts
		}
		return false
	}
	for m.advance(); straight && m.to >= e.atlas.waypoints; {
		m.advance()
	}
	m.run(never)
	s.from = corner
	m.surveyLeg(s, at)
	return true
}

// curvesThroughWall reports whether a wall cuts the curve that a walker has just
// entered. The edge itself is clear, or it would be barred.
func (w *walker) curvesThroughWall(from soa.Point) bool {
	if w.to < w.e.atlas.waypoints {
		return false
	}
	points := w.e.atlas.points
	for to := w.to; to != none; from, to = points[to].Point, points[to].next {
		if !w.e.walkable(from, points[to].Point, 0) {
			return true
		}
	}
	return false
}

// inView returns the point that a particle on this leg must be able to walk to:
// its end or, where a wall hides the centre of a target or a checkpoint, the exit.
func (w *walker) inView(s *steer) soa.Point {
	end := w.legEnd()
	if w.phase != onBridge || w.to == none {
		return end
	}
	if exit := w.e.atlas.points[w.to].Point; s.walledIn || w.racing() && !w.e.walkable(exit, end, 0) {
		return exit
	}
	return end
}

// strayed reports whether a particle was pushed far off its leg, or behind a wall.
func (e *Engine) strayed(row int, s *steer, at soa.Point) bool {
	end, far := e.legs.End.At(row), max(strayBeyond*e.radiusOf(row), e.avoider.threeEdges)
	if offset := at.Sub(end); offset.Dot(offset) > far*far && distance(at, nearestOnLeg(s.from, end, at)) > float64(far) {
		return true
	}
	switch {
	case e.wallIndex == nil:
		return false
	case s.gate != 0:
		return !e.walkable(at, e.gateCrossing(row, s), 0)
	}
	w := e.walker(row)
	return !e.walkable(at, w.inView(s), 0)
}

func nearestOnLeg(from, end, at soa.Point) soa.Point {
	leg := widen(end.Sub(from))
	if leg == (Vec{}) {
		return end
	}
	return along(from, end, min(max(widen(at.Sub(from)).Dot(leg)/leg.Dot(leg), 0), 1))
}

// rejoin routes a particle on from a waypoint that it can walk to. If there is
// none, it has no route.
func (e *Engine) rejoin(w *worker, row int) {
	m := e.mover(w, row)
	entry := e.profileFor(row).entry(e.world.global(m.at))
	m.phase, m.to, m.arc, m.flags = toWaypoint, entry, none, m.flags&^stored
	m.plan = e.squadOf(row).own.index
	m.replan()
	m.run(never)
}

// surveyLeg notes the corner at the end of the present leg, and any gate on it.
func (w *walker) surveyLeg(s *steer, at soa.Point) {
	e, end := w.e, w.legEnd()
	s.bisector, s.to, s.gate, s.surveyed = unit(end.Sub(s.from)), w.to+1, 0, true
	if ahead := *w; ahead.next() {
		s.bisector = s.bisector.Add(unit(ahead.legEnd().Sub(end)))
	}
	s.aim = e.abreast(w.row, s, at)
	if !w.racing() || w.phase != toWaypoint || w.arc == none || w.to >= e.atlas.waypoints {
		return
	}
	tail := e.atlas.points[e.world.graph.Tail(w.arc)].Point
	checkpoint, _, hit := e.probe(e.racer.Rows[w.row].Progress, tail, end)
	if hit && e.race.track.Checkpoints()[checkpoint].Normal != nil {
		s.gate, s.from = int32(checkpoint)+1, tail
	}
}

// unit returns p at length 1, or zero.
func unit(p soa.Point) soa.Point {
	if square := p.Dot(p); square > 0 {
		return p.Scale(1 / root(square))
	}
	return soa.Point{}
}
