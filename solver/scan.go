package solver

import "math/bits"

// A scanner is one worker's share of a flood. Its loops are where a solve spends
// its time, so they call nothing and record nothing.
type scanner struct {
	labels
	network *Network
	sweep   sweep

	lowered    []entry      // by the last scan
	exports    []relaxation // to states that other workers may be changing
	offers     *offers
	row        []float32
	preloadSum int32 // keeps the compiler from dropping the reads of preloadTile
}

// maxOffers is how many offers the SIMD kernel lists at once.
const maxOffers = 2048

// offers are arcs that may better a label, each with the offset in bytes of its entry in the batch.
type offers struct{ arcs, entries [maxOffers]int32 }

// A relaxation is a label that a state takes if it is better than its own.
type relaxation struct {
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
		s.scanNodes(s.scanNodesSIMD(batch, lo, own), lo, own)
	}
	s.sweep.push(s.lowered)
	return len(batch)
}

// liveNodes drops stale entries, without a branch.
func (s *scanner) liveNodes(batch []entry) []entry {
	costs, live := s.costs, 0
	for _, e := range batch {
		batch[live] = e
		live += oneIf(costs[e.state] >= e.key)
	}
	return batch[:live]
}

// scanNodes is the twin of the SIMD kernel.
func (s *scanner) scanNodes(batch []entry, lo int32, own []float64) {
	n := s.network
	for _, e := range batch {
		for first, end := n.graph.First[e.state], n.graph.First[e.state+1]; first < end; first += 64 {
			inArcs := n.inArcs[first:min(first+64, end)]
			for set := promising(inArcs, e.key, lo, own); set != 0; set &= set - 1 {
				i := bits.TrailingZeros64(set)
				node, cost := inArcs[i].from, strictlyAbove(e.key+float64(inArcs[i].weight), e.key)
				hop := Hop{n.graph.Twin[int(first)+i], e.state}
				if index := uint(uint32(node - lo)); index >= uint(len(own)) {
					s.export(node, cost, hop)
				} else if old := own[index]; cost < old {
					own[index], s.hops[node] = cost, hop
					s.lowered = append(s.lowered, entry{key: cost, state: node})
				} else if cost == old && hop.Arc < s.hops[node].Arc {
					s.hops[node] = hop
				}
			}
		}
	}
}

// promising returns a bit for each of up to 64 arcs that may better a label. It takes
// no branch that is hard to predict.
func promising(inArcs []inArc, rest float64, lo int32, own []float64) (set uint64) {
	for i := len(inArcs) - 1; i >= 0; i-- {
		l := inArcs[i]
		if index := uint(uint32(l.from - lo)); index < uint(len(own)) {
			set = 2*set + uint64(oneIf(rest+float64(l.weight) <= own[index]))
		} else {
			set = 2*set + 1
		}
	}
	return set
}

func (s *scanner) export(state int32, cost float64, hop Hop) {
	s.exports = append(s.exports, relaxation{cost, hop, state})
}

func (s *scanner) liveArrivals(batch []entry) []entry {
	costs, inArcs, live := s.costs, s.network.inArcs, 0
	for _, e := range batch {
		batch[live] = e
		live += oneIf(costs[e.state]+float64(inArcs[e.state].weight) == e.key)
	}
	return batch[:live]
}

// scanArrivals is scanNodes with turn costs. It leaves out the start states, on which
// no other state depends.
func (s *scanner) scanArrivals(batch []entry, lo int32, own []float64) {
	n := s.network
	for _, e := range batch {
		first := n.graph.First[n.inArcs[e.state].from]
		for i, turn := range n.turns.row(e.state, &s.row) {
			state := first + int32(i)
			cost, index := e.key+float64(turn), uint(uint32(state-lo))
			if index >= uint(len(own)) {
				s.export(state, strictlyAbove(cost, s.costs[e.state]), n.hopTo(e.state))
				continue
			}
			old := own[index]
			if cost > old {
				continue
			}
			hop, slot := n.hopTo(e.state), n.graph.Twin[state]
			if cost = strictlyAbove(cost, s.costs[e.state]); cost < old {
				own[index], s.hops[slot] = cost, hop
				s.lowered = append(s.lowered, entry{key: cost + float64(n.inArcs[state].weight), state: state})
			} else if cost == old && hop.Arc < s.hops[slot].Arc {
				s.hops[slot] = hop
			}
		}
	}
}
