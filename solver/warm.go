package solver

import "github.com/throng-sim/throng/internal/pages"

// warm reads the sweep's tile into the cache in order, which is many times quicker
// than missing it line by line. Prefetching a whole tile is slower than reading it.
func (s *scanner) warm() {
	n, g := s.network, s.network.graph
	lo, hi := s.sweep.lo, min(s.sweep.lo+s.sweep.size, int32(n.states()))
	if s.sweep.sparse || max(s.costs[lo], s.costs[lo+(hi-lo)/2], s.costs[hi-1]) < unreached {
		return // too little of it will be used
	}
	var sum int32
	for i := lo; i < hi; i += 8 {
		sum += int32(s.costs[i])
	}
	if n.Turning() {
		hi = min(hi, n.fresh(0))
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
		lo, hi = g.First[lo], g.First[hi]
	}
	links, twins := n.links[lo:hi], g.Twin[lo:hi]
	for i := 0; i < len(links); i += 8 {
		sum += links[i].from + twins[i]
	}
	s.warmth = sum
}

// blockShift gives the run of nodes that A* prefetches when it reaches one of them.
const blockShift = 7

// warmBlock spares A* most of its waiting: it goes deep, so that each load would
// otherwise depend on the last.
func (p *pursuit) warmBlock(block int32) {
	p.warmed[uint8(block)] = block
	n, g := p.network, p.network.graph
	lo := block << blockShift
	hi := min(lo+1<<blockShift, int32(len(g.Points)))
	for i := range p.aim.bounds[:p.aim.active] {
		pages.Prefetch(p.aim.bounds[i].costs[lo:hi])
	}
	pages.Prefetch(g.First[lo:hi])
	pages.Prefetch(p.costs[lo:hi])
	pages.Prefetch(p.hops[lo:hi])
	pages.Prefetch(n.links[g.First[lo]:g.First[hi]])
}
