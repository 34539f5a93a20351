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

func (c cloud) resized(n int) cloud { return cloud{resized(c.points, n), resized(c.rows, n)} }

// deal moves each point to the next place of its bin in to. Inlined, it
// would run out of registers.
//
//go:noinline
func (c cloud) deal(to cloud, bins []uint16, next []int32) {
	points, rows := c.points[:len(bins)], c.rows[:len(bins)]
	for i, bin := range bins {
		at := next[bin]
		next[bin] = at + 1
		to.points[at] = points[i]
		to.rows[at] = rows[i]
	}
}

// A planter sorts part of a cloud along the curve, and grows its tree. Any bin
// that is still too full gets a curve of its own, so clusters cost no more
// than their depth.
type planter struct {
	cloud
	kernel   soa.Kernel
	leafSize int32
	tree     []branch
	curve    curve
	spare    cloud
	bins     []uint16
	next     []int32
	starts   []int32 // a stack: where the bins start, for each curve in use
}

// grow adds the tree of the nodes from lo up to hi.
func (p *planter) grow(ctx context.Context, pool *scheduler.Pool, lo, hi int32) error {
	if hi-lo <= p.leafSize {
		p.tree = append(p.tree, branch{first: lo, end: hi})
		return nil
	}
	p.spare.points = append(p.spare.points[:0], p.points[lo:hi]...)
	p.spare.rows = append(p.spare.rows[:0], p.rows[lo:hi]...)
	depth := len(p.starts)
	starts, err := p.sort(ctx, pool, lo, hi, bound(p.kernel, p.spare.points))
	if err != nil {
		return err
	}
	err = p.fork(ctx, pool, starts)
	p.starts = p.starts[:depth]
	return err
}

// fork adds the tree of a run of bins, by halving the run.
func (p *planter) fork(ctx context.Context, pool *scheduler.Pool, starts []int32) error {
	half := len(starts) / 2
	lo, middle, hi := starts[0], starts[half], starts[len(starts)-1]
	switch {
	case len(starts) == 2 || hi-lo <= p.leafSize:
		return p.grow(ctx, pool, lo, hi)
	case middle == lo:
		return p.fork(ctx, pool, starts[half:])
	case middle == hi:
		return p.fork(ctx, pool, starts[:half+1])
	}
	at := len(p.tree)
	p.tree = append(p.tree, branch{first: lo, end: hi})
	if err := p.fork(ctx, pool, starts[:half+1]); err != nil {
		return err
	}
	p.tree[at].second = int32(len(p.tree) - at)
	return p.fork(ctx, pool, starts[half:])
}

// sort deals the spare cloud into the nodes from lo up to hi, bin by bin, and
// returns where the bins start. Points in one bin keep their order.
func (p *planter) sort(ctx context.Context, pool *scheduler.Pool, lo, hi int32, bounds box) ([]int32, error) {
	n := int(hi - lo)
	cuts := min(bits.Len(uint(4*(n/int(p.leafSize)))), maxCurveBits)
	p.curve.fit(bounds, cuts)
	bins := 1 << cuts
	size := max(shardNodes, n/(8*pool.Workers()))
	shards := scheduler.Shards(n, size)
	p.bins, p.next = resized(p.bins, n), resized(p.next, shards*bins)
	clear(p.next)
	err := pool.Run(ctx, shards, func(_, shard int) {
		from, to := scheduler.Span(n, size, shard)
		p.curve.count(p.kernel, p.spare.points[from:to], p.bins[from:to], p.next[shard*bins:])
	})
	if err != nil {
		return nil, err
	}
	depth, at, fullest := len(p.starts), lo, int32(0)
	for bin := range bins {
		start := at
		for i := bin; i < len(p.next); i += bins {
			p.next[i], at = at, at+p.next[i]
		}
		p.starts, fullest = append(p.starts, start), max(fullest, at-start)
	}
	p.starts = append(p.starts, hi)
	if fullest == hi-lo { // copies of one point: any cut is as good
		p.starts = p.starts[:depth]
		for bin := range bins + 1 {
			p.starts = append(p.starts, lo+int32(int64(n)*int64(bin)/int64(bins)))
		}
	}
	return p.starts[depth:], pool.Run(ctx, shards, func(_, shard int) {
		from, to := scheduler.Span(n, size, shard)
		p.spare.slice(int32(from), int32(to)).deal(p.cloud, p.bins[from:to], p.next[shard*bins:])
	})
}
