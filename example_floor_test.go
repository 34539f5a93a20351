package throng_test

import (
	"cmp"
	"context"
	"fmt"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/floor"
	ground "github.com/throng-sim/throng/scatter"
)

func ExampleNewFloorGraph() {
	ctx := context.Background()
	settings := throng.DefaultSettings()
	settings.Path.Straighten, settings.Path.MoveToPath = true, throng.WalkToPath
	settings.Avoidance, settings.Congestion = new(crowd.PedestrianSettings()), new(throng.DefaultCongestion())
	engine, err := throng.New(settings)
	if err != nil {
		panic(err)
	}
	defer engine.Close()

	room, err := floor.FromPolygons([]floor.Polygon{{
		{{X: 0, Y: 0}, {X: 20, Y: 0}, {X: 20, Y: 10}, {X: 0, Y: 10}},
		{{X: 9, Y: 4}, {X: 11, Y: 4}, {X: 11, Y: 6}, {X: 9, Y: 6}}, // a pillar
	}}, floor.Options{})
	if err != nil {
		panic(err)
	}
	graph, graphErr := throng.NewFloorGraph(room, 0, settings.Avoidance.Radius)
	people, scatterErr := ground.OnFloor(room).Place(ctx, ground.Options{Count: 50, Radius: settings.Avoidance.Radius})
	door := throng.Goal{Lines: [][2]throng.Vec{{{X: 20, Y: 4}, {X: 20, Y: 6}}}, RemoveOnArrival: true}
	err = cmp.Or(graphErr, scatterErr,
		engine.SetGraphs(ctx, graph), engine.SetGoal(0, door), engine.Add(throng.Particles{Positions: people}, nil))
	for err == nil && engine.Len() > 0 && engine.Time() < 60 {
		err = engine.Step(ctx, 0.1)
	}
	fmt.Println(engine.Len(), "are left inside", err)
	// Output: 0 are left inside <nil>
}
