package motion

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/solver"
)

// Where routes attach to edges, a route may begin and end inside one. A particle is Joining while
// it walks to its entry, and Leaving on the part of an edge that leads to its exit. In between it
// is like any other. This file plans such routes, and attachwalk.go walks them.

// A joint is what a particle needs to join and leave edges.
type joint struct {
	entry  soa.Point   // where Joining ends
	direct bool        // its exit is further along the edge that it joins
	exit   world.Place // inside the last arc of its stored route, or of the edge that it is Leaving by
	wanted world.Place // the exit of the route that it has asked for
	chosen bool        // the end of that exit's edge to come by is decided, and is the waypoint that it asks for
}

// entries are the ways onto the graph from where a mover is.
type entries struct {
	// places holds one place inside an edge, on the arc of each direction. Either may be Nowhere.
	places [2]world.Place
	onEdge bool // it is at that place already
	found  bool
}

func (m *mover) joint() *joint { return &m.joints.Rows[m.row] }

// approachEdge is approaches for routes that attach to edges.
func (m *mover) approachEdge(p *metric.Profile) (ways approaches) {
	g, points := m.world.Graph, m.world.Points
	if m.edge() != none {
		behind, ahead := m.onEdge(m.at)
		if tail := g.Tail(m.Arc); behind == 0 && m.travelled == 0 && p.Usable(tail) {
			m.from = entries{places: [2]world.Place{world.Nowhere, world.Nowhere}}
			ways.add(tail, none, 0) // it has not yet left its entry
			return ways
		}
		along := 0.0
		if behind > 0 {
			along = float64(g.Length[m.Arc]) * behind / (behind + ahead)
		}
		m.from = entries{p.Through(points.Inside(m.Arc, m.at, along)), true, true}
		if m.addEntries(&ways, p); ways.count > 0 {
			return ways
		}
	}
	at := m.world.Global(m.at)
	if m.Phase == particle.Unplaced {
		at = m.exactPosition(m.row)
	}
	place := p.Place(at)
	m.from = entries{places: [2]world.Place{world.Nowhere, world.Nowhere}}
	if place.Arc != none {
		m.from.places, m.from.found, place.Point = p.Through(place), true, none
		m.addEntries(&ways, p)
	}
	if ways.add(place.Point, none, 0); m.OffGraph() {
		m.To = place.Point // from which it may go straight on, if that is its exit too
	}
	return ways
}

func (m *mover) addEntries(ways *approaches, p *metric.Profile) {
	g := m.world.Graph
	for i, place := range m.from.places {
		if place != world.Nowhere {
			ways.add(g.Head[place.Arc], place.Arc, p.CostFrom(place)+float64(float64(i)*m.world.TieEpsilon)) // a tie goes forwards
		}
	}
}

// enter heads for the end of one of the entries' arcs or, given an exit, for that.
func (m *mover) enter(arc int32, exit world.Place) {
	place := m.from.places[0]
	if place.Arc != arc {
		place = m.from.places[1]
	}
	direct := exit != world.Nowhere
	if !m.from.onEdge || arc != m.Arc || direct {
		m.To, m.Arc, m.Flags = place.Point, arc, m.Flags&^particle.Split
	}
	if direct {
		m.exit, m.joint().exit = exit, exit
	}
	m.joint().entry, m.joint().direct = place.At, direct
	switch {
	case m.Phase == particle.Unplaced:
	case !m.from.onEdge:
		m.Phase = particle.Joining
	case direct:
		m.Phase = particle.Leaving
	default:
		m.Phase = particle.ToWaypoint
	}
}

// goAlong heads along the entries' own edge for an exit that lies ahead on it.
func (m *mover) goAlong(exit world.Place) {
	i := 0
	if g, first := m.world.Graph, m.from.places[0]; first == world.Nowhere || g.Head[first.Arc] != g.Head[exit.Arc] {
		i = 1
	}
	entry := &m.from.places[i]
	// One that is further from the street than its exit has moved goes straight on. It could
	// never catch a moving target if it went back each time.
	if m.OffGraph() && geom.Distance(entry.At, exit.At) <= geom.Distance(entry.At, m.at) {
		m.Phase, m.To, m.Arc = particle.OnBridge, m.world.Graph.Head[exit.Arc], exit.Arc
		m.exit, m.joint().exit = exit, exit
		return
	}
	*entry = m.world.Points.Inside(exit.Arc, entry.At, float64(min(entry.Along, exit.Along)))
	m.enter(exit.Arc, exit)
}

// followAlong takes a field's follower straight to an exit on its own edge, if that is cheapest.
// The field knows only of ways that begin at a waypoint.
func (m *mover) followAlong(f *route.FlowField, ways approaches) bool {
	var best route.Ending
	_, least := ways.cheapest(f.Cost)
	for _, place := range m.from.places {
		if place == world.Nowhere {
			continue
		}
		for _, i := range f.ExitsFrom(m.world.Graph.Tail(place.Arc)) {
			end := f.Endings()[i]
			_, along := f.Group.Profile.CheapestAlong(m.from.places, [2]world.Place{end.Exit.Place, world.Nowhere})
			if cost := along + end.Exit.After; cost < least && !end.Lapsed {
				best, least = end, cost
			}
		}
	}
	if !best.Exit.Inside || f.Group.Goal.Target(best.Target) == nil {
		return false
	}
	m.adopt(f, 0)
	m.target = best.Target
	m.goAlong(best.Exit.Place)
	return true
}

// replanOnExits has those look again who are on the edge of a target that may have moved. No
// change of the field's hops would tell them.
func (mo *Motion) replanOnExits() {
	g, p, marked := mo.world.Graph, mo.particles, mo.exitEnds[:0]
	hasNews := func(f *route.FlowField) bool {
		return f.Group != nil && f.Group.News.Has(route.Retargeted|route.Solved)
	}
	for _, f := range mo.router.Fields {
		if !hasNews(f) {
			continue
		}
		for _, end := range f.Endings() {
			if !end.Exit.Inside {
				continue
			}
			if len(marked) == 0 {
				marked = append(marked, make([]bool, len(g.Points))...)
			}
			marked[g.Head[end.Exit.Arc]], marked[g.Tail(end.Exit.Arc)] = true, true
		}
	}
	if mo.exitEnds = marked; len(marked) == 0 {
		return
	}
	for row, c := range p.Cursors.Rows[:p.Live()] {
		if c.Arc == none || c.Phase != particle.ToWaypoint || !marked[g.Head[c.Arc]] {
			continue
		}
		if f := mo.router.Fields[c.Field]; hasNews(f) && (f.EndsBetween(g.Tail(c.Arc), g.Head[c.Arc]) || f.EndsBetween(g.Head[c.Arc], g.Tail(c.Arc))) {
			p.Replan(row)
		}
	}
}

// takeEntry is take for a route that begins inside an edge. It reports whether this one does.
func (m *mover) takeEntry(start solver.Start) bool {
	inside := m.from.found && start.Arc != none
	if inside {
		m.enter(start.Arc, world.Nowhere)
	}
	return inside
}
