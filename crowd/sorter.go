package crowd

import (
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/scheduler"
)

// A sorter is a worker's memory for sorting one bin.
type sorter struct {
	bodies       []body // a copy of the bin
	spare, found []int32
	x, y         []float32
	unsorted     []patch
	cells        cells
	counts       cellCounts
}

// A patch is a run of a bin's order whose bodies share a cell.
type patch struct {
	lo, hi int32
	pose   pose
}

// sortBin sorts a bin of the tree's bodies, and fits the boxes that lie within it.
func (c *Crowd) sortBin(w *worker, bin int) {
	s, lo, hi := &w.sorter, c.grid.starts[bin], c.grid.starts[bin+1]
	bodies, order := c.tree.bodies[lo:hi], c.tree.slots[lo:hi]
	s.reserve(len(bodies))
	copy(s.bodies, bodies)
	for i := range order {
		order[i] = int32(i)
	}
	s.unsorted = append(s.unsorted, patch{0, hi - lo, c.grid.coarse.poseIn(bin)})
	for len(s.unsorted) > 0 {
		last := len(s.unsorted) - 1
		next := s.unsorted[last]
		s.unsorted = s.unsorted[:last]
		s.refine(&c.kernel, order, next)
	}
	for to, from := range order {
		bodies[to], order[to] = s.bodies[from], lo+from
	}
	c.tree.fitLeaves(scheduler.Shards(int(lo), lanes), int(hi)/lanes, c.kernel.fit)
}

// reserveSorters makes room for the fullest bin in every worker, since any may
// get it. For a freak bin, only the worker that does get it makes room.
func (c *Crowd) reserveSorters() {
	var fullest int32
	for bin, end := range c.grid.starts[1:] {
		fullest = max(fullest, end-c.grid.starts[bin])
	}
	for i := range c.workers {
		c.workers[i].sorter.reserve(min(int(fullest), 8*binRows))
	}
}

func (s *sorter) reserve(n int) {
	s.bodies, s.spare, s.found = slice.Resize(s.bodies, n), slice.Resize(s.spare, n), slice.Resize(s.found, n)
	s.x, s.y, s.unsorted = slice.Resize(s.x, n), slice.Resize(s.y, n), slice.Resize(s.unsorted, n/lanes+1)[:0]
}

// refine sorts a patch on a grid that is fitted to it, and notes any full cell as a patch
// to sort again. So no cell size suits one density and fails at another.
func (s *sorter) refine(k *kernel, order []int32, p patch) {
	order = order[p.lo:p.hi]
	n := len(order)
	if n <= lanes {
		return
	}
	bodies, spare, found, xs, ys := s.bodies, s.spare[:n], s.found[:n], s.x[:n], s.y[:n]
	for i, from := range order {
		xs[i], ys[i] = bodies[from].position.x, bodies[from].position.y
	}
	if s.cells = cellsOver(boundsOf(xs, ys), n/2, p.pose); s.cells.perUnit == 0 {
		return
	}
	s.cells.tally(k, xs, ys, found, &s.counts)
	next, total := s.counts[:s.cells.count()], int32(0)
	for cell, count := range next {
		if next[cell] = total; count > lanes {
			s.unsorted = append(s.unsorted, patch{p.lo + total, p.lo + total + count, s.cells.poseIn(cell)})
		}
		total += count
	}
	copy(spare, order)
	for i, cell := range found {
		order[next[cell]] = spare[i]
		next[cell]++
	}
}
