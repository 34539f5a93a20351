package motion

import (
	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/soa"
)

// At nearly every corner a particle just takes a field's next hop or a curve's next
// sample. Those go through the pipeline in this file, and a mover does the rest.
//
// A corner reads three scattered places: the cursor, the hop and the new leg's end.
// Each tells where the next is, so one corner alone would wait for memory three times.
// The pipeline works on small batches instead. Each stage prefetches for the next, and
// other batches are worked on while that memory arrives.

const (
	laneSize    = 256 // the rows that a lane holds, so that an index fits in a byte
	cornerBatch = 32  // the rows in each stage of the pipeline
)

// A lane is a worker's memory for the batches under way.
type lane struct {
	cursors   [laneSize]particle.Cursor
	turns     [laneSize]soa.Turn
	addresses [cornerBatch]pages.Address
}

// batch returns the rows from first on that make a batch, and their cursors' copies.
func (l *lane) batch(rows []int32, first int) ([]int32, []particle.Cursor) {
	if first < 0 || first >= len(rows) {
		return nil, nil
	}
	rows = rows[first:min(first+cornerBatch, len(rows))]
	return rows, l.cursors[first%laneSize:][:len(rows)]
}

// turnCorners lays the next leg of particles that have come to the end of one.
func (mo *Motion) turnCorners(w *worker, all []int32) {
	l := &w.lane
	for first := 0; first < len(all)+3*cornerBatch; first += cornerBatch {
		if rows, _ := l.batch(all, first); rows != nil {
			prefetchRows(l, mo.particles.Cursors.Rows, rows)
			prefetchRows(l, mo.race.Path.Rows, rows)
			prefetchRows(l, mo.traffic.On.Rows, rows)
		}
		if rows, next := l.batch(all, first-cornerBatch); rows != nil {
			if mo.copyCursors(l, rows, next); mo.routes.Attached() {
				mo.prefetchStored(l, rows, next)
			}
		}
		if rows, next := l.batch(all, first-2*cornerBatch); next != nil {
			if mo.routes.Attached() {
				mo.prefetchHops(rows, next)
			}
			mo.hopQuickly(next)
			l.prefetchEnds(mo.world.Points.All, next)
		}
		if rows, next := l.batch(all, first-3*cornerBatch); rows != nil {
			if mo.routes.Attached() {
				mo.prefetchHeads(l, rows)
			}
			mo.layLegs(w, rows, next)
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
func (mo *Motion) copyCursors(l *lane, rows []int32, next []particle.Cursor) {
	cursors, points, guides, addresses := mo.particles.Cursors.Rows, mo.world.Points, mo.guides, l.addresses[:len(rows)]
	for i, row := range rows {
		c := &cursors[row]
		g := guides[c.Field]
		address, hop := pages.AddressOf(points.All, c.To), pages.AddressOf(g.quick, g.state(c))
		if !points.IsSample(c.To) {
			address = hop
		}
		next[i], addresses[i] = *c, address
	}
	pages.PrefetchEach(addresses)
}

// hopQuickly moves cursors on by a leg, or sets To to none if that takes a mover. With
// smoothing, samples and waypoints come in no order, so it avoids branching on which.
func (mo *Motion) hopQuickly(cursors []particle.Cursor) {
	points, guides := mo.world.Points, mo.guides
	var atWaypoint [laneSize]uint8
	count := 0
	for i := range cursors {
		atWaypoint[uint8(count)] = uint8(i)
		count += one(!points.IsSample(cursors[i].To))
	}
	if count < len(cursors) {
		for i := range cursors {
			// A cursor at a waypoint reads point 0, whose Next is none, and so keeps its To.
			c := &cursors[i]
			next := points.All[c.To*int32(one(points.IsSample(c.To)))].Next
			c.To = next + (c.To+1)&(next>>31)
		}
	}
	paged := make([]uint8, 0, laneSize)
	for _, i := range atWaypoint[:count] {
		c := &cursors[i]
		g := guides[c.Field]
		state := g.state(c)
		if uint(state) >= uint(len(g.quick)) || g.careful && g.needsMover(c, g.quick[state].Arc) {
			if g.paged && c.To != none {
				paged = append(paged, i)
			} else {
				c.To = none
			}
			continue
		}
		hop := g.quick[state]
		c.Arc, c.To = hop.Arc, hop.Node|hop.Arc>>31 // none, if the hop is no arc
	}
	if len(paged) > 0 {
		mo.hopOnPages(cursors, paged)
	}
	if points.Bends != nil {
		enterShapes(points.Bends, cursors, atWaypoint[:count])
	}
}

func (l *lane) prefetchEnds(points []world.PathPoint, next []particle.Cursor) {
	addresses := l.addresses[:len(next)]
	for i := range next {
		addresses[i] = pages.AddressOf(points, next[i].To)
	}
	pages.PrefetchEach(addresses)
}

// turnsTo returns the turns for cursors that have hopped. Those that take a mover get no rate.
func (l *lane) turnsTo(points []world.PathPoint, next []particle.Cursor) []soa.Turn {
	turns := l.turns[:len(next)]
	for i := range next {
		c, t := &next[i], &turns[i]
		t.End, t.Rate = points[max(c.To, 0)].Point, c.Rate
		if c.To == none || !c.Plain() {
			t.Rate = 0
		}
	}
	return turns
}

func (mo *Motion) layLegs(w *worker, rows []int32, next []particle.Cursor) {
	p, turns := mo.particles, w.lane.turnsTo(mo.world.Points.All, next)
	if mo.race.On() {
		mo.divertRacers(rows, turns)
	}
	if mo.traffic.Speeds != nil {
		mo.divertSpeedChanges(rows, next, turns)
	}
	p.Legs.Turn(rows, turns, float32(p.Clock.To), p.Clock.Limit)
	if mo.traffic.Counting() {
		mo.countCorners(w, rows, next, turns)
	}
	cursors, shift := p.Cursors.Rows, mo.dirty.zoneShift
	for i, row := range rows {
		if turns[i].Rate == 0 {
			mo.turnCorner(w, int(row))
			continue
		}
		c := &cursors[row]
		if (c.Arc^next[i].Arc)>>shift != 0 {
			mo.zones.Rows[row] = mo.zoneOf(int(row), &next[i])
		}
		c.To, c.Arc = next[i].To, next[i].Arc
	}
}

// one counts a condition without a branch, which would often be mispredicted.
func one(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
