package metric

import (
	"slices"

	"github.com/throng-sim/throng/solver"
)

// Components returns the strongly connected components under the weights in force. It may be
// called concurrently.
func (p *Profile) Components() *solver.Components {
	c := p.components.Load()
	if c == nil {
		c = p.Network.Components()
		p.components.Store(c)
	}
	return c
}

// OpensNewGround reports whether the changes since ClearTouched may let some route reach a
// waypoint that it could not, apart from the reopened waypoints themselves. They do not if all
// the arcs that they have unbarred lie within what was one component already.
func (p *Profile) OpensNewGround() bool {
	if len(p.unbarred) == 0 || p.before == nil {
		return len(p.unbarred) > 0
	}
	g, reopened, component := p.metric.world.Graph, p.metric.reopened, int32(none)
	slices.Sort(reopened)
	outside := func(node int32) bool {
		if _, found := slices.BinarySearch(reopened, node); found || !p.Usable(node) {
			return false
		}
		if component == none {
			component = p.before.Of(node)
		}
		return p.before.Of(node) != component
	}
	return slices.ContainsFunc(p.unbarred, func(arc int32) bool { return outside(g.Tail(arc)) || outside(g.Head[arc]) }) ||
		slices.ContainsFunc(reopened, func(node int32) bool { return slices.ContainsFunc(g.Head[g.First[node]:g.First[node+1]], outside) })
}
