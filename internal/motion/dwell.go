package motion

import (
	"iter"

	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/slice"
)

// A particle dwells between two trips. It stands as one does before its start, but updates
// pass it over, so it costs no search however the scene changes. It may be given its next
// route ahead of time; a change that bears on that route then just drops it.

// The states of dwelling.
const (
	travelling byte = iota
	unplanned
	planning // the next update is to plan its route
	planned
)

// Dwell makes a particle that has arrived, or is dwelling already, dwell with no route ready.
func (mo *Motion) Dwell(row int) {
	mo.dwelling.Attach(&mo.particles.Store)
	c := &mo.particles.Cursors.Rows[row]
	mo.dwelling.Rows[row], c.Flags = unplanned, c.Flags&^particle.Arrived|particle.Early
}

// Dwells reports whether a particle is dwelling.
func (mo *Motion) Dwells(row int) bool { return mo.dwelling.At(row) != travelling }

// Unplanned yields the rows that dwell with no route ready.
func (mo *Motion) Unplanned() iter.Seq[int] {
	return slice.Matches(mo.dwelling.Rows, unplanned, 0, len(mo.dwelling.Rows))
}

// PlanAhead lets the next update plan the route of a dwelling particle that is pending.
func (mo *Motion) PlanAhead(row int) { mo.dwelling.Rows[row] = planning }

// Wake lets updates see to a particle again, and reports whether it has its route ready.
// It stands until SetOff.
func (mo *Motion) Wake(row int) (ready bool) {
	ready, mo.dwelling.Rows[row] = mo.dwelling.Rows[row] == planned, travelling
	return ready
}

// passOver reports whether a pending particle is to go without a plan.
func (mo *Motion) passOver(w *worker, row int) bool {
	switch mo.dwelling.At(row) {
	case travelling:
		return false
	case planning:
		mo.dwelling.Rows[row] = planned
		return false
	case planned:
		mo.dwelling.Rows[row] = unplanned
		w.spoiled++
	}
	return true
}

// TakeSpoiled returns how many routes that were ready have been dropped since the last call.
func (mo *Motion) TakeSpoiled() (count int) {
	for _, w := range mo.workers {
		count, w.spoiled = count+w.spoiled, 0
	}
	return count
}

// SetOff begins a woken particle's next trip at a time in the step that has just ended, and
// takes it on to the end of that step.
func (mo *Motion) SetOff(row int, time float64) {
	p, m := mo.particles, mo.mover(mo.workers[0], row)
	m.Flags, m.travelled = m.Flags&^particle.Early, 0
	if m.Phase == particle.Unplaced { // it was teleported
		m.store(0)
		return
	}
	if !mo.steered || m.Phase == particle.AtEnd {
		m.at = p.Legs.End.At(row) // even if it was pushed
	}
	start := p.Clock.OdometerAt(time)
	if mo.steered || start == p.Clock.To {
		p.Marks.Rows[row], p.AnyMarks = p.Marks.Rows[row]|particle.Resting, true
		m.run(float32(m.odometer))
		return
	}
	m.odometer, m.inStep = start, true
	m.run(p.Clock.Limit)
	mo.catchUp(row)
}

// catchUp shows a particle where its leg has it at the end of the step.
func (mo *Motion) catchUp(row int) {
	legs := &mo.particles.Legs
	shown := legs.At(row, float32(mo.particles.Clock.To))
	if mo.bodies.Attached() {
		b := &mo.bodies.Rows[row]
		if b.path = shown; mo.settings.Placement == StayOffPath || mo.trails() {
			b.gap = b.shown.Sub(b.side).Sub(b.path)
		} else {
			b.shown = b.path.Add(b.side)
		}
		shown, b.unfaded = b.shown, 0
	}
	legs.Position.Set(row, shown)
}
