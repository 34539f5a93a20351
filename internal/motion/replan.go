package motion

import (
	"context"
	"math"

	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/solver"
)

// ReplanPending plans the route of every pending particle again, from where it is. Those
// that need a stored route join the queue for Search.
func (mo *Motion) ReplanPending(ctx context.Context) error {
	p := mo.particles
	if !p.AnyPending {
		return nil
	}
	// With a budget and few who will search, the test of reachability is left to the search.
	mo.router.Hopeful = mo.settings.SearchBudget > 0 && mo.fewWillSeek()
	err := mo.inShards(ctx, p.Live(), soa.ShardSize, func(w *worker, lo, hi int) {
		if p.Newcomers && mo.placesQuickly() {
			rows := w.rows[:0]
			for row := range p.PendingRows(lo, hi) {
				if p.Cursors.Rows[row].Phase == particle.Unplaced {
					rows = append(rows, int32(row))
				}
			}
			mo.placeQuickly(w, rows)
		}
		for row := range p.PendingRows(lo, hi) {
			if !mo.passOver(w, row) { // one that waits at a stop needs no plan
				var m mover
				m.begin(mo, w, row)
				m.replan()
				m.resume()
			}
			p.Pending.Rows[row] = 0
		}
	})
	if err == nil {
		p.AnyPending, p.Newcomers, p.AnyMarks = false, false, true
	}
	return err
}

// replan points a particle's cursor along its best route from where it is, or asks for
// a search. It lays no leg.
func (m *mover) replan() {
	group := m.groupOf(m.row)
	if m.routes.Attached() {
		r := m.stored()
		if r.wanted = none; group.Goal.Raced {
			r.home = none // a racer is never inverted, even if it once was
		}
		if old := m.guide().Group; m.Flags.Has(particle.Stored) && (old == nil || old.Profile != group.Profile || r.copied && old != group) {
			r.stale = true
		}
	}
	if m.Phase != particle.Unplaced && (m.Field == 0 || m.Flags.Has(particle.Stored)) {
		m.Field = group.Placeholder.Index
	}
	if m.needsNoRoute(group) {
		m.Field, m.Flags = group.Placeholder.Index, m.Flags&^particle.Searching
		return
	}
	if m.Flags &^= particle.Arrived; m.straightens() {
		m.leaveStraightPath(group.Profile)
	}
	m.forgetStop(m.row)
	ways := m.approaches(group.Profile)
	switch {
	case ways.count == 0:
		m.strand()
	case !m.headForGoal(group, ways):
		m.settleForNearest(group, ways.list[0].Node)
	}
}

// inverted reports whether the particle walks from its target back to its first entry.
func (w *Walker) inverted() bool { return w.routes.Attached() && w.stored().home != none }

// needsNoRoute reports whether a particle is where it should be or, if inverted, is on
// a route that still holds.
func (m *mover) needsNoRoute(group *route.Group) bool {
	switch {
	case m.Phase == particle.Unplaced || m.Flags.Has(particle.NoPath):
		return false
	case m.inverted():
		reversed := m.stored().reversed
		return m.Phase == particle.AtEnd && (reversed || !m.Flags.Has(particle.Partial)) ||
			m.Flags.Has(particle.Stored) && reversed && m.invertedRouteHolds(group.Profile)
	case m.Phase != particle.AtEnd || m.Flags.Has(particle.Partial):
		return false
	case group.Goal.Flees:
		return group.IsRefuge(m.To) && m.world.Points.At(m.To) == m.arrivedAt(m.row)
	case group.Goal.Raced:
		return m.race.On() && m.progress().Finished()
	}
	w := m.Walker
	w.Field = group.Placeholder.Index
	target, ok := w.bridgeEnd()
	return ok && m.world.Local(target) == m.arrivedAt(m.row)
}

// invertedRouteHolds reports whether a route that is walked backwards is unbroken.
func (m *mover) invertedRouteHolds(p *metric.Profile) bool {
	w := m.worker
	w.arcs = m.appendStoredArcs(w.arcs[:0])
	for _, arc := range w.arcs {
		if !p.OpenBackwards(arc) {
			return false
		}
	}
	return p.Usable(m.Waypoint())
}

// traveller describes the particle to its group, in the worker's memory.
func (m *mover) traveller(goal *route.Goal, entry int32) *route.Traveller {
	t := &m.worker.traveller
	*t = route.Traveller{Entry: entry, Target: m.target}
	if goal.OwnTargets && m.routes.Attached() {
		t.OwnTarget, t.HasOwnTarget = m.stored().ownTarget, m.stored().hasOwnTarget
	}
	if goal.Draws {
		t.Draw = m.particles.Draw(m.row, particle.ForTarget)
	}
	if goal.Raced && m.race.On() {
		t.Checkpoint = m.progress().Last()
	}
	return t
}

