package throng_test

import (
	"cmp"
	"context"
	"fmt"

	"github.com/throng-sim/throng"
)

// A particle takes the short way round, until a door on it closes.
func Example() {
	ctx := context.Background()
	engine, err := throng.New(throng.DefaultSettings())
	if err != nil {
		fmt.Println(err)
		return
	}
	defer engine.Close()

	graph := throng.NewGraph([]throng.Vec{{}, {X: 4, Y: 3}, {X: 4, Y: -5}, {X: 8}})
	graph.ConnectRadius = 7
	particle := make([]throng.Handle, 1)
	if err := cmp.Or(
		engine.SetGraphs(ctx, graph),
		engine.SetGoal(0, throng.Goal{Targets: []throng.Vec{{X: 8}}}),
		engine.Add(throng.Particles{Positions: []throng.Vec{{}}}, particle),
	); err != nil {
		fmt.Println(err)
		return
	}

	for _, open := range []bool{true, false} {
		if err := cmp.Or(engine.SetEdgesOpen(0, open, [2]int64{1, 3}), engine.Step(ctx, 1)); err != nil {
			fmt.Println(err)
			return
		}
		route, _ := engine.Route(particle[0])
		fmt.Printf("by %v, with %.1f to go\n", route.Waypoints, route.Length)
	}
	// Output:
	// by [0 1 3], with 9.0 to go
	// by [0 2 3], with 12.8 to go
}
