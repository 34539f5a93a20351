package spatial

import (
	"math"

	"github.com/throng-sim/throng/internal/pages"
)

// A scan gives up, and leaves the query to the tree, past either of these.
const (
	maxScanLines = 64
	maxScanSlots = 384
)

// Within both of these, the cells around a point are quicker to scan than the tree is to search.
const (
	fewSlots   = 256
	shortReach = 5 // cells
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

// prefetch starts to bring the slots within reach of a box into the cache, unless they are many.
// Lines of cells lie far apart in memory, so the processor does not foresee them.
func (c *cells) prefetch(b *box, reach float64) {
	const most = 2048
	var runs [maxScanLines]run
	if lines, slots := c.cover(&runs, b, reach); slots <= most {
		for _, r := range lines {
			pages.Prefetch(c.slots[r.lo:r.hi])
		}
	}
}

// coverFew is cover for the points within reach of a box. It fails if the tree would be quicker
// to search.
func (c *cells) coverFew(runs *[maxScanLines]run, b *box, reach float64) (found []run, few bool) {
	if !(reach < shortReach*c.width) {
		return nil, false
	}
	found, slots := c.cover(runs, b, reach)
	return found, slots <= fewSlots
}
