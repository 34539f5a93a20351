package throng

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
)

// Step brings the routes up to date and moves every particle on by dt seconds.
// A dt of 0 changes nothing.
//
// If ctx ends while routes are being found, no particle has moved on, and the
// next call goes on with the work. The moving itself is never cut short.
func (e *Engine) Step(ctx context.Context, dt float64) error {
	if e.closed {
		return ErrClosed
	}
	if err := inRange("dt", dt, 0, maxCoordinate); err != nil {
		return err
	}
	next := e.clock.next(dt, &e.settings.Travel, e.world.extent)
	if !(next.to-next.from <= maxCoordinate) {
		return fmt.Errorf("a step of %v s covers over %v world units: use a lower speed or a shorter step", dt, maxCoordinate)
	}
	e.arrivals, e.events = e.arrivals[:0], e.events[:0]
	if dt == 0 || !e.settings.Enabled {
		return nil
	}
	e.removeLeavers()
	e.giveBirth(&next)
	if err := e.update(ctx); err != nil {
		return err
	}
	e.clock = next
	if err := e.moveAll(ctx); err != nil {
		return err
	}
	e.clock.settle()
	e.stats.Steps++
	e.collect()
	return nil
}

func (e *Engine) moveAll(ctx context.Context) error {
	timer := e.beginWith(ctx, e.travelLabels, &e.stats.Travel)
	defer timer.stop()
	if e.anyMarks {
		e.clearMarks()
	}
	if e.avoiding() {
		defer e.release() // a crowd has no part steps: a start waits for the step's end
		return e.moveCrowd(e.travelLabels)
	}
	e.release()
	e.trail = e.trailing()
	return e.pool.Run(e.travelLabels, scheduler.Shards(e.store.Live(), soa.ShardSize), e.travelShard)
}

func (e *Engine) clearMarks() {
	clear(e.marks.Rows)
	e.anyMarks = false
}

// travel moves one shard of the particles through the step.
func (e *Engine) travel(worker, shard int) {
	w, live := e.workers[worker], e.store.Live()
	// Each worker goes through its own shards the other way each step, to begin with
	// what it still has cached.
	if shards := scheduler.Shards(live, soa.ShardSize); e.stats.Steps%2 == 1 {
		each := scheduler.Shards(shards, len(e.workers))
		first, end := scheduler.Span(shards, each, shard/each)
		shard = first + end - 1 - shard
	}
	lo, hi := scheduler.Span(live, soa.ShardSize, shard)
	e.turnCorners(w, e.legs.Advance(e.kernel, lo, hi, float32(e.clock.to), e.clock.limit, w.corners))
	if e.body.Attached() {
		e.carryBodies(w, lo, hi)
	}
	if e.clock.setBack > 0 {
		e.legs.Rebase(lo, hi, e.clock.setBack)
	}
}

// An Arrival is a particle's reaching the end of its path.
type Arrival struct {
	Time   float64
	ID     int64
	Handle Handle
	// Target is the id of the goal's target that it reached, or -1.
	Target int64
}

// Arrivals returns those of the last Step or Update, by time and then id. The
// slice is valid until the next.
func (e *Engine) Arrivals() []Arrival { return e.arrivals }

func (e *Engine) arrive(w *worker, row int, key int32, time float64) {
	w.arrivals = append(w.arrivals, Arrival{time, e.id.Rows[row], e.store.Handle(row), e.goalOf(row).targetID(key)})
}

// collect gathers what the workers have noted.
func (e *Engine) collect() {
	for _, w := range e.workers {
		e.arrivals, w.arrivals = append(e.arrivals, w.arrivals...), w.arrivals[:0]
		e.events, w.events = append(e.events, w.events...), w.events[:0]
		e.stats.Searches, w.searches = e.stats.Searches+w.searches, 0
		e.stats.Settled, w.settled = e.stats.Settled+w.settled, 0
		e.dirty = e.dirty || len(w.requests) > 0
	}
	slices.SortFunc(e.arrivals, func(a, b Arrival) int { return byTimeAndID(a.Time, b.Time, a.ID, b.ID) })
	// Stable, for one particle's passing two checkpoints at one moment.
	slices.SortStableFunc(e.events, func(a, b Event) int { return byTimeAndID(a.Time, b.Time, a.ID, b.ID) })
	if !slices.ContainsFunc(e.goals, func(g *goal) bool { return g.remove }) {
		return
	}
	for _, a := range e.arrivals {
		if row, ok := e.store.Row(a.Handle); ok && e.goalOf(row).remove {
			e.leave(row)
		}
	}
}

func byTimeAndID(timeA, timeB float64, idA, idB int64) int {
	switch {
	case timeA < timeB:
		return -1
	case timeA > timeB:
		return 1
	}
	return cmp.Compare(idA, idB)
}
