package throng

import (
	"math"

	"github.com/throng-sim/throng/soa"
)

// turnBatch is how many corners are turned together.
const turnBatch = 256

// A turn is a particle's way on from a corner.
type turn struct {
	cursor
	end soa.Point
}

// turnCorners lays the next leg of particles that have come to the end of one.
//
// Nearly all just take a field's next hop or a curve's next sample. For those,
// each load has a short loop of its own, so that its cache misses overlap. The
// rest get "to" set to none, and go to turnCorner.
func (e *Engine) turnCorners(w *worker, rows []int32) {
	turns, cursors, points := w.turns[:len(rows)], e.cursor.Rows, e.atlas.points
	for i, row := range rows {
		turns[i].cursor = cursors[row]
	}
	for i := range turns {
		e.hopQuickly(&turns[i].cursor)
	}
	for i := range turns {
		turns[i].end = points[max(turns[i].to, 0)].Point
	}
	if e.race != nil {
		e.divertRacers(rows, turns)
	}

	legs, reading, limit := &e.legs, float32(e.clock.to), e.clock.limit
	for i, number := range rows {
		row, t := int(number), &turns[i]
		way := t.end.Sub(legs.End.At(row))
		lasts := float32(math.Sqrt(float64(way.Dot(way)))) / t.rate
		due := legs.Due.Rows[row] + lasts
		if t.to == none || due <= limit {
			e.turnCorner(w, row)
			continue
		}
		stride := way.Scale(1 / lasts)
		cursors[row] = t.cursor
		legs.End.Set(row, t.end)
		legs.Stride.Set(row, stride)
		legs.Due.Rows[row] = due
		legs.Position.Set(row, t.end.Sub(stride.Scale(due-reading)))
	}
}

func (e *Engine) hopQuickly(c *cursor) {
	a, state := e.atlas, c.to
	c.to = none
	if uint8(c.phase)|uint8(c.flags) != 0 {
		return
	}
	if state >= a.waypoints {
		c.to = a.points[state].next
		return
	}
	p := e.plans[c.plan]
	if p.turning {
		state = c.arc
	}
	if uint(state) < uint(len(p.quick)) && a.samples == 0 {
		hop := p.quick[state]
		c.arc, c.to = hop.Arc, hop.Node|hop.Arc>>31
	}
}
