package throng

import (
	"fmt"

	"github.com/throng-sim/throng/soa"
)

func (e *Engine) row(h Handle) (int, error) {
	row, ok := e.store.Row(h)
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
	if err := firstError(e.checkOpen(), e.checkHandles(handles), invalid); err != nil {
		return err
	}
	for i, h := range handles {
		row, _ := e.store.Row(h)
		change(i, row)
	}
	return nil
}

func checkVecs(what string, values []Vec, handles []Handle) error {
	return firstError(checkExactLength(what, values, len(handles), "handles"), checkPoints(what, values))
}

// Push shifts each particle by an offset, as the host's own physics would. It
// keeps its route and progress, and closes the gap as VelocityBlend says: at 100,
// in one step. With avoidance it walks on from where it was pushed to.
func (e *Engine) Push(handles []Handle, offsets []Vec) error {
	return e.edit(handles, checkVecs("offset", offsets, handles), func(i, row int) {
		if e.cursor.Rows[row].phase == unplaced {
			e.unplace(row, e.exactOffset(row).Add(e.world.origin).Add(offsets[i]))
			e.replan(row)
			return
		}
		by := narrow(offsets[i])
		e.legs.Position.Set(row, e.legs.Position.At(row).Add(by))
		e.marks.Rows[row], e.anyMarks = e.marks.Rows[row]|pushed, true
		if e.body.Attached() {
			b := &e.body.Rows[row]
			b.gap, b.shown = b.gap.Add(by), b.shown.Add(by)
		}
	})
}

// Teleport puts each particle at a position, and routes it as if it were new.
// It keeps its progress along a course, unless it had finished and follows it again.
func (e *Engine) Teleport(handles []Handle, positions []Vec) error {
	return e.edit(handles, checkVecs("position", positions, handles), func(i, row int) {
		e.forgetTrip(row)
		e.forgetCrowd(row)
		e.unplace(row, positions[i])
		e.target.Rows[row], e.mileage.Rows[row], e.marks.Rows[row] = 0, 0, 0
		e.replan(row)
	})
}

// Retarget gives each particle a target of its own, which counts while its goal
// is in ModePosition.
func (e *Engine) Retarget(handles []Handle, targets []Vec) error {
	return e.edit(handles, checkVecs("target", targets, handles), func(i, row int) {
		if t := e.trip.At(row); !t.aimed || t.aim != targets[i] {
			e.aim(row, targets[i])
			e.marks.Rows[row] &^= leaves
			e.replan(row)
		}
	})
}

// ClearTargets takes away particles' own targets, so that their goal's counts.
func (e *Engine) ClearTargets(handles []Handle) error {
	return e.edit(handles, nil, func(_, row int) {
		if e.trip.At(row).aimed {
			e.trip.Rows[row].aimed = false
			e.replan(row)
		}
	})
}

// AssignGoal sends particles to a goal.
func (e *Engine) AssignGoal(handles []Handle, goal int) error {
	return e.edit(handles, checkIndexes("goal", len(e.goals), goal), func(_, row int) {
		if e.assign(row, &e.goal, goal) {
			e.target.Rows[row] = 0
			e.marks.Rows[row] &^= leaves
		}
	})
}

// AssignKind makes particles of a kind.
func (e *Engine) AssignKind(handles []Handle, kind int) error {
	return e.edit(handles, checkIndexes("kind", len(e.settings.Kinds), kind), func(_, row int) { e.assign(row, &e.kind, kind) })
}

func (e *Engine) assign(row int, column *soa.Column[uint16], index int) (changed bool) {
	if changed = column.At(row) != uint16(index); changed {
		e.enrol(row, -1)
		setOptional(column, &e.store, row, uint16(index))
		e.enrol(row, 1)
		e.replan(row)
	}
	return changed
}

// SetSpeedScales sets the number that multiplies the common speed, for each particle.
func (e *Engine) SetSpeedScales(handles []Handle, scales []float64) error {
	invalid := firstError(
		checkExactLength("speed_scale", scales, len(handles), "handles"), allInRange("speed_scale", scales, 0, maxScale))
	return e.edit(handles, invalid, func(i, row int) {
		if e.scale.At(row) != float32(scales[i]) {
			setOptional(&e.scale, &e.store, row, float32(scales[i]))
			e.replan(row)
		}
	})
}

// SetLocked holds particles still, or lets them go.
func (e *Engine) SetLocked(handles []Handle, lock bool) error {
	return e.edit(handles, nil, func(_, row int) {
		if c := &e.cursor.Rows[row]; (c.flags&locked != 0) != lock {
			c.flags ^= locked
			e.replan(row)
		}
	})
}
