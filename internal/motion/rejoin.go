package motion

import (
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/solver"
)

// A particle that the crowd has pushed aside is seldom far from its stored route. Looking round
// for the way back costs a hundredth of a new search.
const (
	rejoinAhead  = 48  // hops of the route at which it may rejoin
	rejoinWithin = 192 // waypoints that it looks at
	// rejoinChoices is how many of the route's waypoints it compares, nearest first. The very
	// nearest would have it go back square to the route, where a slant is shorter.
	rejoinChoices = 3
)

// rejoinStored leads from an entry back onto the stored route, and reports whether it could.
// A partial route is not rejoined, since more may be within reach of the new entry.
func (m *mover) rejoinStored(p *metric.Profile, entry int32) bool {
	if entry == none || !m.Flags.Has(particle.Stored) || m.Flags.Has(particle.Searching|particle.Partial) || !m.Routed() || m.stored().stale || m.stored().straight || m.inverted() {
		return false
	}
	g, w := m.world.Graph, m.worker
	var nodes [rejoinAhead]int32
	var gone [rejoinAhead]float64 // the cost of the route up to each
	var hop solver.Hop
	count, left := 1, m.hops
	for nodes[0] = m.Waypoint(); count < rejoinAhead && len(left) > 0; count++ {
		if hop, left = left.Next(g, nodes[count-1]); !p.Open(hop.Arc) {
			return false
		}
		nodes[count], gone[count] = hop.Node, gone[count-1]+float64(p.Network.Weight(hop.Arc))
	}

	best, least, looked, choices := none, math.Inf(1), 0, 0
	w.ball.Begin(g, p.Network)
	w.ball.AddSource(entry)
	for node, cost := range w.ball.Settle() {
		if i := slices.Index(nodes[:count], node); i != none {
			if choices++; cost-gone[i] <= least {
				best, least = i, cost-gone[i]
			}
		}
		if looked++; looked == rejoinWithin || choices == min(rejoinChoices, count) || node == entry && best != none {
			break
		}
	}
	if best == none {
		return false
	}
	m.splice(entry, nodes[:best+1])
	return true
}

// splice replaces the route's first few waypoints by the way that the worker's ball has found
// from an entry to the last of them.
func (m *mover) splice(entry int32, skipped []int32) {
	g, w, r, points := m.world.Graph, m.worker, m.stored(), m.world.Points
	for i, node := range skipped[1:] {
		_, m.hops = m.hops.Next(g, skipped[i])
		r.rest -= geom.Distance(points.At(skipped[i]), points.At(node))
	}
	w.arcs = w.ball.AppendArcs(w.arcs[:0], skipped[len(skipped)-1])
	for _, arc := range w.arcs {
		r.rest += float64(g.Length[arc])
	}
	w.hops = append(route.Encode(w.hops[:0], g, w.arcs), m.hops...)
	m.storeHops(r, w.hops)
	r.costLimit = float32(math.Inf(1))
	m.Phase, m.To, m.Arc, m.hops = particle.ToWaypoint, entry, none, r.hops
	if points.Samples > 0 {
		r.rest = m.lengthToExit() // the sums above are of straight edges
	}
}
