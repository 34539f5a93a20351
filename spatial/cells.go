package spatial

import (
	"context"
	"math"
	"slices"
	"sync/atomic"
)

const (
	// A scan gives up, and leaves the query to the tree, past either of these.
	maxScanLines = 36
	maxScanSlots = 256

	sampleSize = 256 // points that choose the cells' box
)

// cells is the uniform grid. Its slots list the nodes cell by cell, so a line
// of cells along the first axis is one run of slots. The cells at the rim take
// everything beyond it.
type cells struct {
	axes   [3]ruler // along X, Y and Z
	order  [3]int   // the axes, longest first
	stride [3]int   // from one cell to the next, along X, Y and Z
	width  float64
	start  []int32 // each cell's first slot
	slots  []slot
}

// A slot is a node, with its rough position in cell widths from the origin.
type slot struct {
	at   [3]float32
	node int32
}

func (c *cells) index(p Vec) int {
	return c.axes[0].step(p.X)*c.stride[0] + c.axes[1].step(p.Y)*c.stride[1] + c.axes[2].step(p.Z)*c.stride[2]
}

func (c *cells) rough(p Vec) [3]float32 {
	x, y, z := &c.axes[0], &c.axes[1], &c.axes[2]
	return [3]float32{float32((p.X - x.origin) * x.scale), float32((p.Y - y.origin) * y.scale), float32((p.Z - z.origin) * z.scale)}
}

// fillCells sorts the nodes into cells. Their order within a cell depends on
// timing, so no answer may depend on it.
func (g *Grid) fillCells(ctx context.Context) error {
	c, n := &g.cells, len(g.points)
	c.start = make([]int32, g.layOutCells()+1)
	err := g.spans(ctx, n, func(lo, hi int) {
		for _, p := range g.points[lo:hi] {
			atomic.AddInt32(&c.start[c.index(p)], 1)
		}
	})
	if err != nil {
		return err
	}
	var end int32
	for i, count := range c.start {
		end += count
		c.start[i] = end
	}
	c.slots = make([]slot, n)
	return g.spans(ctx, n, func(lo, hi int) {
		for i, p := range g.points[lo:hi] {
			c.slots[atomic.AddInt32(&c.start[c.index(p)], -1)] = slot{c.rough(p), int32(lo + i)}
		}
	})
}

// layOutCells chooses about as many cells as there are points, and returns
// their number. A cloud that is more surface than volume gets one layer.
func (g *Grid) layOutCells() int {
	c, n := &g.cells, float64(len(g.points))
	lo, size := g.core()
	c.order = [3]int{0, 1, 2}
	slices.SortStableFunc(c.order[:], func(a, b int) int { return oneIf(size[a] < size[b]) - oneIf(size[a] > size[b]) })
	long, wide, thick := size[c.order[0]], size[c.order[1]], size[c.order[2]]
	c.width = max(long/n, math.Sqrt(long/n*wide))
	layers := thick > 2*c.width && g.spacing() > 2.5*c.width
	if layers {
		c.width = max(c.width, math.Cbrt(long/n*wide*thick))
	}
	if !(c.width > 1e-100 && c.width < 1e100) {
		c.width, size = 1, [3]float64{}
	}
	count := 1
	for rank, axis := range c.order {
		c.axes[axis] = ruler{lo[axis], 1 / c.width, int(size[axis] / c.width)}
		if rank == 2 && !layers {
			c.axes[axis].last = 0
		}
		c.stride[axis] = count
		count *= c.axes[axis].last + 1
	}
	return count
}

// core returns the corner and size of the points' box, without far outliers.
func (g *Grid) core() (lo, size [3]float64) {
	lo, hi := g.tree[0].lo.array(), g.tree[0].hi.array()
	count := min(sampleSize, len(g.points)/8+1)
	var sample [sampleSize]float64
	for axis := range lo {
		for i := range count {
			sample[i] = g.sample(i, count).array()[axis]
		}
		slices.Sort(sample[:count])
		low, high := sample[count/64], sample[count-1-count/64]
		lo[axis] = max(lo[axis], low-(high-low)/4)
		size[axis] = min(hi[axis], high+(high-low)/4) - lo[axis]
	}
	return lo, size
}

// spacing returns the usual distance from a point to its sixth neighbour.
func (g *Grid) spacing() float64 {
	var found [7]pair
	var sixth [15]square
	for i := range sixth {
		s := search{grid: g, at: g.sample(i, len(sixth)), self: None, limit: farthestPair}
		best := s.run(found[:0], len(found))
		sixth[i] = best[len(best)-1].square
	}
	slices.Sort(sixth[:])
	return sixth[len(sixth)/2].root()
}

// sample returns the i-th of count points spread evenly along the curve.
func (g *Grid) sample(i, count int) Vec {
	return g.points[int64(2*i+1)*int64(len(g.points))/int64(2*count)]
}

// A run is the slots from lo up to hi.
type run struct{ lo, hi int32 }

// cover lists runs that hold every point within reach of p, and counts their
// slots. It fails if that is too many for a scan to beat the tree.
func (c *cells) cover(runs *[maxScanLines]run, p Vec, reach float64) (lines, slots int, ok bool) {
	reach = reach*(1+1e-12) + 1e-150 // more than a square can lose to rounding
	x, y, z := &c.axes[0], &c.axes[1], &c.axes[2]
	lo := [3]int{x.step(p.X - reach), y.step(p.Y - reach), z.step(p.Z - reach)}
	span := [3]int{x.step(p.X+reach) - lo[0] + 1, y.step(p.Y+reach) - lo[1] + 1, z.step(p.Z+reach) - lo[2] + 1}
	long, wide, thick := span[c.order[0]], span[c.order[1]], span[c.order[2]]
	if wide*thick > maxScanLines {
		return 0, 0, false
	}
	layer := lo[0]*c.stride[0] + lo[1]*c.stride[1] + lo[2]*c.stride[2]
	for range thick {
		cell := layer
		for range wide {
			r := run{c.start[cell], c.start[cell+long]}
			runs[lines] = r
			lines += oneIf(r.hi > r.lo)
			slots += int(r.hi - r.lo)
			cell += c.stride[c.order[1]]
		}
		layer += c.stride[c.order[2]]
	}
	return lines, slots, slots <= maxScanSlots
}
