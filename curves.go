package throng

import (
	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/solver"
)

// Curves are baked when routes are found, so that travel only looks them up.

// maxCurvedHops bounds the memory of the plans' curved hops. With more, corners at
// waypoints take the slow lane.
const maxCurvedHops = 32 << 20

// bakeField bakes the curves that a field's followers can come to, near the
// waypoints where it changed.
func (e *Engine) bakeField(p *plan, changed []int32, all bool) {
	if e.atlas.samples == 0 {
		return
	}
	g := e.world.graph
	if p.curved == nil && len(e.goals)*len(e.profiles)*len(p.squad.fields)*len(g.Head) <= maxCurvedHops {
		p.curved, all = pages.Make[solver.Hop](len(g.Head)), true
	}
	if all || len(changed) > len(g.Points)/64 {
		for node := range e.atlas.waypoints {
			e.bakeFrom(p, node)
		}
		return
	}
	// A curve depends on the hops of the two waypoints after the one it is baked
	// from, not counting repeats of a point.
	reached := map[int32]int{}
	var spread func(node int32, edges int)
	spread = func(node int32, edges int) {
		if edges <= reached[node] {
			return
		}
		reached[node] = edges
		e.bakeFrom(p, node)
		for arc := g.First[node]; arc < g.First[node+1]; arc++ {
			if g.Length[arc] == 0 {
				spread(g.Head[arc], edges)
			} else {
				spread(g.Head[arc], edges-1)
			}
		}
	}
	for _, node := range changed {
		spread(node, 3)
	}
}

// bakeFrom bakes the curves of routes that begin at a waypoint or have just left it.
func (e *Engine) bakeFrom(p *plan, node int32) {
	g, turning := e.world.graph, p.squad.profile.network.Turning()
	first := e.bakeNext(p, node, none)
	for arc := g.First[node]; arc < g.First[node+1]; arc++ {
		hop := solver.Hop{Arc: none}
		if turning || arc == first.Arc {
			hop = e.bakeNext(p, g.Head[arc], arc)
		}
		if p.curved != nil {
			p.curved[arc] = hop
		}
	}
}

// bakeNext bakes the curve that follows a waypoint. It returns the hop onto that
// curve, unless there are edges of no length about: those take a mover.
func (e *Engine) bakeNext(p *plan, node, arc int32) solver.Hop {
	lengths, w := e.world.graph.Length, walker{e: e, cursor: cursor{to: node, arc: arc, plan: p.index}, before: none, baking: true}
	direct := arc == none || lengths[arc] > 0
	for w.nextEdge() {
		if lengths[w.arc] > 0 && direct {
			return solver.Hop{Arc: w.arc, Node: w.to}
		}
		if lengths[w.arc] > 0 || w.before == none {
			break // without a waypoint behind, the next begins the same route
		}
		direct = false
	}
	return solver.Hop{Arc: none}
}

// bakeRoute bakes the curves of a stored route.
func (e *Engine) bakeRoute(row int) {
	if e.atlas.samples == 0 {
		return
	}
	w := e.walker(row)
	w.baking = true
	w.to = e.atlas.waypoint(w.cursor)
	for w.nextEdge() {
		w.to = e.world.graph.Head[w.arc]
	}
}
