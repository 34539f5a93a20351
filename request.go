package throng

import (
	"cmp"
	"slices"
)

// A request is a particle in the queue for a stored route. What it wants is in
// its trip, and may change while it waits.
type request struct {
	handle Handle
	order  uint64 // the profile and the exit when it was made
	row    int32  // as of the last look at it
	served bool
	tries  uint8 // searches begun for it under a budget
}

// seek heads for an exit by a stored route, and fails if it cannot be reached.
func (m *mover) seek(s *squad, ways approaches, exit int32) bool {
	if exit == none || !s.profile.usable(exit) {
		return false
	}
	if all, from := s.profile.components(), ways.list[0].Node; all.Of(from) != all.Of(exit) && !m.worker.reachFrom(s, from).has(exit) {
		return false
	}
	m.seekExit(s, exit, false)
	return true
}

func (m *mover) seekExit(s *squad, exit int32, short bool) {
	t, route := &m.e.trip.Rows[m.row], stored
	if short {
		route |= partial
	}
	switch {
	case m.offGraph() && m.to == exit:
		m.adopt(s.own, route)
		m.e.storeRoute(m.worker, t, nil)
		t.exit, t.rest, t.stale, m.route = exit, 0, false, nil
		if m.phase = onBridge; !m.bridges() {
			m.phase, m.arc = toWaypoint, none
		}
	case m.phase == toWaypoint && m.flags&stored != 0 && t.exit == exit && !t.stale && !t.reversed:
		m.adopt(s.own, route)
	default:
		m.ask(exit, 0, short)
	}
}

// ask queues a particle for a route.
func (m *mover) ask(wanted int32, source uint16, short bool) {
	e, t := m.e, &m.e.trip.Rows[m.row]
	m.flags |= searching
	t.wanted, t.source, t.short = wanted, source, short
	if !t.queued {
		t.queued = true
		m.worker.requests = append(m.worker.requests, request{handle: e.store.Handle(m.row), order: e.searchKey(m.row), row: int32(m.row)})
	}
}

// searchKey is equal for particles that can share a search.
func (e *Engine) searchKey(row int) uint64 {
	return uint64(e.profileOf[e.kind.At(row)])<<32 | uint64(uint32(e.trip.Rows[row].wanted))
}

// enqueue adds the workers' requests to the queue, in an order that does not
// depend on who made them.
func (e *Engine) enqueue() {
	first := len(e.queue)
	for _, w := range e.workers {
		e.queue = append(e.queue, w.requests...)
		if w.requests = w.requests[:0]; cap(w.requests) > entryBatch/2 {
			w.requests = nil
		}
	}
	slices.SortFunc(e.queue[first:], func(a, b request) int {
		if a.order != b.order {
			return cmp.Compare(a.order, b.order)
		}
		return cmp.Compare(a.row, b.row)
	})
}

// refresh brings a request up to date, and reports whether it is still wanted.
func (e *Engine) refresh(r *request) bool {
	row, ok := e.store.Row(r.handle)
	if !ok {
		return false
	}
	if t := &e.trip.Rows[row]; t.wanted == none {
		t.queued = false
		return false
	}
	r.row, r.order = int32(row), e.searchKey(row)
	return true
}
