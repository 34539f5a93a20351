package hub

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// maxDegree is the most arcs that a node may have, so that a hop is a varint of one byte.
const maxDegree = 128

const none = spatial.None

// A Topology is a graph's tree of separators. It does not depend on weights, and
// never changes.
//
// A separator's nodes form a chain, each the parent of the next. A node's rank is its
// place in the tree's preorder, so that its descendants have the ranks just after it.
// Its depth is the number of its ancestors, and names it among the ancestors of another.
type Topology struct {
	graph *spatial.Graph
	order []int32 // the node of each rank
	rank  []int32 // by node
	depth []int32 // by rank
	first []int32 // the arcs of a rank, in a metric, are first[rank] up to first[rank+1]

	cells  []cell    // in preorder
	levels [][]int32 // the cells at each distance from the root
	blocks []block   // in preorder

	height    int32 // above every depth
	widest    int   // the longest front
	fronts    int   // their lengths together
	shortcuts int
	steps     int64 // rows added in sweeping every block once
	triangles int64
}

// A cell is a separator. Its own nodes have the ranks from lo up to lo+size, and the
// nodes below it go on up to hi.
type cell struct {
	lo, size, hi int32
	depth        int32 // of its first node
	above        int32 // the rank of that node's parent, or none
	after        int32 // the first cell that is not below it
	// front holds, in rising order, the depths of its boundary and then of its own
	// nodes. Its boundary is the ancestors that have an edge to it or to a node below
	// it. Each of its nodes has shortcuts to all that come earlier in the front.
	front []int32
	first int // the number of its first shortcut
}

// boundary returns the number of ancestors in the front.
func (c *cell) boundary() int { return len(c.front) - int(c.size) }

// shortcuts returns the number of the first shortcut of one of the cell's nodes.
func (c *cell) shortcuts(i int) int { return c.first + i*c.boundary() + triangle(i) }

// triangle returns the number of pairs among n things.
func triangle(n int) int { return n * (n - 1) / 2 }

// A block is a node whose depth is a multiple of width, and its descendants, which have
// the ranks from lo up to hi. Its hubs are those less than width below the node.
type block struct {
	cell, lo, hi int32
	depth        int32
}

// NewTopology dissects a graph. Its error may be [ErrDeclined].
func NewTopology(ctx context.Context, g *spatial.Graph, o Options) (*Topology, error) {
	n := len(g.Points)
	if err := fits(int64(n)*dissectBytes, o); err != nil {
		return nil, err
	}
	for node := range n {
		if g.First[node+1]-g.First[node] > maxDegree {
			return nil, fmt.Errorf("%w: a waypoint has more than %d edges", ErrDeclined, maxDegree)
		}
	}
	whole, order, err := dissect(ctx, g, o)
	if err != nil {
		return nil, err
	}
	t := &Topology{graph: g, order: order, rank: make([]int32, n), depth: make([]int32, n), first: make([]int32, n+1)}
	t.addCells(whole, none, 0)
	for _, level := range slices.Backward(t.levels) {
		if err := o.Pool.Run(ctx, len(level), func(_, i int) { t.findFront(level[i]) }); err != nil {
			return nil, err
		}
	}
	t.tally()
	return t, nil
}

// addCells lists a piece's cell and blocks, and then those below it.
func (t *Topology) addCells(p *piece, above int32, level int) {
	index := int32(len(t.cells))
	t.cells = append(t.cells, cell{lo: p.lo, size: p.left - p.lo, hi: p.hi, depth: p.depth, above: above})
	if level == len(t.levels) {
		t.levels = append(t.levels, nil)
	}
	t.levels[level] = append(t.levels[level], index)
	for rank := p.lo; rank < p.left; rank++ {
		node, depth := t.order[rank], p.depth+rank-p.lo
		t.rank[node], t.depth[rank], t.height, above = rank, depth, max(t.height, depth+1), rank
		t.first[rank+1] = t.first[rank] + t.graph.First[node+1] - t.graph.First[node]
		if depth%width == 0 {
			t.blocks = append(t.blocks, block{cell: index, lo: rank, hi: p.hi, depth: depth})
		}
	}
	for _, half := range p.halves {
		if half != nil {
			t.addCells(half, above, level+1)
		}
	}
	t.cells[index].after = int32(len(t.cells))
}

// findFront works out a cell's front from its edges and its children's fronts.
func (t *Topology) findFront(index int32) {
	g, c := t.graph, &t.cells[index]
	var depths [maxDepth / 64]uint64 // a bit for each
	add := func(depth int32) { depths[depth/64] |= 1 << (depth % 64) }
	for child := index + 1; child < c.after; child = t.cells[child].after {
		for _, depth := range t.cells[child].front[:t.cells[child].boundary()] {
			add(depth)
		}
	}
	for i, node := range t.order[c.lo : c.lo+c.size] {
		add(c.depth + int32(i))
		for _, head := range g.Head[g.First[node]:g.First[node+1]] {
			if rank := t.rank[head]; rank < c.lo {
				add(t.depth[rank])
			}
		}
	}
	front := make([]int32, 0, 128)
	for i, word := range depths[:(c.depth+c.size+63)/64] {
		for ; word != 0; word &= word - 1 {
			front = append(front, int32(64*i+bits.TrailingZeros64(word)))
		}
	}
	c.front = slices.Clone(front)
}

// tally numbers the shortcuts, lays the fronts out in the order that sweeps read them,
// and counts the work of customizing and sweeping.
func (t *Topology) tally() {
	for i := range t.cells {
		t.fronts += len(t.cells[i].front)
	}
	fronts := make([]int32, 0, t.fronts)
	for i := range t.cells {
		c := &t.cells[i]
		fronts = append(fronts, c.front...)
		c.front, c.first, t.widest = fronts[len(fronts)-len(c.front):], t.shortcuts, max(t.widest, len(c.front))
		t.shortcuts = c.shortcuts(int(c.size))
		for k, depth := range c.front {
			// The shortcuts that end here are used by every block that begins at or above it.
			tails := len(c.front) - max(k+1, c.boundary())
			t.steps += int64(tails) * int64(depth/width+1)
			t.triangles += int64(tails) * int64(k)
		}
	}
}

// commonAncestor returns the rank of the deepest node that is above or at both of two
// ranks, or none. Then no edges join them.
func (t *Topology) commonAncestor(a, b int32) int32 {
	a, b = min(a, b), max(a, b)
	for index := int32(0); ; {
		c := &t.cells[index]
		if a < c.lo+c.size {
			return a
		}
		if index++; a >= t.cells[index].hi {
			index = t.cells[index].after
		}
		if child := &t.cells[index]; b >= child.hi {
			return child.above
		}
	}
}
