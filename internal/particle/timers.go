package particle

import (
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/soa"
)

// A timer is a particle's birth or start.
type timer struct {
	due, start float64 // seconds; for a start, the same
	handle     soa.Handle
}

func (t timer) Before(other timer) bool { return t.due < other.due }

// takeDue removes and returns the first of some timers, if the clock has reached it.
func takeDue(timers *slice.Heap[timer], c *Clock) (t timer, ok bool) {
	if ok = len(*timers) > 0 && c.Reached((*timers)[0].due); ok {
		t = timers.Take()
	}
	return t, ok
}

// Timers are moments at which a layer above has something to do for a particle.
type Timers struct{ queue slice.Heap[timer] }

// Add sets a timer.
func (t *Timers) Add(time float64, h soa.Handle) { t.queue.Add(timer{time, time, h}) }

// Take removes and returns the earliest timer, if the clock has reached it.
func (t *Timers) Take(c *Clock) (time float64, h soa.Handle, ok bool) {
	first, ok := takeDue(&t.queue, c)
	return first.due, first.handle, ok
}

// Schedule sets the timers of the new particles in the rows from first on, and makes
// live those that are born already. Either list of times may be empty, for now.
func (t *Table) Schedule(first int, births, starts []float64) {
	// Rows must change places only if some are not born, and so stay dormant.
	anyUnborn, born := t.Live() < first || len(births) > 0, t.scratch[:0]
	for i := 0; first+i < t.Len() && (anyUnborn || len(starts) > 0); i++ {
		birth, handle := slice.At(births, i, 0), t.Handle(first+i)
		start := max(birth, slice.At(starts, i, 0))
		switch {
		case !t.Clock.Reached(birth):
			t.births.Add(timer{birth, start, handle})
		case !t.Clock.Reached(start):
			t.starts.Add(timer{start, start, handle})
		}
		if !t.Clock.Reached(start) {
			t.Cursors.Rows[first+i].Flags |= Early
		}
		if anyUnborn && t.Clock.Reached(birth) {
			born = append(born, handle)
		}
	}
	if anyUnborn {
		t.storeIDs()
		t.Wake(born)
	} else {
		t.WakeAll()
	}
	t.scratch, t.AnyPending, t.Newcomers = born, true, true
}

// GiveBirth makes live the particles that are born by the end of a coming step.
func (t *Table) GiveBirth(c *Clock) {
	born := t.scratch[:0]
	for birth, ok := takeDue(&t.births, c); ok; birth, ok = takeDue(&t.births, c) {
		if row, exists := t.Row(birth.handle); exists {
			born = append(born, birth.handle)
			t.starts.Add(timer{birth.start, birth.start, birth.handle})
			t.Replan(row)
		}
	}
	t.Wake(born)
	t.scratch = born
}

// NextStart takes the next particle whose start falls by the end of the step, and
// returns its row and that time.
func (t *Table) NextStart() (row int, time float64, ok bool) {
	for start, ok := takeDue(&t.starts, &t.Clock); ok; start, ok = takeDue(&t.starts, &t.Clock) {
		if row, exists := t.Row(start.handle); exists {
			return row, start.start, true
		}
	}
	return 0, 0, false
}
