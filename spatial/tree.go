package spatial

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
)

const (
	leafSize   = 16      // most points in a leaf
	boughSize  = 1 << 13 // most points that one worker sorts alone
	shardNodes = 1 << 14 // nodes in a shard of light work
)

// A branch is a run of nodes in the tree of boxes that backs the cells up
// where points are crowded or far away. Its first child follows it directly.
type branch struct {
	box
	first, end int32
	second     int32 // how far on its second child is; 0 in a leaf
	firstRow   int32 // the earliest row, which settles ties without a visit
}

// A cloud is points with the rows that they came from.
type cloud struct {
	points []Vec
	rows   []int32
}

func (c cloud) slice(lo, hi int32) cloud { return cloud{c.points[lo:hi], c.rows[lo:hi]} }

// deal moves each point to the next place of its bin in to.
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

// plant fills in the grid's points, rows and tree. All workers share the first
// cuts; what those leave are boughs, each sorted by one worker.
func (g *Grid) plant(ctx context.Context, points []Vec, bounds box) error {
	n := int32(len(points))
	g.cloud = cloud{make([]Vec, len(points)), make([]int32, len(points))}
	trunk := &planter{cloud: g.cloud, kernel: g.kernel, leafSize: boughSize, spare: cloud{points, make([]int32, len(points))}}
	for row := range n {
		trunk.spare.rows[row] = row
	}
	starts, err := trunk.sort(ctx, g.pool, 0, n, bounds)
	if err != nil {
		return err
	}
	trunk.spare = cloud{} // the caller's points are not ours to write to
	if err := trunk.fork(ctx, g.pool, starts); err != nil {
		return err
	}

	boughs := make([][]branch, len(trunk.tree))
	planters := make([]planter, g.pool.Workers())
	err = g.pool.Run(ctx, len(boughs), func(worker, i int) {
		if b, p := trunk.tree[i], &planters[worker]; b.second == 0 {
			p.cloud, p.kernel, p.leafSize, p.tree = g.cloud, g.kernel, leafSize, p.tree[:0]
			if p.grow(ctx, nil, b.first, b.end) == nil {
				g.measure(p.tree)
				boughs[i] = slices.Clone(p.tree)
			}
		}
	})
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	return g.graft(ctx, trunk.tree, boughs)
}

// graft makes one tree of the trunk and the boughs that replace its leaves.
func (g *Grid) graft(ctx context.Context, trunk []branch, boughs [][]branch) error {
	at := make([]int32, len(trunk)+1)
	for i, bough := range boughs {
		at[i+1] = at[i] + int32(max(len(bough), 1))
	}
	g.tree = make([]branch, at[len(trunk)])
	if err := g.pool.Run(ctx, len(boughs), func(_, i int) { copy(g.tree[at[i]:], boughs[i]) }); err != nil {
		return err
	}
	for i, b := range slices.Backward(trunk) {
		if b.second != 0 {
			b.second = at[i+int(b.second)] - at[i]
			g.tree[at[i]] = b
			g.measureBranch(g.tree[at[i]:])
		}
	}
	return nil
}

func (g *Grid) measure(tree []branch) {
	for i := len(tree) - 1; i >= 0; i-- {
		g.measureBranch(tree[i:])
	}
}

// measureBranch bounds tree[0], whose children are bounded already.
func (g *Grid) measureBranch(tree []branch) {
	b := &tree[0]
	if b.second == 0 {
		b.box, b.firstRow = bound(g.kernel, g.points[b.first:b.end]), slices.Min(g.rows[b.first:b.end])
		return
	}
	left, right := &tree[1], &tree[b.second]
	b.box, b.firstRow = left.union(right.box), min(left.firstRow, right.firstRow)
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
