package throng

import (
	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/soa"
)

// At nearly every corner a particle just takes a field's next hop or a curve's
// next sample. Those go through a quick lane, and a mover does the rest.
//
// A corner reads three scattered places, and each tells where the next is. So the
// lane is a pipeline of small batches: each stage prefetches for the next, and
// other batches are worked on while that memory arrives.

const (
	turnBatch   = 256 // the rows that a lane holds; an index fits in a byte
	cornerBatch = 32  // the rows in each stage of the pipeline
)

// A lane is a worker's memory for the batches under way.
type lane struct {
	cursors   [turnBatch]cursor
	turns     [turnBatch]soa.Turn
	addresses [cornerBatch]pages.Address
}

// batch returns the rows from first on that make a batch, and their cursors' copies.
func (l *lane) batch(rows []int32, first int) ([]int32, []cursor) {
	if first < 0 || first >= len(rows) {
		return nil, nil
	}
	rows = rows[first:min(first+cornerBatch, len(rows))]
	return rows, l.cursors[first%turnBatch:][:len(rows)]
}

// turnCorners lays the next leg of particles that have come to the end of one.
func (e *Engine) turnCorners(w *worker, all []int32) {
	l := &w.lane
	for first := 0; first < len(all)+3*cornerBatch; first += cornerBatch {
		if rows, _ := l.batch(all, first); rows != nil {
			prefetchRows(l, e.cursor.Rows, rows)
			prefetchRows(l, e.racer.Rows, rows)
		}
		if rows, next := l.batch(all, first-cornerBatch); rows != nil {
			e.copyCursors(l, rows, next)
		}
		if _, next := l.batch(all, first-2*cornerBatch); next != nil {
			e.hopQuickly(next)
			l.prefetchEnds(e.atlas.points, next)
		}
		if rows, next := l.batch(all, first-3*cornerBatch); rows != nil {
			e.layLegs(w, rows, next)
		}
	}
}

func prefetchRows[T any](l *lane, column []T, rows []int32) {
	if column == nil {
		return
	}
	addresses := l.addresses[:len(rows)]
	for i, row := range rows {
		addresses[i] = pages.AddressOf(column, row)
	}
	pages.PrefetchEach(addresses)
}

// copyCursors also prefetches what hopQuickly will read.
func (e *Engine) copyCursors(l *lane, rows []int32, next []cursor) {
	cursors, a, plans, addresses := e.cursor.Rows, e.atlas, e.plans, l.addresses[:len(rows)]
	for i, row := range rows {
		c := &cursors[row]
		p := plans[c.plan]
		address, hop := pages.AddressOf(a.points, c.to), pages.AddressOf(p.quick, p.state(c))
		if c.to < a.waypoints {
			address = hop
		}
		next[i], addresses[i] = *c, address
	}
	pages.PrefetchEach(addresses)
}

// hopQuickly moves cursors on by a leg, or to none if that takes a mover.
func (e *Engine) hopQuickly(cursors []cursor) {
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
			next := a.points[c.to*int32(one(c.to >= a.waypoints))].next
			c.to = next + (c.to+1)&(next>>31) // a waypoint has no next, and stays
		}
	}
	for _, i := range atWaypoint[:count] {
		c := &cursors[i]
		p := plans[c.plan]
		state := p.state(c)
		if uint(state) >= uint(len(p.quick)) || p.careful && p.needsMover(c, p.quick[state].Arc) {
			c.to = none
			continue
		}
		hop := p.quick[state]
		c.arc, c.to = hop.Arc, hop.Node|hop.Arc>>31
	}
}

func (l *lane) prefetchEnds(points []atlasPoint, next []cursor) {
	addresses := l.addresses[:len(next)]
	for i := range next {
		addresses[i] = pages.AddressOf(points, next[i].to)
	}
	pages.PrefetchEach(addresses)
}

// turnsTo returns the turns for cursors that have hopped. Those that take a mover get no rate.
func (l *lane) turnsTo(points []atlasPoint, next []cursor) []soa.Turn {
	turns := l.turns[:len(next)]
	for i := range next {
		c, t := &next[i], &turns[i]
		t.End, t.Rate = points[max(c.to, 0)].Point, c.rate
		if c.to == none || !c.plain() {
			t.Rate = 0
		}
	}
	return turns
}

func (e *Engine) layLegs(w *worker, rows []int32, next []cursor) {
	turns := w.lane.turnsTo(e.atlas.points, next)
	if e.race != nil {
		e.divertRacers(rows, turns)
	}
	e.legs.Turn(rows, turns, float32(e.clock.to), e.clock.limit)
	cursors, shift := e.cursor.Rows, e.atlas.zoneShift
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

// state returns a cursor's index into the quick hops.
func (p *plan) state(c *cursor) int32 {
	if p.byArc {
		return c.arc
	}
	return c.to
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
