package sketch_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/sketch"
)

// road returns an engine whose particles are all at the start of a road, which
// has a gap before its last waypoint.
func road(particles int, target throng.Vec) *throng.Engine {
	e, err := throng.New(throng.DefaultSettings())
	if err != nil {
		log.Fatal(err)
	}
	ctx, graph := context.Background(), throng.NewGraph([]throng.Vec{{}, {X: 1}, {X: 2}, {X: 6.321}})
	graph.ConnectRadius = 1
	if err := errors.Join(
		e.SetGraphs(ctx, graph),
		e.SetGoal(0, throng.Goal{Targets: []throng.Vec{target}}),
		e.Add(throng.Particles{Positions: make([]throng.Vec, particles)}, nil),
		e.Update(ctx),
	); err != nil {
		log.Fatal(err)
	}
	return e
}

func ExampleNewGround() {
	e := road(1, throng.Vec{X: 6})
	defer e.Close()
	fmt.Println(sketch.NewGround(e, sketch.NewSpace(e)).Islands)
	// Output: [3 1]
}

func ExampleTracePaths() {
	e := road(50, throng.Vec{X: 2})
	defer e.Close()
	paths := sketch.TracePaths(e, e.Counts(), sketch.Space{}, 100, 1000)
	fmt.Println(len(paths.Ends), "paths share")
	for _, s := range paths.Strokes(sketch.TargetColor) {
		fmt.Println(s.From, s.To)
	}
	// Output:
	// 50 paths share
	// [0 0 0] [2 0 0]
}
