package spatial_test

import (
	"context"
	"fmt"
	"log"

	"github.com/throng-sim/throng/spatial"
)

func Example() {
	ctx := context.Background()
	grid, err := spatial.NewGrid(ctx, []spatial.Vec{{X: 0}, {X: 1}, {X: 5}, {X: 7}}, spatial.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("nearest row:", grid.Rows()[grid.Nearest(spatial.Vec{X: 4}, nil)])

	graph, _, err := grid.Connect(ctx, spatial.Links{ByRadius: true, Radius: 2, MaxNeighbours: 6})
	if err != nil {
		log.Fatal(err)
	}
	_, islands := graph.Islands()
	radius, err := grid.JoiningRadius(ctx, graph)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(islands, "islands, which a radius of", radius, "would join")
	// Output:
	// nearest row: 2
	// 2 islands, which a radius of 4 would join
}
