package route

import (
	"cmp"
	"context"
	"slices"
)

// Under a budget, fields are served in the order in which they became stale. A partial
// field seldom needs much, so several of those share a wave and are solved at once. The
// shares do not depend on the number of workers, and so neither does the result.
const (
	maxWave  = 4    // fields; each that is left unfinished keeps a draft of the whole graph
	minShare = 4096 // states
)

// A fieldQueue holds the stale fields that wait for a budget.
type fieldQueue struct {
	waiting []*FlowField // oldest first
	wave    []share
}

// A share is the part of a budget that one field gets, and what came of it.
type share struct {
	field           *FlowField
	budget, settled int
	err             error
}

// solveOldest spends a budget on the stale fields, and gives each one round at most.
func (r *Router) solveOldest(ctx context.Context, budget int) (spent int, err error) {
	q := &r.queue
	q.admit(r.Fields)
	for err == nil && spent < budget && len(q.waiting) > 0 {
		q.nextWave(budget - spent)
		err = r.pool.Run(ctx, len(q.wave), func(_, i int) {
			s := &q.wave[i]
			s.settled, s.err = s.field.solve(ctx, s.budget, nil)
			s.field.queued = s.field.round.running
		})
		for _, s := range q.wave {
			spent, err = spent+s.settled, cmp.Or(err, s.err)
		}
		q.waiting = slices.DeleteFunc(q.waiting, func(f *FlowField) bool { return !f.queued })
	}
	return spent, err
}

// admit drops the fields that have no work left, and adds those that have become stale.
func (q *fieldQueue) admit(fields []*FlowField) {
	q.waiting = slices.DeleteFunc(q.waiting, func(f *FlowField) bool {
		f.queued = f.queued && f.Stale()
		return !f.queued
	})
	for _, f := range fields {
		if !f.queued && f.Stale() {
			f.queued, q.waiting = true, append(q.waiting, f)
		}
	}
}

// nextWave shares a budget among the oldest fields. A whole field takes all that is left.
func (q *fieldQueue) nextWave(budget int) {
	q.wave = q.wave[:0]
	fields := q.waiting[:min(len(q.waiting), maxWave)]
	each := max(budget/len(fields), minShare)
	for _, f := range fields {
		s := share{field: f, budget: budget}
		if f.partial {
			s.budget = min(each, budget)
		}
		if q.wave, budget = append(q.wave, s), budget-s.budget; budget == 0 {
			return
		}
	}
}
