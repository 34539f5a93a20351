package throng

import (
	"context"
	"fmt"
	"slices"

	"github.com/throng-sim/throng/soa"
)

// Particles is a batch of new particles, as columns. Each but Positions may be
// nil, and otherwise has a value for every particle.
type Particles struct {
	Positions []Vec
	// IDs are unique, from 0 to MaxID. The default counts on from the highest so far.
	IDs []int64
	// Kinds and Goals are indexes, by default 0.
	Kinds, Goals []int
	// A particle exists from its birth, and waits until its start. Both are
	// seconds on the engine's clock; by default, now.
	Births, Starts []float64
	// SpeedScales multiply the common speed, by default by 1.
	SpeedScales []float64
	// Targets are the particles' own, for goals in ModePosition. HasTargets,
	// if it is given, says which of them count.
	Targets    []Vec
	HasTargets []bool
	// Radii replace the radius of avoidance, where they are not 0.
	Radii []float64
	// Locked particles do not move, not even onto their paths: once let go, they walk there.
	Locked []bool
}

// Add adds particles, to be routed by the next Step or Update. If handles is not
// nil, it must be as long as the batch, and gets the handle of each.
func (e *Engine) Add(batch Particles, handles []Handle) error {
	if e.closed {
		return ErrClosed
	}
	count := len(batch.Positions)
	if handles != nil && len(handles) != count {
		return fmt.Errorf("handles has room for %d of %d particles: make it as long as the batch, or pass nil", len(handles), count)
	}
	if err := firstError(e.checkRoom(count), e.checkBatch(&batch)); err != nil {
		return err
	}
	if err := e.checkNewIDs(batch.IDs, count); err != nil || count == 0 {
		return err
	}
	anyUnborn := e.store.Live() < e.store.Len() || len(batch.Births) > 0
	first := e.store.Grow(count)
	nextID := e.ids.next
	// With no context to end it, only a closed pool could fail this.
	_ = e.inShards(context.Background(), count, soa.ShardSize, func(_ *worker, lo, hi int) {
		for i := lo; i < hi; i++ {
			e.id.Rows[first+i] = valueOr(batch.IDs, i, nextID+int64(i))
			e.unplace(first+i, batch.Positions[i])
		}
	})
	e.indexIDs(first)
	e.fillOptional(first, &batch)
	for i := range handles {
		handles[i] = e.store.Handle(first + i)
	}
	e.schedule(first, &batch, anyUnborn)
	e.anyPending, e.newcomers, e.dirty = true, true, true
	return nil
}

// Reserve makes room for so many particles in all, so that adding them in
// several batches wastes no memory.
func (e *Engine) Reserve(count int) error {
	if err := firstError(e.checkOpen(), e.checkRoom(count-e.store.Len())); err != nil {
		return err
	}
	e.store.Reserve(count)
	return nil
}

func (e *Engine) checkRoom(more int) error {
	if more > MaxParticles-e.store.Len() {
		return fmt.Errorf("that makes over %d particles, which is the limit: use fewer, or share them among engines", MaxParticles)
	}
	return nil
}

func (e *Engine) checkBatch(b *Particles) error {
	count, things := len(b.Positions), "particles"
	return firstError(
		checkLength("id", b.IDs, count, things),
		checkLength("kind", b.Kinds, count, things),
		checkLength("goal", b.Goals, count, things),
		checkLength("birth", b.Births, count, things),
		checkLength("start", b.Starts, count, things),
		checkLength("speed_scale", b.SpeedScales, count, things),
		checkLength("Targets", b.Targets, count, things),
		checkLength("HasTargets", b.HasTargets, len(b.Targets), "targets"),
		checkLength("radius", b.Radii, count, things),
		checkLength("locked", b.Locked, count, things),
		checkPoints("particle", b.Positions),
		checkPoints("particle's target", b.Targets),
		checkIndexes("kind", len(e.settings.Kinds), b.Kinds...),
		checkIndexes("goal", len(e.goals), b.Goals...),
		allInRange("birth", b.Births, -maxCoordinate, maxCoordinate),
		allInRange("start", b.Starts, -maxCoordinate, maxCoordinate),
		allInRange("speed_scale", b.SpeedScales, 0, maxScale),
		allInRange("the particle's radius", b.Radii, 0, maxScale))
}

// fillOptional copies the columns that a batch has into the rows from first on.
func (e *Engine) fillOptional(first int, b *Particles) {
	copyOptional(&e.kind, &e.store, first, b.Kinds)
	copyOptional(&e.goal, &e.store, first, b.Goals)
	copyOptional(&e.scale, &e.store, first, b.SpeedScales)
	copyOptional(&e.radius, &e.store, first, b.Radii)
	for i, at := range b.Targets {
		if valueOr(b.HasTargets, i, true) {
			e.aim(first+i, at)
		}
	}
	for i, lock := range b.Locked {
		if lock {
			e.cursor.Rows[first+i].flags |= locked
		}
	}
	if len(b.Kinds)+len(b.Goals) == 0 {
		e.enrol(first, len(b.Positions))
		return
	}
	for row := first; row < e.store.Len(); row++ {
		e.enrol(row, 1)
	}
}

func copyOptional[T uint16 | float32, From int | float64](c *soa.Column[T], s *soa.Store, first int, values []From) {
	for i, value := range values {
		setOptional(c, s, first+i, T(value))
	}
}

func (e *Engine) aim(row int, at Vec) {
	e.trip.Attach(&e.store)
	t := &e.trip.Rows[row]
	t.aim, t.aimed = at, true
}

// Remove takes particles out at once. The rows of others may change.
func (e *Engine) Remove(handles []Handle) error {
	if err := firstError(e.checkOpen(), e.checkHandles(handles)); err != nil {
		return err
	}
	e.remove(handles)
	return nil
}

// remove skips stale and repeated handles.
func (e *Engine) remove(handles []Handle) {
	if len(handles) == 0 {
		return
	}
	const counted = 2
	for _, h := range handles {
		row, ok := e.store.Row(h)
		if !ok || e.pending.Rows[row] == counted {
			continue
		}
		e.pending.Rows[row] = counted
		e.enrol(row, -1)
		e.forgetTrip(row)
		if e.ids.handles != nil {
			delete(e.ids.handles, e.id.Rows[row])
		}
	}
	e.store.Remove(handles)
}

// leave has the next step remove a particle.
func (e *Engine) leave(row int) {
	e.marks.Rows[row] |= leaves
	e.leaving = append(e.leaving, e.store.Handle(row))
}

func (e *Engine) removeLeavers() {
	e.remove(slices.DeleteFunc(e.leaving, func(h Handle) bool {
		row, ok := e.store.Row(h)
		return !ok || e.marks.Rows[row]&leaves == 0
	}))
	e.leaving = e.leaving[:0]
}
