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

// placesQuickly reports whether the settings let new particles go through placeQuickly.
func (mo *Motion) placesQuickly() bool {
	s := &mo.settings
	return s.Placement == SnapToPath && !s.Invert && s.RelativePosition <= 0 &&
		!mo.bodies.Attached() && !mo.steered && !mo.race.On() && !mo.world.AttachToEdge && !mo.traffic.Counting() && mo.traffic.Speeds == nil && !mo.world.HasFloor() && !s.Straighten
}

// placeQuickly treats each entry as a corner, and so spares most new particles a mover.
// It places those of the rows that just follow a field, and leaves the rest pending.
func (mo *Motion) placeQuickly(w *worker, rows []int32) {
	p, next, points := mo.particles, w.lane.cursors[:len(rows)], mo.world.Points.All
	var entries [laneSize]soa.Point
	for i, row := range rows {
		next[i] = mo.entryCursor(int(row))
	}
	for i := range next {
		entries[i] = points[max(next[i].To, 0)].Point
	}
	mo.hopQuickly(next)
	turns, odometer := w.lane.turnsTo(points, next), float32(p.Clock.To)
	for i, number := range rows {
		row, way := int(number), turns[i].End.Sub(entries[i])
		if rate := turns[i].Rate; rate == 0 || !(way.Dot(way) > 1e-12*rate*rate*odometer*odometer) {
			turns[i].Rate = 0 // so short a leg would be due at once
			continue
		}
		p.Legs.End.Set(row, entries[i])
		p.Legs.Due.Rows[row] = odometer
	}
	p.Legs.Turn(rows, turns, odometer, odometer)
	for i, number := range rows {
		if row := int(number); turns[i].Rate != 0 {
			p.Legs.Position.Set(row, entries[i])
			p.Cursors.Rows[row], p.Marks.Rows[row], p.Pending.Rows[row] = next[i], particle.Resting, 0
			mo.zones.Rows[row] = mo.zoneOf(row, &next[i])
			p.Mileage.Rows[row] = -float64(float64(next[i].Rate) * (p.Clock.Base + p.Clock.To))
		}
	}
}

// entryCursor returns a cursor at a new particle's entry, or one that leads nowhere.
func (mo *Motion) entryCursor(row int) particle.Cursor {
	nowhere, c := particle.Cursor{To: none}, mo.particles.Cursors.Rows[row]
	waitsForField := c.Flags == particle.Searching && !mo.routes.Attached()
	if c.Phase != particle.Unplaced || c.Flags != 0 && !waitsForField || c.To == none {
		return nowhere
	}
	group, rate := mo.groupOf(row), mo.Pace(row)
	if !group.Goal.OneField || len(group.Fields) == 0 || rate < minRate || !group.Profile.Usable(c.To) {
		return nowhere
	}
	if !group.Fields[0].Knows(c.To) {
		return nowhere // a partial field may still hold an old hop there
	}
	return particle.Cursor{To: c.To, Arc: none, Rate: rate, Field: group.Fields[0].Index}
}
