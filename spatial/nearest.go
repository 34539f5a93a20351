package spatial

import (
	"context"
	"fmt"
	"math"

	"github.com/throng-sim/throng/scheduler"
)

const shardQueries = 2048

// Nearest returns the node nearest p among those that accept allows, with ties
// to the earlier row. A nil accept allows all. It returns None if there is no
// such node or p is not finite. It slows with the nearer nodes that are refused.
func (g *Grid) Nearest(p Vec, accept func(node int32) bool) int32 {
	if len(g.points) == 0 || !p.Finite() {
		return None
	}
	best := nearest{square: never, node: None, row: math.MaxInt32}
	var runs [maxScanLines]run
	if lines, _, ok := g.cells.cover(&runs, p, g.cells.width); ok {
		for _, r := range runs[:lines] {
			for _, s := range g.cells.slots[r.lo:r.hi] {
				if distance := between(p, g.points[s.node]); distance <= best.square {
					best.offer(distance, s.node, g.rows[s.node], accept)
				}
			}
		}
		if best.square <= squared(g.cells.width) {
			return best.node
		}
	}
	g.descend(&best, 0, p, accept)
	return best.node
}

// nearest is the best answer so far.
type nearest struct {
	square    square
	node, row int32
}

func (n *nearest) losesTo(distance square, row int32) bool {
	return distance < n.square || distance == n.square && row < n.row
}

func (n *nearest) offer(distance square, node, row int32, accept func(node int32) bool) {
	if n.losesTo(distance, row) && (accept == nil || accept(node)) {
		*n = nearest{distance, node, row}
	}
}

func (g *Grid) descend(best *nearest, at int32, p Vec, accept func(node int32) bool) {
	b := &g.tree[at]
	if b.second == 0 {
		for i, q := range g.points[b.first:b.end] {
			if distance, node := between(p, q), b.first+int32(i); distance <= best.square {
				best.offer(distance, node, g.rows[node], accept)
			}
		}
		return
	}
	near, far := at+1, at+b.second
	toNear, toFar := g.tree[near].nearest(p), g.tree[far].nearest(p)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if best.losesTo(toNear, g.tree[near].firstRow) {
		g.descend(best, near, p, accept)
	}
	if best.losesTo(toFar, g.tree[far].firstRow) {
		g.descend(best, far, p, accept)
	}
}

// bulk is the call of NearestAll in progress, kept here so that it allocates nothing.
type bulk struct {
	dst     []int32
	queries []Vec
	work    func(worker, shard int)
}

// NearestAll sets dst[i] to Nearest(queries[i], nil), many times faster.
func (g *Grid) NearestAll(ctx context.Context, dst []int32, queries []Vec) error {
	if len(dst) < len(queries) {
		return fmt.Errorf("dst has room for %d of %d answers: make it as long as the queries", len(dst), len(queries))
	}
	g.bulk.dst, g.bulk.queries = dst, queries
	err := g.pool.Run(ctx, scheduler.Shards(len(queries), shardQueries), g.bulk.work)
	g.bulk.dst, g.bulk.queries = nil, nil
	return err
}

func (g *Grid) nearestShard(_, shard int) {
	lo, hi := scheduler.Span(len(g.bulk.queries), shardQueries, shard)
	for i := lo; i < hi; i++ {
		g.bulk.dst[i] = g.Nearest(g.bulk.queries[i], nil)
	}
}
