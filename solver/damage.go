package solver

import (
	"slices"

	"github.com/throng-sim/throng/internal/bitset"
)

// A dearer arc harms only the routes that cross it: any other is still the cheapest. So a
// partial field puts off its repair until the route from a start is among them. A door that
// shuts beside a squad's way, and opens again, then costs that squad no search at all.

// A damage is the repair that a partial field has put off.
type damage struct {
	broken    []int32    // the hops that cost more than the labels say, in order
	unchecked bool       // there are new ones, which the starts have not been tried against
	intact    bitset.Set // nodes whose routes have none of them; it holds those routes too
	anyIntact bool
}

func (d *damage) knownIntact(node int32) bool { return d.anyIntact && d.intact.Has(node) }

func (d *damage) forgetIntact() {
	if d.anyIntact {
		clear(d.intact)
		d.anyIntact = false
	}
}

// touchPaged is Touch for paged labels. It compares each arc with the labels at its ends,
// and drops those that change nothing, so that most doors do not even make the field stale.
func (f *Field) touchPaged(arcs []int32) {
	n, p := f.network, f.paged
	for _, arc := range arcs {
		head, tail := n.graph.Head[arc], n.graph.Tail(arc)
		if !p.holds(head) { // the search has read only the arcs into the nodes that it holds
			if p.encloses(tail) {
				f.touched = append(f.touched, arc)
			}
			continue
		}
		rest := p.cost(head)
		offer := strictlyAbove(rest+float64(n.weights[arc]), rest)
		cost, hop := p.label(tail)
		if hop == packedHop(arc) {
			p.damage.setBroken(arc, tail, offer > cost)
		}
		if offer < cost || offer == cost && packedHop(arc) < hop {
			f.touched = append(f.touched, arc)
		}
	}
}

func (d *damage) setBroken(arc, tail int32, broken bool) {
	switch i, was := slices.BinarySearch(d.broken, arc); {
	case was && !broken:
		d.broken = slices.Delete(d.broken, i, i+1)
	case broken && !was:
		d.broken, d.unchecked = slices.Insert(d.broken, i, arc), true
		if d.knownIntact(tail) {
			d.forgetIntact()
		}
	}
}

// routeIntact reports whether the route from a node within the horizon has no broken hop.
func (p *pagedLabels) routeIntact(n *Network, node int32) bool {
	d := &p.damage
	for len(d.broken) > 0 && !d.knownIntact(node) {
		_, hop := p.label(node)
		if hop < 0 {
			break
		}
		if _, broken := slices.BinarySearch(d.broken, int32(hop)); broken {
			return false
		}
		node = n.graph.Head[hop]
	}
	return true
}

// checkStarts reports whether the field knows all its starts in spite of the damage, and
// how much work it took to tell. It remembers their routes, for the next door.
func (f *Field) checkStarts() (work int, known bool) {
	n, p, d := f.network, f.paged, &f.paged.damage
	d.intact.Fit(len(n.graph.Points))
	d.anyIntact, work = true, len(f.starts)/checksPerState
	for _, node := range f.starts {
		if !f.Knows(node) {
			return work, false
		}
		for p.holds(node) && d.intact.Add(node) {
			if _, hop := p.label(node); hop >= 0 {
				node = n.graph.Head[hop]
			}
			work++
		}
	}
	return work, true
}
