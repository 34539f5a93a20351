package solver

import "github.com/throng-sim/throng/spatial"

// A horizon is how far a partial field has been solved. A node's estimate is its cost
// plus a lower bound on the way to it from the focus, as in A*. The field holds exactly
// the nodes whose estimates are within the limit.
//
// The bound is consistent: estimates never rise along a cheapest route. So every route
// that could win or tie at a node within the limit lies wholly within it too.
type horizon struct {
	focus         spatial.Vec
	costPerLength float64 // no arc is below it
	limit         float64
}

// newHorizon returns a horizon that holds nothing yet. Its focus is the start that is
// furthest from their nearest seed: the others then lie roughly on its way, and the
// ellipse that holds them all is thin.
func newHorizon(n *Network, starts []int32, seeds []Seed) horizon {
	// The factor keeps the bound consistent in spite of rounding.
	h := horizon{costPerLength: n.leastCostPerLength() * (1 - 0x1p-20), limit: -1}
	if len(starts) == 0 || len(seeds) == 0 {
		return h
	}
	points := n.graph.Points
	first, target := points[starts[0]], points[seeds[0].Node]
	for _, seed := range seeds {
		if p := points[seed.Node]; p.Dist(first) < target.Dist(first) {
			target = p
		}
	}
	h.focus = first
	for _, node := range starts {
		if p := points[node]; p.Dist(target) > h.focus.Dist(target) {
			h.focus = p
		}
	}
	return h
}

func (h *horizon) estimate(cost float64, at spatial.Vec) float64 {
	return cost + float64(h.costPerLength*at.Dist(h.focus))
}
