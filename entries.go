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
