package solver

// warm reads the sweep's tile into the cache in order, which is many times quicker
// than missing it line by line.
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
