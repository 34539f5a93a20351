package throng

import (
	"math"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/soa"
)

// A steer is what a particle that avoids others knows of its route.
type steer struct {
	from     soa.Point // where the present leg begins
	bisector soa.Point // the normal of the plane that halves the corner at its end
	gate     int32     // the directional checkpoint that the leg crosses, plus one

	destination soa.Point
	reach       float32 // the target's radius, or -1 if there is nowhere to arrive
	target      int32
	epoch       uint32 // of the plan, when the destination was found

	before soa.Point // its position before the step
	climb  float32   // its upward speed
	pace   float32

	surveyed bool // the fields above fit its cursor
	crowded  bool // it arrived by stopping in the crowd
}

// Distances are in radii of the particle.
const (
	passWithin     = 4    // a waypoint this near counts as passed
	touchWithin    = 1.5  // this near, it does so even if the next leg grazes a wall
	strayBeyond    = 12   // further than this off its leg, and three mean edges, it rejoins the graph
	strayInterval  = 0.25 // seconds between such tests
	maxLegsInAStep = 256
)

// prefer works out the velocity that a particle would take if it were alone.
func (e *Engine) prefer(w *worker, row int) {
	a, c := &e.avoider, &e.cursor.Rows[row]
	p, s, at := &a.particles, &a.steer.Rows[row], e.legs.Position.At(row)
	if c.rate > 0 {
		e.followRoute(w, row, s, at)
	} else if !s.surveyed {
		s.destination, s.reach, s.pace, s.surveyed = e.legs.End.At(row), max(s.reach, 0), e.pace(row), true
	}

	var way soa.Point
	speed := float32(min(a.speed*float64(c.rate), maxScale))
	switch {
	case c.rate > 0:
		way = e.carrot(row, s, at).Sub(at)
	case c.phase == atEnd && c.flags&(noPath|early|locked) == 0:
		speed = float32(min(a.speed*float64(s.pace), maxScale))
		if len(p.Destination) > 0 && !e.atDestination(row, s, at) {
			way = s.destination.Sub(at)
		}
	}
	if length := float32(math.Sqrt(float64(way.Dot(way)))); length > 0 {
		way = way.Scale(min(speed/length, float32(1/a.dt)))
	}
	preferred := e.settings.Up.ground(way)
	p.PreferredX[row], p.PreferredY[row], p.MaxSpeed[row] = preferred.X, preferred.Y, speed
	s.before, s.climb = at, preferred.Height
	e.describe(row, s, at)
}

// describe fills the crowd's optional columns.
func (e *Engine) describe(row int, s *steer, at soa.Point) {
	p := &e.avoider.particles
	if len(p.Radius) > 0 {
		p.Radius[row] = e.radiusOf(row)
	}
	if len(p.Priority) > 0 {
		kind := &e.settings.Kinds[e.kind.At(row)]
		p.Priority[row], p.Layer[row], p.Avoids[row] = float32(kind.Priority), uint8(kind.Layer), kind.Avoids
	}
	if len(p.Destination) > 0 {
		// Where arrivals leave, a crowd is a queue, and nobody should settle in it.
		g := e.goalOf(row)
		active := s.reach >= 0 && p.MaxSpeed[row] > 0 && !g.remove && g.mode != Course
		p.Destination[row] = crowd.Destination{
			Point: e.settings.Up.ground(s.destination), Active: active, Arrived: active && e.atDestination(row, s, at),
		}
	}
}

// followRoute moves a particle's cursor past the waypoints that it has passed.
func (e *Engine) followRoute(w *worker, row int, s *steer, at soa.Point) {
	radius := e.radiusOf(row)
	near := max(passWithin*radius, float32(e.avoider.speed*e.avoider.dt)*e.cursor.Rows[row].rate)
	fresh := s.surveyed && s.epoch == e.plans[e.cursor.Rows[row].plan].epoch
	if fresh && !e.passes(row, s, at, near) && !e.dueForStrayTest(row) {
		return
	}
	m := e.mover(w, row)
	if fresh && e.dueForStrayTest(row) && e.strayed(s, at, m.legEnd(), radius) {
		m.rejoin()
		fresh = false
	}
	if !fresh {
		if !s.surveyed {
			s.from = at
		}
		m.findDestination(s)
		m.surveyLeg(s)
	}
	for range maxLegsInAStep {
		ahead := m.walker
		if m.rate == 0 || !e.passes(row, s, at, near) || !ahead.next() {
			return
		}
		from, clearance := m.legEnd(), radius/2
		if distance(at, from) < touchWithin*float64(radius) {
			clearance = 0
		}
		if !e.walkable(at, ahead.legEnd(), clearance) {
			return
		}
		m.advance()
		m.run(never)
		s.from = from
		m.surveyLeg(s)
	}
}

