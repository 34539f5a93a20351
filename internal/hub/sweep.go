package hub

import (
	"slices"

	"github.com/throng-sim/throng/soa"
)

// A sweep works out the labels of a block's nodes, from the top down. A node's label is
// the least, over its shortcuts, of the shortcut's cost plus the label at its end. Lane
// j is the cost to the node's ancestor at the block's depth plus j, among that
// ancestor's descendants, or far if the node is not that deep.
type sweep struct {
	*Metric
	kernel soa.Kernel
	// labels holds, by depth, the labels of the present node and its ancestors. No
	// others are read, so the work stays in the cache.
	labels []row
}

func newSweep(m *Metric, kernel soa.Kernel) sweep {
	return sweep{m, kernel, make([]row, m.height)}
}

// run visits a block's nodes in preorder, each once its label is known. It passes over
// the cells that are not wanted, and all below them.
func (s *sweep) run(b block, side int, wanted func(*cell) bool, visit func(rank, depth int32)) {
	for index, end := b.cell, s.cells[b.cell].after; index < end; index++ {
		c := &s.cells[index]
		if !wanted(c) {
			index = c.after - 1
			continue
		}
		outside, _ := slices.BinarySearch(c.front, b.depth)
		for i := max(0, b.depth-c.depth); i < c.size; i++ {
			depth, first, count := c.depth+i, c.shortcuts(int(i)), c.boundary()+int(i)
			label := &s.labels[depth]
			relax(s.kernel, label, &farRow, s.labels, c.front[outside:count], s.shortcuts[side][first+outside:first+count])
			if lane := depth - b.depth; lane < width {
				label[lane] = 0
			}
			visit(c.lo+i, depth)
		}
	}
}
