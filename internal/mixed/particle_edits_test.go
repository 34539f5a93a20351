package mixed

import (
	"slices"

	"github.com/throng-sim/throng"
)

const maxParticles = 8

func (t *trial) add() {
	count := min(pick(t.dice, 1, 1, 1, 2, 4), maxParticles-len(t.particles))
	plain, now := t.oneIn(3), t.engine.Time()
	var batch throng.Particles
	var added []*particle
	for range count {
		p := &particle{id: t.nextID, scale: 1, displaced: true}
		at := t.place()
		batch.Positions, batch.IDs = append(batch.Positions, at), append(batch.IDs, p.id)
		t.nextID, added = t.nextID+1, append(added, p)
		if plain {
			t.logf("particle %d at %v", p.id, at)
			continue
		}
		p.kind, p.goal, p.scale = t.IntN(kinds), t.IntN(len(t.goals)), pick(t.dice, 1, 1, 1, 0.5, 2)
		p.target, p.hasTarget, p.locked = t.place(), t.oneIn(2), t.oneIn(12)
		birth, start := now+pick(t.dice, 0, 0, 0, 0, 0.3, 1), now+pick(t.dice, 0, 0, 0, 0, 0.5, 2)
		p.start, p.radius = max(birth, start), pick(t.dice, 0, 0, 0, 0.15)
		batch.Kinds, batch.Goals = append(batch.Kinds, p.kind), append(batch.Goals, p.goal)
		batch.Births, batch.Starts = append(batch.Births, birth), append(batch.Starts, start)
		batch.SpeedScales, batch.Radii = append(batch.SpeedScales, p.scale), append(batch.Radii, p.radius)
		batch.Targets, batch.HasTargets = append(batch.Targets, p.target), append(batch.HasTargets, p.hasTarget)
		batch.Locked = append(batch.Locked, p.locked)
		t.logf("particle %d at %v: kind %d, goal %d, birth %v, start %v, scale %v, radius %v, own target %v %v, locked %v",
			p.id, at, p.kind, p.goal, birth, start, p.scale, p.radius, p.hasTarget, p.target, p.locked)
	}
	t.particles = append(t.particles, added...)
	t.edit(func(e player) error {
		handles := make([]throng.Handle, count)
		err := e.Add(batch, handles)
		for i, p := range added {
			e.handles[p.id] = handles[i]
		}
		return err
	}, "Add")
}

// editSome makes a call for a few of the particles, and notes its meaning in each of them.
func (t *trial) editSome(note func(p *particle), call func(e player, handles []throng.Handle) error, format string, args ...any) {
	var chosen []*particle
	var ids []int64
	for choice := t.Uint64(); len(chosen) == 0 && choice != 0; choice >>= 16 {
		for _, p := range t.particles {
			if choice>>(p.id%16)&1 != 0 {
				chosen, ids = append(chosen, p), append(ids, p.id)
			}
		}
	}
	for _, p := range chosen {
		note(p)
	}
	t.edit(func(e player) error { return call(e, e.of(chosen...)) }, "particles %v: "+format, append([]any{ids}, args...)...)
}

// each returns the same value for every handle.
func each[T any](handles []throng.Handle, value T) []T {
	return slices.Repeat([]T{value}, len(handles))
}

func (t *trial) remove() {
	t.editSome(func(p *particle) { p.leaving = true },
		func(e player, h []throng.Handle) error { return e.Remove(h) }, "Remove")
}

func (t *trial) push() {
	by := t.near(vec{}, pick(t.dice, 0.2, 2))
	t.editSome(func(p *particle) { p.displaced = true },
		func(e player, h []throng.Handle) error { return e.Push(h, each(h, by)) }, "Push by %v", by)
}

func (t *trial) teleport() {
	to := t.place()
	t.editSome(func(p *particle) { p.history, p.displaced = history{}, true },
		func(e player, h []throng.Handle) error { return e.Teleport(h, each(h, to)) }, "Teleport to %v", to)
}

func (t *trial) retarget() {
	to := t.place()
	t.editSome(func(p *particle) { p.target, p.hasTarget, p.redirected = to, true, true },
		func(e player, h []throng.Handle) error { return e.Retarget(h, each(h, to)) }, "Retarget to %v", to)
}

func (t *trial) clearTargets() {
	t.editSome(func(p *particle) { p.hasTarget, p.redirected = false, true },
		func(e player, h []throng.Handle) error { return e.ClearTargets(h) }, "ClearTargets")
}

func (t *trial) assignGoal() {
	goal := t.IntN(len(t.goals))
	t.editSome(func(p *particle) { p.goal, p.redirected = goal, true },
		func(e player, h []throng.Handle) error { return e.AssignGoal(h, goal) }, "AssignGoal %d", goal)
}

func (t *trial) assignKind() {
	kind := t.IntN(kinds)
	t.editSome(func(p *particle) { p.kind = kind },
		func(e player, h []throng.Handle) error { return e.AssignKind(h, kind) }, "AssignKind %d", kind)
}

func (t *trial) scaleSpeeds() {
	scale := pick(t.dice, 0, 0.5, 1, 2)
	t.editSome(func(p *particle) { p.scale = scale },
		func(e player, h []throng.Handle) error { return e.SetSpeedScales(h, each(h, scale)) }, "SetSpeedScales %v", scale)
}

func (t *trial) lock() {
	locked := t.oneIn(2)
	t.editSome(func(p *particle) { p.locked = locked },
		func(e player, h []throng.Handle) error { return e.SetLocked(h, locked) }, "SetLocked %v", locked)
}

func (t *trial) recoverRacers() {
	if t.course == nil {
		return
	}
	t.editSome(func(p *particle) {
		if progress := p.now.progress; progress.Last() >= 0 && !progress.Finished() {
			p.history, p.displaced = history{placed: true}, true
		}
	}, func(e player, h []throng.Handle) error { return e.Recover(h) }, "Recover")
}

func (t *trial) clearReached() {
	t.editSome(func(p *particle) {
		if t.avoiding() {
			p.restarts()
		}
	},
		func(e player, h []throng.Handle) error { return e.ClearReached(h) }, "ClearReached")
}
