package throng

import "github.com/throng-sim/throng/soa"

// place sets a particle on its first route, whose first waypoint is in the cursor.
func (m *mover) place() {
	e, path, snaps := m.e, &m.e.settings.Path, m.snaps()
	m.phase, m.travelled = toWaypoint, 0
	e.legs.Stride.Set(m.row, soa.Point{})
	if snaps {
		m.at = m.legEnd()
	}
	if aim, ok := m.aim(); snaps && path.Invert && ok && m.flags&partial == 0 {
		m.at = e.world.local(aim)
	}
	if path.RelativePosition > 0 && snaps {
		share := min(path.RelativePosition, 100) / 100
		share *= 1 + float64(path.RelativePositionVar/100*e.signedDraw(m.row, forPosition))
		m.skip(min(max(share, 0), 1))
	}
	limit := float32(m.odometer)
	// Stop on the first edge even if it has no length: Route lists its waypoints.
	m.everyHop = true
	onFirstEdge := m.at == m.legEnd() && m.advance()
	m.everyHop = false
	if onFirstEdge && m.at == m.legEnd() && m.remaining(m.at) > 0 {
		limit = never
	}
	m.setOff(e.clock.end)
	m.appear()
	m.run(limit)
	m.beginSpread()
}

// skip moves the particle on by a share of its path, in no time.
func (m *mover) skip(share float64) {
	goal := float64(share * m.remaining(m.at))
	for {
		end := m.planEnd(m.at)
		length := distance(m.at, end)
		if share < 1 && m.travelled+length > goal || m.gated {
			// Short of a gate, which must still be crossed.
			part := min((goal-m.travelled)/length, 1)
			if m.gated {
				part = min(part, 0.999)
			}
			if length > 0 {
				m.at, m.travelled = along(m.at, end, part), goal
			}
			return
		}
		m.at, m.travelled = end, m.travelled+length
		if m.phase == onBridge || !m.advance() {
			return
		}
	}
}

// appear shows a particle that was just placed.
func (m *mover) appear() {
	e := m.e
	e.marks.Rows[m.row] = resting
	if e.settings.Path.MoveToPath == StayOffPath {
		e.body.Rows[m.row].path = m.at
		return
	}
	e.show(m.row, m.at)
}
