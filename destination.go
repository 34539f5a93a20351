package throng

import (
	"sync"
	"sync/atomic"

	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/solver"
)

// findDestination notes where a particle's route ends.
func (w walker) findDestination(s *steer) {
	e := w.e
	s.epoch, s.reach, s.crowded, s.walledIn = e.plans[w.plan].epoch, -1, false, false
	if w.phase == atEnd { // placed there, to arrive at its start
		s.destination, s.reach, s.target = w.legEnd(), 0, w.target
		return
	}
	if w.racing() && w.flags&stored == 0 || !w.routed() {
		return
	}
	if w.phase == toWaypoint {
		w.skipToExit()
		w.next()
	}
	switch w.phase {
	case onBridge:
		s.destination, s.reach, s.target = w.legEnd(), 0, w.target
		s.walledIn = !e.walkable(e.atlas.points[w.to].Point, s.destination, 0)
		if t := e.goalOf(w.row).target(w.target); t != nil {
			s.reach = float32(t.radius)
		}
	case atEnd:
		s.destination, s.reach, s.target = e.atlas.points[w.to].Point, 0, w.target
	}
}

// skipToExit goes to the route's last waypoint, as far as that is known.
func (w *walker) skipToExit() {
	w.to = w.e.atlas.waypoint(w.cursor)
	switch p := w.e.plans[w.plan]; {
	case w.flags&stored != 0:
		if exit := w.e.trip.Rows[w.row].exit; exit != none {
			w.to, w.route = exit, nil
		}
	case p.solved:
		exit := p.exitFrom(w.start())
		w.to, w.arc = exit.Node, exit.Arc
	}
}

// An exitTable remembers where a field's routes end, so that a moving target does
// not cost every particle a walk of its whole route. Any goroutine fills it.
type exitTable struct {
	once  sync.Once
	exits []atomic.Uint64 // by state: the plan's epoch, and the last arc plus one
}

// exitFrom returns the last state of the field's route from a start.
func (p *plan) exitFrom(start solver.Start) solver.Start {
	g, byArc := p.squad.profile.e.world.graph, p.squad.profile.network.Turning()
	p.exits.once.Do(func() {
		states := len(g.Points)
		if byArc {
			states = len(g.Head)
		}
		p.exits.exits = make([]atomic.Uint64, states)
	})
	slot := func(hop solver.Hop) *atomic.Uint64 {
		if byArc {
			return &p.exits.exits[hop.Arc]
		}
		return &p.exits.exits[hop.Node]
	}
	next := func(hop solver.Hop) solver.Hop { return p.field.Hop(solver.Start{Node: hop.Node, Arc: hop.Arc}) }

	first, last, hops := p.field.Hop(start), int32(none), 0
	for hop := first; hop.Arc >= 0; hop = next(hop) {
		if known := slot(hop).Load(); known != 0 && uint32(known>>32) == p.epoch {
			last = int32(known) - 1
			break
		}
		last, hops = hop.Arc, hops+1
	}
	if last == none {
		return start
	}
	for hop := first; hops > 0; hop, hops = next(hop), hops-1 {
		slot(hop).Store(uint64(p.epoch)<<32 | uint64(last+1))
	}
	return solver.Start{Node: g.Head[last], Arc: last}
}

// atDestination reports whether a particle is near enough to arrive, with no wall between.
func (e *Engine) atDestination(row int, s *steer, at soa.Point) bool {
	return s.within(at, e.radiusOf(row)) && (s.walledIn || e.walkable(at, s.destination, 0))
}

func (s *steer) within(at soa.Point, radius float32) bool {
	offset, reach := at.Sub(s.destination), s.reach+radius
	return offset.Dot(offset) <= reach*reach && s.reach >= 0
}
