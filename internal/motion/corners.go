package motion

import (
	"iter"
	"math/bits"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/particle"
)

// At nearly every corner a particle just takes a field's next hop or a curve's next
// sample. Those go through the pipeline in this file. It leaves a particle that passes
// several in a step to sprint.go, and all else to a mover.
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
			pages.PrefetchAt(mo.particles.Cursors.Rows, rows)
			pages.PrefetchAt(mo.race.Path.Rows, rows)
			pages.PrefetchAt(mo.traffic.On.Rows, rows)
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
			pages.PrefetchAt(mo.world.Points.All, next)
		}
		if rows, next := l.batch(all, first-3*cornerBatch); rows != nil {
			if mo.routes.Attached() {
				mo.prefetchHeads(rows)
			}
			mo.layLegs(w, rows, next)
		}
	}
	mo.finishSprint(w)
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
	points, waypoints, guides := mo.world.Points, mo.world.Points.Waypoints, mo.guides
	var atWaypoint [laneSize]uint8
	count := 0
	for i := range cursors {
		atWaypoint[uint8(count)] = uint8(i)
		count += one(cursors[i].To < waypoints)
	}
	if all := points.All; count < len(cursors) {
		for i := range cursors {
			// A cursor at a waypoint reads point 0, whose Next is none, and so keeps its To.
			c := &cursors[i]
			next := all[c.To&((waypoints-1-c.To)>>31)].Next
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

// layLegs gives a batch the legs that its cursors have hopped onto.
func (mo *Motion) layLegs(w *worker, rows []int32, next []particle.Cursor) {
	p := mo.particles
	if mo.race.On() {
		mo.divertRacers(rows, next)
	}
	if mo.traffic.Speeds != nil {
		mo.divertSpeedChanges(rows, next)
	}
	t := mo.turning()
	laid := t.turn(mo.kernel, rows, next)
	if mo.traffic.Counting() {
		for i := range setBits(laid) {
			mo.traffic.Move(w.index, int(rows[i]), next[i].Arc)
		}
	}
	cursors := p.Cursors.Rows
	for i := range setBits(laid) {
		mo.moveCursor(&cursors[rows[i]], rows[i], next[i].To, next[i].Arc)
	}
	sprints := mo.sprints()
	for i := range setBits(^laid & (1<<len(rows) - 1)) {
		if c, row := &next[i], int(rows[i]); sprints && c.To != none && c.Plain() {
			mo.sprintAlong(w, rows[i], c, c.To, p.Legs.End.At(row), float64(p.Legs.Due.Rows[row]))
		} else {
			mo.turnCorner(w, row)
		}
	}
	mo.makeRoomInSprint(w)
}

// moveCursor writes back a plain cursor that has hopped.
func (mo *Motion) moveCursor(c *particle.Cursor, row, to, arc int32) {
	if shift := mo.dirty.zoneShift & 31; (c.Arc^arc)>>shift != 0 {
		mo.zones.Rows[row] = byte(arc >> shift)
	}
	c.To, c.Arc = to, arc
}

// setBits yields the positions of the bits that are set in a mask, from the lowest.
func setBits(mask uint32) iter.Seq[int] {
	return func(yield func(int) bool) {
		for mask != 0 && yield(bits.TrailingZeros32(mask)) {
			mask &= mask - 1
		}
	}
}

// one counts a condition without a branch, which would often be mispredicted.
func one(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
