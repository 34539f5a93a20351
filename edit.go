package throng

import (
	"cmp"
	"fmt"

	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

func (e *Engine) row(h Handle) (int, error) {
	row, ok := e.particles.Row(h)
	if !ok {
		return 0, ErrStaleHandle
	}
	return row, nil
}

func (e *Engine) checkHandles(handles []Handle) error {
	for i, h := range handles {
		if _, err := e.row(h); err != nil {
			return fmt.Errorf("handle %d of the batch: %w", i, err)
		}
	}
	return nil
}

// edit changes every particle of a batch, or none if a handle is stale or invalid is an error.
func (e *Engine) edit(handles []Handle, invalid error, change func(i, row int)) error {
	if err := cmp.Or(e.checkOpen(), e.checkHandles(handles), invalid); err != nil {
		return err
	}
	for i, h := range handles {
		row, _ := e.particles.Row(h)
		change(i, row)
	}
	return nil
}

func checkVecs(what string, values []Vec, handles []Handle) error {
	return cmp.Or(checkExactLength(what, values, len(handles), "handles"), checkPoints(what, values))
}

// Push shifts each particle by an offset, as the host's own physics would. It
// keeps its route and progress, and closes the gap as VelocityBlend says: at 100,
// in one step. With avoidance it walks on from where it was pushed to.
func (e *Engine) Push(handles []Handle, offsets []Vec) error {
	return e.edit(handles, checkVecs("offset", offsets, handles), func(i, row int) {
		e.motion.Push(row, offsets[i])
	})
}

// Teleport puts each particle at a position, and routes it as if it were new.
// It keeps its progress along a course, except that one which has finished, and whose goal is
// the course, starts again.
func (e *Engine) Teleport(handles []Handle, positions []Vec) error {
	return e.edit(handles, checkVecs("position", positions, handles), func(i, row int) {
		e.motion.Teleport(row, positions[i])
		e.steering.Forget(row)
	})
}

// Retarget gives each particle a target of its own, which it goes to while its goal is in
// ModePosition.
func (e *Engine) Retarget(handles []Handle, targets []Vec) error {
	return e.edit(handles, checkVecs("target", targets, handles), func(i, row int) {
		if e.motion.SetOwnTarget(row, targets[i]) {
			e.particles.Marks.Rows[row] &^= particle.Leaves
			e.particles.Replan(row)
		}
	})
}

// ClearTargets takes away particles' own targets, so that they go to their goal's target.
func (e *Engine) ClearTargets(handles []Handle) error {
	return e.edit(handles, nil, func(_, row int) {
		if e.motion.ClearOwnTarget(row) {
			e.particles.Replan(row)
		}
	})
}

// AssignGoal sends particles to a goal.
func (e *Engine) AssignGoal(handles []Handle, goal int) error {
	return e.edit(handles, checkIndexes("goal", e.GoalCount(), goal), func(_, row int) {
		if e.itineraries.Goal(row) == goal {
			return
		}
		if e.itineraries.Drop(row); e.assign(row, &e.particles.Goals, goal) {
			e.particles.Targets.Rows[row] = 0
			e.particles.Marks.Rows[row] &^= particle.Leaves
		}
	})
}

// AssignKind changes the particles' kind, given as an index into Settings.Kinds.
func (e *Engine) AssignKind(handles []Handle, kind int) error {
	return e.edit(handles, checkIndexes("kind", len(e.settings.Kinds), kind), func(_, row int) { e.assign(row, &e.particles.Kinds, kind) })
}

func (e *Engine) assign(row int, column *soa.Column[uint16], index int) (changed bool) {
	if changed = column.At(row) != uint16(index); changed {
		e.enrol(row, -1)
		particle.SetOptional(e.particles, column, row, uint16(index))
		e.enrol(row, 1)
		e.particles.Replan(row)
	}
	return changed
}

// SetSpeedScales sets the number that multiplies the common speed, for each particle.
func (e *Engine) SetSpeedScales(handles []Handle, scales []float64) error {
	invalid := cmp.Or(
		checkExactLength("speed_scale", scales, len(handles), "handles"), allInRange("speed_scale", scales, 0, maxScale))
	return e.edit(handles, invalid, func(i, row int) {
		if e.particles.Scales.At(row) != float32(scales[i]) {
			particle.SetOptional(e.particles, &e.particles.Scales, row, float32(scales[i]))
			e.particles.Replan(row)
		}
	})
}

// SetLocked holds particles still, or lets them go.
func (e *Engine) SetLocked(handles []Handle, lock bool) error {
	return e.edit(handles, nil, func(_, row int) {
		if c := &e.particles.Cursors.Rows[row]; c.Flags.Has(particle.Locked) != lock {
			c.Flags ^= particle.Locked
			e.particles.Replan(row)
		}
	})
}
