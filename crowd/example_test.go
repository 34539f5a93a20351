package crowd_test

import (
	"context"
	"fmt"
	"log"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/soa"
)

// Two particles meet exactly head-on, and each keeps to its right.
func Example() {
	c, err := crowd.New(crowd.DefaultSettings(), nil, soa.Auto)
	if err != nil {
		log.Fatal(err)
	}
	p := crowd.Particles{
		X: []float32{-3, 3}, Y: []float32{0, 0},
		VX: []float32{0, 0}, VY: []float32{0, 0},
		PreferredX: []float32{1, -1}, PreferredY: []float32{0, 0},
		MaxSpeed: []float32{1, 1},
		Sidestep: make([]crowd.Sidestep, 2),
	}
	for range 180 {
		if err := c.Step(context.Background(), &p, 1.0/30); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("(%.1f, %.1f) and (%.1f, %.1f)\n", p.X[0], p.Y[0], p.X[1], p.Y[1])
	// Output: (3.0, -0.3) and (-3.0, 0.3)
}

func ExampleWalls_Clear() {
	walls, err := crowd.NewWalls([]crowd.Wall{{A: crowd.Point{Y: -1}, B: crowd.Point{Y: 1}}}, 2)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("through:", walls.Clear(crowd.Point{X: -1}, crowd.Point{X: 1}, 0))
	fmt.Println("upstairs:", walls.Clear(crowd.Point{X: -1, Height: 3}, crowd.Point{X: 1, Height: 3}, 0))
	// Output:
	// through: false
	// upstairs: true
}
