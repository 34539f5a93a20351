package solver_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"slices"

	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// A field leads round the corners of a square, and is repaired when a door shuts.
func Example() {
	ctx := context.Background()
	grid, err := spatial.NewGrid(ctx, []spatial.Vec{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}}, spatial.Options{})
	if err != nil {
		log.Fatal(err)
	}
	graph, _, err := grid.Connect(ctx, spatial.Links{ByRadius: true, Radius: 1})
	if err != nil {
		log.Fatal(err)
	}
	node := func(row int32) int32 { return int32(slices.Index(grid.Rows(), row)) }
	start := solver.Start{Node: node(0), Arc: spatial.None}

	network := solver.NewNetwork(graph, slices.Clone(graph.Length), nil)
	field := solver.NewField(network)
	field.SetSeeds([]solver.Seed{{Node: node(1), Arc: spatial.None}})
	for range 2 {
		if _, _, err := field.Solve(ctx, 0); err != nil {
			log.Fatal(err)
		}
		hop := field.Hop(start)
		fmt.Println("cost", field.Cost(start), "by way of", graph.Points[hop.Node])

		network.SetWeight(hop.Arc, float32(math.Inf(1)))
		field.Touch([]int32{hop.Arc})
	}
	// Output:
	// cost 1 by way of {1 0 0}
	// cost 3 by way of {0 1 0}
}
