package motion

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// place sets a particle on its first route, whose first waypoint is in the cursor.
func (m *mover) place() {
	s, snaps := &m.settings, m.snaps()
	if m.Phase, m.travelled = particle.ToWaypoint, 0; m.Arc != none && m.world.AttachToEdge {
		m.Phase = particle.Joining
	}
	m.particles.Legs.Stride.Set(m.row, soa.Point{})
	if snaps {
		m.at = m.LegEnd()
	} else {
		m.at = m.OnSurface(m.Cursor, m.at)
	}
	if target, ok := m.bridgeEnd(); snaps && s.Invert && ok && !m.Flags.Has(particle.Partial) {
		m.at = m.world.Local(target)
	}
	if s.RelativePosition > 0 && snaps {
		share := min(s.RelativePosition, 100) / 100
		share *= 1 + float64(s.RelativePositionVar/100*m.particles.SignedDraw(m.row, particle.ForPosition))
		m.skip(min(max(share, 0), 1))
	}
	m.cutToSight()
	limit := float32(m.odometer)
	// It stops on the first edge even if that has no length, so that Route lists both ends.
	m.everyHop = true
	onFirstEdge := m.at == m.LegEnd() && m.advance()
	m.everyHop = false
	if onFirstEdge && m.at == m.LegEnd() && m.remaining(m.at) > 0 {
		limit = never
	}
	m.race.SetOff(m.row, m.particles.Clock.End)
	m.appear()
	m.run(limit)
	m.beginSpread()
}

// snaps reports whether the particle's path point is still to be put on a path.
func (m *mover) snaps() bool { return m.Phase == particle.Unplaced && m.placement() != WalkToPath }

// placement never moves a locked particle: its path begins where it stands.
func (m *mover) placement() Placement {
	if chosen := m.settings.Placement; chosen != SnapToPath || !m.Flags.Has(particle.Locked) {
		return chosen
	}
	return WalkToPath
}

// skip moves the particle on by a share of its path, in no time.
func (m *mover) skip(share float64) {
	goal := float64(share * m.remaining(m.at))
	for {
		end := m.legEndOrGate(m.at)
		length := geom.Distance(m.at, end)
		if share < 1 && m.travelled+length > goal || m.gated {
			part := min((goal-m.travelled)/length, 1)
			if m.gated {
				part = min(part, 0.999) // short of the gate, which must still be crossed
			}
			if length > 0 {
				m.at, m.travelled = geom.Along(m.at, end, part), goal
			}
			return
		}
		m.at, m.travelled = end, m.travelled+length
		if m.Phase == particle.OnBridge || !m.advance() {
			return
		}
	}
}

// appear shows a particle that was just placed.
func (m *mover) appear() {
	m.particles.Marks.Rows[m.row] = particle.Resting
	if m.settings.Placement == StayOffPath {
		m.bodies.Rows[m.row].path = m.at
		return
	}
	m.show(m.row, m.at)
}
