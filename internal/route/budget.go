package route

import (
	"cmp"
	"context"
	"slices"
)

// Under a budget, fields are served in the order in which they became stale. A partial
// field seldom needs much, so those are dealt out to a few lanes, which run at once on equal
// shares. The lanes do not depend on the number of workers, and so neither does the result.
const (
	maxLanes = 4    // each may leave a field unfinished, which keeps a draft of the whole graph
	minShare = 4096 // states
)

// A fieldQueue holds the stale fields that wait for a budget.
type fieldQueue struct {
	waiting []*FlowField // any that are half done, and then the oldest first
	lanes   [maxLanes]lane
}

// A lane is what came of one share of a budget.
type lane struct {
	settled int
	err     error
}

// solveOldest spends a budget on the stale fields, and gives each one round at most.
func (r *Router) solveOldest(ctx context.Context, budget int) (spent int, err error) {
	q := &r.queue
	q.admit(r.Fields)
	for err == nil && spent < budget && len(q.waiting) > 0 {
		fields, left := q.next(), budget-spent
		lanes := q.lanes[:max(1, min(len(fields), left/minShare, maxLanes))]
		clear(lanes)
		err = r.pool.Run(ctx, len(lanes), func(_, i int) {
			l, share := &lanes[i], left/len(lanes)
			for ; i < len(fields) && l.settled < share && l.err == nil; i += len(lanes) {
				var settled int
				settled, l.err = fields[i].solve(ctx, share-l.settled, nil)
				l.settled, fields[i].queued = l.settled+settled, fields[i].round.running
			}
		})
		for _, l := range lanes {
			spent, err = spent+l.settled, cmp.Or(err, l.err)
		}
		q.waiting = slices.DeleteFunc(q.waiting, func(f *FlowField) bool { return !f.queued })
		q.promoteRunning()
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

// next returns the fields to serve together: the partial ones at the front, or else one
// that is whole. Sharing a budget among whole fields would only make them all late.
func (q *fieldQueue) next() []*FlowField {
	if whole := slices.IndexFunc(q.waiting, func(f *FlowField) bool { return !f.partial }); whole >= 0 {
		return q.waiting[:max(whole, 1)]
	}
	return q.waiting
}

// promoteRunning moves the fields that are half done to the front, so that they stay few.
func (q *fieldQueue) promoteRunning() {
	front := 0
	for i, f := range q.waiting {
		if f.round.running {
			copy(q.waiting[front+1:], q.waiting[front:i])
			q.waiting[front] = f
			front++
		}
	}
}
