package solver

import (
	"math"
	"math/bits"

	"github.com/throng-sim/throng/internal/bitset"
	"github.com/throng-sim/throng/spatial"
)

// A horizon is how far a partial field has been solved. A node's estimate is its cost
// plus a lower bound on the way to it from the focus, as in A*. The field holds exactly
// the nodes whose estimates are within the limit.
//
// The bound is consistent: estimates never rise along a cheapest route. So every route
// that could win or tie at a node within the limit lies wholly within it too.
type horizon struct {
	focus         spatial.Vec
	costPerLength float64 // no arc is below it
	limit         float64
}

// newHorizon returns a horizon that holds nothing yet. Its focus is the start that is
// furthest from their nearest seed: the others then lie roughly on its way, and the
// ellipse that holds them all is thin.
func newHorizon(n *Network, starts []int32, seeds []Seed) horizon {
	// The factor keeps the bound consistent in spite of rounding.
	h := horizon{costPerLength: n.leastCostPerLength() * (1 - 0x1p-20), limit: -1}
	if len(starts) == 0 || len(seeds) == 0 {
		return h
	}
	points := n.graph.Points
	first, target := points[starts[0]], points[seeds[0].Node]
	for _, seed := range seeds {
		if p := points[seed.Node]; p.Dist(first) < target.Dist(first) {
			target = p
		}
	}
	h.focus = first
	for _, node := range starts {
		if p := points[node]; p.Dist(target) > h.focus.Dist(target) {
			h.focus = p
		}
	}
	return h
}

func (h *horizon) estimate(cost float64, at spatial.Vec) float64 {
	return cost + float64(h.costPerLength*at.Dist(h.focus))
}

// A fringe keeps a flood within a horizon. As in the fringe search of Björnsson and
// others, entries beyond the limit wait in a plain list until that is raised. The flood
// so keeps its own order, which suits the cache far better than that of A*.
type fringe struct {
	horizon
	points   []spatial.Vec
	deferred []entry    // some are stale, and some repeated
	scanned  bitset.Set // the pages in which a node has been scanned
}

func (f *fringe) reset(h horizon, points []spatial.Vec) {
	f.horizon, f.points, f.deferred = h, points, f.deferred[:0]
	f.scanned.Fit(pageCount(len(points)))
	clear(f.scanned)
}

// admit returns the entries that a scanner should scan, and defers those beyond the
// limit.
func (f *fringe) admit(batch []entry, s *scanner) []entry {
	kept := 0
	for _, e := range batch {
		if f.estimate(e.key, f.points[e.state]) > f.limit {
			f.deferred = append(f.deferred, e)
			continue
		}
		if page := e.state >> pageShift; f.scanned.Add(page) {
			s.prefetchPage(page)
		}
		batch[kept] = e
		kept++
	}
	return batch[:kept]
}

// dropStale removes the deferred entries whose nodes have another cost by now, and
// returns the least estimate of the rest, or +Inf.
func (f *fringe) dropStale(costs []float64) (least float64) {
	live, least := f.deferred[:0], math.Inf(1)
	for _, e := range f.deferred {
		if costs[e.state] == e.key {
			live, least = append(live, e), min(least, f.estimate(e.key, f.points[e.state]))
		}
	}
	f.deferred = live
	return least
}

// raise sets a higher limit, and queues the deferred entries that are within it.
func (f *fringe) raise(limit float64, queue *tileQueue) {
	beyond := f.deferred[:0]
	for _, e := range f.deferred {
		if f.estimate(e.key, f.points[e.state]) > limit {
			beyond = append(beyond, e)
		} else {
			queue.add(e)
		}
	}
	f.limit, f.deferred = limit, beyond
}

func (f *fringe) scannedPages() (count int) {
	for _, word := range f.scanned {
		count += bits.OnesCount64(word)
	}
	return count
}
