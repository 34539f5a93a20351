package solver

import (
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// A flood lowers labels until no arc can lower any. Because every hop adds to the
// cost and ties have a fixed order, there is only one such result, whatever order
// the states are scanned in.
//
// So it can scan a batch at once, in short loops whose cache misses overlap: the
// first ones only read, and list offers without branching; the last applies them.
type flood struct {
	labels
	network *Network
	queue   queue
	journal *journal // if set, it notes each label before that is changed

	live   [chunkSize]scan
	offers []offer
	row    []float32
}

// A scan is a state, and the links of those that may hop to it.
type scan struct {
	key    float64
	state  int32
	lo, hi int32
}

// An offer is a cost for the state behind a link, by way of the state via.
type offer struct {
	cost      float64
	link, via int32
}

// advance scans up to limit states, and returns how many. It is done when every
// label that costs until or less is final.
func (f *flood) advance(limit int, until float64) (scanned int, done bool) {
	for scanned < limit {
		batch := f.queue.take(limit-scanned, until)
		if batch == nil {
			return scanned, true
		}
		if f.network.Turning() {
			scanned += f.scanArrivals(batch)
		} else {
			scanned += f.scanNodes(batch)
		}
	}
	return scanned, false
}

func (f *flood) scanNodes(batch []entry) int {
	g, links, costs := f.network.graph, f.network.links, f.costs
	live, arcs := 0, 0
	for _, e := range batch {
		lo, hi := g.First[e.state], g.First[e.state+1]
		f.live[live] = scan{e.key, e.state, lo, hi}
		live += count(costs[e.state] == e.key)
		arcs += int(hi - lo)
	}
	f.offers = slices.Grow(f.offers[:0], arcs)
	for _, o := range listOffers(f.offers[:arcs], f.live[:live], links, costs) {
		node := links[o.link].from
		cost := above(o.cost, costs[o.via])
		if f.lower(node, node, cost, Hop{g.Twin[o.link], o.via}) {
			f.queue.push(entry{cost, node})
		}
	}
	return live
}

// listOffers returns the offers that are at least as good as a node's cost.
func listOffers(offers []offer, scans []scan, links []link, costs []float64) []offer {
	kept := 0
	for _, s := range scans {
		for i := s.lo; i < s.hi; i++ {
			l := links[i]
			cost := s.key + float64(l.weight)
			offers[kept] = offer{cost, i, s.state}
			kept += count(cost <= costs[l.from])
		}
	}
	return offers[:kept]
}

func (f *flood) scanArrivals(batch []entry) int {
	n := f.network
	g, links, costs := n.graph, n.links, f.costs
	live, arcs := 0, 0
	for _, e := range batch {
		l := links[e.state]
		lo, hi := g.First[l.from], g.First[l.from+1]
		f.live[live] = scan{e.key, e.state, lo, hi}
		live += count(costs[e.state]+float64(l.weight) == e.key)
		arcs += int(hi - lo + 1)
	}
	f.offers = slices.Grow(f.offers[:0], arcs)
	offers, kept := f.offers[:arcs], 0
	for _, s := range f.live[:live] {
		node := links[s.state].from
		for i, turn := range n.turns.row(node, g.Twin[s.state], &f.row) {
			state, cost := s.lo+int32(i), s.key+float64(turn)
			offers[kept] = offer{cost, state, s.state}
			kept += count(cost <= costs[state])
		}
		offers[kept] = offer{s.key, n.fresh(node), s.state}
		kept += count(s.key <= costs[n.fresh(node)])
	}
	for _, o := range offers[:kept] {
		arc := g.Twin[o.via]
		f.offer(o.link, above(o.cost, costs[o.via]), Hop{arc, g.Head[arc]})
	}
	return live
}

// lower gives a state a label if that is better, and reports whether its cost fell.
func (f *flood) lower(state, slot int32, cost float64, hop Hop) bool {
	old := f.costs[state]
	if cost > old || cost == old && !hop.before(f.hops[slot]) {
		return false
	}
	if f.journal != nil {
		f.journal.note(state, slot, &f.labels)
	}
	f.costs[state], f.hops[slot] = cost, hop
	return cost < old
}

func (f *flood) offer(state int32, cost float64, hop Hop) {
	if f.lower(state, f.network.slot(state), cost, hop) {
		f.enqueue(state)
	}
}

// enqueue has a state scanned, if it has anything to offer.
func (f *flood) enqueue(state int32) {
	if key := f.network.key(state, f.costs[state]); key < unreached {
		f.queue.push(entry{key, state})
	}
}

// sow offers a seed to each state of its node.
func (f *flood) sow(number int32, seed Seed) {
	n, hop := f.network, Hop{End, number}
	if !(seed.Cost < unreached) {
		return
	}
	cost := max(seed.Cost, 0)
	f.offer(n.fresh(seed.Node), cost, hop)
	for state, end := n.arrivals(seed.Node); state < end; state++ {
		turn := float32(0)
		if seed.Arc != spatial.None {
			turn = n.turns.Turn(n.graph.Twin[state], seed.Arc)
		}
		f.offer(state, cost+float64(turn), hop)
	}
}
