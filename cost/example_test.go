package cost_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/spatial"
)

// A walker turns a right angle onto an edge 10 long, from road into mud.
func Example() {
	ctx := context.Background()
	grid, err := spatial.NewGrid(ctx, []spatial.Vec{{X: -20}, {}, {Y: 10}}, spatial.Options{})
	if err != nil {
		log.Fatal(err)
	}
	graph, _, err := grid.Connect(ctx, spatial.Links{ByRadius: true, Radius: 21})
	if err != nil {
		log.Fatal(err)
	}
	// The grid numbers points its own way, and channels go by those numbers.
	byNode := func(byRow ...float64) (values []float64) {
		for _, row := range grid.Rows() {
			values = append(values, byRow[row])
		}
		return values
	}
	part := cost.Part{Hi: 3, Channels: map[string][]float64{
		"tag": byNode(0, 0, 1), "toll": byNode(0, 0, 3), "danger": byNode(2, 10, 6),
	}}

	settings, turn, danger := cost.DefaultSettings(), cost.DefaultTurn(), cost.DefaultModifier()
	turn.Weight = 0.4
	danger.Channel, danger.Weight = "danger", 50
	settings.Turn, settings.PenaltyChannel, settings.Modifiers = &turn, "toll", []cost.Modifier{danger}
	model, err := cost.NewModel(graph, []cost.Part{part}, settings, spatial.Vec{Z: 1})
	if err != nil {
		log.Fatal(err)
	}

	walker := cost.DefaultKind()
	walker.TagCostMultipliers, walker.TagEntryCosts = slices.Repeat([]float64{1}, cost.Tags), make([]float64, cost.Tags)
	walker.TagCostMultipliers[1], walker.TagEntryCosts[1] = 2.5, 1500
	baked, err := model.Bake(walker)
	if err != nil {
		log.Fatal(err)
	}

	arcFrom := func(row int32) int32 { return graph.First[slices.Index(grid.Rows(), row)] }
	in, out := arcFrom(0), graph.Twin[arcFrom(2)]
	fmt.Println("distance:", baked.Distance(out))
	fmt.Println("weight:", baked.Weights[out])
	fmt.Println("turn:", baked.Turns.Turn(in, out))
	// Output:
	// distance: 17.5
	// weight: 27
	// turn: 2
}
