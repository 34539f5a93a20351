package spatial

import (
	"math"
	"slices"
)

const sampleSize = 256 // points that choose the cells' box

// layOutCells chooses about as many cells as there are points, and returns
// their number. A cloud that is more surface than volume gets one layer.
func (g *Grid) layOutCells() int {
	c, n := &g.cells, float64(len(g.points))
	lo, size := g.coreBounds()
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
	c.block = []int32{0}
	for rank, axis := range c.order {
		last := int(size[axis] / c.width)
		if rank == 2 && !layers {
			last = 0
		}
		if rank == 0 || last > 0 {
			last = max(last, 2) // room for a block
		}
		if rank > 0 && last > 0 {
			for _, line := range c.block {
				c.block = append(c.block, line+int32(count), line+2*int32(count))
			}
		}
		c.axes[axis], c.stride[axis] = gridAxis{lo[axis], 1 / c.width, last}, count
		count *= last + 1
	}
	return count
}

// coreBounds returns the corner and size of the points' box, without far outliers.
func (g *Grid) coreBounds() (lo, size [3]float64) {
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
	var sixth [15]sqDist
	for i := range sixth {
		s := search{grid: g, at: g.sample(i, len(sixth)), self: None, limit: farthestPair}
		best := s.walk(found[:0], len(found), 0)
		sixth[i] = best[len(best)-1].square
	}
	slices.Sort(sixth[:])
	return sixth[len(sixth)/2].root()
}

// sample returns the i-th of count points spread evenly along the curve.
func (g *Grid) sample(i, count int) Vec { return g.points[g.sampleNode(i, count)] }

func (g *Grid) sampleNode(i, count int) int32 {
	return int32(int64(2*i+1) * int64(len(g.points)) / int64(2*count))
}
