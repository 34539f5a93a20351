package throng

import (
	"context"
	"slices"

	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/solver"
)

// A plan is what a cursor follows: a field, or none for a stored route. Plan 0
// has no squad either, and leads nowhere.
type plan struct {
	// quick is the hops for the quick lane, by waypoint or by the arc arrived by:
	// the field's, or the curved ones. It is nil if there are none.
	quick   []solver.Hop
	byArc   bool
	careful bool // some of them take a mover
	// curved holds, by the arc arrived by, the next arc and its curve's first sample.
	curved []solver.Hop

	squad *squad
	index uint16
	field *solver.Field

	// The endings go with the seeds, one for one, as the field takes them in.
	seeds                     []solver.Seed
	wanted, solving, endings  []ending
	reseeded, running, solved bool

	followed  bool // a round has been published before, so particles may be on it
	published int  // rounds that the particles have not yet seen
	answered  bool // they have not yet seen it solved, even if that took no round
	settled   int
	epoch     uint32 // changes when the end of a route may have
	rests     memo   // the length that is left
	repeats   memo   // the last arc of a run that has no length
	exits     exitTable
}

// An ending is what a route does after its last waypoint.
type ending struct {
	target int32 // a target's key, or a checkpoint
	gate   int32 // the arc through a directional checkpoint, or none
}

func (p *plan) reset() { *p = plan{squad: p.squad, index: p.index, followed: p.followed} }

func (p *plan) clearSeeds() { p.seeds, p.wanted, p.reseeded = p.seeds[:0], p.wanted[:0], true }

func (p *plan) seed(seed solver.Seed, target int32) {
	p.seeds, p.wanted = append(p.seeds, seed), append(p.wanted, ending{target, seed.Arc})
}

// seedTargets seeds the exits of the goal's targets from lo up to hi. A lone
// target's bridge decides nothing; left out, a small move costs no search.
func (p *plan) seedTargets(lo, hi int) {
	w := p.squad.profile.e.world
	handicap := w.trifle / powerOfTwo(float64(hi-lo)) // so that ties go to the earlier row
	for i, t := range p.squad.goal.targets[lo:hi] {
		for _, exits := range p.squad.exits {
			exit := exits[lo+i]
			if exit == none {
				continue
			}
			seed := solver.Seed{Node: exit, Arc: none}
			if hi-lo > 1 {
				seed.Cost = w.graph.Points[exit].Dist(t.at) + float64(float64(i)*handicap)
			}
			p.seed(seed, t.key)
		}
	}
}

func (p *plan) stale() bool {
	return p.field != nil && p.squad.active && (p.reseeded || p.field.Stale())
}

// solve works on one round of the field, and returns the waypoints settled. With
// a pool and no budget, it shares the work out.
func (p *plan) solve(ctx context.Context, budget int, pool *scheduler.Pool) (settled int, err error) {
	if p.reseeded && !p.running {
		p.field.SetSeeds(p.seeds)
		p.solving, p.reseeded = append(p.solving[:0], p.wanted...), false
	}
	if p.field.Stale() {
		var done bool
		if pool != nil {
			settled, done, err = p.field.SolveOn(ctx, pool)
		} else {
			settled, done, err = p.field.Solve(ctx, budget)
		}
		p.settled += settled
		if p.running = !done; p.running {
			return settled, err
		}
		p.published++
	}
	p.endings, p.solved = append(p.endings[:0], p.solving...), true
	p.answered = true
	return settled, err
}

// leadsTo reports whether a one-target field has been solved for that target.
func (p *plan) leadsTo(key int32) bool {
	return !slices.ContainsFunc(p.endings, func(end ending) bool { return end.target != key })
}

func (p *plan) solveWhole(ctx context.Context, pool *scheduler.Pool) (err error) {
	for err == nil && (p.reseeded || p.field.Stale()) {
		_, err = p.solve(ctx, 0, pool)
	}
	return err
}
