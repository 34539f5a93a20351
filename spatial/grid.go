package spatial

import (
	"context"
	"fmt"
	"slices"

	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
)

const maxPoints = 50_000_000

// Options say how a Grid does its work. They never change an answer.
type Options struct {
	// Pool runs the bulk work. With nil, the caller's goroutine does.
	Pool *scheduler.Pool
	// Kernel is the instruction set.
	Kernel soa.Kernel
}

// A Grid is a uniform-grid spatial hash of fixed points. It numbers them along
// a space-filling curve, so that neighbours are close in memory too. A point's
// new number is its node; its place in the caller's slice is its row.
//
// Methods that take a context use the pool, and run one at a time. The others
// are safe for concurrent use.
type Grid struct {
	cloud
	cells    cells
	tree     []treeNode
	oriented *orientedBoxes // nil unless the cloud is a slanting line or sheet
	pool     *scheduler.Pool
	kernel   soa.Kernel
	bulk     bulk
}

// NewGrid indexes a copy of up to 50 million finite points.
func NewGrid(ctx context.Context, points []Vec, o Options) (*Grid, error) {
	if len(points) > maxPoints {
		return nil, fmt.Errorf("%d points are over the limit of %d: thin them out", len(points), maxPoints)
	}
	kernel, err := o.Kernel.Resolve()
	if err != nil {
		return nil, err
	}
	g := &Grid{pool: o.Pool, kernel: kernel}
	g.bulk.scanShard, g.bulk.resolveShard = g.scanShard, g.resolveShard
	if len(points) == 0 {
		return g, nil
	}
	bounds, err := g.boundAll(ctx, points)
	if err != nil {
		return nil, err
	}
	if err := g.buildTree(ctx, points, bounds); err != nil {
		return nil, err
	}
	if err := g.fitOrientedBoxes(ctx); err != nil {
		return nil, err
	}
	if err := g.fillCells(ctx); err != nil {
		return nil, err
	}
	return g, nil
}

// Points returns each node's position. Do not change the slice.
func (g *Grid) Points() []Vec { return g.points }

// Rows returns each node's row. Do not change the slice.
func (g *Grid) Rows() []int32 { return g.rows }

// Bounds returns the corners of the box around the points, or zeros without any.
func (g *Grid) Bounds() (lo, hi Vec) {
	if len(g.tree) == 0 {
		return Vec{}, Vec{}
	}
	return g.tree[0].lo, g.tree[0].hi
}

func (g *Grid) boundAll(ctx context.Context, points []Vec) (box, error) {
	boxes := make([]box, scheduler.Shards(len(points), shardNodes))
	err := g.spans(ctx, len(points), func(lo, hi int) { boxes[lo/shardNodes] = bound(g.kernel, points[lo:hi]) })
	if err != nil {
		return box{}, err
	}
	bounds := boxes[0]
	for _, b := range boxes {
		bounds = bounds.union(b)
	}
	if !bounds.lo.Finite() || !bounds.hi.Finite() {
		row := slices.IndexFunc(points, func(p Vec) bool { return !p.Finite() })
		return box{}, fmt.Errorf("point %d is at %v: coordinates must be finite numbers", row, points[row])
	}
	return bounds, nil
}

// spans shares n items of light work among the workers.
func (g *Grid) spans(ctx context.Context, n int, work func(lo, hi int)) error {
	return g.pool.Run(ctx, scheduler.Shards(n, shardNodes), func(_, shard int) {
		work(scheduler.Span(n, shardNodes, shard))
	})
}

// together shares a few unlike tasks among the workers.
func (g *Grid) together(ctx context.Context, tasks ...func()) error {
	return g.pool.Run(ctx, len(tasks), func(_, i int) { tasks[i]() })
}
