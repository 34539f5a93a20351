package solver

import "github.com/throng-sim/throng/spatial"

// A flood lowers labels until no arc can lower any. Because every hop adds to the
// cost and ties have a fixed order, there is only one such result, whatever order
// the states are scanned in.
type flood struct {
	scanner
	agenda agenda

	journal *journal // if set, it notes each label before that is changed
	tracing bool     // whether to keep the trail
	trail   []int32  // the states that have been lowered, some more than once
}

// reset readies the flood for new work on these labels.
func (f *flood) reset(n *Network, l labels) {
	f.agenda.recall(&f.sweep)
	f.agenda.reset(n)
	f.network, f.labels = n, l
}

// advance scans up to limit states, and returns how many. It is done when every
// label that costs until or less is final.
func (f *flood) advance(limit int, until float64) (scanned int, done bool) {
	for scanned < limit {
		batch := f.sweep.take(limit-scanned, until)
		if batch == nil {
			if f.agenda.recall(&f.sweep); f.agenda.least() > until {
				return scanned, true
			}
			if f.agenda.assign(&f.sweep); f.journal == nil && (!f.tracing || len(f.trail) > 1<<f.agenda.shift) {
				f.warm() // repairs and short searches use too little of a tile
			}
			continue
		}
		if f.journal != nil || f.tracing && f.network.Turning() {
			scanned += f.scanCarefully(batch)
			continue
		}
		scanned += f.scan(batch, 0, f.costs)
		if f.tracing {
			for _, e := range f.lowered {
				f.trail = append(f.trail, e.state)
			}
		}
	}
	return scanned, false
}

// scanCarefully is scanner.scan for floods that record their changes. It keeps
// fresh states up to date too.
func (f *flood) scanCarefully(batch []entry) (scanned int) {
	n, g := f.network, f.network.graph
	for _, e := range batch {
		rest := f.costs[e.state]
		if e.key != n.key(e.state, rest) {
			continue
		}
		scanned++
		if !n.Turning() {
			for i := g.First[e.state]; i < g.First[e.state+1]; i++ {
				if l := n.links[i]; rest+float64(l.weight) <= f.costs[l.from] {
					f.offer(l.from, above(rest+float64(l.weight), rest), Hop{g.Twin[i], e.state})
				}
			}
			continue
		}
		node, hop := n.links[e.state].from, n.hopTo(e.state)
		f.offer(n.fresh(node), above(e.key, rest), hop)
		for i, turn := range n.turns.row(e.state, &f.row) {
			if state := g.First[node] + int32(i); e.key+float64(turn) <= f.costs[state] {
				f.offer(state, above(e.key+float64(turn), rest), hop)
			}
		}
	}
	return scanned
}

// offer gives a state a label if that is better.
func (f *flood) offer(state int32, cost float64, hop Hop) {
	old := f.costs[state]
	if cost > old {
		return
	}
	slot := f.network.slot(state)
	if cost == old && !hop.before(f.hops[slot]) {
		return
	}
	if f.journal != nil {
		f.journal.note(state, slot, &f.labels)
	}
	if f.tracing {
		f.trail = append(f.trail, state)
	}
	f.costs[state], f.hops[slot] = cost, hop
	if cost < old {
		f.enqueue(state)
	}
}

// enqueue has a state scanned, if it has anything to offer.
func (f *flood) enqueue(state int32) {
	switch key := f.network.key(state, f.costs[state]); {
	case key >= unreached:
	case f.sweep.covers(state):
		f.sweep.push([]entry{{key: key, state: state}})
	default:
		f.agenda.add(entry{key: key, state: state})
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
