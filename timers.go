package throng

import "container/heap"

// A timer is a particle's birth or, if that is over, its start.
type timer struct {
	birth, start float64
	handle       Handle
}

// timers holds the births and the starts to come.
type timers struct {
	births, starts timerHeap
	due            []Handle
}

type timerHeap struct {
	list    []timer
	byBirth bool
}

func (h *timerHeap) time(i int) float64 {
	if h.byBirth {
		return h.list[i].birth
	}
	return h.list[i].start
}

func (h *timerHeap) Len() int           { return len(h.list) }
func (h *timerHeap) Less(i, j int) bool { return h.time(i) < h.time(j) }
func (h *timerHeap) Swap(i, j int)      { h.list[i], h.list[j] = h.list[j], h.list[i] }

// Push and Pop only resize: passing a timer as an interface would allocate.
func (h *timerHeap) Push(any) {}

func (h *timerHeap) Pop() any {
	h.list = h.list[:len(h.list)-1]
	return nil
}

func (h *timerHeap) add(t timer) {
	h.list = append(h.list, t)
	heap.Push(h, nil)
}

// take removes and returns the first timer, if the clock has reached it.
func (h *timerHeap) take(c *clock) (t timer, ok bool) {
	if ok = len(h.list) > 0 && c.reached(h.time(0)); ok {
		t = h.list[0]
		heap.Pop(h)
	}
	return t, ok
}

// schedule sets the timers of a batch that is in the rows from first on, and
// makes live those that are born. Rows change places only if some are not.
func (e *Engine) schedule(first int, b *Particles, anyUnborn bool) {
	born := e.timers.due[:0]
	for i := 0; i < len(b.Positions) && (anyUnborn || len(b.Starts) > 0); i++ {
		birth := valueOr(b.Births, i, 0)
		t := timer{birth, max(birth, valueOr(b.Starts, i, 0)), e.store.Handle(first + i)}
		switch {
		case !e.clock.reached(t.birth):
			e.timers.births.add(t)
		case !e.clock.reached(t.start):
			e.timers.starts.add(t)
		}
		if !e.clock.reached(t.start) {
			e.cursor.Rows[first+i].flags |= early
		}
		if anyUnborn && e.clock.reached(t.birth) {
			born = append(born, t.handle)
		}
	}
	if e.store.Wake(born); !anyUnborn {
		e.store.WakeAll()
	}
	e.timers.due = born
}

// giveBirth makes live the particles that are born by the end of a step.
func (e *Engine) giveBirth(c *clock) {
	due := e.timers.due[:0]
	for t, ok := e.timers.births.take(c); ok; t, ok = e.timers.births.take(c) {
		if row, alive := e.store.Row(t.handle); alive {
			due = append(due, t.handle)
			e.timers.starts.add(t)
			e.replan(row)
		}
	}
	e.store.Wake(due)
	e.timers.due = due
}

// release sets going, each at its own moment, the particles that start in the step.
func (e *Engine) release() {
	for t, ok := e.timers.starts.take(&e.clock); ok; t, ok = e.timers.starts.take(&e.clock) {
		row, alive := e.store.Row(t.handle)
		if !alive {
			continue
		}
		m := e.mover(e.workers[0], row)
		if m.flags &^= early; !e.avoiding() {
			m.at = e.legs.End.At(row) // even if it was pushed
		}
		if m.phase == unplaced {
			m.store(0)
			continue
		}
		m.odometer = e.clock.odometerAt(t.start, &e.settings.Travel)
		if m.odometer == e.clock.to {
			e.marks.Rows[row], e.anyMarks = resting, true
		}
		m.setOff(min(max(t.start, e.clock.start), e.clock.end))
		m.run(never)
	}
}
