package throng

import (
	"cmp"
	"context"

	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/parallel"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/soa"
)

// Particles is a batch of new particles, as columns. Every column except Positions may be nil.
// One that is not has a value for every particle.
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
		return fault.Invalid.Errorf("handles has room for %d of %d particles: make it as long as the batch, or pass nil", len(handles), count)
	}
	if err := cmp.Or(e.checkRoom(count), e.checkBatch(&batch)); err != nil {
		return err
	}
	p := e.particles
	if err := p.CheckNewIDs(batch.IDs, count); err != nil || count == 0 {
		return err
	}
	first := p.Grow(count)
	// With no context to end it, only a closed pool could fail this.
	_ = parallel.For(context.Background(), e.pool, count, soa.ShardSize, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			e.motion.Unplace(first+i, batch.Positions[i])
		}
	})
	p.SetIDs(first, batch.IDs)
	e.fillOptional(first, &batch)
	for i := range handles {
		handles[i] = p.Handle(first + i)
	}
	p.Schedule(first, batch.Births, batch.Starts)
	if e.ownRadii.widen(batch.Radii) && e.world.WallIndex() != nil {
		e.invalidate(change{walls: true})
	}
	return nil
}

// Reserve makes room for so many particles in all, so that adding them in
// several batches wastes no memory.
func (e *Engine) Reserve(count int) error {
	if err := cmp.Or(e.checkOpen(), e.checkRoom(count-e.particles.Len())); err != nil {
		return err
	}
	e.particles.Reserve(count)
	return nil
}

func (e *Engine) checkRoom(more int) error {
	if more > MaxParticles-e.particles.Len() {
		return fault.Limit.Errorf("that makes over %d particles, which is the limit: use fewer, or share them among engines", MaxParticles)
	}
	return nil
}

func (e *Engine) checkBatch(b *Particles) error {
	count, things := len(b.Positions), "particles"
	return cmp.Or(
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
		checkManyPoints(e.pool, "particle", b.Positions),
		checkManyPoints(e.pool, "particle's target", b.Targets),
		checkIndexes("kind", len(e.settings.Kinds), b.Kinds...),
		checkIndexes("goal", e.GoalCount(), b.Goals...),
		allInRange("birth", b.Births, -maxCoordinate, maxCoordinate),
		allInRange("start", b.Starts, -maxCoordinate, maxCoordinate),
		allInRange("speed_scale", b.SpeedScales, 0, maxScale),
		allInRange("the particle's radius", b.Radii, 0, maxScale))
}

// fillOptional copies the columns that a batch has into the rows from first on.
func (e *Engine) fillOptional(first int, b *Particles) {
	copyOptional(e.particles, &e.particles.Kinds, first, b.Kinds)
	copyOptional(e.particles, &e.particles.Goals, first, b.Goals)
	copyOptional(e.particles, &e.particles.Scales, first, b.SpeedScales)
	copyOptional(e.particles, &e.particles.Radii, first, b.Radii)
	for i, at := range b.Targets {
		if slice.At(b.HasTargets, i, true) {
			e.motion.SetOwnTarget(first+i, at)
		}
	}
	for i, lock := range b.Locked {
		if lock {
			e.particles.Cursors.Rows[first+i].Flags |= particle.Locked
		}
	}
	if len(b.Kinds)+len(b.Goals) == 0 {
		e.enrol(first, len(b.Positions))
		return
	}
	for row := first; row < e.particles.Len(); row++ {
		e.enrol(row, 1)
	}
}

func copyOptional[T uint16 | float32, From int | float64](t *particle.Table, c *soa.Column[T], first int, values []From) {
	for i, value := range values {
		particle.SetOptional(t, c, first+i, T(value))
	}
}

// enrol changes the count of particles that have a row's goal and kind.
func (e *Engine) enrol(row, change int) {
	e.motion.Goal(row).Enrol(int(e.particles.Kinds.At(row)), change)
}

// Remove takes particles out at once. The rows of others may change.
func (e *Engine) Remove(handles []Handle) error {
	if err := cmp.Or(e.checkOpen(), e.checkHandles(handles)); err != nil {
		return err
	}
	e.particles.Delete(handles, e.forget)
	return nil
}

// forget lets go of what the layers hold for a particle that is being removed.
func (e *Engine) forget(row int) {
	e.enrol(row, -1)
	e.motion.ForgetRoute(row)
	e.traffic.Remove(row)
}

// Find returns the handle of the particle with an id, born or not. Once a particle
// has been removed or given a birth, or if the ids do not count up by one, the first call builds an
// index of about 30 bytes a particle.
func (e *Engine) Find(id int64) (h Handle, found bool) { return e.particles.Find(id) }
