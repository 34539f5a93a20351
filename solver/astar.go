package solver

import (
	"math"

	"github.com/throng-sim/throng/spatial"
)

const (
	bucketsPerWeight = 512  // open list buckets that span one typical weight
	firstRetune      = 1024 // scans; most searches are over sooner
)

// An aStar is backward A*, from an exit, on a flood's labels. Its keys are a state's
// own key plus an estimate of the way from the start. A state may be reopened, so
// estimates need only be admissible, and may change from one start to the next, as in
// Silver's Reverse Resumable A*.
type aStar struct {
	*flood
	exit      int32
	goal      int32 // the state of the start that the estimates are for
	heuristic heuristic
	open      openList
	// deferred holds entries taken off the open list that a later start may need.
	deferred []entry
	// prefetched holds, by its low bits, a block that has been prefetched for this start.
	prefetched [256]int32

	reached           int // states, since Begin
	scans, nextRetune int // since Begin, and when to check how it is going
}

// begin starts from seeds at different nodes, on a flood that has no labels.
func (a *aStar) begin(f *flood, seeds ...Seed) {
	n := f.network
	a.flood, a.exit, a.goal, a.deferred = f, seeds[0].Node, spatial.None, a.deferred[:0]
	a.scans, a.reached, a.open.width = 0, 0, n.typicalWeight/bucketsPerWeight
	a.open.clear()
	for _, seed := range seeds {
		a.lower(n.startState(seed.Node), seed.Cost, Hop{Arc: End})
		for state, end := n.arrivals(seed.Node); state < end; state++ {
			turn := float32(0)
			if seed.Arc != spatial.None {
				turn = n.turns.Turn(n.graph.Twin[state], seed.Arc)
			}
			a.lower(state, seed.Cost+float64(turn), Hop{Arc: End})
		}
	}
	for _, state := range f.visited {
		if cost := a.costs[state]; n.key(state, cost) < unreached {
			a.deferred = append(a.deferred, a.rank(state, cost))
		}
	}
}

// run scans up to limit states. It is done when goal, a state of the start
// node, has its final cost.
func (a *aStar) run(start, goal int32, limit int) (scanned int, done bool) {
	if a.goal != goal {
		a.goal, a.nextRetune = goal, a.scans+firstRetune
		a.heuristic.selectBounds(a.network, start, a.exit)
		a.rekey()
	}
	for scanned < limit {
		best := a.costs[goal]
		if a.open.words == 0 && !a.open.refill(best) {
			return scanned, true
		}
		e := a.open.pop()
		switch {
		case a.stale(e):
			continue
		case e.key >= best:
			if a.deferred = append(a.deferred, e); a.open.beyond(e.key, best) {
				return scanned, true
			}
			continue
		case a.network.Turning():
			a.expandArrival(e.state)
		default:
			a.expandNode(e.state)
		}
		scanned++
		if a.scans++; a.scans == a.nextRetune {
			a.retune(e.state)
		}
	}
	return scanned, false
}

// retune improves a search that is taking long: it adds a bound that suits the state
// just expanded, and gives up buckets if their order is too loose.
func (a *aStar) retune(state int32) {
	better := a.heuristic.addBestBound(a.network, a.tail(state))
	// Where weights are far below a bucket's width, states come out in so loose an order
	// that most are scanned several times.
	tooLoose := a.open.width > 0 && a.scans > 2*a.reached
	if tooLoose {
		a.open.width = 0
	}
	if better || tooLoose {
		a.rekey()
	}
	a.nextRetune += max(firstRetune/2, a.scans/8)
}

// rekey recomputes every waiting state's key, after the heuristic has changed.
func (a *aStar) rekey() {
	clear(a.prefetched[:])
	all := a.open.drain(a.deferred)
	waiting, least := all[:0], math.Inf(1)
	for _, e := range all {
		if !a.stale(e) {
			e = a.rank(e.state, a.heuristic.estimate(a.tail(e.state)))
			if e.key < unreached { // otherwise its arc has been barred meanwhile
				waiting, least = append(waiting, e), min(least, e.key)
			}
		}
	}
	a.open.rebase(least)
	for _, e := range waiting {
		a.open.push(e)
	}
	a.deferred = all[:0]
}

// tail returns the node whose states are lowered by expanding this one.
func (a *aStar) tail(state int32) int32 {
	if a.network.Turning() {
		return a.network.inArcs[state].from
	}
	return state
}

func (a *aStar) rank(state int32, estimate float64) entry {
	cost := a.costs[state]
	return entry{a.network.key(state, cost) + estimate, state, digest(cost)}
}

// stale reports whether a state has been lowered since its entry was made. The rare
// entry that slips through only repeats a scan.
func (a *aStar) stale(e entry) bool { return e.digest != digest(a.costs[e.state]) }

// digest returns enough of a cost's bits to tell nearly any two costs apart.
func digest(cost float64) uint32 {
	return uint32(math.Float64bits(cost) >> 22)
}
