package spatial

import "math"

// A scan gives up, and leaves the query to the tree, past either of these.
const (
	maxScanLines = 64
	maxScanSlots = 384
)

// A run is the slots from lo up to hi.
type run struct{ lo, hi int32 }

// widened adds more to a reach than squaring it can lose to rounding.
func widened(reach float64) float64 { return reach*(1+1e-12) + 1e-150 }

// cover lists runs that hold every point within reach of a box, and counts their
// slots. If the runs are too many, that count is MaxInt.
func (c *cells) cover(runs *[maxScanLines]run, b *box, reach float64) (found []run, slots int) {
	if c.start == nil {
		return nil, math.MaxInt // a grid that has moved has only its tree
	}
	reach = widened(reach)
	x, y, z := &c.axes[0], &c.axes[1], &c.axes[2]
	lo := [3]int{x.step(b.lo.X - reach), y.step(b.lo.Y - reach), z.step(b.lo.Z - reach)}
	span := [3]int{x.step(b.hi.X+reach) - lo[0] + 1, y.step(b.hi.Y+reach) - lo[1] + 1, z.step(b.hi.Z+reach) - lo[2] + 1}
	long, wide, thick := span[c.order[0]], span[c.order[1]], span[c.order[2]]
	if wide*thick > maxScanLines {
		return nil, math.MaxInt
	}
	layer := lo[0]*c.stride[0] + lo[1]*c.stride[1] + lo[2]*c.stride[2]
	found = runs[:0]
	for range thick {
		cell := layer
		for range wide {
			r := run{c.start[cell], c.start[cell+long]}
			found = append(found, r)
			slots += int(r.hi - r.lo)
			cell += c.stride[c.order[1]]
		}
		layer += c.stride[c.order[2]]
	}
	return found, slots
}

// within lists the nodes of some runs, without most of those beyond reach of p.
func (c *cells) within(dst *[fewSlots]int32, runs []run, p Vec, reach float64) []int32 {
	var at [3]float32
	for axis, x := range p.array() {
		at[axis] = float32((x - c.axes[axis].origin) * c.axes[axis].scale)
	}
	limit := float32(widened(reach) / c.width * (widened(reach) / c.width))
	if slack := roundingSlack(abs32(at[0]) + abs32(at[1]) + abs32(at[2])); slack < 1 {
		limit += (1 + limit) * slack
	} else { // too far out for rough positions to tell
		limit = float32(math.Inf(1))
	}
	x, y, z, n := at[0], at[1], at[2], uint(0)
	for _, r := range runs {
		slots := c.slots[r.lo:r.hi]
		for i := range slots {
			s := &slots[i]
			dx, dy, dz := s.at[0]-x, s.at[1]-y, s.at[2]-z
			dst[n%fewSlots] = s.number
			n += uint(oneIf(!(float32(dx*dx)+float32(dy*dy)+float32(dz*dz) > limit))) // keeps NaN, from overflow
		}
	}
	return dst[:n]
}
