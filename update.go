package throng

import (
	"context"
	"iter"
	"slices"

	"github.com/throng-sim/throng/soa"
)

// Update brings the routes up to date without moving anything on. Step does that
// itself; call Update to see frame 0, or the effect of a change, before stepping.
//
// If ctx ends, the engine stays usable, and the next call goes on with the work.
func (e *Engine) Update(ctx context.Context) error {
	if e.closed {
		return ErrClosed
	}
	e.arrivals, e.events = e.arrivals[:0], e.events[:0]
	if !e.settings.Enabled {
		return nil
	}
	if err := e.update(ctx); err != nil {
		return err
	}
	e.collect()
	return nil
}

func (e *Engine) update(ctx context.Context) error {
	if err := ctx.Err(); err != nil || !e.dirty || len(e.world.layers) == 0 {
		return err
	}
	fieldBudget, budget := e.settings.SearchBudget, e.settings.SearchBudget
	if e.urgent {
		fieldBudget = 0
	} else if len(e.queue) > 0 {
		fieldBudget -= budget / 2
	}
	spent, err := e.updateFields(ctx, fieldBudget)
	if err != nil {
		return err
	}
	e.urgent = false
	if err := e.stir(ctx); err != nil {
		return err
	}
	if e.anyPending {
		if err := firstError(e.findEntries(ctx), e.replanPending(ctx)); err != nil {
			return err
		}
		e.anyPending, e.newcomers, e.anyMarks = false, false, true
	}
	e.enqueue()
	if budget == 0 || spent < budget {
		if err := e.searchRoutes(ctx, budget-spent); err != nil {
			return err
		}
	}
	e.dirty = e.anyPending || e.searching()
	return nil
}

func (e *Engine) searching() bool {
	return len(e.queue) > 0 || slices.ContainsFunc(e.plans, (*plan).stale)
}

func (e *Engine) updateFields(ctx context.Context, budget int) (spent int, err error) {
	ctx, timer := e.begin(ctx, "search", &e.stats.Search)
	defer timer.stop()
	if e.settings.Path.Invert {
		e.trip.Attach(&e.store)
	}
	if err := e.fitWalls(ctx); err != nil {
		return 0, err
	}
	if err := e.muster(ctx); err != nil {
		return 0, err
	}
	if spent, err = e.solveFields(ctx, budget); err != nil {
		return spent, err
	}
	e.publish()
	e.measureStages()
	return spent, nil
}

// pendingRows yields the rows from lo up to hi that must be planned again.
func (e *Engine) pendingRows(lo, hi int) iter.Seq[int] { return rowsWith(e.pending.Rows, 1, lo, hi) }

func (e *Engine) replanPending(ctx context.Context) error {
	ctx, timer := e.begin(ctx, "route", &e.stats.Route)
	defer timer.stop()
	return e.inShards(ctx, e.store.Live(), soa.ShardSize, func(w *worker, lo, hi int) {
		if e.newcomers && e.placesQuickly() {
			rows := w.corners[:0]
			for row := range e.pendingRows(lo, hi) {
				if e.cursor.Rows[row].phase == unplaced {
					rows = append(rows, int32(row))
				}
			}
			for batch := range slices.Chunk(rows, turnBatch) {
				e.placeQuickly(w, batch)
			}
		}
		for row := range e.pendingRows(lo, hi) {
			m := e.mover(w, row)
			m.replan()
			m.resume()
			e.pending.Rows[row] = 0
		}
	})
}
