package solver

import (
	"math"

	"github.com/throng-sim/throng/spatial"
)

const (
	rungsPerWeight = 512  // of the open list, to a typical weight
	firstReview    = 1024 // scans; most searches are over sooner
)

// A pursuit is A* on a flood's labels. Its keys are a state's own key plus an
// estimate of the way from the start. No state is ever closed for good, so
// estimates need only be low enough, and may change from one start to the next.
type pursuit struct {
	*flood
	exit int32
	goal int32 // the state of the start that it is aimed at
	aim  aim
	open openList
	// aside holds entries taken off the open list that a later start may need.
	aside []entry
	// warmed holds, by its low bits, a block that has been prefetched for this aim.
	warmed [256]int32

	reached       int // states, since Begin
	scans, review int // since Begin, and when to check how it is going
}

// begin starts from an exit, on a flood that has no labels.
func (p *pursuit) begin(f *flood, exit int32) {
	n := f.network
	p.flood, p.exit, p.goal, p.aside = f, exit, spatial.None, p.aside[:0]
	p.scans, p.reached, p.open.width = 0, 0, n.typical/rungsPerWeight
	p.open.clear()
	p.lower(n.fresh(exit), 0, Hop{Arc: End})
	for state, end := n.arrivals(exit); state < end; state++ {
		p.lower(state, 0, Hop{Arc: End})
	}
	for _, state := range f.trail {
		if n.key(state, 0) < unreached {
			p.aside = append(p.aside, p.rank(state, 0))
		}
	}
}

// pursue scans up to limit states. It is done when goal, a state of the start
// node, has its final cost.
func (p *pursuit) pursue(start, goal int32, limit int) (scanned int, done bool) {
	if p.goal != goal {
		p.goal, p.review = goal, p.scans+firstReview
		p.aim.point(p.network, start, p.exit)
		p.reorder()
	}
	for scanned < limit {
		best := p.costs[goal]
		if p.open.words == 0 && !p.open.refill(best) {
			return scanned, true
		}
		e := p.open.pop()
		switch {
		case p.stale(e):
			continue
		case e.key >= best:
			if p.aside = append(p.aside, e); p.open.beyond(e.key, best) {
				return scanned, true
			}
			continue
		case p.network.Turning():
			p.expandArrival(e.state)
		default:
			p.expandNode(e.state)
		}
		scanned++
		if p.scans++; p.scans == p.review {
			p.reconsider(e.state)
		}
	}
	return scanned, false
}

// reconsider mends a search that is taking long, given where it has got to.
func (p *pursuit) reconsider(state int32) {
	better := p.aim.widen(p.network, p.tail(state))
	// Where weights are far below a rung's width, its loose order costs many rescans.
	muddled := p.open.width > 0 && p.scans > 2*p.reached
	if muddled {
		p.open.width = 0
	}
	if better || muddled {
		p.reorder()
	}
	p.review += max(firstReview/2, p.scans/8)
}

// reorder gives the open list the keys of the present aim.
func (p *pursuit) reorder() {
	clear(p.warmed[:])
	all := p.open.drain(p.aside)
	waiting, least := all[:0], math.Inf(1)
	for _, e := range all {
		if !p.stale(e) {
			e = p.rank(e.state, p.aim.estimate(p.tail(e.state)))
			if e.key < unreached { // or its arc has been barred meanwhile
				waiting, least = append(waiting, e), min(least, e.key)
			}
		}
	}
	p.open.rebase(least)
	for _, e := range waiting {
		p.open.push(e)
	}
	p.aside = all[:0]
}

// tail returns the node whose states are lowered by expanding this one.
func (p *pursuit) tail(state int32) int32 {
	if p.network.Turning() {
		return p.network.links[state].from
	}
	return state
}

func (p *pursuit) rank(state int32, estimate float64) entry {
	cost := p.costs[state]
	return entry{p.network.key(state, cost) + estimate, state, digest(cost)}
}

// stale reports whether a state has been lowered since its entry was made. The rare
// entry that slips through only repeats a scan.
func (p *pursuit) stale(e entry) bool { return e.digest != digest(p.costs[e.state]) }

func digest(cost float64) uint32 {
	return uint32(math.Float64bits(cost) >> 22)
}
