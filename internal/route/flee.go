package route

import (
	"slices"

	"github.com/throng-sim/throng/solver"
)

// fleeGain is what each unit of cost away from the threats is worth, in units of cost
// travelled. At 1.2, one who is cornered dashes past a threat only once that has come within
// about a tenth of the safe distance.
const fleeGain = 1.2

// fleeMode takes the goal's targets for threats. A waypoint is in danger if a threat has a route
// to it that costs less than the safe distance. The field is seeded for nothing at the safe
// waypoints round those. It is also seeded at the corners, from which no edge leads further away,
// at a cost that rises with the danger. So a route leads to the nearest safety or the best corner.
type fleeMode struct{}

func (fleeMode) fields(*Group) int { return 1 }

func (fleeMode) seed(g *Group) {
	f, graph, safe := g.Fields[0], g.router.world.Graph, g.Goal.SafeDistance
	g.threats.Begin(graph, g.Profile.Network)
	for _, exit := range slices.Concat(g.exits...) {
		if exit != none {
			g.threats.AddSource(exit)
		}
	}
	var danger, around []int32
	for node, cost := range g.threats.Settle() {
		if cost >= safe {
			break
		}
		danger = append(danger, node)
	}
	for _, node := range danger {
		cost, cornered := g.threats.Cost(node), true
		for arc := graph.First[node]; arc < graph.First[node+1]; arc++ {
			beyond := g.threats.Cost(graph.Head[arc])
			if beyond >= safe {
				around = append(around, graph.Head[arc])
			}
			cornered = cornered && (!g.Profile.Open(arc) || beyond <= cost)
		}
		if cornered {
			f.seed(solver.Seed{Node: node, Arc: none, Cost: fleeGain * (safe - cost)}, 0)
		}
	}
	slices.Sort(around)
	for _, node := range slices.Compact(around) {
		if g.Profile.Usable(node) {
			f.seed(solver.Seed{Node: node, Arc: none}, 0)
		}
	}
	g.News |= Reshuffled // anybody may have come into danger, or out of it
}

func (fleeMode) choose(g *Group, t *Traveller, _ *ReachCache) Way {
	if g.inDanger(t.Entry) {
		return Way{Field: g.Fields[0], Exit: none}
	}
	return Way{Exit: t.Entry}
}

func (fleeMode) nearest(_ *Group, t *Traveller, _ *Reach) NearMiss { return NearMiss{Node: t.Entry} }

func (g *Group) inDanger(node int32) bool { return g.threats.Cost(node) < g.Goal.SafeDistance }

// threatsAffected reports whether a changed weight lies where the threats' search has been.
func (g *Group) threatsAffected() bool {
	graph := g.router.world.Graph
	return slices.ContainsFunc(g.Profile.Touched, func(arc int32) bool {
		return g.inDanger(graph.Tail(arc)) || g.inDanger(graph.Head[arc])
	})
}

// IsSafe reports whether a waypoint, which may be none, is usable and out of danger.
func (g *Group) IsSafe(node int32) bool {
	return node != none && g.Profile.Usable(node) && !g.inDanger(node)
}

// IsRefuge reports whether one who flees may stay at a waypoint, which may be none. While the
// field is out of date, whoever is cornered waits for it.
func (g *Group) IsRefuge(node int32) bool {
	if node == none || !g.Profile.Usable(node) {
		return false
	}
	f := g.Fields[0]
	return !g.inDanger(node) || f.Knows(node) && (f.Stale() || f.Hop(solver.Start{Node: node, Arc: none}).Arc == solver.End)
}
