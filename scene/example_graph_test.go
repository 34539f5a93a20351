package scene_test

import (
	"cmp"
	"context"
	"fmt"
	"log"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/scene"
)

func ExampleLoadGraph() {
	ctx := context.Background()
	graph, walls, err := scene.LoadGraph(ctx, "../examples/data/hall.map", scene.Options{})
	if err != nil {
		log.Fatal(err)
	}
	engine, err := throng.New(throng.DefaultSettings())
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()
	err = cmp.Or(engine.SetGraphs(ctx, graph), engine.SetWalls(walls))
	fmt.Println(engine.Graphs()[0].Len(), "waypoints and", len(engine.Walls()), "walls", err)
	// Output: 748 waypoints and 36 walls <nil>
}
