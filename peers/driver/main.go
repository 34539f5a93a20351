// Command driver times bulk routing, a game server's ticks or a scenario, in a process of its own.
// But for package peak, it uses only what the first release has, so that it can be built against
// that and against this tree. It prints a JSON object of numbers: seconds, the "peak" in bytes, and
// a "cost" to compare.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"runtime/pprof"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/peak"
)

var (
	work    = flag.String("work", "trips", "trips, game-targets, game-goals or scenario")
	file    = flag.String("waypoints", "", "a file of waypoints; for a game, a Moving AI map")
	radius  = flag.Float64("radius", 0, "the connect radius, for a file that has no edges")
	count   = flag.Int("count", 50_000, "trips, or units in the game")
	share   = flag.Int("share", 1, "estimate the trips' time from two samples, each of one trip in so many")
	name    = flag.String("scenario", "closest", "the scenario's name")
	speed   = flag.Float64("speed", 0, "the scenario's speed, in place of its own")
	shrink  = flag.Int("shrink", 1, "divide the scenario's particles and waypoints by this")
	steps   = flag.Int("steps", 60, "ticks of the game, or frames of the scenario")
	workers = flag.Int("workers", 0, "threads; 0 is one for each processor")
	profile = flag.String("profile", "", "a file for a CPU profile of the timed part")
)

type readings map[string]float64

func main() {
	flag.Parse()
	r, err := run(context.Background())
	if err == nil {
		r["peak"] = float64(peak.Bytes())
		err = json.NewEncoder(os.Stdout).Encode(r)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "driver:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) (readings, error) {
	if *work == "scenario" {
		return playScenario(ctx)
	}
	l, err := loadLevel(ctx)
	if err != nil {
		return nil, err
	}
	defer l.engine.Close()
	switch *work {
	case "trips":
		return l.trips(ctx)
	case "game-targets", "game-goals":
		return l.play(ctx, *work == "game-goals")
	}
	return nil, fmt.Errorf("unknown work %q: use trips, game-targets, game-goals or scenario", *work)
}

// checked is how many of the first particles have their routes' costs added up.
const checked = 100

func firstCosts(e *throng.Engine) (sum float64, err error) {
	for row := range min(checked, e.Len()) {
		route, err := e.Route(e.Handle(row))
		if err != nil {
			return 0, err
		}
		if route.Found {
			sum += route.Cost
		}
	}
	return sum, nil
}

// profiled runs the timed part.
func profiled(part func() error) error {
	if *profile == "" {
		return part()
	}
	out, err := os.Create(*profile)
	if err != nil {
		return err
	}
	defer out.Close()
	if err := pprof.StartCPUProfile(out); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	return part()
}
