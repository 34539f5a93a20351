package solver

import "github.com/throng-sim/throng/internal/pages"

// preloadTile reads the sweep's tile into the cache in order, which is many times
// quicker than missing it line by line. Prefetch instructions for a whole tile are
// slower than these reads.
func (s *scanner) preloadTile() {
	n, g := s.network, s.network.graph
	lo, hi := s.sweep.lo, min(s.sweep.lo+s.sweep.size, int32(n.states()))
	blank := 0
	for eighth := range int32(8) {
		blank += oneIf(s.costs[lo+(hi-lo)*(2*eighth+1)/16] == unreached)
	}
	if s.sweep.sparse || blank < 2 {
		return // too little of it will be used
	}
	var sum int32
	for i := lo; i < hi; i += 8 {
		sum += int32(s.costs[i])
	}
	if n.Turning() {
		hi = min(hi, n.startState(0))
		for i := n.turns.rows[lo]; i < n.turns.rows[hi]; i += 16 {
			sum += int32(n.turns.costs[i])
		}
		for i := lo; i < hi; i += 16 {
			sum += n.turns.rows[i]
		}
	} else {
		for i := lo; i < hi; i += 8 {
			sum += g.First[i] + s.hops[i].Arc
		}
		if lo, hi = g.First[lo], g.First[hi]; n.usesSIMD() {
			hi = lo // the kernel prefetches a node's arcs when it lowers the node
		}
	}
	inArcs, twins := n.inArcs[lo:hi], g.Twin[lo:hi]
	for i := 0; i < len(inArcs); i += 8 {
		sum += inArcs[i].from + twins[i]
	}
	s.preloadSum = sum
}

// blockShift gives the run of nodes that A* prefetches when it reaches one of them.
const blockShift = 7

// prefetchBlock prefetches all that A* will read about a block of nodes. A* goes deep,
// so that each load would otherwise wait for the one before.
func (a *aStar) prefetchBlock(block int32) {
	a.prefetched[uint8(block)] = block
	n, g := a.network, a.network.graph
	lo := block << blockShift
	hi := min(lo+1<<blockShift, int32(len(g.Points)))
	for i := range a.heuristic.bounds[:a.heuristic.active] {
		pages.Prefetch(a.heuristic.bounds[i].costs[lo:hi])
	}
	pages.Prefetch(g.First[lo:hi])
	pages.Prefetch(a.costs[lo:hi])
	pages.Prefetch(a.hops[lo:hi])
	pages.Prefetch(n.inArcs[g.First[lo]:g.First[hi]])
}

// prefetchPage takes the place of preloadTile for a partial field, which uses too
// little of most tiles.
func (s *scanner) prefetchPage(page int32) {
	n, g := s.network, s.network.graph
	lo := page << pageShift
	hi := min(lo+pageSize, int32(len(g.Points)))
	pages.Prefetch(g.Points[lo:hi])
	pages.Prefetch(s.costs[lo:hi])
	pages.Prefetch(s.hops[lo:hi])
	pages.Prefetch(n.inArcs[g.First[lo]:g.First[hi]])
	pages.Prefetch(g.Twin[g.First[lo]:g.First[hi]])
}
