package spatial

import (
	"cmp"
	"context"
	"slices"
)

const (
	leafSize    = 16      // most points in a leaf
	subtreeSize = 1 << 13 // most points that one worker sorts alone
	shardNodes  = 1 << 14 // nodes in a shard of light work
)

// A treeNode is a run of nodes and their box, in the bounding volume hierarchy that
// answers queries where the cells are crowded or far away. Its first child follows it
// directly.
type treeNode struct {
	box
	first, end int32
	second     int32 // how far on its second child is; 0 in a leaf
	firstRow   int32 // the earliest row, which settles ties without a visit
}

// buildTree fills in the grid's points, rows and tree. All workers share the cuts at
// the top. Each subtree that those leave is then sorted by one worker.
func (g *Grid) buildTree(ctx context.Context, points []Vec, bounds box) error {
	n := int32(len(points))
	given := cloud{points: points}
	err := g.allocate(ctx, table(&g.points, len(points)), table(&g.rows, len(points)), table(&given.rows, len(points)))
	if err != nil {
		return err
	}
	for row := range n {
		given.rows[row] = row
	}
	top := &treeBuilder{cloud: g.cloud, kernel: g.kernel, leafSize: subtreeSize, spare: given}
	starts, err := top.sort(ctx, g.pool, 0, n, bounds)
	if err != nil {
		return err
	}
	top.spare = cloud{} // the caller's points are not ours to write to
	if err := top.splitBins(ctx, g.pool, starts); err != nil {
		return err
	}

	subtrees := make([][]treeNode, len(top.tree))
	builders := make([]*treeBuilder, g.pool.Workers()) // apart, to share no cache line
	for i := range builders {
		builders[i] = &treeBuilder{cloud: g.cloud, kernel: g.kernel, leafSize: leafSize}
	}
	err = g.pool.Run(ctx, len(subtrees), func(worker, i int) {
		if b, p := top.tree[i], builders[worker]; b.second == 0 {
			p.tree = p.tree[:0]
			if p.buildSubtree(ctx, nil, b.first, b.end) == nil {
				g.fitBounds(p.tree)
				subtrees[i] = slices.Clone(p.tree)
			}
		}
	})
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	return g.attachSubtrees(ctx, top.tree, subtrees)
}

// attachSubtrees makes one tree of the top and the subtrees that replace its leaves.
func (g *Grid) attachSubtrees(ctx context.Context, top []treeNode, subtrees [][]treeNode) error {
	at := make([]int32, len(top)+1)
	for i, subtree := range subtrees {
		at[i+1] = at[i] + int32(max(len(subtree), 1))
	}
	if err := g.allocate(ctx, table(&g.tree, int(at[len(top)]))); err != nil {
		return err
	}
	if err := g.pool.Run(ctx, len(subtrees), func(_, i int) { copy(g.tree[at[i]:], subtrees[i]) }); err != nil {
		return err
	}
	for i, b := range slices.Backward(top) {
		if b.second != 0 {
			b.second = at[i+int(b.second)] - at[i]
			g.tree[at[i]] = b
			g.fitNodeBounds(g.tree[at[i]:])
		}
	}
	return nil
}

func (g *Grid) fitBounds(tree []treeNode) {
	for i := len(tree) - 1; i >= 0; i-- {
		g.fitNodeBounds(tree[i:])
	}
}

// fitNodeBounds bounds tree[0], whose children are bounded already.
func (g *Grid) fitNodeBounds(tree []treeNode) {
	b := &tree[0]
	if b.second == 0 {
		b.box, b.firstRow = bound(g.kernel, g.points[b.first:b.end]), slices.Min(g.rows[b.first:b.end])
		return
	}
	left, right := &tree[1], &tree[b.second]
	b.box, b.firstRow = left.union(right.box), min(left.firstRow, right.firstRow)
}
