package crowd

import (
	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/scheduler"
)

// A sorter is a worker's memory for sorting one bin.
type sorter struct {
	bodies       []body // a copy of the bin
	order, spare []int32
	cell         []uint16
	x, y         []float32
	places       [runRows]int32 // of the run of rows that is being binned
	lines        [runRows]pages.Address
	counts       [gridCells + 1]int32
}

// sortBin sorts a bin of the tree's bodies, and fits the leaves that lie within it.
func (c *Crowd) sortBin(w *worker, bin int) {
	lo, hi := int(c.grid.starts[bin]), int(c.grid.starts[bin+1])
	w.sorter.sort(c.tree.bodies[lo:hi], c.grid.coarse.poseIn(bin))
	for leaf := scheduler.Shards(lo, lanes); leaf < hi/lanes; leaf++ {
		c.tree.fit(leaf)
	}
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
	s.bodies, s.order, s.spare, s.cell = slice.Resize(s.bodies, n), slice.Resize(s.order, n), slice.Resize(s.spare, n), slice.Resize(s.cell, n)
	s.x, s.y = slice.Resize(s.x, n), slice.Resize(s.y, n)
}

func (s *sorter) sort(bodies []body, pose pose) {
	s.reserve(len(bodies))
	copy(s.bodies, bodies)
	for i := range s.order {
		s.order[i] = int32(i)
	}
	s.refine(0, len(bodies), pose)
	for to, from := range s.order {
		bodies[to] = s.bodies[from]
	}
}

// refine sorts a part of the order on a grid fitted to that part, and then any
// full cell again. So no cell size suits one density and fails at another.
func (s *sorter) refine(lo, hi int, pose pose) {
	order, spare, cell := s.order[lo:hi], s.spare[lo:hi], s.cell[lo:hi]
	xs, ys := s.x[lo:hi], s.y[lo:hi]
	if len(order) <= lanes {
		return
	}
	for k, i := range order {
		xs[k], ys[k] = s.bodies[i].position.x, s.bodies[i].position.y
	}
	fine := cellsOver(boundsOf(xs, ys), len(order)/2, pose)
	if fine.perUnit == 0 {
		return
	}
	next := s.counts[:fine.count()+1]
	clear(next)
	for k := range order {
		cell[k] = fine.of(vec{xs[k], ys[k]})
		next[cell[k]+1]++
	}
	var fullest int32
	for k := range fine.count() {
		fullest = max(fullest, next[k+1])
		next[k+1] += next[k]
	}
	copy(spare, order)
	for k, i := range spare {
		order[next[cell[k]]] = i
		next[cell[k]]++
	}
	if fullest <= lanes {
		return
	}
	for start, end := 0, 0; start < len(order); start = end {
		here := fine.of(s.bodies[order[start]].position)
		for end < len(order) && fine.of(s.bodies[order[end]].position) == here {
			end++
		}
		if end-start > lanes {
			s.refine(lo+start, lo+end, fine.poseIn(int(here)))
		}
	}
}
