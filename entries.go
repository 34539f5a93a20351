package throng

import (
	"bytes"
	"context"
	"math"

	"github.com/throng-sim/throng/soa"
)

// entryBatch bounds the memory for finding entries, in rows.
const entryBatch = 1 << 17

// entryScratch has a place for each pending row of a batch. It is kept between
// updates, for hosts that add particles all the time.
type entryScratch struct {
	firsts  []int // each shard's first place
	queries []Vec
	nodes   []int32
}

// findEntries finds the waypoint nearest each new particle. That is its entry
// unless its kind cannot use it, and is far quicker in bulk.
func (e *Engine) findEntries(ctx context.Context) error {
	if !e.newcomers || len(e.world.layers) > 1 {
		return nil
	}
	ctx, timer := e.begin(ctx, "entry", &e.stats.Entry)
	defer timer.stop()
	for lo := 0; lo < e.store.Live(); lo += entryBatch {
		if err := e.findNearest(ctx, lo, min(entryBatch, e.store.Live()-lo)); err != nil {
			return err
		}
	}
	if cap(e.entries.nodes) > entryBatch/2 {
		e.entries = entryScratch{}
	}
	return nil
}

// findNearest serves a batch of so many rows from first on.
func (e *Engine) findNearest(ctx context.Context, first, rows int) error {
	s, count := &e.entries, 0
	s.firsts = s.firsts[:0]
	for lo := 0; lo < rows; lo += soa.ShardSize {
		s.firsts = append(s.firsts, count)
		count += bytes.Count(e.pending.Rows[first+lo:first+min(lo+soa.ShardSize, rows)], []byte{1})
	}
	if count == 0 {
		return nil
	}
	s.queries, s.nodes = sized(s.queries, count), sized(s.nodes, count)
	if err := e.inShards(ctx, rows, soa.ShardSize, func(_ *worker, lo, hi int) {
		at := s.firsts[lo/soa.ShardSize]
		for row := range e.pendingRows(first+lo, first+hi) {
			s.queries[at] = Vec{X: math.NaN()} // which has no nearest waypoint
			if c := &e.cursor.Rows[row]; c.phase == unplaced && c.to == none {
				s.queries[at] = e.exactOffset(row).Add(e.world.origin)
			}
			at++
		}
	}); err != nil {
		return err
	}
	if err := e.world.layers[0].grid.NearestAll(ctx, s.nodes, s.queries); err != nil {
		return err
	}
	return e.inShards(ctx, rows, soa.ShardSize, func(_ *worker, lo, hi int) {
		at := s.firsts[lo/soa.ShardSize]
		for row := range e.pendingRows(first+lo, first+hi) {
			if node := s.nodes[at]; node != none {
				e.cursor.Rows[row].to = node
			}
			at++
		}
	})
}

// placesQuickly reports whether the settings let new particles take the quick lane.
func (e *Engine) placesQuickly() bool {
	path := &e.settings.Path
	return path.MoveToPath == SnapToPath && !path.Invert && path.RelativePosition <= 0 &&
		!e.body.Attached() && !e.avoiding() && e.race == nil
}

// placeQuickly takes an entry for a corner: it places those of the rows that
// are new and just follow a field, and leaves the rest pending.
func (e *Engine) placeQuickly(w *worker, rows []int32) {
	next, points := w.lane.cursors[:len(rows)], e.atlas.points
	var entries [turnBatch]soa.Point
	for i, row := range rows {
		next[i] = e.entryCursor(int(row))
	}
	for i := range next {
		entries[i] = points[max(next[i].to, 0)].Point
	}
	e.hopQuickly(next)
	turns, odometer := w.lane.turnsTo(points, next), float32(e.clock.to)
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
