package solver

import (
	"context"
	"math"
	"slices"

	"github.com/throng-sim/throng/scheduler"
)

// A Field holds the cheapest route from everywhere to any of its seeds.
//
// It works in rounds. A round takes the edits made so far and ends by publishing
// its result; edits made meanwhile wait for the next, so that they cannot hold it
// up. Once no work remains, the result depends only on the graph, the weights and
// the seeds, and not on edits or budgets.
//
// A field that only a few follow need not be solved everywhere: see [Field.SetPartial].
type Field struct {
	network        *Network
	published      labels
	publishedSeeds []Seed // the seeds of the published labels

	paged *pagedLabels // in place of published, while the field is partial

	partial      bool // it may be
	starts       []int32
	unknownStart bool

	seeds    []Seed
	reseeded bool
	touched  []int32
	redo     bool // too much has changed for a repair
	round    *round

	changed    []int32
	changedAll bool

	// After a shift:
	shifted bool
	steeper []int32
	border  []borderEdge
}

// NewField returns a field without seeds.
func NewField(n *Network) *Field { return &Field{network: n, redo: true} }

// SetSeeds replaces the seeds with a copy of these. If most keep their numbers
// and values, the field is repaired rather than solved again.
//
// It is quicker too if most keep their nodes, and seed i's cost is always a multiple of
// g plus i times u. Those are powers of two: g is under 2^-23 of every weight, u at most
// g over the number of seeds, and every route costs less than 2^52 u.
func (f *Field) SetSeeds(seeds []Seed) {
	if !slices.Equal(seeds, f.seeds) {
		f.seeds, f.reseeded = append(f.seeds[:0], seeds...), true
	}
}

// Touch tells the field that the weights of these arcs have changed.
func (f *Field) Touch(arcs []int32) {
	if f.redo || len(f.touched)+len(arcs) > f.network.repairLimit() {
		f.redo, f.touched = true, f.touched[:0]
		return
	}
	if f.paged != nil && f.round == nil && !f.tooCheap() {
		f.touchPaged(arcs)
		return
	}
	f.touched = append(f.touched, arcs...)
}

// Stale reports whether Solve has work to do.
func (f *Field) Stale() bool {
	return f.needsRound() || f.paged != nil && f.paged.damage.unchecked
}

func (f *Field) needsRound() bool {
	return f.round != nil || f.redo || len(f.touched) > 0 || f.reseeded || f.unknownStart
}

// Solve works on one round, and reports whether it published it. If the field
// is not stale, that round is empty and changes nothing.
//
// It stops after about budget states (0 means no limit) or when ctx ends, and the
// next call goes on from there. Bookkeeping counts as the number of states that
// take as long to settle.
func (f *Field) Solve(ctx context.Context, budget int) (settled int, done bool, err error) {
	return f.solve(ctx, nil, budget)
}

// SolveOn is Solve without a budget, on all of a pool's workers. The result is the
// same, but the number of states settled may vary from run to run.
func (f *Field) SolveOn(ctx context.Context, pool *scheduler.Pool) (settled int, done bool, err error) {
	return f.solve(ctx, pool, 0)
}

func (f *Field) solve(ctx context.Context, pool *scheduler.Pool, budget int) (settled int, done bool, err error) {
	if !f.needsRound() && f.Stale() {
		work, known := f.checkStarts()
		settled, f.unknownStart, f.paged.damage.unchecked = min(work, allowance(budget, 0)), !known, false
	}
	if !f.needsRound() {
		f.changed, f.changedAll = f.changed[:0], false
		return settled, true, nil
	}
	if f.round == nil {
		f.begin()
		f.round.blankOn(pool)
	}
	r := f.round
	for !r.done() {
		limit := allowance(budget, settled)
		if err = ctx.Err(); err != nil || limit <= 0 {
			r.suspend()
			return settled, false, err
		}
		if pool.Workers() == 1 || !r.sharable() {
			settled += r.work(limit)
			continue
		}
		scanned, err := r.parallel.run(ctx, pool, &r.flood)
		if settled += scanned; err != nil {
			return settled, false, err
		}
	}
	f.publish()
	return settled, true, nil
}

