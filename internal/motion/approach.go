package motion

import (
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/solver"
)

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

// approaches returns the ways onto a route from where the particle is.
func (m *mover) approaches(p *metric.Profile) (ways approaches) {
	if m.world.AttachToEdge {
		return m.approachEdge(p)
	}
	snaps := m.snaps()
	switch {
	case m.Phase == particle.ToWaypoint && m.Arc != none && m.offEdge(p):
	case m.Phase == particle.ToWaypoint && m.Arc != none:
		m.addEnds(&ways, p)
	case m.To == none || !p.Usable(m.To):
	case m.Phase == particle.AtEnd && m.steered: // the crowd may have pushed it far from its exit
	case m.Phase == particle.ToWaypoint && m.Flags.Has(particle.NoPath): // a nearer entry may have opened
	case snaps && !m.world.HasFloor() || p.Sees(m.world.Global(m.at), m.To):
		ways.add(m.To, none, 0)
	}
	if ways.count > 0 {
		return ways
	}
	at := m.world.Global(m.at)
	if m.Phase == particle.Unplaced {
		at = m.exactPosition(m.row)
	}
	// On a floor, not even a snap goes through a wall, unless the particle is off the floor.
	if !snaps || m.world.HasFloor() {
		ways.add(p.Entry(at), none, 0)
	}
	if snaps && ways.count == 0 {
		ways.add(p.Nearest(at), none, 0)
	}
	return ways
}

// offEdge reports whether a particle on a floor is far from the end of its edge, or behind a
// wall. A floor with another spacing has the same ids in other places.
func (m *mover) offEdge(p *metric.Profile) bool {
	end, at := m.Waypoint(), m.world.Global(m.at)
	layer := m.world.Layers[m.world.LayerOf(end)]
	return layer.Floor != nil && (at.Dist(m.world.Graph.Points[end]) > 2*layer.LongestEdge() || !p.Sees(at, end))
}

// addEnds adds the ends of the present edge that may be travelled to.
func (m *mover) addEnds(ways *approaches, p *metric.Profile) {
	g := m.world.Graph
	back := g.Twin[m.Arc]
	tail, head := g.Head[back], g.Head[m.Arc]
	behind, ahead := m.onEdge(m.at)
	if behind == 0 && m.travelled == 0 && p.Usable(tail) {
		ways.add(tail, none, 0) // it has not yet left its entry
		return
	}
	if p.Open(m.Arc) {
		ways.add(head, m.Arc, p.CostOfRest(m.Arc, behind, ahead))
	}
	if p.Open(back) {
		// Later targets are seeded a little dearer, to break ties. That must not be enough
		// to turn a particle round, so going back pays more than any of them.
		ways.add(tail, back, p.CostOfRest(back, ahead, behind)+m.world.TieEpsilon)
	}
}
