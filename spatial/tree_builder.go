package spatial

import (
	"context"
	"math/bits"

	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
)

// A cloud is points with the rows that they came from.
type cloud struct {
	points []Vec
	rows   []int32
}

func (c cloud) slice(lo, hi int32) cloud { return cloud{c.points[lo:hi], c.rows[lo:hi]} }

func (c cloud) resized(n int) cloud {
	return cloud{resizeScratch(c.points, n), resizeScratch(c.rows, n)}
}

// scatter copies each point to the next place of its bin in to. Inlined, it would run
// out of registers.
//
//go:noinline
func (c cloud) scatter(to cloud, bins []uint16, next []int32) {
	points, rows := c.points[:len(bins)], c.rows[:len(bins)]
	for i, bin := range bins {
		at := next[bin]
		next[bin] = at + 1
		to.points[at] = points[i]
		to.rows[at] = rows[i]
	}
}

// A treeBuilder sorts part of a cloud along a Morton curve and builds its tree, as in
// a linear bounding volume hierarchy. Any bin that is still too full gets a curve of
// its own, so clusters cost no more than their depth.
type treeBuilder struct {
	cloud
	kernel   soa.Kernel
	leafSize int32
	tree     []treeNode
	curve    mortonCurve
	spare    cloud
	bins     []uint16
	next     []int32
	starts   []int32 // a stack: where the bins start, for each curve in use
}

// buildSubtree adds the tree of the nodes from lo up to hi.
func (b *treeBuilder) buildSubtree(ctx context.Context, pool *scheduler.Pool, lo, hi int32) error {
	if hi-lo <= b.leafSize {
		b.tree = append(b.tree, treeNode{first: lo, end: hi})
		return nil
	}
	b.spare.points = append(b.spare.points[:0], b.points[lo:hi]...)
	b.spare.rows = append(b.spare.rows[:0], b.rows[lo:hi]...)
	depth := len(b.starts)
	starts, err := b.sort(ctx, pool, lo, hi, bound(b.kernel, b.spare.points))
	if err != nil {
		return err
	}
	err = b.splitBins(ctx, pool, starts)
	b.starts = b.starts[:depth]
	return err
}

// splitBins adds the tree of a run of bins, by halving the run.
func (b *treeBuilder) splitBins(ctx context.Context, pool *scheduler.Pool, starts []int32) error {
	half := len(starts) / 2
	lo, middle, hi := starts[0], starts[half], starts[len(starts)-1]
	switch {
	case len(starts) == 2 || hi-lo <= b.leafSize:
		return b.buildSubtree(ctx, pool, lo, hi)
	case middle == lo:
		return b.splitBins(ctx, pool, starts[half:])
	case middle == hi:
		return b.splitBins(ctx, pool, starts[:half+1])
	}
	at := len(b.tree)
	b.tree = append(b.tree, treeNode{first: lo, end: hi})
	if err := b.splitBins(ctx, pool, starts[:half+1]); err != nil {
		return err
	}
	b.tree[at].second = int32(len(b.tree) - at)
	return b.splitBins(ctx, pool, starts[half:])
}

// sort is a counting sort of the spare cloud into the nodes from lo up to hi, by bin.
// It returns where the bins start. Points in one bin keep their order.
func (b *treeBuilder) sort(ctx context.Context, pool *scheduler.Pool, lo, hi int32, bounds box) ([]int32, error) {
	n := int(hi - lo)
	cuts := min(bits.Len(uint(4*(n/int(b.leafSize)))), maxCurveBits)
	b.curve.fit(bounds, cuts)
	bins := 1 << cuts
	size := max(shardNodes, n/(8*pool.Workers()))
	shards := scheduler.Shards(n, size)
	b.bins, b.next = resizeScratch(b.bins, n), resizeScratch(b.next, shards*bins)
	clear(b.next)
	err := pool.Run(ctx, shards, func(_, shard int) {
		from, to := scheduler.Span(n, size, shard)
		b.curve.count(b.kernel, b.spare.points[from:to], b.bins[from:to], b.next[shard*bins:])
	})
	if err != nil {
		return nil, err
	}
	depth, at, fullest := len(b.starts), lo, int32(0)
	for bin := range bins {
		start := at
		for i := bin; i < len(b.next); i += bins {
			b.next[i], at = at, at+b.next[i]
		}
		b.starts, fullest = append(b.starts, start), max(fullest, at-start)
	}
	b.starts = append(b.starts, hi)
	if fullest == hi-lo { // copies of one point: any cut is as good
		b.starts = b.starts[:depth]
		for bin := range bins + 1 {
			b.starts = append(b.starts, lo+int32(int64(n)*int64(bin)/int64(bins)))
		}
	}
	return b.starts[depth:], pool.Run(ctx, shards, func(_, shard int) {
		from, to := scheduler.Span(n, size, shard)
		b.spare.slice(int32(from), int32(to)).scatter(b.cloud, b.bins[from:to], b.next[shard*bins:])
	})
}
