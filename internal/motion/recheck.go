package motion

import (
	"context"
	"slices"

	"github.com/throng-sim/throng/internal/bitset"
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
)

// A change of weights makes a stored route stale only if the route takes an arc that has
// become dearer, or could gain by one that has become cheaper. A recheck is a pass over all
// stored routes that finds those. Under a budget it takes several updates. Routes are followed
// meanwhile, as far as a closed door, and later changes wait for the next pass.

// A recheck is the pass under way, and the changes that wait.
type recheck struct {
	// changes counts the updates that have brought changes of weight. The pass under way deals
	// with the first upTo of them.
	changes, upTo uint32
	// rowsLeft is how many rows the pass has still to look at. It goes from the last row down,
	// so that a removal, which moves the last row, makes it miss nobody.
	rowsLeft int
	profiles []weightChanges
}

// weightChanges are those of one profile.
type weightChanges struct {
	waitingDearer, waitingCheaper []int32

	dearer    bitset.Set
	around    metric.Region // of the dearer arcs
	shortcuts *route.Shortcuts
	any       bool
}

// Under a budget, a pass is charged for its work in settled states.
const (
	rowsPerState = 4 // rows that need no walk
	hopsPerState = 8
	// statesPerHop is about what searching for a stale route will take. Charging that too keeps
	// a pass from queueing routes faster than they are served, ahead of the host's new orders.
	statesPerHop = 8
)

// noteWeights adds the profiles' changed arcs to those that wait for a pass.
func (mo *Motion) noteWeights() {
	r := &mo.recheck
	if !mo.routes.Attached() || !slices.ContainsFunc(mo.metric.Profiles, func(p *metric.Profile) bool { return len(p.Touched) > 0 }) {
		return
	}
	r.changes++
	for i, p := range mo.metric.Profiles {
		if i == len(r.profiles) {
			r.profiles = append(r.profiles, weightChanges{shortcuts: route.NewShortcuts(mo.world.Graph, p)})
		}
		c := &r.profiles[i]
		c.shortcuts.Touch(p.Touched)
		c.waitingDearer, c.waitingCheaper = append(c.waitingDearer, p.Dearer...), append(c.waitingCheaper, p.Cheaper...)
	}
}

// Rechecking reports whether some stored routes have not been checked against a change of weights.
func (mo *Motion) Rechecking() bool {
	return mo.recheck.rowsLeft > 0 || mo.recheck.upTo != mo.recheck.changes
}

// Recheck marks as pending the stored routes that changes of weight have made stale: all of
// them, or those that it finds within a budget. It returns how much of that it spent.
func (mo *Motion) Recheck(ctx context.Context, budget int) (spent int, err error) {
	r := &mo.recheck
	for mo.Rechecking() && err == nil && (budget == 0 || spent < budget) {
		if r.rowsLeft == 0 {
			mo.beginRecheck()
		}
		if r.rowsLeft = min(r.rowsLeft, mo.particles.Live()); budget == 0 {
			err = mo.recheckAll(ctx)
		} else {
			spent += mo.recheckSome(budget - spent)
		}
		for i := 0; i < len(r.profiles) && r.rowsLeft == 0; i++ {
			r.profiles[i].shortcuts.End()
		}
	}
	return spent, err
}

func (mo *Motion) beginRecheck() {
	r, g, grain := &mo.recheck, mo.world.Graph, mo.metric.RegionGrain()
	r.upTo, r.rowsLeft = r.changes, mo.particles.Live()
	routes := make([]int, len(r.profiles))
	for row, c := range mo.particles.Cursors.Rows[:r.rowsLeft] {
		if c.Flags.Has(particle.Stored) {
			routes[mo.profileOf(row).Index]++
		}
	}
	for i := range r.profiles {
		c := &r.profiles[i]
		clear(c.dearer)
		c.around.Clear()
		if routes[i] > 0 {
			c.dearer.Fit(len(g.Head))
			for _, arc := range c.waitingDearer {
				c.dearer.Add(arc)
				c.around.Add(g.Points[g.Head[arc]], 0, grain)
			}
		}
		c.shortcuts.Begin(c.waitingCheaper, routes[i], mo.settings.SearchBudget == 0 && mo.world.Points.Samples == 0 && !mo.settings.Straighten)
		c.any = routes[i] > 0 && len(c.waitingDearer)+len(c.waitingCheaper) > 0
		c.waitingDearer, c.waitingCheaper = c.waitingDearer[:0], nil
	}
}

func (mo *Motion) recheckAll(ctx context.Context) error {
	r := &mo.recheck
	for i := range r.profiles {
		if err := r.profiles[i].shortcuts.Solve(ctx, mo.pool); err != nil {
			return err
		}
	}
	mo.particles.AnyPending = true
	err := mo.inShards(ctx, r.rowsLeft, 256, func(w *worker, lo, hi int) {
		for row := lo; row < hi; row++ {
			mo.recheckRow(w, row)
		}
	})
	if err == nil {
		r.rowsLeft = 0
	}
	return err
}

func (mo *Motion) recheckSome(budget int) (spent int) {
	r := &mo.recheck
	for i := range r.profiles {
		shortcuts := r.profiles[i].shortcuts
		if spent += shortcuts.SolveWithin(budget - spent); !shortcuts.Ready() {
			return budget
		}
	}
	for looked := 0; r.rowsLeft > 0 && (looked == 0 || spent < budget); looked++ {
		r.rowsLeft--
		hops, stale := mo.recheckRow(mo.workers[0], r.rowsLeft)
		spent += hops/hopsPerState + one(looked%rowsPerState == 0)
		if stale {
			spent, mo.particles.AnyPending = spent+hops*statesPerHop, true
		}
	}
	return spent
}

// recheckRow marks a particle as pending if its stored route is stale. It returns how many
// hops of the route it had to walk.
func (mo *Motion) recheckRow(w *worker, row int) (hops int, stale bool) {
	c, r := &mo.particles.Cursors.Rows[row], &mo.routes.Rows[row]
	if !c.Flags.Has(particle.Stored) || c.Phase != particle.ToWaypoint || c.To == none || r.reversed || r.straight || r.stale || r.checked >= mo.recheck.upTo {
		return 0, false
	}
	r.checked = mo.recheck.upTo
	profile := mo.profileOf(row)
	if profile.Index >= len(mo.recheck.profiles) || !mo.recheck.profiles[profile.Index].any {
		return 0, false
	}
	changes := &mo.recheck.profiles[profile.Index]
	w.arcs = w.arcs[:0]
	found, rest := mo.Walker(row).check(w, profile, changes)
	if hops = len(w.arcs); found == unchanged {
		return hops, false
	}
	m := mo.mover(w, row)
	r.stale = found == hurt || !m.takeShortcut(profile, changes.shortcuts, rest)
	mo.particles.Pending.Rows[row] = 1
	return hops, r.stale
}
