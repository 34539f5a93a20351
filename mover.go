package throng

import (
	"math"

	"github.com/throng-sim/throng/soa"
)

// A mover is a walker that changes its particle.
type mover struct {
	walker
	worker *worker

	// Where the particle is, at which reading of the odometer, and how far it has come.
	at                  soa.Point
	odometer, travelled float64

	pace   float32 // its own share of the common speed
	inStep bool    // or else between steps
}

// mover returns a mover for a particle between steps.
func (e *Engine) mover(w *worker, row int) mover {
	m := mover{walker: e.walker(row), worker: w, at: e.pathPoint(row), odometer: e.clock.to, pace: e.pace(row)}
	m.travelled = e.travelled(row, m.odometer)
	return m
}

// turnCorner takes a particle round as many corners as it reaches in the step.
func (e *Engine) turnCorner(w *worker, row int) {
	m := mover{walker: e.walker(row), worker: w, at: e.legs.End.At(row), odometer: float64(e.legs.Due.Rows[row]), inStep: true}
	m.travelled, m.pace = e.travelled(row, m.odometer), m.rate
	if e.plans[m.plan].squad.profile.baked.Speeds != nil {
		m.pace = e.pace(row)
	}
	if m.turn() {
		m.run(e.clock.limit)
	} else {
		m.park()
	}
	e.legs.Position.Set(row, e.legs.At(row, float32(e.clock.to)))
}

func (e *Engine) pace(row int) float32 {
	pace := float64(e.scale.At(row))
	if variation := e.settings.Travel.SpeedVar; variation > 0 {
		pace *= 1 + float64(variation/100*e.signedDraw(row, forSpeed))
	}
	return float32(pace)
}

// stands reports whether the particle must stand, whatever its speed.
func (m *mover) stands() bool {
	return m.flags&(noPath|early|locked|arrived) != 0 || m.phase == unplaced || m.to == none && m.phase == toWaypoint ||
		m.flags&searching != 0 && m.phase != toWaypoint || m.plan == 0
}

// legRate returns the rate on the present leg, or 0 if the particle must stand.
func (m *mover) legRate() float32 {
	if m.stands() {
		return 0
	}
	rate := m.pace
	if speeds := m.e.plans[m.plan].squad.profile.baked.Speeds; speeds != nil && m.phase == toWaypoint && m.arc != none {
		g := m.e.world.graph
		rate *= (speeds[g.Tail(m.arc)] + speeds[g.Head[m.arc]]) / 2
	}
	if rate < minRate {
		return 0
	}
	return min(rate, 1/minRate)
}

// resume sets a particle going by its cursor, between steps. A leg that is still
// right is left alone, so that a reroute costs no precision.
func (m *mover) resume() {
	if m.phase == unplaced {
		if m.flags&(noPath|searching) != 0 {
			m.store(0)
			return
		}
		m.place()
		return
	}
	if m.phase == atEnd && m.flags&noPath == 0 && m.e.avoiding() {
		m.at = m.e.legs.End.At(m.row) // the crowd has it somewhere else
	}
	if rate := m.legRate(); rate > 0 && rate == m.rate && m.onSameLeg() {
		m.keep()
		return
	}
	m.run(float32(m.odometer))
}

func (m *mover) onSameLeg() bool {
	if m.flags&split == 0 {
		return m.legEnd() == m.e.legs.End.At(m.row)
	}
	laid := m.e.cursor.Rows[m.row]
	return m.phase == toWaypoint && laid.phase == toWaypoint && m.to == laid.to && m.arc == laid.arc
}

// never is a limit that no leg ends within.
var never = float32(math.Inf(-1))

// run lays legs from where the particle is, until one ends after the limit.
func (m *mover) run(limit float32) {
	for {
		m.flags &^= split
		end, rate := m.legEnd(), m.legRate()
		if m.phase == atEnd {
			end = m.at
		}
		if rate == 0 && end == m.at && !m.stands() && !m.racing() && m.remaining(m.at) == 0 {
			rate = minRate // it needs no speed to arrive where it is
		}
		if rate == 0 {
			m.face(end)
			m.park()
			return
		}
		if m.e.race != nil && !m.e.avoiding() {
			if end = m.cutAtCheckpoint(end); m.circlesInGate(end) {
				m.strand()
				m.park()
				return
			}
		}
		way := widen(end).Sub(widen(m.at))
		length := way.Len()
		due := m.odometer + length/float64(rate)
		if length > 0 {
			m.e.legs.Stride.Set(m.row, narrow(way.Scale(float64(rate)/length)))
		}
		if float32(due) > limit {
			m.e.legs.End.Set(m.row, end)
			m.e.legs.Due.Rows[m.row] = float32(due)
			m.store(rate)
			return
		}
		m.at, m.odometer, m.travelled = end, due, m.travelled+length
		if !m.turn() {
			m.park()
			return
		}
	}
}

// turn goes on from the end of a leg, or reports that the particle stops there.
func (m *mover) turn() bool {
	switch {
	case m.flags&split != 0:
		return m.passCheckpoint()
	case m.advance():
		return true
	case m.phase != atEnd:
		m.flags |= searching
		return false
	case m.flags&partial != 0:
		return false
	case m.racing() && !m.e.racer.Rows[m.row].Finished():
		return m.passCheckpoint() // one with no radius, which rounding can miss
	}
	m.finish()
	return false
}

// advance is next, keeping count of a stored route's length.
func (m *mover) advance() bool {
	if m.flags&stored == 0 {
		return m.next()
	}
	from := m.legEnd()
	if !m.next() {
		return false
	}
	if m.phase == toWaypoint {
		m.e.trip.Rows[m.row].rest -= distance(from, m.legEnd())
	}
	return true
}

// finish ends the path. A particle that trails arrives later, when it lands.
func (m *mover) finish() {
	m.phase, m.flags = atEnd, m.flags&^partial
	if !m.e.trails() || !m.inStep && m.e.body.Rows[m.row].gap == (soa.Point{}) {
		m.flags |= arrived
		m.e.arrive(m.worker, m.row, m.target, m.time())
	}
}

func (m *mover) time() float64 {
	if m.inStep {
		return m.e.clock.timeAt(m.odometer, &m.e.settings.Travel)
	}
	return m.e.clock.end
}

// face gives a heading to a particle that has never had one.
func (m *mover) face(end soa.Point) {
	if stride := &m.e.legs.Stride; stride.At(m.row) == (soa.Point{}) {
		stride.Set(m.row, narrow(widen(end.Sub(m.at)).Unit()))
	}
}

func (m *mover) park() {
	m.e.legs.Park(m.row, m.at)
	m.store(0)
}

// store keeps the particle's state, as it sets off on a leg at a rate.
func (m *mover) store(rate float32) {
	m.rate = rate
	m.e.mileage.Rows[m.row] = m.travelled - float64(float64(rate)*(m.e.clock.base+m.odometer))
	m.keep()
}

// keep writes back all that the mover may have changed but the leg.
func (m *mover) keep() {
	e := m.e
	e.cursor.Rows[m.row], e.zone.Rows[m.row] = m.cursor, e.zoneOf(m.row, &m.cursor)
	e.target.Rows[m.row] = m.target
	if !m.inStep && e.body.Attached() {
		e.body.Rows[m.row].unfaded = 0
	}
	if m.e.avoiding() {
		m.e.avoider.steer.Rows[m.row].surveyed = false
	}
	if m.flags&stored != 0 {
		t := &m.e.trip.Rows[m.row]
		t.read = int32(len(t.route) - len(m.route))
	}
}
