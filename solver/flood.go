package solver

import "github.com/throng-sim/throng/spatial"

// A flood is a label-correcting search: it relaxes arcs until none can lower a label.
// Because every hop adds to the cost and ties have a fixed order, there is only one
// such result, whatever order the states are scanned in.
type flood struct {
	scanner
	queue tileQueue

	fringe      *fringe  // if set, it holds back the entries that are beyond a horizon
	journal     *journal // if set, it notes each label before that is changed
	listsVisits bool     // whether to fill visited
	visited     []int32  // the states that have been lowered, some more than once
}

// reset readies the flood for new work on these labels.
func (f *flood) reset(n *Network, l labels) {
	f.queue.endSweep(&f.sweep)
	f.queue.reset(n)
	f.network, f.labels = n, l
}

// advance scans up to limit states, and returns how many. It is done when every
// label that costs until or less is final.
func (f *flood) advance(limit int, until float64) (scanned int, done bool) {
	for scanned < limit {
		batch := f.sweep.take(limit-scanned, until)
		if batch == nil {
			if f.queue.endSweep(&f.sweep); f.queue.least() > until {
				return scanned, true
			}
			if f.queue.beginSweep(&f.sweep); f.journal == nil && f.fringe == nil && (!f.listsVisits || len(f.visited) > 1<<f.queue.shift) {
				f.preloadTile() // a repair or a short search would use too little of it
			}
			continue
		}
		if f.fringe != nil {
			batch = f.fringe.admit(batch)
		}
		if f.journal != nil || f.listsVisits && f.network.Turning() {
			scanned += f.scanRecording(batch)
			continue
		}
		scanned += f.scan(batch, 0, f.costs)
		if f.listsVisits {
			for _, e := range f.lowered {
				f.visited = append(f.visited, e.state)
			}
		}
	}
	return scanned, false
}

// scanRecording is scanner.scan for floods that record their changes. With turn costs
// it keeps the start states up to date too.
func (f *flood) scanRecording(batch []entry) (scanned int) {
	n, g := f.network, f.network.graph
	for _, e := range batch {
		rest := f.costs[e.state]
		if e.key != n.key(e.state, rest) {
			continue
		}
		scanned++
		if !n.Turning() {
			for i := g.First[e.state]; i < g.First[e.state+1]; i++ {
				if l := n.inArcs[i]; rest+float64(l.weight) <= f.costs[l.from] {
					f.relax(l.from, strictlyAbove(rest+float64(l.weight), rest), Hop{g.Twin[i], e.state})
				}
			}
			continue
		}
		node, hop := n.inArcs[e.state].from, n.hopTo(e.state)
		f.relax(n.startState(node), strictlyAbove(e.key, rest), hop)
		for i, turn := range n.turns.row(e.state, &f.row) {
			if state := g.First[node] + int32(i); e.key+float64(turn) <= f.costs[state] {
				f.relax(state, strictlyAbove(e.key+float64(turn), rest), hop)
			}
		}
	}
	return scanned
}

// relax gives a state a label if that is better.
func (f *flood) relax(state int32, cost float64, hop Hop) {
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
	if f.listsVisits {
		f.visited = append(f.visited, state)
	}
	f.costs[state], f.hops[slot] = cost, hop
	if cost < old {
		f.enqueue(state)
	}
}

// open must come before the first use of a state's label, except in a scan.
func (f *flood) open(state int32) {
	if f.fringe != nil {
		f.fringe.open(state)
	}
}

// enqueue has a state scanned, if it has anything to offer.
func (f *flood) enqueue(state int32) {
	f.open(state)
	switch key := f.network.key(state, f.costs[state]); {
	case key >= unreached:
	case f.sweep.covers(state):
		f.sweep.push([]entry{{key: key, state: state}})
	default:
		f.queue.add(entry{key: key, state: state})
	}
}

// addSource offers a seed's cost to each state of its node.
func (f *flood) addSource(number int32, seed Seed) {
	n, hop := f.network, Hop{End, number}
	if !(seed.Cost < unreached) {
		return
	}
	cost := max(seed.Cost, 0)
	f.open(seed.Node)
	f.relax(n.startState(seed.Node), cost, hop)
	for state, end := n.arrivals(seed.Node); state < end; state++ {
		turn := float32(0)
		if seed.Arc != spatial.None {
			turn = n.turns.Turn(n.graph.Twin[state], seed.Arc)
		}
		f.relax(state, cost+float64(turn), hop)
	}
}
