package solver

// A scanner is one worker's share of a flood. Its loops are where a solve spends
// its time, so they call nothing and record nothing.
type scanner struct {
	labels
	network *Network
	sweep   sweep

	lowered []entry // by the last scan
	exports []offer // to states that other workers may be changing
	row     []float32
	warmth  int32
}

// An offer is a label that a state may take.
type offer struct {
	cost  float64
	hop   Hop
	state int32
}

// scan offers the route of each entry that is not stale to the states that can hop
// to it, and returns the number of such entries. It changes only the states from
// lo on whose costs are in own, and exports its offers to others.
func (s *scanner) scan(batch []entry, lo int32, own []float64) (scanned int) {
	s.lowered = s.lowered[:0]
	if s.network.Turning() {
		batch = s.liveArrivals(batch)
		s.scanArrivals(batch, lo, own)
	} else {
		batch = s.liveNodes(batch)
		s.scanNodes(batch, lo, own)
	}
	s.sweep.push(s.lowered)
	return len(batch)
}

// liveNodes drops stale entries, without a branch.
func (s *scanner) liveNodes(batch []entry) []entry {
	costs, live := s.costs, 0
	for _, e := range batch {
		batch[live] = e
		live += count(costs[e.state] >= e.key)
	}
	return batch[:live]
}

func (s *scanner) scanNodes(batch []entry, lo int32, own []float64) {
	n := s.network
	for _, e := range batch {
		links := n.links[:n.graph.First[e.state+1]]
		for i := uint(n.graph.First[e.state]); i < uint(len(links)); i++ {
			l := &links[i]
			cost, index := e.key+float64(l.weight), uint(uint32(l.from-lo))
			if index >= uint(len(own)) {
				s.export(l.from, above(cost, e.key), Hop{n.graph.Twin[i], e.state})
				continue
			}
			old := own[index]
			if cost > old {
				continue
			}
			hop := Hop{n.graph.Twin[i], e.state}
			if cost = above(cost, e.key); cost < old {
				own[index], s.hops[l.from] = cost, hop
				s.lowered = append(s.lowered, entry{key: cost, state: l.from})
			} else if cost == old && hop.Arc < s.hops[l.from].Arc {
				s.hops[l.from] = hop
			}
		}
	}
}

func (s *scanner) export(state int32, cost float64, hop Hop) {
	s.exports = append(s.exports, offer{cost, hop, state})
}

func (s *scanner) liveArrivals(batch []entry) []entry {
	costs, links, live := s.costs, s.network.links, 0
	for _, e := range batch {
		batch[live] = e
		live += count(costs[e.state]+float64(links[e.state].weight) == e.key)
	}
	return batch[:live]
}

// scanArrivals leaves out fresh states, which nothing depends on.
func (s *scanner) scanArrivals(batch []entry, lo int32, own []float64) {
	n := s.network
	for _, e := range batch {
		first := n.graph.First[n.links[e.state].from]
		for i, turn := range n.turns.row(e.state, &s.row) {
			state := first + int32(i)
			cost, index := e.key+float64(turn), uint(uint32(state-lo))
			if index >= uint(len(own)) {
				s.export(state, above(cost, s.costs[e.state]), n.hopTo(e.state))
				continue
			}
			old := own[index]
			if cost > old {
				continue
			}
			hop, slot := n.hopTo(e.state), n.graph.Twin[state]
			if cost = above(cost, s.costs[e.state]); cost < old {
				own[index], s.hops[slot] = cost, hop
				s.lowered = append(s.lowered, entry{key: cost + float64(n.links[state].weight), state: state})
			} else if cost == old && hop.Arc < s.hops[slot].Arc {
				s.hops[slot] = hop
			}
		}
	}
}

// warm reads the sweep's tile into the cache in order, which is many times quicker
// than missing it line by line.
func (s *scanner) warm() {
	n, g := s.network, s.network.graph
	lo, hi := s.sweep.lo, min(s.sweep.lo+s.sweep.size, int32(len(s.costs)))
	if max(s.costs[lo], s.costs[lo+(hi-lo)/2], s.costs[hi-1]) < unreached {
		return // it has been swept before, and only corrections are left
	}
	var sum int32
	if n.Turning() {
		hi = min(hi, n.fresh(0))
		turns := n.turns.costs[n.turns.rows[lo]:n.turns.rows[hi]]
		for i := 0; i < len(turns); i += 16 {
			sum += int32(turns[i])
		}
	}
	for i := lo; i < hi; i += 8 {
		sum += int32(s.costs[i])
		if n.Turning() {
			sum += n.turns.rows[i]
		} else {
			sum += g.First[i] + s.hops[i].Arc
		}
	}
	if !n.Turning() {
		lo, hi = g.First[lo], g.First[hi]
	}
	links, twins := n.links[lo:hi], g.Twin[lo:hi]
	for i := 0; i < len(links); i += 8 {
		sum += links[i].from + twins[i]
	}
	s.warmth = sum
}
