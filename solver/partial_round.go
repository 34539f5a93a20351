package solver

import (
	"math"
	"slices"
)

// A partial field's round floods or repairs within the horizon, as a whole field's
// does everywhere. Then it widens the horizon until that holds the starts.
var (
	partialSolveStages  = []stage{(*round).forgetChanges, (*round).blankDraft, (*round).addSources, (*round).widen}
	partialRepairStages = slices.Concat([]stage{(*round).blankDraft}, repairStages[1:], []stage{(*round).widen})
)

// margin returns how far the horizon is put past the starts, so that one who is pushed
// a little off a route is still within it. That is 8 typical weights, or less in a
// network so small that they would span most of it.
func (n *Network) margin() float64 {
	return float64(float64(min(8, len(n.graph.Points)/256)) * n.typicalWeight)
}

// A partialRound is what a round needs besides, for a partial field.
type partialRound struct {
	fringe    fringe
	enclosure enclosure
	probed    bool    // the starts have been tried for being enclosed
	widened   bool    // the limit has been raised
	widenedBy float64 // the sum of the steps
}

func (r *round) startPartial(stages []stage, j *journal, h horizon, base *pagedLabels) {
	r.start(stages, false, j)
	p := &r.partial
	p.fringe.reset(&r.scanner, h, base)
	p.enclosure.nodes, p.probed, p.widened, p.widenedBy = p.enclosure.nodes[:0], false, false, 0
	r.fringe = &p.fringe
}

func (r *round) startPartialRepair() {
	old := r.field.paged
	r.startPartial(partialRepairStages, &r.changes, old.horizon, old)
	if len(r.touched) == 0 && slices.Equal(r.seeds, r.field.publishedSeeds) {
		r.partial.enclosure.nodes = append(r.partial.enclosure.nodes, old.enclosed...)
	}
}

// blankDraft has work to do only in a new round or after a whole field. That depends
// on which round was borrowed, so it must not count towards a budget.
func (r *round) blankDraft(int) (int, bool) {
	if !r.draftBlank {
		r.draft.blank(0, len(r.costs))
	}
	r.draftBlank = false
	return 0, true
}

// widen floods up to the limit, and then raises that by a step if a start needs it.
func (r *round) widen(limit int) (work int, done bool) {
	r.journal = nil // only labels that were unknown change from here on
	if work, done = r.advance(limit, unreached); !done || r.fringe == nil {
		return work, done
	}
	f, p, starts := r.fringe, &r.partial, r.field.starts
	work += len(starts) / checksPerState
	if !p.probed {
		work += p.enclosure.probe(r.network, f, starts)
		p.probed = true
	}
	wanted, margin := r.neededLimit(), r.network.margin()
	if wanted > f.limit || p.widened {
		wanted += margin
	}
	nearest := math.Inf(1)
	if wanted > f.limit {
		f.openAll()
		nearest = f.dropStale(r.costs)
		work += len(f.deferred) / checksPerState
	}
	if math.IsInf(nearest, 1) {
		return work + 2*len(f.opened)*pageSize/copiesPerState, true
	}
	if len(f.opened) > pageCount(len(r.costs))*3/4+2 {
		// The rest costs little, and whole labels are quicker to follow and to repair.
		f.raise(math.Inf(1), &r.queue)
		r.fringe = nil
		return work, false
	}
	// Each step visits the whole rim, so steps must be few; a long one overshoots.
	step := max(margin, f.limit/32, p.widenedBy/4)
	p.widened, p.widenedBy = true, p.widenedBy+step
	f.raise(min(wanted, max(f.limit+step, nearest)), &r.queue)
	return work, false
}

// neededLimit returns the largest estimate of a start that may have a route. It is
// +Inf while any of those has no label.
func (r *round) neededLimit() float64 {
	needed := math.Inf(-1)
	for _, node := range r.field.starts {
		if cost := r.fringe.cost(node); cost < unreached {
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
		f.paged, f.published = &pagedLabels{pages: make([]pageRef, pageCount(len(r.costs)))}, labels{}
	}
	f.paged.store(r.network, r.draft, r.fringe)
	f.paged.enclosed = append(f.paged.enclosed[:0], r.partial.enclosure.nodes...)
	f.paged.damage.broken = f.paged.damage.broken[:0]
	f.paged.damage.forgetIntact()
	r.draftBlank = true
}
