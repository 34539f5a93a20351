package motion

import (
	"bytes"
	"context"

	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// entryBatch bounds the memory for finding entries, in rows.
const entryBatch = 1 << 17

// entryScratch has a place for each pending row of a batch. It is kept between updates,
// for hosts that add particles all the time.
type entryScratch struct {
	firsts  []int // each shard's first place
	queries []spatial.Vec
	nodes   []int32
}

// FindEntries finds the waypoint nearest each new particle. That is its entry unless its
// kind cannot use it, and it is far quicker to find in bulk.
func (mo *Motion) FindEntries(ctx context.Context) error {
	p := mo.particles
	if !p.AnyPending || !p.Newcomers || len(mo.world.Layers) > 1 {
		return nil
	}
	for lo := 0; lo < p.Live(); lo += entryBatch {
		if err := mo.findNearest(ctx, lo, min(entryBatch, p.Live()-lo)); err != nil {
			return err
		}
	}
	if cap(mo.entries.nodes) > entryBatch/2 {
		mo.entries = entryScratch{}
	}
	return nil
}

// findNearest serves a batch of so many rows from first on.
func (mo *Motion) findNearest(ctx context.Context, first, rows int) error {
	p, s, count := mo.particles, &mo.entries, 0
	s.firsts = s.firsts[:0]
	for lo := 0; lo < rows; lo += soa.ShardSize {
		s.firsts = append(s.firsts, count)
		count += bytes.Count(p.Pending.Rows[first+lo:first+min(lo+soa.ShardSize, rows)], []byte{1})
	}
	if count == 0 {
		return nil
	}
	s.queries, s.nodes = slice.Resize(s.queries, count), slice.Resize(s.nodes, count)
	if err := mo.inShards(ctx, rows, soa.ShardSize, func(_ *worker, lo, hi int) {
		p.ListNewcomers(s.queries[s.firsts[lo/soa.ShardSize]:], mo.world.Origin, first+lo, first+hi)
	}); err != nil {
		return err
	}
	if err := mo.world.Layers[0].Grid.NearestAll(ctx, s.nodes, s.queries); err != nil {
		return err
	}
	return mo.inShards(ctx, rows, soa.ShardSize, func(_ *worker, lo, hi int) {
		at := s.firsts[lo/soa.ShardSize]
		for row := range p.PendingRows(first+lo, first+hi) {
			if node := s.nodes[at]; node != none {
				p.Cursors.Rows[row].To = node
			}
			at++
		}
	})
}

// exactPosition returns the position that an Unplaced particle was given.
func (mo *Motion) exactPosition(row int) spatial.Vec {
	return mo.particles.ExactOffset(row).Add(mo.world.Origin)
}
