package spatial

import (
	"context"
	"math"

	"github.com/throng-sim/throng/scheduler"
)

// cells is the uniform grid. Its slots list the nodes cell by cell, so a line
// of cells along the longest axis is one run of slots. The cells at the rim
// take everything beyond it.
type cells struct {
	axes   [3]gridAxis // along X, Y and Z
	order  [3]int      // the axes, longest first
	stride [3]int      // from one cell to the next, along X, Y and Z
	width  float64
	block  []int32 // where the lines of a block 3 cells wide start, from its corner
	start  []int32 // each cell's first slot
	slots  []slot  // in cell widths from the origin; padded for scanBlock
}

// A gridAxis divides an axis into equal steps. The first and the last extend to
// infinity.
type gridAxis struct {
	origin, scale float64
	last          int
}

// step returns the step that holds x. It never decreases as x grows, whatever the
// rounding, and agrees with the locate kernel.
func (r *gridAxis) step(x float64) int {
	if x = (x - r.origin) * r.scale; x >= float64(r.last) {
		return r.last
	} else if x > 0 {
		return int(x)
	}
	return 0
}

func (c *cells) index(p Vec) int32 {
	return int32(c.axes[0].step(p.X)*c.stride[0] + c.axes[1].step(p.Y)*c.stride[1] + c.axes[2].step(p.Z)*c.stride[2])
}

// frame returns the frame that maps a point to the corner cell of the block that
// reaches margin cells round it.
func (c *cells) frame(margin int) (f frame) {
	for axis, r := range c.axes {
		f.origin[axis], f.scale[axis], f.stride[axis] = r.origin, r.scale, float64(c.stride[axis])
		f.back[axis], f.last[axis] = float64(margin), float64(max(r.last-2*margin, 0))
	}
	return f
}

// fillCells sorts the nodes into cells, a band of cells at a time.
func (g *Grid) fillCells(ctx context.Context) error {
	c, count := &g.cells, g.layOutCells()
	err := g.allocate(ctx, table(&c.start, count+1), table(&c.slots, len(g.points)+lanes))
	if err != nil {
		return err
	}
	for i := range lanes {
		c.slots[len(g.points)+i] = slot{[3]float32{math.MaxFloat32}, None}
	}
	size := max(shardNodes, count/(8*g.pool.Workers())+1)
	ends := make([]int32, scheduler.Shards(count, size)+1)
	err = g.pool.Run(ctx, len(ends)-1, func(_, band int) {
		lo, hi := scheduler.Span(count, size, band)
		counts := c.start[lo:hi]
		g.visitBand(int32(lo), int32(hi), func(_ int32, located []slot) {
			for i := range located {
				if cell := uint(int(located[i].number) - lo); cell < uint(len(counts)) {
					counts[cell]++
				}
			}
		})
		var total int32
		for _, count := range counts {
			total += count
		}
		ends[band+1] = total
	})
	if err != nil {
		return err
	}
	for band := range ends[1:] {
		ends[band+1] += ends[band]
	}
	c.start[count] = int32(len(g.points))
	return g.pool.Run(ctx, len(ends)-1, func(_, band int) {
		lo, hi := scheduler.Span(count, size, band)
		next, end := c.start[lo:hi], ends[band]
		for cell, count := range next {
			end += count
			next[cell] = end
		}
		g.visitBand(int32(lo), int32(hi), func(first int32, located []slot) {
			for i := range located {
				if cell := uint(int(located[i].number) - lo); cell < uint(len(next)) {
					next[cell]--
					s := &c.slots[next[cell]]
					*s = located[i]
					s.number = first + int32(i)
				}
			}
		})
	})
}

// visitBand locates runs of nodes that include all those in the cells from lo up to hi.
func (g *Grid) visitBand(lo, hi int32, visit func(first int32, located []slot)) {
	const batch = 128
	located, f := make([]slot, batch), g.cells.frame(0)
	var walk func(at int32)
	walk = func(at int32) {
		switch b := &g.tree[at]; {
		case g.cells.index(b.hi) < lo || g.cells.index(b.lo) >= hi:
		case b.end-b.first <= batch:
			locate(g.kernel, located, g.points[b.first:b.end], &f)
			visit(b.first, located[:b.end-b.first])
		default:
			walk(at + 1)
			walk(at + b.second)
		}
	}
	walk(0)
}
