package spatial

import "math"

// maxCurveBits keeps the bins that one pass writes to within the cache.
const maxCurveBits = 11

// A curve cuts a box into bins and numbers them in Z order. Each bit of a
// bin's number halves what is then the longest side, so bins stay compact
// however flat or thin the box is.
type curve struct {
	bins int
	axes [3]ruler
	bits [3][1 << maxCurveBits]uint16 // by axis and step: that part of the bin's number
}

// A ruler divides an axis into equal steps. The first and last have no outer end.
type ruler struct {
	origin, scale float64
	last          int
}

// step never decreases as x grows, whatever the rounding.
func (r *ruler) step(x float64) int {
	const farOut = 0x41d << 52 // the bits of 2^30
	steps := int64(math.Float64bits((x - r.origin) * r.scale))
	return min(int(math.Float64frombits(uint64(min(max(steps, 0), farOut)))), r.last)
}

// fit cuts the box into 2^bits bins.
func (c *curve) fit(b box, bits int) {
	lo, size := b.lo.array(), b.hi.Sub(b.lo).array()
	side := size
	var owned [3][maxCurveBits]uint16
	var count [3]int
	for bit := bits - 1; bit >= 0; bit-- {
		axis := longest(side)
		side[axis] /= 2
		owned[axis][count[axis]] = 1 << bit
		count[axis]++
	}
	c.bins = 1 << bits
	for axis, n := range count {
		c.axes[axis] = ruler{}
		if scale := float64(int(1)<<n) / size[axis]; scale > 0 && scale <= math.MaxFloat64 {
			c.axes[axis] = ruler{lo[axis], scale, 1<<n - 1}
		}
		table := &c.bits[axis]
		for i := range n {
			for step := range 1 << i {
				table[1<<i+step] = table[step] | owned[axis][n-1-i]
			}
		}
	}
}

func longest(side [3]float64) int {
	axis := oneIf(side[1] > side[0])
	if side[2] > side[axis] {
		return 2
	}
	return axis
}

// count notes each point's bin, and adds the points to their bins' counts.
func (c *curve) count(points []Vec, bins []uint16, counts []int32) {
	for i, p := range points {
		bin := c.bits[0][c.axes[0].step(p.X)] | c.bits[1][c.axes[1].step(p.Y)] | c.bits[2][c.axes[2].step(p.Z)]
		bins[i] = bin
		counts[bin]++
	}
}
