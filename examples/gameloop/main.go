// Command gameloop embeds Throng in a game's loop: two squads cross a wall by its
// gate, until the gate shuts and the rest must go round.
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"

	"github.com/throng-sim/throng"
)

const (
	width, depth = 41, 21
	gate         = depth/2*width + width/2 // the id of the waypoint in the gateway
	ticks        = 30                      // a second
)

func main() {
	if err := play(context.Background()); err != nil {
		log.Fatal(err)
	}
}

// level is a grid with a wall down the middle, open at the gate and at one end.
func level() throng.Graph {
	g := throng.Graph{ConnectRadius: 1.5}
	for id := range int64(width * depth) {
		if x, y := id%width, id/width; x != width/2 || id == gate || y == 0 {
			g.Points, g.IDs = append(g.Points, throng.Vec{X: float64(x), Y: float64(y)}), append(g.IDs, id)
		}
	}
	return g
}

func play(ctx context.Context) error {
	settings := throng.DefaultSettings()
	settings.Travel.Speed, settings.Travel.SpeedVar = 4, 20
	settings.SearchBudget = 2000 // no tick waits for a long search
	engine, err := throng.New(settings)
	if err != nil {
		return err
	}
	defer engine.Close()

	west, east := throng.Vec{Y: depth / 2}, throng.Vec{X: width - 1, Y: depth / 2}
	if err := cmp.Or(
		engine.SetGraphs(ctx, level()),
		engine.SetGoal(0, throng.Goal{Targets: []throng.Vec{east}, RemoveOnArrival: true}),
		engine.SetGoal(1, throng.Goal{Targets: []throng.Vec{west}, RemoveOnArrival: true}),
	); err != nil {
		return err
	}

	recruits := throng.Particles{Positions: []throng.Vec{west, east}, Goals: []int{0, 1}}
	arrived := 0
	for tick := 1; tick <= 25*ticks; tick++ {
		if tick <= 10*ticks {
			if err := engine.Add(recruits, nil); err != nil {
				return err
			}
		}
		if err := cmp.Or(engine.SetWaypointsOpen(0, tick < 8*ticks, gate), engine.Step(ctx, 1.0/ticks)); err != nil {
			return err
		}
		arrived += len(engine.Arrivals())
		if tick%(5*ticks) == 0 {
			fmt.Printf("%2.0f s: %3d on the way, %3d of them by the wall's end, %3d arrived\n",
				engine.Time(), engine.Counts().Moving, byTheEnd(engine.Positions()), arrived)
		}
	}
	return nil
}

// byTheEnd reads the positions in place, as a renderer would.
func byTheEnd(at throng.Positions) (count int) {
	for _, y := range at.Y {
		if at.Origin.Y+float64(y) < 5 {
			count++
		}
	}
	return count
}