// headForGoal takes the way that the group chooses, and fails if there is none.
func (m *mover) headForGoal(group *route.Group, ways approaches) bool {
	entry := ways.list[0].Node
	if m.inverted() {
		return m.seek(group, entry, m.stored().home)
	}
	racing := group.Goal.Raced && m.race.On()
	if racing && m.progress().Finished() {
		m.race.Begin(m.row, m.time())
		m.Rate = 0 // so that its leg is laid again, and tested for the start
	}
	way := group.Choose(m.traveller(group.Goal, entry), &m.worker.reach)
	if way.Field != nil && m.staysOnCopy() {
		m.adopt(group.Placeholder, particle.Stored)
		return true
	}
	switch m.target = way.Target; {
	case way.Field == nil && m.world.AttachToEdge:
		return m.seekPlace(group, ways, way.Exit)
	case way.Field == nil:
		return m.seek(group, entry, way.Exit)
	case way.Wait:
		m.Flags |= particle.Searching
		return true
	case racing:
		return m.followCourse(way.Field, ways)
	}
	return m.follow(way.Field, ways)
}

// follow takes a field, and fails if it has no route from here.
func (m *mover) follow(f *route.FlowField, ways approaches) bool {
	if !m.answers(f, ways) {
		m.Flags |= particle.Searching
		return true
	}
	if m.from.found && m.followAlong(f, ways) {
		return true
	}
	if m.OffGraph() && m.To != none && f.Group.Profile.Usable(m.To) {
		// If its exit is still an exit, it goes straight to the target without going back.
		if hop := f.Hop(m.start()); hop.Arc == solver.End && f.Ending(hop).Gate == none && !f.Ending(hop).Lapsed && !f.Ending(hop).Exit.Inside {
			m.adopt(f, 0)
			m.Phase, m.target = particle.OnBridge, f.Ending(hop).Target
			if _, ok := m.bridgeEnd(); !ok {
				m.Flags |= particle.Searching
			}
			return true
		}
	}
	start, cost := ways.cheapest(f.Cost)
	switch {
	case math.IsInf(cost, 1) && f.Stale():
		m.Flags |= particle.Searching
		return true
	case math.IsInf(cost, 1):
		return false
	case m.Phase == particle.Unplaced && m.settings.Invert && !f.HoldsFrom(start):
		m.Flags |= particle.Searching // or it would keep a copy of the broken route
		return true
	case m.Phase == particle.Unplaced && m.settings.Invert:
		m.ask(start.Node, f.Index, false)
		return true
	}
	m.adopt(f, 0)
	// One that has not left its entry may be on the route's first edge already.
	if m.Phase != particle.ToWaypoint || m.Arc == none || start.Arc != none || f.Hop(start).Arc != m.Arc || !f.Group.Profile.Open(m.Arc) {
		m.take(start)
	}
	return true
}

// adopt gives a particle a field or a placeholder, with the flags that describe its route.
func (m *mover) adopt(f *route.FlowField, flags particle.Flags) {
	m.Field, m.Flags = f.Index, m.Flags&^(particle.NoPath|particle.Searching|particle.Partial|particle.Stored)|flags
}

// take heads for the waypoint at which a route begins.
func (m *mover) take(start solver.Start) {
	switch {
	case m.takeEntry(start):
	case m.Phase == particle.Unplaced:
		m.To = start.Node
	case start.Arc != m.Arc && m.world.Points.Bent(start.Arc):
		m.To, m.Arc = m.bendBehind(), start.Arc
	case m.Phase != particle.ToWaypoint || start.Arc != m.Arc || start.Node != m.Waypoint():
		m.Phase, m.To, m.Arc, m.Flags = particle.ToWaypoint, start.Node, start.Arc, m.Flags&^particle.Split
	}
}

// settleForNearest heads for the reachable waypoint nearest the goal, if the goal allows that.
func (m *mover) settleForNearest(group *route.Group, entry int32) {
	if !group.Goal.GoNearest {
		m.strand()
		return
	}
	var near route.NearMiss
	if m.inverted() {
		near = group.ReachFrom(entry, &m.worker.reach).NearestTo(m.world.Graph.Points[m.stored().home])
		near.Target = m.target
	} else {
		near = group.Nearest(m.traveller(group.Goal, entry), &m.worker.reach)
	}
	if near.Node == none {
		m.strand()
		return
	}
	m.stored().missed = near.Target
	m.widenExitRange(near.Node)
	m.seekExit(group, near.Node, true)
}

// strand leaves a particle where it is, with no route.
func (m *mover) strand() {
	m.Flags = m.Flags&^(particle.Searching|particle.Partial|particle.Stored) | particle.NoPath
}
