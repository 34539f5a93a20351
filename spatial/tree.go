package spatial

import (
	"cmp"
	"context"
	"slices"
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

// plant fills in the grid's points, rows and tree. All workers share the first
// cuts; what those leave are boughs, each sorted by one worker.
func (g *Grid) plant(ctx context.Context, points []Vec, bounds box) error {
	n := int32(len(points))
	given := cloud{points: points}
	err := g.allocate(ctx, table(&g.points, len(points)), table(&g.rows, len(points)), table(&given.rows, len(points)))
	if err != nil {
		return err
	}
	for row := range n {
		given.rows[row] = row
	}
	trunk := &planter{cloud: g.cloud, kernel: g.kernel, leafSize: boughSize, spare: given}
	starts, err := trunk.sort(ctx, g.pool, 0, n, bounds)
	if err != nil {
		return err
	}
	trunk.spare = cloud{} // the caller's points are not ours to write to
	if err := trunk.fork(ctx, g.pool, starts); err != nil {
		return err
	}

	boughs := make([][]branch, len(trunk.tree))
	planters := make([]*planter, g.pool.Workers()) // apart, to share no cache line
	for i := range planters {
		planters[i] = &planter{cloud: g.cloud, kernel: g.kernel, leafSize: leafSize}
	}
	err = g.pool.Run(ctx, len(boughs), func(worker, i int) {
		if b, p := trunk.tree[i], planters[worker]; b.second == 0 {
			p.tree = p.tree[:0]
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
	if err := g.allocate(ctx, table(&g.tree, int(at[len(trunk)]))); err != nil {
		return err
	}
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
