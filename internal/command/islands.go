package command

import (
	"context"
	"fmt"

	"github.com/throng-sim/throng"
)

func islandSizes(g throng.BuiltGraph) []int {
	islands, count := g.Islands()
	sizes := make([]int, count)
	for _, island := range islands {
		sizes[island]++
	}
	return sizes
}

// joiningAdvice says how to make one island of a graph.
func joiningAdvice(ctx context.Context, g throng.BuiltGraph, given throng.Graph) (string, error) {
	needed, err := g.JoiningRadius(ctx)
	radius, _ := g.Radius()
	switch {
	case radius > 0 && needed <= radius:
		return fmt.Sprintf("the radius is enough, but max_neighbours = %d keeps them apart: raise that", given.MaxNeighbours), err
	case radius == 0 && len(given.Edges) > 0:
		return fmt.Sprintf("connect_radius = %s would join them, if the edges key also names the present edges or their file", roundedUp(needed)), err
	}
	return fmt.Sprintf("connect_radius = %s would join them", roundedUp(needed)), err
}
