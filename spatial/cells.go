package spatial

import (
	"context"
	"math"
	"slices"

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

// A band is the cells from lo up to hi.
type band struct{ lo, hi int32 }

// A bandSorter is one worker's scratch memory for sorting nodes into a band.
type bandSorter struct {
	located []slot  // each with its cell's number
	nodes   []int32 // of those
}

// fillCells sorts the nodes into cells, a band at a time.
func (g *Grid) fillCells(ctx context.Context) error {
	c, count := &g.cells, g.layOutCells()
	err := g.allocate(ctx, table(&c.start, count+1), table(&c.slots, len(g.points)+lanes))
	if err != nil {
		return err
	}
	for i := range lanes {
		c.slots[len(g.points)+i] = slot{[3]float32{math.MaxFloat32}, None}
	}
	c.start[count] = int32(len(g.points))
	size := max(shardNodes, count/(16*g.pool.Workers())+1)
	sorters := make([]bandSorter, g.pool.Workers())
	return g.pool.Run(ctx, scheduler.Shards(count, size), func(worker, i int) {
		if room := min(2*size, len(g.points)); sorters[worker].nodes == nil {
			sorters[worker] = bandSorter{make([]slot, 0, room), make([]int32, 0, room)}
		}
		lo, hi := scheduler.Span(count, size, i)
		g.fillBand(band{int32(lo), int32(hi)}, &sorters[worker])
	})
}

// fillBand is a counting sort of the nodes in a band.
func (g *Grid) fillBand(b band, s *bandSorter) {
	end := g.locateBand(b, s)
	next, slots := g.cells.start[b.lo:b.hi], g.cells.slots
	clear(next)
	for i := range s.located {
		if cell := uint(s.located[i].number - b.lo); cell < uint(len(next)) {
			next[cell]++
		} else if s.located[i].number < b.lo {
			end++
		}
	}
	for cell, count := range next {
		end += count
		next[cell] = end
	}
	for i, node := range s.nodes {
		if cell := uint(s.located[i].number - b.lo); cell < uint(len(next)) {
			next[cell]--
			to := &slots[next[cell]]
			*to = s.located[i]
			to.number = node
		}
	}
}

// locateBand locates runs of nodes that include all those in a band. It returns how many
// of the other nodes are in earlier cells.
func (g *Grid) locateBand(b band, s *bandSorter) (earlier int32) {
	const shortRun = 2 * leafSize
	s.located, s.nodes = s.located[:0], s.nodes[:0]
	f := g.cells.frame(0)
	var walk func(at int32)
	walk = func(at int32) {
		t := &g.tree[at]
		switch lo, hi := g.cells.index(t.lo), g.cells.index(t.hi); {
		case hi < b.lo:
			earlier += t.end - t.first
		case lo >= b.hi:
		case t.end-t.first <= shortRun || lo >= b.lo && hi < b.hi:
			from, to := len(s.nodes), len(s.nodes)+int(t.end-t.first)
			s.located, s.nodes = slices.Grow(s.located, to-from)[:to], slices.Grow(s.nodes, to-from)[:to]
			locate(g.kernel, s.located[from:], g.points[t.first:t.end], &f)
			for i, nodes := 0, s.nodes[from:]; i < len(nodes); i++ {
				nodes[i] = t.first + int32(i)
			}
		default:
			walk(at + 1)
			walk(at + t.second)
		}
	}
	walk(0)
	return earlier
}
