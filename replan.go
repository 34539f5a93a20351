package throng

import (
	"math"

	"github.com/throng-sim/throng/solver"
)

// replan points a particle's cursor along its best route from where it is, or
// asks for a search. It lays no leg.
func (m *mover) replan() {
	e, s := m.e, m.e.squadOf(m.row)
	var t *trip
	if e.trip.Attached() {
		t = &e.trip.Rows[m.row]
		t.wanted = none
		if s.goal.mode == ModeCourse {
			t.home = none // a racer is never inverted, even if it once was
		}
	}
	if old := e.plans[m.plan].squad; m.flags&stored != 0 && (old == nil || old.profile != s.profile) {
		t.stale = true
	}
	if m.phase != unplaced && (m.plan == 0 || m.flags&stored != 0) {
		m.plan = s.own.index
	}
	if m.content(s, t) {
		m.plan, m.flags = s.own.index, m.flags&^searching
		return
	}
	m.flags &^= arrived
	ways := m.approaches(s.profile)
	switch {
	case ways.count == 0:
		m.strand()
	case t != nil && t.home != none:
		if !m.seek(s, ways, t.home) {
			m.settleForNearest(s, t, ways)
		}
	case !m.pursue(s, t, ways):
		m.settleForNearest(s, t, ways)
	}
}

// content reports whether a particle has no reason to look for a route.
func (m *mover) content(s *squad, t *trip) bool {
	switch {
	case m.phase == unplaced || m.flags&noPath != 0:
		return false
	case t != nil && t.home != none:
		return m.phase == atEnd && (t.reversed || m.flags&partial == 0) || m.flags&stored != 0 && t.reversed && m.invertedRouteHolds(s.profile)
	case m.phase != atEnd || m.flags&partial != 0:
		return false
	case s.goal.mode == ModeCourse:
		return m.e.race != nil && m.e.racer.Rows[m.row].Finished()
	}
	w := m.walker
	w.plan = s.own.index
	aim, ok := w.aim()
	return ok && m.e.world.local(aim) == m.e.legs.End.At(m.row)
}

// invertedRouteHolds reports whether a route that is walked backwards is unbroken.
func (m *mover) invertedRouteHolds(p *profile) bool {
	g, w := m.e.world.graph, m.worker
	w.arcs = w.arcs[:0]
	if m.arc != none {
		w.arcs = append(w.arcs, m.arc)
	}
	node := m.e.atlas.waypoint(m.cursor)
	for _, arc := range decodeRoute(w.arcs, g, node, m.route) {
		if !p.usable(g.Head[arc]) || !p.open(g.Twin[arc]) && p.usable(g.Tail(arc)) {
			return false
		}
	}
	return p.usable(node)
}

// pursue heads for the goal, and fails if it cannot be reached.
func (m *mover) pursue(s *squad, t *trip, ways approaches) bool {
	layer := m.e.world.layerOf(ways.list[0].Node)
	switch {
	case s.goal.mode == ModePosition && t != nil && t.aimed:
		m.target = 0
		return m.seek(s, ways, s.profile.exit(layer, t.aim, 0))
	case s.goal.mode == ModeRandom:
		row := m.drawTarget(s, ways.list[0].Node)
		switch {
		case row == none:
			return false
		case len(s.fields) == 0:
			return m.seek(s, ways, s.exits[layer][row])
		case !s.fields[row].leadsTo(m.target):
			m.flags |= searching
			return true
		}
		return m.follow(s.fields[row], ways)
	case len(s.fields) == 0:
		return false
	case s.goal.mode == ModeCourse:
		return m.followCourse(s, ways)
	}
	return m.follow(s.fields[0], ways)
}

// drawTarget returns the row of a particle's random target, or none.
func (m *mover) drawTarget(s *squad, from int32) int {
	if row, kept := s.goal.rowOfKey[m.target]; kept {
		return row
	}
	choices := m.worker.reachFrom(s, from).targets()
	if len(choices) == 0 {
		return none
	}
	row := int(choices[int(m.e.draw(m.row, forTarget)*float64(len(choices)))])
	m.target = s.goal.targets[row].key
	return row
}

// follow takes a field, and fails if it has no route from here.
func (m *mover) follow(p *plan, ways approaches) bool {
	if !p.solved {
		m.flags |= searching
		return true
	}
	if m.offGraph() && m.to != none && p.squad.profile.usable(m.to) {
		if hop := p.field.Hop(m.start()); hop.Arc == solver.End && p.endings[hop.Node].gate == none {
			m.adopt(p, 0)
			m.phase, m.target = onBridge, p.endings[hop.Node].target
			if _, ok := m.aim(); !ok {
				m.flags |= searching
			}
			return true
		}
	}
	start, cost := ways.cheapest(p.field.Cost)
	switch {
	case math.IsInf(cost, 1) && p.stale():
		m.flags |= searching
		return true
	case math.IsInf(cost, 1):
		return false
	case m.phase == unplaced && m.e.settings.Path.Invert:
		m.ask(start.Node, p.index, false)
		return true
	}
	m.adopt(p, 0)
	// One that has not left its entry may be on the route's first edge already.
	if m.phase != toWaypoint || m.arc == none || start.Arc != none || p.field.Hop(start).Arc != m.arc {
		m.take(start)
	}
	return true
}

// offGraph reports whether a particle is on its bridge or at its end.
func (m *mover) offGraph() bool { return m.phase == onBridge || m.phase == atEnd }

// adopt gives a particle a plan, with flags that describe its route.
func (m *mover) adopt(p *plan, route flags) {
	m.plan, m.flags = p.index, m.flags&^(noPath|searching|partial|stored)|route
}

// take heads for the waypoint at which a route begins.
func (m *mover) take(start solver.Start) {
	switch {
	case m.phase == unplaced:
		m.to = start.Node
	case m.phase != toWaypoint || start.Arc != m.arc || start.Node != m.e.atlas.waypoint(m.cursor):
		m.phase, m.to, m.arc, m.flags = toWaypoint, start.Node, start.Arc, m.flags&^split
	}
}

// settleForNearest heads for the reachable waypoint nearest the goal, if the goal allows that.
func (m *mover) settleForNearest(s *squad, t *trip, ways approaches) {
	if !s.goal.goNearest {
		m.strand()
		return
	}
	reach := m.worker.reachFrom(s, ways.list[0].Node)
	var near nearMiss
	switch kept := s.goal.target(m.target); {
	case t.home != none:
		near = reach.nearestTo(m.e.world.graph.Points[t.home])
		near.target = m.target
	case s.goal.mode == ModePosition && t.aimed:
		near = reach.nearestTo(t.aim)
	case s.goal.mode == ModeRandom && kept != nil:
		near = reach.nearestTo(kept.at)
		near.target = kept.key
	case s.goal.mode == ModeCourse:
		near = m.nearestCheckpoint(reach)
	default:
		near = reach.nearestToAny()
	}
	if near.node == none {
		m.strand()
		return
	}
	t.missed = near.target
	m.seekExit(s, near.node, true)
}

// strand leaves a particle where it is, with no route.
func (m *mover) strand() { m.flags = m.flags&^(searching|partial|stored) | noPath }
