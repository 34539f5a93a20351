package route

import "github.com/throng-sim/throng/internal/metric"

// Finding the components takes as long as a few fields, and must be done again after most
// doors. That cannot be spread over a budget. So while only a few travellers ask, the router is
// hopeful: unless one end of a trip is shut into a small room, it leaves it to the search to
// find out whether there is a route.

// maxRoom is the most waypoints in a room that is found without components.
const maxRoom = 128

// Disappoint records that a search has found no route, so that the profile's components are
// used until its weights change again.
func (r *Router) Disappoint(p *metric.Profile) {
	for len(r.disappointedAt) <= p.Index {
		r.disappointedAt = append(r.disappointedAt, 0)
	}
	r.disappointedAt[p.Index] = p.Version + 1
}

// Hopes reports whether Reaches may say yes for a trip that has no route. A goal that settles
// for the nearest place needs the components anyway.
func (g *Group) Hopes() bool {
	r, p := g.router, g.Profile
	return r.Hopeful && !g.Goal.GoNearest && (p.Index >= len(r.disappointedAt) || r.disappointedAt[p.Index] != p.Version+1)
}

// shutIn reports whether a search from a waypoint, along the arcs or against them, ends within
// a small room without meeting another.
func (g *Group) shutIn(node, other int32, backwards bool) bool {
	graph, room := g.router.world.Graph, append(make([]int32, 0, maxRoom), node)
	var seen roomSet
	seen.add(node)
	for i := 0; i < len(room); i++ {
		if room[i] == other {
			return false
		}
		for arc := graph.First[room[i]]; arc < graph.First[room[i]+1]; arc++ {
			travelled := arc
			if backwards {
				travelled = graph.Twin[arc]
			}
			if g.Profile.Open(travelled) && seen.add(graph.Head[arc]) {
				if len(room) == maxRoom {
					return false
				}
				room = append(room, graph.Head[arc])
			}
		}
	}
	return true
}

// A roomSet is a hash set with space for the waypoints of a room. A slot holds one more than its node.
type roomSet [4 * maxRoom]int32

// add reports whether a node is new to the set.
func (s *roomSet) add(node int32) bool {
	for slot := uint32(node) * 0x9e3779b1 >> 16; ; slot++ {
		switch held := &s[slot%uint32(len(s))]; *held {
		case node + 1:
			return false
		case 0:
			*held = node + 1
			return true
		}
	}
}
