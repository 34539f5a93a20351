package throng

import "fmt"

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
	// Targets are the particles' own, for goals in mode Position. HasTargets,
	// if it is given, says which of them count.
	Targets    []Vec
	HasTargets []bool
	// Radii replace the radius of avoidance, where they are not 0.
	Radii []float64
	// Locked particles do not move.
	Locked []bool
}

// Add adds particles, to be routed by the next Step or Update. If handles is not
// nil, it gets the handle of each.
func (e *Engine) Add(batch Particles, handles []Handle) error {
	count := len(batch.Positions)
	if err := firstError(e.checkRoom(count), checkLength("handles", handles, count, "particles"), e.checkBatch(&batch)); err != nil {
		return err
	}
	if err := e.checkNewIDs(batch.IDs, count); err != nil || count == 0 {
		return err
	}
	anyUnborn := e.store.Live() < e.store.Len() || len(batch.Births) > 0
	first, nextID := e.store.Grow(count), e.ids.next
	born := e.timers.due[:0]
	for i := range count {
		row := first + i
		e.setID(row, valueOr(batch.IDs, i, nextID+int64(i)))
		e.fill(row, &batch, i)
		if e.schedule(row, valueOr(batch.Births, i, 0), valueOr(batch.Starts, i, 0)) && anyUnborn {
			born = append(born, e.store.Handle(row))
		}
		if len(handles) > 0 {
			handles[i] = e.store.Handle(row)
		}
	}
	if e.store.Wake(born); !anyUnborn {
		e.store.WakeAll()
	}
	e.timers.due, e.anyPending, e.dirty = born, true, true
	return nil
}

// Reserve makes room for so many particles in all, so that adding them in
// several batches wastes no memory.
func (e *Engine) Reserve(count int) error {
	if err := e.checkRoom(count - e.store.Len()); err != nil {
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

// fill copies particle i of a batch into a new row.
func (e *Engine) fill(row int, b *Particles, i int) {
	e.unplace(row, b.Positions[i])
	if len(b.Kinds)+len(b.Goals)+len(b.SpeedScales)+len(b.Radii) > 0 {
		setOptional(&e.kind, &e.store, row, uint16(valueOr(b.Kinds, i, 0)))
		setOptional(&e.goal, &e.store, row, uint16(valueOr(b.Goals, i, 0)))
		setOptional(&e.scale, &e.store, row, float32(valueOr(b.SpeedScales, i, 1)))
		setOptional(&e.radius, &e.store, row, float32(valueOr(b.Radii, i, 0)))
	}
	if len(b.Targets) > 0 && valueOr(b.HasTargets, i, true) {
		e.aim(row, b.Targets[i])
	}
	if valueOr(b.Locked, i, false) {
		e.cursor.Rows[row].flags |= locked
	}
	e.enrol(row, 1)
}

func (e *Engine) aim(row int, at Vec) {
	e.trip.Attach(&e.store)
	t := &e.trip.Rows[row]
	t.aim, t.aimed = at, true
}

// schedule sets a new particle's timer if it needs one, and reports whether it is born.
func (e *Engine) schedule(row int, birth, start float64) (born bool) {
	start = max(birth, start)
	if e.clock.reached(start) {
		return true
	}
	e.cursor.Rows[row].flags |= early
	t := timer{birth, start, e.store.Handle(row)}
	if born = e.clock.reached(birth); born {
		e.timers.starts.add(t)
	} else {
		e.timers.births.add(t)
	}
	return born
}

// Remove takes particles out at once. The rows of others may change.
func (e *Engine) Remove(handles ...Handle) error {
	if err := e.checkHandles(handles); err != nil {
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
