package motion

import (
	"math"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// minRate is the least rate that moves. Below it, the time for a leg may not fit in a float32.
const minRate = 1e-12

// A mover is a walker that changes its particle.
type mover struct {
	Walker
	worker *worker

	// Where the particle is, at which reading of the odometer, and how far it has come.
	at                  soa.Point
	odometer, travelled float64

	pace   float32 // its own share of the common speed
	inStep bool    // or else between steps
	from   entries // as approachEdge has found them
}

// mover returns a mover for a particle between steps.
func (mo *Motion) mover(w *worker, row int) (m mover) {
	m.begin(mo, w, row)
	return m
}

// begin fills in a zero mover. That spares the hottest loops a copy, which is slow just after the
// fields have been written.
func (m *mover) begin(mo *Motion, w *worker, row int) {
	m.Walker.begin(mo, row)
	m.worker, m.at, m.odometer, m.pace = w, mo.PathPoint(row), mo.particles.Clock.To, mo.Pace(row)
	m.travelled = mo.particles.Travelled(row, m.odometer)
}

// turnCorner takes a particle round as many corners as it reaches in the step.
func (mo *Motion) turnCorner(w *worker, row int) {
	p := mo.particles
	m := mover{worker: w, at: p.Legs.End.At(row), odometer: float64(p.Legs.Due.Rows[row]), inStep: true}
	m.Walker.begin(mo, row)
	m.travelled, m.pace = p.Travelled(row, m.odometer), m.Rate
	if m.speeds() != nil || mo.traffic.Speeds != nil {
		m.pace = mo.Pace(row)
	}
	if m.turn() {
		m.run(p.Clock.Limit)
	} else {
		m.park()
	}
	p.Legs.Position.Set(row, p.Legs.At(row, float32(p.Clock.To)))
}

// stands reports whether the particle must stand, whatever its speed.
func (m *mover) stands() bool {
	switch {
	case m.Flags.Has(particle.NoPath|particle.Early|particle.Locked|particle.Arrived) || m.Field == 0:
		return true
	case m.Phase == particle.ToWaypoint:
		return m.To == none || m.Flags.Has(particle.Searching) && m.Arc != none && m.barred(m.Arc)
	}
	return m.Phase == particle.Unplaced || m.Flags.Has(particle.Searching)
}

// speeds returns the factors on the particle's speed by waypoint, or nil if there are none.
func (m *mover) speeds() []float32 {
	if m.Flags.Has(particle.Searching) {
		return m.profileOf(m.row).Baked.Speeds // its old field may be another kind's
	}
	return m.guide().Group.Profile.Baked.Speeds
}

// legRate returns the rate on the present leg, or 0 if the particle must stand.
func (m *mover) legRate() float32 {
	if m.stands() {
		return 0
	}
	rate := m.pace
	if speeds := m.speeds(); speeds != nil && m.edge() != none {
		g := m.world.Graph
		rate *= (speeds[g.Tail(m.Arc)] + speeds[g.Head[m.Arc]]) / 2
	}
	if speeds := m.traffic.Speeds; speeds != nil && m.edge() != none {
		rate *= speeds[m.Arc]
	}
	if rate < minRate {
		return 0
	}
	return min(rate, 1/minRate)
}

// resume sets a particle going by its cursor, between steps. A leg that is still right
// is left alone, so that a reroute costs no precision.
func (m *mover) resume() {
	if m.Phase == particle.Unplaced {
		if m.Flags.Has(particle.NoPath | particle.Searching) {
			m.store(0)
			return
		}
		m.place()
		return
	}
	if m.Phase == particle.AtEnd && !m.Flags.Has(particle.NoPath) && m.steered {
		m.at = m.particles.Legs.End.At(m.row) // its path ends there, wherever the crowd has pushed it
	}
	m.cutToSight()
	untested := m.race.On() && m.trails() // its leg may have been laid before it was a racer
	if rate := m.legRate(); rate > 0 && rate == m.Rate && !untested && m.onSameLeg() {
		m.keep()
		return
	}
	m.run(float32(m.odometer))
}

func (m *mover) onSameLeg() bool {
	if !m.Flags.Has(particle.Split) {
		return m.LegEnd() == m.particles.Legs.End.At(m.row)
	}
	laid := m.particles.Cursors.Rows[m.row]
	return m.Phase == particle.ToWaypoint && laid.Phase == particle.ToWaypoint && m.To == laid.To && m.Arc == laid.Arc
}

// never is a limit that no leg ends within, so that run lays just one.
var never = float32(math.Inf(-1))

// run lays legs from where the particle is, until one ends after a reading of the odometer.
func (m *mover) run(limit float32) {
	legs := &m.particles.Legs
	for {
		m.Flags &^= particle.Split
		end, rate := m.LegEnd(), m.legRate()
		if m.Phase == particle.AtEnd {
			end = m.at
		}
		if rate == 0 && end == m.at && !m.stands() && !m.Racing(m.row) && m.remaining(m.at) == 0 {
			rate = minRate // it needs no speed to arrive where it is
		}
		if rate == 0 {
			m.face(end)
			m.park()
			return
		}
		if m.race.On() && !m.steered && (!m.trails() || m.Racing(m.row)) {
			end = m.cutAtCheckpoint(end)
		}
		if m.traffic.Counting() {
			m.count(true)
		}
		way := geom.Widen(end).Sub(geom.Widen(m.at))
		length := way.Len()
		due := m.odometer + length/float64(rate)
		if length > 0 {
			legs.Stride.Set(m.row, geom.Narrow(way.Scale(float64(rate)/length)))
		}
		if float32(due) > limit {
			legs.End.Set(m.row, end)
			legs.Due.Rows[m.row] = float32(due)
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
	case m.Flags.Has(particle.Split):
		return m.passCheckpoint()
	case m.advance():
		return true
	case m.Phase != particle.AtEnd:
		m.askAtDoor()
		m.Flags |= particle.Searching
		return false
	case m.Flags.Has(particle.Partial):
		return false
	case m.Racing(m.row) && !m.progress().Finished():
		return m.passCheckpoint()
	}
	m.finish()
	return false
}

// advance is Next, keeping count of a stored route's length.
func (m *mover) advance() bool {
	if !m.Flags.Has(particle.Stored) {
		return m.Next()
	}
	from, was := m.LegEnd(), m.Phase
	if !m.Next() {
		return false
	}
	if m.Phase == particle.ToWaypoint && was == particle.ToWaypoint {
		m.stored().rest -= geom.Distance(from, m.LegEnd())
	}
	return true
}

// finish ends the path. A particle that trails arrives later, when it has caught up. So does
// a racer that has, since only a step passes the checkpoints for its shown position.
func (m *mover) finish() {
	m.Phase, m.Flags = particle.AtEnd, m.Flags&^particle.Partial
	if !m.trails() || !m.inStep && m.CaughtUp(m.row) && !m.Racing(m.row) {
		m.Flags |= particle.Arrived
		m.arrive(m.worker, m.row, m.target, m.time())
	}
}

func (m *mover) time() float64 {
	if m.inStep {
		return m.particles.Clock.TimeAt(m.odometer)
	}
	return m.particles.Clock.End
}

// face gives a heading to a particle that has never had one.
func (m *mover) face(end soa.Point) {
	if stride := &m.particles.Legs.Stride; stride.At(m.row) == (soa.Point{}) {
		stride.Set(m.row, geom.Narrow(geom.Widen(end.Sub(m.at)).Unit()))
	}
}

func (m *mover) park() {
	m.particles.Legs.Park(m.row, m.at)
	m.store(0)
}

// store keeps the particle's state, as it sets off on a leg at a rate.
func (m *mover) store(rate float32) {
	m.Rate = rate
	m.particles.Mileage.Rows[m.row] = m.travelled - float64(float64(rate)*(m.particles.Clock.Base+m.odometer))
	m.keep()
}

// keep writes back all that the mover may have changed but the leg.
func (m *mover) keep() {
	if m.traffic.Counting() {
		m.count(m.Rate != 0)
	}
	m.particles.Cursors.Rows[m.row], m.particles.Targets.Rows[m.row] = m.Cursor, m.target
	m.zones.Rows[m.row] = m.zoneOf(m.row, &m.Cursor)
	if !m.inStep && m.bodies.Attached() {
		m.bodies.Rows[m.row].unfaded = 0
	}
	if m.Phase == particle.Leaving {
		m.joint().exit = m.exit
	}
	if m.steered {
		m.legSeen.Rows[m.row] = false
	}
	if m.Flags.Has(particle.Stored) {
		r := m.stored()
		r.read = int32(len(r.hops) - len(m.hops))
	}
}