// contextInterval is how many states are settled between looks at the context.
const contextInterval = 4096

// allowance returns how much work to do next.
func allowance(budget, spent int) int {
	if budget <= 0 {
		return contextInterval
	}
	return min(contextInterval, budget-spent)
}

func (f *Field) begin() {
	r := f.network.borrowRound()
	r.field, f.round = f, r
	r.seeds = append(r.seeds[:0], f.seeds...)
	r.touched = append(r.touched[:0], f.touched...)
	if f.paged != nil {
		r.touched, f.paged.damage.unchecked = append(r.touched, f.paged.damage.broken...), false
	}
	switch {
	case r.canShift():
		r.startShift()
	case f.redo || !mostlySame(f.publishedSeeds, f.seeds) || f.paged != nil && (f.paged.empty() || f.tooCheap()):
		r.startAfresh()
	default:
		r.startRepair()
	}
	f.redo, f.reseeded, f.touched = false, false, f.touched[:0]
}

// mostlySame reports whether at most a quarter of the seeds differ.
func mostlySame(a, b []Seed) bool {
	same := 0
	for i := range min(len(a), len(b)) {
		same += oneIf(a[i] == b[i])
	}
	return 4*same >= 3*max(len(a), len(b))
}

func (f *Field) publish() {
	r := f.round
	switch {
	case r.fringe != nil:
		r.publishPages()
	case !r.inPlace:
		f.published, r.draft, r.draftBlank = r.draft, f.published, false
		f.dropPages()
	}
	f.unknownStart, f.redo = false, f.redo || f.paged != nil && !f.partial
	f.publishedSeeds = append(f.publishedSeeds[:0], r.seeds...)
	f.changed, f.changedAll = append(f.changed[:0], r.changed...), !r.repairing
	r.publishShift()
	f.round, r.field, r.labels = nil, nil, labels{}
	f.network.returnRound(r)
}

// Hops returns the published hops, or nil before the first round and while they are
// partial. They are by node or, if the network is Turning, by the arc arrived by.
// Following them always leads to a seed. The slice is valid until Solve next
// publishes.
func (f *Field) Hops() []Hop {
	if f.network.Turning() && f.published.hops != nil {
		return f.published.hops[:len(f.network.inArcs)]
	}
	return f.published.hops
}

// Hop returns the published first hop from a start.
func (f *Field) Hop(s Start) Hop {
	if f.paged != nil {
		return f.paged.hop(f.network.graph, s.Node)
	}
	if f.published.hops == nil {
		return noHop
	}
	return f.published.hops[f.network.slot(f.network.stateOf(s))]
}

// Cost returns the published cost from a start, or +Inf if it knows no route.
func (f *Field) Cost(s Start) float64 {
	if f.paged != nil {
		return reported(f.paged.cost(s.Node))
	}
	if f.published.costs == nil {
		return math.Inf(1)
	}
	return reported(f.published.costs[f.network.stateOf(s)])
}

// Changed returns the nodes at which the last publication changed a hop or a cost,
// each once, or all = true if it may have changed any. Nodes that had no known route
// in a partial field may be left out. The slice is valid until Solve next publishes.
func (f *Field) Changed() (nodes []int32, all bool) {
	if f.changedAll {
		return nil, true
	}
	return f.changed, false
}

// Shifted says more than Changed about a publication that only followed the seeds' new costs: see
// SetSeeds. It returns the nodes that have another hop, and the arcs that have become a worse way
// on from their tails. Those are the ones, other than hops, whose head's cost has risen by more than
// their tail's, or whose head has lost its route; the list may hold others. For any other
// publication, ok is false. The slices are valid until Solve next publishes.
func (f *Field) Shifted() (rerouted, steeper []int32, ok bool) {
	if !f.shifted || !f.changedAll {
		return nil, nil, false
	}
	return f.changed, f.steeper, true
}
