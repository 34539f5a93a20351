package main

import (
	"context"
	"strconv"

	"github.com/throng-sim/throng/internal/scenario"
)

// fastSmoothedFrame has particles pass more than one of a curve's samples in each frame.
func (c *contest) fastSmoothedFrame(ctx context.Context) (figures, error) {
	ours, theirs, err := c.againstRelease(ctx, 3, append(c.scenario("smooth", 60), "-speed=12"))
	return figures{"frame": timesAsFast(ours["frame"], theirs["frame"])}, err
}

// crowds compares each model's step with the release's, which has only ORCA.
func (c *contest) crowds(ctx context.Context) (figures, error) {
	orca := c.scenario("crowd", crowdSteps)
	best, err := inTurns(3, c.theirs(ctx, orca...), c.ours(ctx, orca...), c.ours(ctx, c.scenario("pedestrians", crowdSteps)...))
	if err != nil {
		return nil, err
	}
	return figures{
		"crowd":       timesAsFast(best[1]["frame"], best[0]["frame"]),
		"pedestrians": timesAsFast(best[2]["frame"], best[0]["frame"]),
	}, nil
}

// scenarios compares all those that the release has.
func (c *contest) scenarios(ctx context.Context) (figures, error) {
	found := figures{}
	for _, name := range []string{"closest", "smooth", "random", "position", "turn", "costs", "reroute", "door", "budget", "churn", "crowd", "course"} {
		frames := 120
		if name == "reroute" || name == "crowd" { // their frames take ten times as long
			frames = 30
		}
		ours, theirs, err := c.againstRelease(ctx, 4, c.scenario(name, frames))
		if err != nil {
			return nil, err
		}
		found["`"+name+"` frame"], found["`"+name+"` start"] = timesAsLong(ours["frame"], theirs["frame"]), timesAsLong(ours["start"], theirs["start"])
		if name == "closest" {
			found["peak"] = figure{value: ours["peak"] / float64(scenario.Standard.Particles/c.Shrink)}
		}
	}
	return found, nil
}

// batches compares batches of trips of every size. The small ones are noisy, and get more tries.
func (c *contest) batches(ctx context.Context) (figures, error) {
	standard, err := c.standardWaypoints()
	if err != nil {
		return nil, err
	}
	found := figures{}
	for _, size := range []struct{ trips, tries int }{{100, 10}, {1000, 10}, {10_000, 2}, {100_000, 1}} {
		ours, theirs, err := c.againstRelease(ctx, size.tries, append([]string{"-count", strconv.Itoa(size.trips / c.Shrink)}, standard...))
		if err != nil {
			return nil, err
		}
		found[strconv.Itoa(size.trips)] = timesAsLong(ours["time"], theirs["time"])
	}
	return found, nil
}

func (c *contest) parisTrips(ctx context.Context) (figures, error) {
	return c.cityTrips(ctx, c.Paris, "--paris")
}

func (c *contest) berlinTrips(ctx context.Context) (figures, error) {
	return c.cityTrips(ctx, c.Berlin, "--berlin")
}

// cityTrips compares a million trips on a map. The release would take minutes, so it runs samples.
// The first is large enough for it to build all its landmarks.
func (c *contest) cityTrips(ctx context.Context, path string, flag needsFlag) (figures, error) {
	if path == "" {
		return nil, flag
	}
	ours, theirs, err := c.againstRelease(ctx, 1, []string{"-waypoints", path, "-count", strconv.Itoa(million / c.Shrink)}, "-share=50")
	return figures{"time": timesAsFast(ours["time"], theirs["time"]), "peak": megabytes(ours)}, err
}

// games compares a game server's mean tick in Paris.
func (c *contest) games(ctx context.Context) (figures, error) {
	if c.Paris == "" {
		return nil, needsFlag("--paris")
	}
	found := figures{}
	for work, ticks := range map[string]int{"game-targets": 20, "game-goals": 150} {
		args := []string{"-waypoints", c.Paris, "-work", work, "-steps", strconv.Itoa(max(ticks/c.Shrink, 10)), "-count", strconv.Itoa(50_000 / c.Shrink)}
		ours, theirs, err := c.againstRelease(ctx, 1, args)
		if err != nil {
			return nil, err
		}
		found[work], found[work+" peak"] = timesAsFast(ours["time"], theirs["time"]), figure{value: ours["peak"] / theirs["peak"]}
	}
	return found, nil
}
