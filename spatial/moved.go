package spatial

import (
	"context"
	"errors"
	"slices"
)

// Moved returns a grid of the same nodes at other positions, which are given by node and
// must be finite. It takes the slice over. Only the boxes of the tree are fitted again, so
// this is many times quicker than NewGrid, and queries are somewhat slower. The result
// cannot Connect.
func (g *Grid) Moved(ctx context.Context, points []Vec) (*Grid, error) {
	moved := &Grid{cloud: cloud{points, g.rows}, tree: slices.Clone(g.tree), pool: g.pool, kernel: g.kernel}
	moved.bulk.scanShard, moved.bulk.resolveShard = moved.leaveToTree, moved.resolveShard
	err := g.pool.Run(ctx, (len(g.tree)+leavesInShard-1)/leavesInShard, func(_, shard int) {
		for i := shard * leavesInShard; i < min((shard+1)*leavesInShard, len(g.tree)); i++ {
			if b := &moved.tree[i]; b.second == 0 {
				b.box = bound(g.kernel, points[b.first:b.end])
			}
		}
	})
	for i := len(moved.tree) - 1; i >= 0; i-- {
		if moved.tree[i].second != 0 {
			moved.fitNodeBounds(moved.tree[i:])
		}
	}
	return moved, err
}

var errMoved = errors.New("a grid that has been moved cannot connect: make a new one with NewGrid")

const leavesInShard = shardNodes / leafSize

// hasMoved reports whether the grid came from Moved.
func (g *Grid) hasMoved() bool { return len(g.points) > 0 && g.cells.start == nil }

// leaveToTree stands in for scanShard in a grid that has no cells.
func (g *Grid) leaveToTree(_, shard int) {
	left := 0
	for i := shard * shardQueries; i < min((shard+1)*shardQueries, len(g.bulk.queries)); i++ {
		g.bulk.dst[i] = g.confirm(g.bulk.queries[i], None)
		left += oneIf(g.bulk.dst[i] == unresolved)
	}
	g.bulk.unresolved.Add(int64(left))
}
