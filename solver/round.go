package solver

import (
	"math"

	"github.com/throng-sim/throng/internal/bitset"
	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/spatial"
)

// A round is a field's work in progress. Fields borrow one from their network, so
// that a field at rest holds only its result.
//
// A repair is first tried in place, on the published labels. If it has to stop
// half way, it is undone and begun again on a copy, the draft. If it grows large,
// it gives way to solving afresh, which always uses the draft.
type round struct {
	flood
	field   *Field
	seeds   []Seed
	touched []int32

	draft      labels
	draftBlank bool // it has no label
	inPlace    bool
	repairing  bool
	changes    journal
	changed    []int32
	listed     bitset.Set // the nodes in changed

	parallel parallelFlood
	partial  partialRound
	shift    shiftRound

	stages []stage
	cursor int // how far stages[0] has come
}

// A stage does about limit states' worth of work, and reports how much it did and
// whether it is finished.
type stage func(r *round, limit int) (work int, done bool)

var (
	solveStages  = []stage{(*round).forgetChanges, (*round).clearDraft, (*round).addSources, (*round).relaxAll, (*round).labelStartStates}
	repairStages = []stage{
		(*round).copyToDraft,
		(*round).cutSeeds, (*round).cutArcs, (*round).cutSubtrees,
		(*round).enqueueBorder, (*round).enqueueTouched, (*round).addSources, (*round).relaxAll,
		(*round).listChanges, (*round).forgetChanges,
	}
)

// How many of each cheap step take about as long as settling one state.
const (
	copiesPerState = 16
	checksPerState = 4
	faultsPerState = 2 // first writes to new memory, which are dear in a virtual machine
)

// repairWeight is how much longer a repair's steps take than a whole flood's, since
// they jump about in memory that is not cached. A partial field's flood does that too,
// so its repair counts no extra.
const repairWeight = 2

func (n *Network) borrowRound() *round {
	n.mu.Lock()
	defer n.mu.Unlock()
	last := len(n.idle) - 1
	if last < 0 {
		return &round{flood: flood{scanner: scanner{network: n}}}
	}
	r := n.idle[last]
	n.idle[last], n.idle = nil, n.idle[:last]
	return r
}

func (n *Network) returnRound(r *round) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.idle = append(n.idle, r)
}

// repairLimit is the number of changes past which solving afresh is quicker.
func (n *Network) repairLimit() int { return n.states()/6 + 32 }

func (r *round) repairLimit() int {
	if paged := r.field.paged; paged != nil {
		return paged.stored * pageSize / 4
	}
	return r.network.repairLimit()
}

func (r *round) start(stages []stage, inPlace bool, j *journal) {
	r.stages, r.cursor, r.inPlace, r.journal = stages, 0, inPlace, j
	r.changed, r.repairing, r.listsVisits, r.fringe = r.changed[:0], j != nil, false, nil
	if inPlace {
		r.reset(r.network, r.field.published)
		return
	}
	if states := r.network.states(); r.draft.costs == nil {
		r.draft = labels{make([]float64, states), make([]Hop, states)}
		pages.Advise(r.draft.costs)
		pages.Advise(r.draft.hops)
	}
	r.reset(r.network, r.draft)
}

func (r *round) startAfresh() {
	if f := r.field; f.partial && !f.scattered() {
		r.startPartial(partialSolveStages, nil, newHorizon(r.network, f.starts, r.seeds), nil)
		return
	}
	r.start(solveStages, false, nil)
}

func (r *round) startRepair() {
	r.changes.noted.Fit(r.network.states())
	r.listed.Fit(len(r.network.graph.Points))
	if r.field.paged != nil {
		r.startPartialRepair()
		return
	}
	r.start(repairStages[1:], true, &r.changes)
}

// suspend leaves the published labels whole until the round goes on.
func (r *round) suspend() {
	if r.inPlace {
		r.undo()
		r.start(repairStages, false, &r.changes)
	}
}

func (r *round) undo() {
	for _, node := range r.changed {
		r.listed.Remove(node)
	}
	r.changes.undo(&r.labels)
}

func (r *round) done() bool { return len(r.stages) == 0 }

// work advances the present stage.
func (r *round) work(limit int) int {
	weight := 1
	if r.journal != nil && r.fringe == nil {
		weight = repairWeight
	}
	work, done := r.stages[0](r, (limit+weight-1)/weight)
	if done {
		r.stages, r.cursor = r.stages[1:], 0
	}
	if r.journal != nil && len(r.changes.records) > r.repairLimit() {
		if r.inPlace {
			r.undo()
		}
		r.startAfresh()
	}
	return min(limit, work*weight)
}

// next returns the range of items, out of total, that the present stage should handle
// now, where perState items count as one state of the limit. It also returns the work
// and done that the stage should report.
func (r *round) next(total, perState, limit int) (lo, hi, work int, done bool) {
	lo, hi = r.cursor, min(total, r.cursor+limit*perState)
	r.cursor = hi
	return lo, hi, (hi - lo) / perState, hi == total
}

func (r *round) clearDraft(limit int) (int, bool) {
	perState := copiesPerState
	if r.field.published.costs == nil {
		perState = faultsPerState
	}
	lo, hi, work, done := r.next(len(r.costs), perState, limit)
	if !r.draftBlank {
		r.draft.blank(lo, hi)
	}
	r.draftBlank = r.draftBlank && !done
	return work, done
}

// blank takes the routes from some states.
func (l labels) blank(lo, hi int) {
	fill(l.costs[lo:hi], unreached)
	fill(l.hops[lo:hi], noHop)
}

func fill[T float64 | Hop](s []T, value T) {
	if len(s) == 0 {
		return
	}
	s[0] = value
	for filled := 1; filled < len(s); {
		filled += copy(s[filled:], s[:min(filled, 512)])
	}
}

func (r *round) addSources(limit int) (int, bool) {
	lo, hi, work, done := r.next(len(r.seeds), checksPerState, limit)
	for i := lo; i < hi; i++ {
		r.addSource(int32(i), r.seeds[i])
	}
	return work, done
}

func (r *round) relaxAll(limit int) (int, bool) { return r.advance(limit, unreached) }

// sharable reports whether the round is in the midst of a flood that is large enough
// to share among workers.
func (r *round) sharable() bool {
	return r.journal == nil && r.fringe == nil && !r.shifting() && len(r.costs) >= minParallel && r.sweep.size > 0
}

// labelStartStates labels the start states of a network with turn costs. The flood
// skips them, since no other state's route passes through one.
func (r *round) labelStartStates(limit int) (int, bool) {
	n, g := r.network, r.network.graph
	if !n.Turning() {
		return 0, true
	}
	lo, hi, work, done := r.next(len(g.Points), 1, limit)
	for node := int32(lo); node < int32(hi); node++ {
		startState := n.startState(node)
		// Costs compare as their bits do, and a choice of integers takes no branch.
		least, best := math.Float64bits(r.costs[startState]), int32(spatial.None)
		for arc := g.First[node]; arc < g.First[node+1]; arc++ {
			rest := r.costs[g.Twin[arc]]
			if cost := max(math.Float64bits(rest+float64(n.weights[arc])), math.Float64bits(rest)+1); cost < least {
				least, best = cost, arc
			}
		}
		if best != spatial.None {
			r.costs[startState], r.hops[startState] = math.Float64frombits(least), Hop{best, g.Head[best]}
		}
	}
	return work, done
}
