package particle

import (
	"slices"

	"github.com/throng-sim/throng/soa"
)

// Delete takes particles out, and skips stale and repeated handles. It first calls
// forget with the row of each, for the layers above to let go of it.
func (t *Table) Delete(handles []soa.Handle, forget func(row int)) {
	if len(handles) == 0 {
		return
	}
	t.storeIDs()
	const forgotten = 2 // in Pending, which a particle that is going has no more use for
	for _, h := range handles {
		row, ok := t.Row(h)
		if !ok || t.Pending.Rows[row] == forgotten {
			continue
		}
		t.Pending.Rows[row] = forgotten
		forget(row)
		if t.ids.handles != nil {
			delete(t.ids.handles, t.ID(row))
		}
	}
	t.Remove(handles)
}

// Leave has the next step delete a particle, unless its mark is cleared before then.
func (t *Table) Leave(row int) {
	t.Marks.Rows[row] |= Leaves
	t.leaving = append(t.leaving, t.Handle(row))
}

// DeleteLeavers deletes the particles that are still marked to leave.
func (t *Table) DeleteLeavers(forget func(row int)) {
	t.Delete(slices.DeleteFunc(t.leaving, func(h soa.Handle) bool {
		row, ok := t.Row(h)
		return !ok || t.Marks.Rows[row]&Leaves == 0
	}), forget)
	t.leaving = t.leaving[:0]
}
