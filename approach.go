package throng

import "github.com/throng-sim/throng/solver"

// An approach is a way for a particle to get to a waypoint, and its cost.
type approach struct {
	solver.Start
	cost float64
}

// approaches are the ends of the present edge, forwards first, or one waypoint to walk to.
type approaches struct {
	list  [2]approach
	count int
}

func (a *approaches) add(node, arc int32, cost float64) {
	if node != none {
		a.list[a.count] = approach{solver.Start{Node: node, Arc: arc}, cost}
		a.count++
	}
}

// tie is the share by which two costs may differ through rounding alone.
const tie = 1e-6

// cheapest returns the best approach and the whole cost, given the cost from a start.
func (a *approaches) cheapest(from func(solver.Start) float64) (solver.Start, float64) {
	best, least := a.list[0].Start, a.list[0].cost+from(a.list[0].Start)
	if a.count == 2 {
		if cost := a.list[1].cost + from(a.list[1].Start); cost < least*(1-tie) {
			return a.list[1].Start, cost
		}
	}
	return best, least
}

// snaps reports whether the particle's path point is still to be put on a path.
func (m *mover) snaps() bool { return m.phase == unplaced && m.placement() != WalkToPath }

// placement never moves a locked particle: its path begins where it stands.
func (m *mover) placement() Placement {
	if chosen := m.e.settings.Path.MoveToPath; chosen != SnapToPath || m.flags&locked == 0 {
		return chosen
	}
	return WalkToPath
}

// approaches returns the ways onto a route from where the particle is.
func (m *mover) approaches(p *profile) (ways approaches) {
	e := m.e
	snaps := m.snaps()
	switch {
	case m.phase == toWaypoint && m.arc != none:
		m.addEnds(&ways, p)
	case m.to == none || !p.usable(m.to) || m.phase == atEnd && e.avoiding():
	case snaps || e.walkable(m.at, e.atlas.points[m.to].Point, 0):
		ways.add(m.to, none, 0)
	}
	if ways.count > 0 {
		return ways
	}
	at := e.world.global(m.at)
	if m.phase == unplaced {
		at = e.exactOffset(m.row).Add(e.world.origin)
	}
	if snaps {
		ways.add(p.nearest(at), none, 0)
	} else {
		ways.add(p.entry(at), none, 0)
	}
	return ways
}

// addEnds adds the ends of the present edge that may be travelled to.
func (m *mover) addEnds(ways *approaches, p *profile) {
	g, points := m.e.world.graph, m.e.atlas.points
	back := g.Twin[m.arc]
	tail, head := g.Head[back], g.Head[m.arc]
	behind, ahead := distance(m.at, points[tail].Point), distance(m.at, points[head].Point)
	if behind == 0 && m.travelled == 0 && p.usable(tail) {
		ways.add(tail, none, 0) // it has not yet left its entry
		return
	}
	if p.open(m.arc) {
		ways.add(head, m.arc, p.costOfRest(m.arc, behind, ahead))
	}
	if p.open(back) {
		ways.add(tail, back, p.costOfRest(back, ahead, behind)+m.e.world.trifle) // no target's handicap may turn it round
	}
}

// costOfRest returns the cost of an arc from a point that is so far from its two ends.
func (p *profile) costOfRest(arc int32, behind, ahead float64) float64 {
	cost := float64(p.network.Weight(arc))
	if ahead < behind+ahead {
		cost -= float64((1 - ahead/(behind+ahead)) * float64(p.baked.Distance(arc)))
	}
	return max(cost, 0)
}
