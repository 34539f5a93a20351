// Command hello is the smallest program that embeds Throng.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/throng-sim/throng"
)

func main() {
	ctx := context.Background()
	settings := throng.DefaultSettings()
	settings.Travel.Speed = 5
	engine, err := throng.New(settings)
	check(err)
	defer engine.Close()

	waypoints := []throng.Vec{{X: 0}, {X: 10}, {X: 10, Y: 10}}
	check(engine.SetGraphs(ctx, throng.NewGraph(waypoints)))
	check(engine.SetGoal(0, throng.Goal{Targets: []throng.Vec{{X: 10, Y: 12}}}))
	check(engine.Add(throng.Particles{Positions: []throng.Vec{{X: -1}, {X: 9}}}, nil))

	for !engine.Counts().Done() {
		check(engine.Step(ctx, 1.0/60))
		for _, arrival := range engine.Arrivals() {
			fmt.Printf("particle %d arrived after %.2f s\n", arrival.ID, arrival.Time)
		}
	}
	fmt.Println(engine.Positions().At(0))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
