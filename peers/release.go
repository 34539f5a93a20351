package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/throng-sim/throng/internal/scenario"
)

// release is the commit of the first release.
const release = "e41870e"

// ours returns a side that runs the driver, built against this tree.
func (c *contest) ours(ctx context.Context, args ...string) side {
	return func() (readings, error) {
		return c.drive(ctx, "our-driver", "driver", args)
	}
}

// theirs returns a side that runs the same driver, built against the release.
func (c *contest) theirs(ctx context.Context, args ...string) side {
	return func() (readings, error) {
		const name = "their-driver"
		tree := c.Workshop.path("release")
		driver := filepath.Join(tree, "peers", "driver")
		if !slices.Contains(c.Workshop.built, name) {
			if err := cmp.Or(os.RemoveAll(tree), os.CopyFS(driver, os.DirFS("driver"))); err != nil {
				return nil, err
			}
			for _, words := range [][]string{{"git", "archive", "-o", tree + ".tar", release}, {"tar", "-xf", tree + ".tar", "-C", tree}} {
				if _, err := execute(ctx, "..", words...); err != nil {
					return nil, err
				}
			}
		}
		return c.drive(ctx, name, driver, args)
	}
}

func (c *contest) drive(ctx context.Context, name, dir string, args []string) (readings, error) {
	program, err := c.Workshop.goBuild(ctx, name, dir, "build")
	if err != nil {
		return nil, err
	}
	return c.Workshop.read(ctx, append([]string{program}, args...)...)
}

// againstRelease runs both drivers in turns, and checks that their routes cost the same.
// The release may get some more flags.
func (c *contest) againstRelease(ctx context.Context, tries int, args []string, more ...string) (ours, theirs readings, err error) {
	best, err := inTurns(tries, c.ours(ctx, args...), c.theirs(ctx, slices.Concat(args, more)...))
	if err != nil {
		return nil, nil, err
	}
	if err := agree("the release", []float64{best[0]["cost"]}, []float64{best[1]["cost"]}); err != nil {
		return nil, nil, fmt.Errorf("%v: %w", args, err)
	}
	return best[0], best[1], nil
}

func megabytes(r readings) figure { return figure{value: r["peak"] / 1e6} }

// scenario returns the driver's flags for so many frames of a scenario.
func (c *contest) scenario(name string, frames int) []string {
	return []string{"-work=scenario", "-scenario", name, "-steps", strconv.Itoa(frames), "-shrink", strconv.Itoa(c.Shrink)}
}

// fastSmoothedFrame has particles pass more than one of a curve's samples in each frame.
func (c *contest) fastSmoothedFrame(ctx context.Context) (figures, error) {
	ours, theirs, err := c.againstRelease(ctx, 3, append(c.scenario("smooth", 60), "-speed=12"))
	return figures{"frame": timesAsFast(ours["frame"], theirs["frame"])}, err
}

// crowds compares each model's step with the release's, which has only ORCA.
func (c *contest) crowds(ctx context.Context) (figures, error) {
	const frames = 100
	orca := c.scenario("crowd", frames)
	best, err := inTurns(3, c.theirs(ctx, orca...), c.ours(ctx, orca...), c.ours(ctx, c.scenario("pedestrians", frames)...))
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

const standardFile = "standard.csv"

// standardWaypoints writes the standard graph's points, and returns the driver's flags for them.
func (c *contest) standardWaypoints() ([]string, error) {
	s, err := scenario.New("closest", scenario.Size{Waypoints: scenario.Standard.Waypoints / c.Shrink})
	if err != nil {
		return nil, err
	}
	text := []byte("x,y,z\n")
	for _, p := range s.Graph.Points {
		text = fmt.Appendf(text, "%v,%v,%v\n", p.X, p.Y, p.Z)
	}
	return []string{"-waypoints", standardFile, "-radius", fmt.Sprint(s.Graph.ConnectRadius)}, os.WriteFile(c.Workshop.path(standardFile), text, 0o666)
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
