package hub

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/throng-sim/throng/solver"
)

const (
	// sampleRoutes is how many routes each scale is tried on.
	sampleRoutes = 32
	// minUnits is the least number of units in a middling weight. Without this limit, a
	// huge penalty on most routes would leave every other weight rounded to nothing.
	minUnits = 1 << 16
)

// chooseScale returns what weights are multiplied by before they are rounded: a power of
// two. If it is too large, long routes cost more than far; if too small, rounding loses
// more than the tolerance. So it takes the scale that serves the most of a sample of routes.
func chooseScale(ctx context.Context, t *Topology, network *solver.Network) (float64, error) {
	routes, err := sample(ctx, t, network)
	if err != nil {
		return 0, err
	}
	weights := slices.DeleteFunc(slices.Concat(routes...), func(w float64) bool { return w == 0 })
	if len(weights) == 0 {
		return 0, fmt.Errorf("%w: most waypoints have no route that costs anything", ErrDeclined)
	}
	slices.Sort(weights)
	coarsest := 1 / powerOfTwo(weights[len(weights)/2]/minUnits)

	best, most := 0.0, 0
	for scale := coarsest; scale < coarsest*far/minUnits; scale *= 2 {
		served := 0
		for _, route := range routes {
			var cost, rounded float64
			for _, weight := range route {
				cost, rounded = cost+weight, rounded+float64(round(weight, scale))
			}
			// A trip may be as long as two of the sample's, which all have one end in common.
			if 2*rounded < far && certain(cost, rounded, scale) {
				served++
			}
		}
		if served >= most {
			best, most = scale, served
		}
	}
	if 2*most < len(routes) {
		return 0, fmt.Errorf("%w: routes cost too much beside their single edges for 31 bits to count both", ErrDeclined)
	}
	return best, nil
}

// sample returns the weights along some routes in the network's largest component.
func sample(ctx context.Context, t *Topology, network *solver.Network) (routes [][]float64, err error) {
	var nodes []int32
	components := network.Components()
	for i := range int32(components.Count()) {
		// A tie goes by the nodes, since the components' numbers depend on past edits.
		if other := components.Nodes(i); len(other) > len(nodes) || len(other) == len(nodes) && other[0] < nodes[0] {
			nodes = other
		}
	}
	if len(nodes) == 0 {
		return nil, nil
	}
	search := solver.NewSearch()
	search.Begin(network, slices.MinFunc(nodes, func(a, b int32) int { return int(t.rank[a] - t.rank[b]) }), solver.Flood)
	var arcs []int32
	for i := range sampleRoutes {
		from := solver.Start{Node: nodes[i*(len(nodes)-1)/(sampleRoutes-1)], Arc: none}
		if _, _, _, err := search.Reach(ctx, from, 0); err != nil {
			return nil, err
		}
		arcs = search.AppendArcs(arcs[:0], from)
		route := make([]float64, len(arcs))
		for i, arc := range arcs {
			route[i] = float64(network.Weight(arc))
		}
		routes = append(routes, route)
	}
	return routes, nil
}

// powerOfTwo returns the greatest power of two that is not above x.
func powerOfTwo(x float64) float64 {
	_, exponent := math.Frexp(x)
	return math.Ldexp(1, exponent-1)
}

// round returns the whole units in a weight, or far.
func round(weight, scale float64) uint32 {
	if units := weight * scale; units < far {
		return uint32(units)
	}
	return far
}

// certain reports whether a route whose rounded cost is the least there is must be
// within the tolerance of the cheapest.
func certain(cost, rounded, scale float64) bool {
	return cost-float64(rounded/scale) <= Tolerance*cost
}
