package solver

import (
	"math"
	"slices"
)

// A partial field's round floods or repairs within the horizon, as a whole field's
// does everywhere. Then it widens the horizon until that holds the starts.
var (
	partialSolveStages  = []stage{(*round).forgetChanges, (*round).blankDraft, (*round).addSources, (*round).widen}
	partialRepairStages = slices.Concat([]stage{(*round).blankDraft, (*round).loadPages}, repairStages[1:], []stage{(*round).widen})
)

// startMargin is how far the horizon is put past the starts, in typical weights, so
// that one who is pushed a little off a route is still within it.
const startMargin = 8

// A partialRound is what a round needs besides, for a partial field.
type partialRound struct {
	fringe    fringe
	enclosure enclosure
	probed    bool    // the starts have been tried for being enclosed
	widenedBy float64 // the sum of the steps by which the limit has been raised
}

func (r *round) startPartial(stages []stage, j *journal, h horizon) {
	r.start(stages, false, j)
	p := &r.partial
	p.fringe.reset(h, r.network.graph.Points)
	p.enclosure.nodes, p.probed, p.widenedBy = p.enclosure.nodes[:0], false, 0
	r.fringe = &p.fringe
}

func (r *round) startPartialRepair() {
	old := r.field.paged
	r.startPartial(partialRepairStages, &r.changes, old.horizon)
	if len(r.touched) == 0 && slices.Equal(r.seeds, r.field.publishedSeeds) {
		r.partial.enclosure.nodes = append(r.partial.enclosure.nodes, old.enclosed...)
	}
}

// blankDraft has work to do only in a new round or after a whole field. That depends
// on which round was borrowed, so it must not count towards a budget.
func (r *round) blankDraft(int) (int, bool) {
	if !r.draftBlank {
		fill(r.costs, unreached)
		fill(r.hops, noHop)
	}
	r.draftBlank = false
	return 0, true
}

func (r *round) loadPages(int) (int, bool) {
	r.field.paged.load(r.network.graph, r.labels, r.fringe)
	return r.field.paged.stored * pageSize / copiesPerState / repairWeight, true
}

// widen floods up to the limit, and then raises that by a step if a start needs it.
func (r *round) widen(limit int) (work int, done bool) {
	r.journal = nil // only labels that were unknown change from here on
	if work, done = r.advance(limit, unreached); !done || r.fringe == nil {
		return work, done
	}
	f, p, starts := r.fringe, &r.partial, r.field.starts
	work += (len(starts) + len(f.deferred)) / checksPerState
	if !p.probed {
		work += p.enclosure.probe(r.network, r.costs, starts)
		p.probed = true
	}
	needed, nearest := r.neededLimit(), f.dropStale(r.costs)
	margin := float64(startMargin * r.network.typicalWeight)
	wanted := needed
	if needed > f.limit || p.widenedBy > 0 {
		wanted += margin
	}
	if wanted <= f.limit || len(f.deferred) == 0 {
		return work + f.scannedPages()*pageSize/copiesPerState, true
	}
	if 4*f.scannedPages() > 3*pageCount(len(r.costs)) {
		// The rest costs little, and whole labels are quicker to follow and to repair.
		f.raise(math.Inf(1), &r.queue)
		r.fringe = nil
		return work, false
	}
	// Each step visits the whole rim, so steps must be few; a long one overshoots.
	step := max(margin, f.limit/32, p.widenedBy/4)
	p.widenedBy += step
	f.raise(min(wanted, max(f.limit+step, nearest)), &r.queue)
	return work, false
}

// neededLimit returns the largest estimate of a start that may have a route. It is
// +Inf while any of those has no label.
func (r *round) neededLimit() float64 {
	needed := math.Inf(-1)
	for _, node := range r.field.starts {
		if cost := r.costs[node]; cost < unreached {
			needed = max(needed, r.fringe.estimate(cost, r.fringe.points[node]))
		} else if _, enclosed := slices.BinarySearch(r.partial.enclosure.nodes, node); !enclosed {
			return math.Inf(1)
		}
	}
	return needed
}

// publishPages makes the draft the field's paged labels.
func (r *round) publishPages() {
	f := r.field
	if f.paged == nil {
		f.paged, f.published = &pagedLabels{pages: make([]*page, pageCount(len(r.costs)))}, labels{}
	}
	f.paged.store(r.network, r.draft, r.fringe)
	f.paged.enclosed = append(f.paged.enclosed[:0], r.partial.enclosure.nodes...)
	r.draftBlank = true
}
