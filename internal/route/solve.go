package route

import (
	"cmp"
	"context"
	"math"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/solver"
)

// A round is a field's work in progress. Under a budget a round takes several
// updates, and new seeds wait for the next, so that a target which keeps moving
// cannot keep the field from ever being published.
type round struct {
	seeds    []solver.Seed // for the next round
	wanted   []Ending      // one for each of those
	solving  []Ending      // for the seeds that the solver has now
	reseeded bool          // the solver has not been given the seeds yet
	running  bool          // the solver stopped half way

	// For a partial field:
	starts, asked []int32 // the asked are among the starts
	extending     bool    // the round has only new starts to reach

	// Since the field was last announced by Router.Solve:
	finished int  // rounds that changed it
	solves   int  // those of them that were for new seeds or weights
	settled  int  // states
	answered bool // whether it was brought up to date, even by no round at all
}

func (f *FlowField) clearSeeds() {
	r := &f.round
	r.seeds, r.wanted, r.reseeded = r.seeds[:0], r.wanted[:0], true
}

func (f *FlowField) seed(seed solver.Seed, target int32) {
	r := &f.round
	r.seeds, r.wanted = append(r.seeds, seed), append(r.wanted, Ending{Target: target, Gate: seed.Arc, exit: seed.Node})
}

// seedTargets seeds the exits of the goal's targets from lo up to hi, each at the
// length of its bridge. A lone target's bridge decides nothing, and leaving it out
// means that a small move of the target costs no search.
func (f *FlowField) seedTargets(lo, hi int) {
	w := f.Group.router.world
	for i, t := range f.Group.Goal.Targets[lo:hi] {
		if t.IsLine() {
			f.seedLine(&t)
			continue
		}
		for layer, exits := range f.Group.exits {
			exit := exits[lo+i]
			if exit == none {
				continue
			}
			if w.AttachToEdge {
				place, after := f.Group.places[layer][lo+i], 0.0
				if hi-lo > 1 {
					after = w.Global(place.At).Dist(t.At)
				}
				f.seedPlace(place, t.Key, after)
				continue
			}
			seed := solver.Seed{Node: exit, Arc: none}
			if hi-lo > 1 {
				seed.Cost = w.Graph.Points[exit].Dist(t.At)
			}
			f.seed(seed, t.Key)
		}
	}
	if hi-lo > 1 {
		handicap(f.round.seeds, w.TieEpsilon/16)
	}
}

// handicap rounds the seeds' costs to a grain, and makes each a little dearer than the one before,
// by less than a grain in all. Ties then go to the earlier target. It is also the form of costs that
// lets the solver follow moving targets without solving afresh: see solver.Field.SetSeeds.
func handicap(seeds []solver.Seed, grain float64) {
	unit := grain / geom.PowerOfTwo(float64(len(seeds)-1))
	for i := range seeds {
		seeds[i].Cost = float64(math.Round(seeds[i].Cost/grain)*grain) + float64(float64(i)*unit)
	}
}

// solve works on one round of the field, and returns the states settled. With a pool
// it shares the work out, and takes no budget.
func (f *FlowField) solve(ctx context.Context, budget int, pool *scheduler.Pool) (settled int, err error) {
	r := &f.round
	if r.reseeded && !r.running {
		f.field.SetSeeds(r.seeds)
		r.solving, r.reseeded = append(r.solving[:0], r.wanted...), false
	}
	if !r.running {
		r.extending = !f.field.Stale()
	}
	if f.partial {
		f.field.SetStarts(r.starts)
	}
	if f.field.Stale() {
		var done bool
		if pool != nil {
			settled, done, err = f.field.SolveOn(ctx, pool)
		} else {
			settled, done, err = f.field.Solve(ctx, budget)
		}
		r.settled += settled
		if r.running = !done; r.running {
			return settled, err
		}
		if r.finished++; !r.extending {
			r.solves++
		}
		f.exits.Forget()
		f.repeats.Forget()
	}
	if f.endings == nil {
		f.endings = []Ending{} // solved, even with no seeds
	}
	f.endings, r.answered, r.asked = append(f.endings[:0], r.solving...), true, r.asked[:0]
	f.indexExits()
	return settled, err
}