// passes reports whether a particle is near the end of its leg, or beyond it.
func (e *Engine) passes(row int, s *steer, at soa.Point, near float32) bool {
	end := e.legs.End.At(row)
	offset, leg := at.Sub(end), end.Sub(s.from)
	if s.gate != 0 || e.cursor.Rows[row].phase != toWaypoint {
		return false
	}
	// At a hairpin the bisector runs beside the whole leg: only its far part counts.
	short := min(offset.Dot(leg), 0)
	return offset.Dot(offset) <= near*near || offset.Dot(s.bisector) > 0 && short*short <= near*near*leg.Dot(leg)
}

// dueForStrayTest spreads the tests evenly over the steps.
func (e *Engine) dueForStrayTest(row int) bool {
	shift := float64(e.id.Rows[row]&63) / 64
	return int64(e.clock.start/strayInterval+shift) != int64(e.clock.end/strayInterval+shift)
}

// strayed reports whether a particle was pushed far off its leg, or behind a wall.
func (e *Engine) strayed(s *steer, at, end soa.Point, radius float32) bool {
	far := max(strayBeyond*float64(radius), 3*e.world.meanEdge())
	return distance(at, nearestOnLeg(s.from, end, at)) > far || s.gate == 0 && !e.walkable(at, end, 0)
}

func nearestOnLeg(from, end, at soa.Point) soa.Point {
	leg := widen(end.Sub(from))
	if leg == (Vec{}) {
		return end
	}
	return along(from, end, min(max(widen(at.Sub(from)).Dot(leg)/leg.Dot(leg), 0), 1))
}

// rejoin routes a particle on from a waypoint that it can walk to, if there is one.
func (m *mover) rejoin() {
	node := m.e.profileFor(m.row).entry(m.e.world.global(m.at))
	if node == none {
		return
	}
	m.phase, m.to, m.arc, m.flags = toWaypoint, node, none, m.flags&^stored
	m.plan = m.e.squadOf(m.row).own.index
	m.replan()
	m.run(never)
}

// findDestination looks for where the route ends.
func (m *mover) findDestination(s *steer) {
	w := m.walker
	s.epoch, s.pace, s.reach, s.crowded = m.e.plans[m.plan].epoch, m.pace, -1, false
	if m.racing() && m.flags&partial == 0 || !w.routed() {
		return
	}
	for w.phase == toWaypoint && w.next() {
	}
	switch w.phase {
	case onBridge:
		s.destination, s.reach, s.target = w.legEnd(), 0, w.target
		if t := m.e.goalOf(m.row).target(w.target); t != nil {
			s.reach = float32(t.radius)
		}
	case atEnd:
		s.destination, s.reach, s.target = m.e.atlas.points[w.to].Point, 0, w.target
	}
}

// surveyLeg notes the corner at the end of the present leg, and any gate on it.
func (m *mover) surveyLeg(s *steer) {
	e, end := m.e, m.legEnd()
	bisector := widen(end.Sub(s.from)).Unit()
	if ahead := m.walker; ahead.next() {
		bisector = bisector.Add(widen(ahead.legEnd().Sub(end)).Unit())
	}
	s.bisector, s.gate, s.surveyed = narrow(bisector), 0, true
	if !m.racing() || m.phase != toWaypoint || m.arc == none || m.to >= e.atlas.waypoints {
		return
	}
	tail := e.atlas.points[e.world.graph.Tail(m.arc)].Point
	checkpoint, _, hit := e.probe(e.racer.Rows[m.row].Progress, tail, end)
	if hit && e.race.track.Checkpoints()[checkpoint].Normal != nil {
		s.gate, s.from = int32(checkpoint)+1, tail
	}
}

// carrot returns the point to head for: the leg's end, unless that way misses a gate.
func (e *Engine) carrot(row int, s *steer, at soa.Point) soa.Point {
	end := e.legs.End.At(row)
	if s.gate == 0 {
		return end
	}
	gate := int(s.gate - 1)
	share, _ := e.race.crossing(e.world, gate, s.from, end)
	crossing := along(s.from, end, share)
	through := narrow(*e.race.track.Checkpoints()[gate].Normal).Scale(e.radiusOf(row))
	if _, hit := e.race.crossing(e.world, gate, at, crossing.Add(through)); hit {
		return crossing.Add(through)
	}
	return crossing.Sub(through.Scale(2))
}
