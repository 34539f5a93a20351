package crowd

import (
	"cmp"
	"context"
	"slices"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/scheduler"
)

// A verdict is the result of a row's density test in the present step.
type verdict uint8

const (
	untested verdict = iota
	sparse
	snug // sparse, but a row that has reached its destination has no room to come nearer
	dense
	doubtful // a rough count did not rule out snug or dense
)

// density is the scratch memory of the density tests. Most are settled by a
// rough count. The rest are grouped by destination, and each group is settled
// by one sweep of the tree, however many circles it has.
type density struct {
	verdicts []verdict // for each row
	circles  []circle  // by destination, then size
	groups   []int32   // where each destination's circles begin, and the last end
}

// A circle is centred on a row's destination and passes through the row.
// Areas are kept without their factor of π.
type circle struct {
	centre Point
	area   float32
	row    int32
	ring   float64 // the area of the discs in this circle and in no smaller one
}

const groupsPerShard = 16

func (c *Crowd) circleOf(row int) circle {
	centre := c.particles.Destination[row].Point
	return circle{centre: centre, area: c.particles.point(row).ground().sub(centre.ground()).square(), row: int32(row)}
}

// innerArea returns a circle's area, drawn in by its row's radius if that has reached
// the destination. Walking back to gain less would displace another, and so on for ever.
func (c *Crowd) innerArea(of *circle) float32 {
	if !c.particles.Arrival[of.row].reached {
		return of.area
	}
	radius := max(sqrt(of.area)-c.radius(int(of.row)), 0)
	return radius * radius
}

func (c *Crowd) testDensities(ctx context.Context) error {
	d := &c.density
	d.verdicts = slice.Resize(d.verdicts, c.grid.count)
	if err := c.run(ctx, c.grid.shards, (*Crowd).screenRows); err != nil {
		return err
	}
	d.circles, d.groups = slice.Resize(d.circles, c.grid.count)[:0], slice.Resize(d.groups, c.grid.count+1)[:0]
	for row, v := range d.verdicts {
		if v == doubtful {
			d.circles = append(d.circles, c.circleOf(row))
		}
	}
	slices.SortFunc(d.circles, func(a, b circle) int {
		if a.centre == b.centre {
			return cmp.Compare(a.area, b.area)
		}
		return comparePoints(a.centre, b.centre)
	})
	for i := range d.circles {
		if i == 0 || d.circles[i].centre != d.circles[i-1].centre {
			d.groups = append(d.groups, int32(i))
		}
	}
	d.groups = append(d.groups, int32(len(d.circles)))
	return c.run(ctx, scheduler.Shards(len(d.groups)-1, groupsPerShard), (*Crowd).sweepGroups)
}

// screenRows gives the rows that are due a test the verdict sparse or doubtful.
func (c *Crowd) screenRows(_ *worker, shard int) {
	p, floor := &c.particles, float32(c.settings.Height)
	lo, hi := c.grid.rows(shard)
	for row := lo; row < hi; row++ {
		v := untested
		if a := &p.Arrival[row]; a.concerns(p.Destination[row]) && a.untilTest <= 0 {
			v = sparse
			circle := c.circleOf(row)
			needed := c.innerArea(&circle) * float32(c.settings.Crowded.DensityThreshold*(1-epsilon))
			if !c.isGhost(row) && abs(p.point(row).Height-circle.centre.Height) <= floor &&
				c.tree.boxes[1].cover > needed && c.tree.roughCover(1, &circle, floor) > needed {
				v = doubtful
			}
		}
		c.density.verdicts[row] = v
	}
}

// roughCover returns at least the area of the discs in a circle. It opens no box
// that is narrower than the circle's radius, so it visits few.
func (t *tree) roughCover(node int, c *circle, floor float32) float32 {
	b := &t.boxes[node]
	if b.nearest(c.centre.ground()) > c.area || b.offFloor(c.centre.Height) > floor {
		return 0
	}
	if node >= t.firstLeaf || b.side()*b.side() <= c.area {
		return b.cover
	}
	return t.roughCover(2*node, c, floor) + t.roughCover(2*node+1, c, floor)
}

func (c *Crowd) sweepGroups(_ *worker, shard int) {
	d, threshold := &c.density, c.settings.Crowded.DensityThreshold
	lo, hi := scheduler.Span(len(d.groups)-1, groupsPerShard, shard)
	for group := lo; group < hi; group++ {
		circles := d.circles[d.groups[group]:d.groups[group+1]]
		c.tree.sweep(1, circles, float32(c.settings.Height))
		var cover float64
		for _, circle := range circles {
			cover += circle.ring
			switch own := c.radius(int(circle.row)); {
			case cover > threshold*float64(circle.area):
				d.verdicts[circle.row] = dense
			case cover-float64(float32(own*own)) > threshold*float64(c.innerArea(&circle)):
				d.verdicts[circle.row] = snug
			default:
				d.verdicts[circle.row] = sparse
			}
		}
	}
}

// sweep adds each disc below a node to the smallest circle that holds its centre.
func (t *tree) sweep(node int, circles []circle, floor float32) {
	b, centre := &t.boxes[node], circles[0].centre
	circles = holding(circles, b.nearest(centre.ground()))
	switch {
	case len(circles) == 0 || b.offFloor(centre.Height) > floor:
	case b.furthest(centre.ground()) <= circles[0].area && geom.Greater(centre.Height-b.low, b.high-centre.Height) <= floor:
		circles[0].ring += float64(b.cover)
	case node < t.firstLeaf:
		t.sweep(2*node, circles, floor)
		t.sweep(2*node+1, circles, floor)
	default:
		bodies := t.leaf(node - t.firstLeaf)
		for i := range bodies {
			disc := &bodies[i]
			if in := holding(circles, disc.position.sub(centre.ground()).square()); len(in) > 0 && abs(disc.height-centre.Height) <= floor {
				in[0].ring += float64(float32(disc.radius * disc.radius))
			}
		}
	}
}

// holding returns the circles that hold a point at the given squared distance.
func holding(circles []circle, distance float32) []circle {
	lo, hi := 0, len(circles)
	for lo < hi {
		if middle := (lo + hi) / 2; circles[middle].area < distance {
			lo = middle + 1
		} else {
			hi = middle
		}
	}
	return circles[lo:]
}