func (f *FlowField) solveWhole(ctx context.Context, pool *scheduler.Pool) (err error) {
	for err == nil && (f.round.reseeded || len(f.round.asked) > 0 || f.field.Stale()) {
		_, err = f.solve(ctx, 0, pool)
	}
	return err
}

// A Publication says where a field has new hops or costs.
type Publication struct {
	Field *FlowField
	// Nodes are the waypoints at which it changed, unless All is true. They are valid
	// until the next update.
	Nodes []int32
	All   bool
	// If Shifted is true, Nodes are only those with another hop, since costs have changed everywhere.
	// Steeper then lists the arcs on which turning round has become more attractive.
	Shifted bool
	Steeper []int32
	// First is true if nobody can have followed the field before.
	First bool
}

// Sync brings the groups up to date, and tells their fields what has changed.
func (r *Router) Sync(ctx context.Context) error {
	r.touchFields()
	return r.syncGroups(ctx)
}

// Solve brings the fields up to date after Sync, or spends a budget on that; 0 means no
// limit. It returns the states that it settled against the budget, and the fields that
// have changed. If ctx ends, the next call goes on with the work.
func (r *Router) Solve(ctx context.Context, budget int) (spent int, published []Publication, err error) {
	if budget == 0 {
		err = r.solveAll(ctx)
	} else {
		spent, err = r.solveOldest(ctx, budget)
	}
	if err != nil {
		return spent, nil, err
	}
	return spent, r.announce(), nil
}

// touchFields tells the fields of the weights that have changed since the last call.
func (r *Router) touchFields() {
	for _, f := range r.Fields {
		if f.field != nil {
			p := f.Group.Profile
			if arcs := p.Touched[slice.At(r.touchedSeen, p.Index, 0):]; len(arcs) > 0 {
				f.field.Touch(arcs)
			}
		}
	}
	r.touchedSeen = r.touchedSeen[:0]
	for _, p := range r.metric.Profiles {
		r.touchedSeen = append(r.touchedSeen, len(p.Touched))
	}
}

// solveAll gives each stale field a worker, or a lone one all the workers.
func (r *Router) solveAll(ctx context.Context) error {
	var stale []*FlowField
	for _, f := range r.Fields {
		if f.Stale() {
			stale = append(stale, f)
		}
	}
	if len(stale) == 1 {
		return stale[0].solveWhole(ctx, r.pool)
	}
	errs := make([]error, len(stale))
	err := r.pool.Run(ctx, len(stale), func(_, i int) { errs[i] = stale[i].solveWhole(ctx, nil) })
	return cmp.Or(append(errs, err)...)
}

// publication describes the rounds that have finished. The solver knows only of the last one.
func (f *FlowField) publication() Publication {
	p := Publication{Field: f, All: true, First: !f.everPublished}
	if f.round.finished == 1 {
		if p.Nodes, p.Steeper, p.Shifted = f.field.Shifted(); p.Shifted {
			p.All = false
		} else {
			p.Nodes, p.All = f.field.Changed()
		}
	}
	return p
}

// announce turns the fields' finished rounds into publications and news.
func (r *Router) announce() []Publication {
	r.published = r.published[:0]
	for _, f := range r.Fields[1:] {
		round := &f.round
		var p Publication
		if round.finished > 0 {
			p = f.publication()
			r.published, f.everPublished = append(r.published, p), true
		}
		if f.Stale() {
			f.markLapsed()
		}
		if round.solves > 0 && f.Group.Goal.Flees {
			f.Group.News |= Retargeted // a corner may no longer be the best
		}
		if round.answered {
			f.Group.News |= Changed | Solved
		}
		// A straightened path depends on the walls and weights beside its route too, and may end elsewhere.
		straightened := r.metric.Straightens && f.Group.News.Has(Changed)
		if retargeted := f.Group.News.Has(Retargeted) || straightened; retargeted || round.finished > 0 {
			f.Revision++
			if retargeted || p.All || len(f.endings) != 1 { // a repair cannot move a lone end
				f.Epoch++
			}
		}
		r.Solves, r.Settled = r.Solves+round.solves, r.Settled+round.settled
		round.finished, round.solves, round.settled, round.answered = 0, 0, 0, false
	}
	return r.published
}
