package spatial

import (
	"math"

	"github.com/throng-sim/throng/soa"
)

// maxCurveBits keeps the bins that one pass writes to within the cache.
const maxCurveBits = 11

// A mortonCurve cuts a box into bins and numbers them in Morton (Z) order. Each bit of
// a bin's number halves what is then the longest side, so bins stay compact however
// flat or thin the box is.
type mortonCurve struct {
	frame  frame
	number [1 << maxCurveBits]uint16 // by the frame's cell
}

// fit cuts the box into 2^bits bins.
func (c *mortonCurve) fit(b box, bits int) {
	lo, size := b.lo.array(), b.hi.Sub(b.lo).array()
	side := size
	var halves [maxCurveBits]int // by bit of a bin's number: the axis
	for bit := bits - 1; bit >= 0; bit-- {
		halves[bit] = longest(side)
		side[halves[bit]] /= 2
	}
	c.frame = frame{}
	cells := 1
	for axis := range size {
		stride := cells
		for bit, halved := range halves[:bits] {
			if halved == axis {
				for cell, number := range c.number[:cells] {
					c.number[cells+cell] = number | 1<<bit
				}
				cells *= 2
			}
		}
		steps := float64(cells / stride)
		if scale := steps / size[axis]; scale > 0 && scale <= math.MaxFloat64 {
			f := &c.frame
			f.origin[axis], f.scale[axis], f.last[axis], f.stride[axis] = lo[axis], scale, steps-1, float64(stride)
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
func (c *mortonCurve) count(k soa.Kernel, points []Vec, bins []uint16, counts []int32) {
	var located [128]slot
	for len(points) > 0 {
		n := min(len(points), len(located))
		locate(k, located[:], points[:n], &c.frame)
		for i := range bins[:n] {
			bin := c.number[uint32(located[i].number)%uint32(len(c.number))]
			bins[i] = bin
			counts[bin]++
		}
		points, bins = points[n:], bins[n:]
	}
}
