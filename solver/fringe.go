package solver

import (
	"math"

	"github.com/throng-sim/throng/internal/bitset"
	"github.com/throng-sim/throng/spatial"
)

// A fringe keeps a flood within a horizon. As in the fringe search of Björnsson and
// others, entries beyond the limit wait in a plain list until that is raised. The flood
// so keeps its own order, which suits the cache far better than that of A*.
type fringe struct {
	horizon
	scanner  *scanner
	points   []spatial.Vec
	deferred []entry // some are stale, and some repeated

	// A page of the draft is blank until it is opened, which loads it from base if
	// that is set. A repair so costs no more than the pages that it comes near.
	base           *pagedLabels
	opened         []int32
	isOpen         bitset.Set
	frontierLoaded int // how many of base's labels beyond the horizon are in the draft
}

func (f *fringe) reset(s *scanner, h horizon, base *pagedLabels) {
	f.horizon, f.scanner, f.points, f.deferred = h, s, s.network.graph.Points, f.deferred[:0]
	f.base, f.opened, f.frontierLoaded = base, f.opened[:0], 0
	f.isOpen.Fit(pageCount(len(f.points)))
	clear(f.isOpen)
}

// open readies the page of a node.
func (f *fringe) open(node int32) {
	if !f.isOpen.Has(node >> pageShift) {
		f.openPage(node >> pageShift)
	}
}

func (f *fringe) openPage(number int32) {
	f.isOpen.Add(number)
	f.opened = append(f.opened, number)
	if f.base == nil || f.base.pages[number].page == nil {
		f.scanner.prefetchPage(number)
		return
	}
	before := len(f.deferred)
	f.deferred = f.base.pages[number].load(f.scanner.network.graph, f.scanner.labels, number<<pageShift, f.deferred)
	f.frontierLoaded += len(f.deferred) - before
}

// openAround readies all the labels that scanning or cutting a node may touch.
func (f *fringe) openAround(node int32) {
	n := f.scanner.network
	f.open(node)
	for _, in := range n.inArcs[n.graph.First[node]:n.graph.First[node+1]] {
		f.open(in.from)
	}
}

// openAll loads the rest of base, after which it is no longer needed.
func (f *fringe) openAll() {
	if f.base == nil {
		return
	}
	for number, ref := range f.base.pages {
		if ref.page != nil {
			f.open(int32(number) << pageShift)
		}
	}
	f.base, f.frontierLoaded = nil, 0
}

// cost returns a node's cost without opening its page.
func (f *fringe) cost(node int32) float64 {
	if f.base != nil && !f.isOpen.Has(node>>pageShift) {
		return f.base.cost(node)
	}
	return f.scanner.costs[node]
}

// admit returns the entries that should be scanned, and defers those beyond the limit.
func (f *fringe) admit(batch []entry) []entry {
	kept := 0
	for _, e := range batch {
		f.open(e.state)
		if f.estimate(e.key, f.points[e.state]) > f.limit {
			f.deferred = append(f.deferred, e)
			continue
		}
		if f.base != nil {
			f.openAround(e.state)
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
