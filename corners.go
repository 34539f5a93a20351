package throng

import "github.com/throng-sim/throng/soa"

// At nearly every corner a particle just takes a field's next hop or a curve's
// next sample. Those go through a quick lane, in batches, where each load has a
// short loop of its own so that its cache misses overlap. A mover does the rest.

const turnBatch = 256 // an index into a batch fits in a byte

// A lane is a worker's memory for one batch.
type lane struct {
	cursors [turnBatch]cursor
	turns   [turnBatch]soa.Turn
}

// turnCorners lays the next leg of particles that have come to the end of one.
func (e *Engine) turnCorners(w *worker, rows []int32) {
	cursors, next, turns := e.cursor.Rows, w.lane.cursors[:len(rows)], w.lane.turns[:len(rows)]
	for i, row := range rows {
		next[i] = cursors[row]
	}
	e.hopQuickly(next, turns)
	if e.race != nil {
		e.divertRacers(rows, turns)
	}
	e.legs.Turn(rows, turns, float32(e.clock.to), e.clock.limit)
	shift := e.atlas.zoneShift
	for i, row := range rows {
		if turns[i].Rate == 0 {
			e.turnCorner(w, int(row))
			continue
		}
		c := &cursors[row]
		if (c.arc^next[i].arc)>>shift != 0 {
			e.zone.Rows[row] = e.zoneOf(int(row), &next[i])
		}
		c.to, c.arc = next[i].to, next[i].arc
	}
}

// hopQuickly moves cursors on by a leg. A turn gets no rate if that takes a mover.
func (e *Engine) hopQuickly(cursors []cursor, turns []soa.Turn) {
	a, plans := e.atlas, e.plans
	var atWaypoint [turnBatch]uint8
	count := 0
	for i := range cursors {
		atWaypoint[uint8(count)] = uint8(i)
		count += one(cursors[i].to < a.waypoints)
	}
	if count < len(cursors) {
		for i := range cursors {
			c := &cursors[i]
			next := a.points[max(c.to, 0)].next
			c.to = next + (c.to+1)&(next>>31) // a waypoint has no next, and stays
		}
	}
	for _, i := range atWaypoint[:count] {
		c := &cursors[i]
		p, state := plans[c.plan], c.to
		if p.byArc {
			state = c.arc
		}
		if uint(state) >= uint(len(p.quick)) || p.careful && p.needsMover(c, p.quick[state].Arc) {
			c.to = none
			continue
		}
		hop := p.quick[state]
		c.arc, c.to = hop.Arc, hop.Node|hop.Arc>>31
	}
	points := a.points
	for i := range cursors {
		c, t := &cursors[i], &turns[i]
		t.End, t.Rate = points[max(c.to, 0)].Point, c.rate
		if c.to == none || !c.plain() {
			t.Rate = 0
		}
	}
}

// needsMover reports whether a corner may change the speed or, on an old route,
// lead through a closed door.
func (p *plan) needsMover(c *cursor, next int32) bool {
	profile := p.squad.profile
	return next < 0 || profile.shut.bit(next) != 0 || profile.uneven != nil && (c.arc == none || profile.uneven.bit(c.to) != 0)
}

// one counts a condition without a branch, which would often be mispredicted.
func one(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// plain reports whether a particle is just following a field between waypoints.
func (c *cursor) plain() bool { return uint8(c.phase)|uint8(c.flags) == 0 }

// placesQuickly reports whether the settings let new particles take the quick lane.
func (e *Engine) placesQuickly() bool {
	path := &e.settings.Path
	return path.MoveToPath == SnapToPath && !path.Invert && path.RelativePosition <= 0 &&
		!e.body.Attached() && !e.avoiding() && e.race == nil
}

// placeQuickly takes an entry for a corner: it places those of the rows that
// are new and just follow a field, and leaves the rest pending.
func (e *Engine) placeQuickly(w *worker, rows []int32) {
	next, turns, points := w.lane.cursors[:len(rows)], w.lane.turns[:len(rows)], e.atlas.points
	var entries [turnBatch]soa.Point
	for i, row := range rows {
		next[i] = e.entryCursor(int(row))
	}
	for i := range next {
		entries[i] = points[max(next[i].to, 0)].Point
	}
	e.hopQuickly(next, turns)
	odometer := float32(e.clock.to)
	for i, number := range rows {
		row, way := int(number), turns[i].End.Sub(entries[i])
		if rate := turns[i].Rate; rate == 0 || !(way.Dot(way) > 1e-12*rate*rate*odometer*odometer) {
			turns[i].Rate = 0 // too short a leg would be due at once
			continue
		}
		e.legs.End.Set(row, entries[i])
		e.legs.Due.Rows[row] = odometer
	}
	e.legs.Turn(rows, turns, odometer, odometer)
	for i, number := range rows {
		if row := int(number); turns[i].Rate != 0 {
			e.legs.Position.Set(row, entries[i])
			e.cursor.Rows[row], e.marks.Rows[row], e.pending.Rows[row] = next[i], resting, 0
			e.zone.Rows[row] = e.zoneOf(row, &next[i])
			e.mileage.Rows[row] = -float64(float64(next[i].rate) * (e.clock.base + e.clock.to))
		}
	}
}

// entryCursor returns a cursor at a new particle's entry, or one that leads nowhere.
func (e *Engine) entryCursor(row int) cursor {
	nowhere, c := cursor{to: none}, e.cursor.Rows[row]
	if c.phase != unplaced || c.flags != 0 && (c.flags != searching || e.trip.Attached()) || c.to == none {
		return nowhere
	}
	s, rate := e.squadOf(row), e.pace(row)
	if s.goal.mode != ModeClosest || len(s.fields) == 0 || rate < minRate || !s.profile.usable(c.to) {
		return nowhere
	}
	return cursor{to: c.to, arc: none, rate: rate, plan: s.fields[0].index}
}
