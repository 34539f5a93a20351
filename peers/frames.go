package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strconv"

	"github.com/throng-sim/throng/internal/scenario"
)

// moving sets whole frames that solve their routes afresh against Boost's field alone.
func (c *contest) moving(ctx context.Context) (figures, error) {
	g, n, err := c.standardNetwork(ctx)
	if err != nil {
		return nil, err
	}
	seeds, _ := g.pick(scenario.Standard.Targets)
	best, err := inTurns(3, func() (readings, error) { return n.boostField(ctx, seeds...) },
		c.ours(ctx, c.scenario("reroute", 60)...), c.ours(ctx, c.scenario("carry-reroute", 30)...))
	if err != nil {
		return nil, err
	}
	return figures{
		"reroute":       timesAsLong(best[1]["frame"], best[0]["time"]),
		"carry-reroute": timesAsLong(best[2]["frame"], best[0]["time"]),
	}, nil
}

// crowdSteps is how long a crowd is timed. Its step changes as it gathers, so the rows use one length.
const crowdSteps = 100

// detour compares the time for each particle, since DetourCrowd cannot hold 100,000. It samples
// velocities where ORCA solves for them, so there is no answer to check.
func (c *contest) detour(ctx context.Context) (figures, error) {
	const agents, particles = 10_000, 100_000
	best, err := inTurns(3, c.ours(ctx, c.scenario("crowd", crowdSteps)...),
		func() (readings, error) { return c.Workshop.native(ctx, "detour", strconv.Itoa(agents/c.Shrink), "15") })
	if err != nil {
		return nil, err
	}
	return figures{"step": timesAsFast(best[0]["frame"], best[1]["time"]*particles/agents)}, nil
}

// workers compares two workers with one.
func (c *contest) workers(ctx context.Context) (figures, error) {
	large, err := c.standardGround(ctx, million)
	if err != nil {
		return nil, err
	}
	small, err := c.standardGround(ctx, scenario.Standard.Waypoints)
	if err != nil {
		return nil, err
	}
	particles, starts, ends := large.scatter(million/c.Shrink), small.scatter(aStarTrips/c.Shrink), small.scatter(aStarTrips/c.Shrink)
	with := func(workers int) side {
		return func() (readings, error) {
			r, _, err := large.ourStages(ctx, workers, particles[:scenario.Standard.Targets], particles)
			if err != nil {
				return nil, err
			}
			routes, _, err := small.ourRoutes(ctx, workers, starts, ends)
			if err != nil {
				return nil, err
			}
			crowd, err := c.ours(ctx, append(c.scenario("crowd", 15), "-workers", strconv.Itoa(workers))...)()
			r["routes"], r["crowd"] = routes["time"], crowd["frame"]
			return r, err
		}
	}
	best, err := inTurns(4, with(2), with(1))
	if err != nil {
		return nil, err
	}
	found := figures{}
	for name, two := range best[0] {
		found[name] = timesAsFast(two, best[1][name])
	}
	return found, nil
}

// python builds the Python package, and has its script time a million particles on the standard graph
// against bench.
func (c *contest) python(ctx context.Context) (figures, error) {
	w := &c.Workshop
	if err := cmp.Or(os.RemoveAll(w.path("throng")), os.CopyFS(w.path("throng"), os.DirFS("../python/src/throng"))); err != nil {
		return nil, err
	}
	_, libraryErr := w.goBuild(ctx, "throng/libthrong.so", "../capi", "build", "-buildmode=c-shared")
	bench, benchErr := w.goBuild(ctx, "bench", "../cmd/bench", "build")
	_, err := c.standardWaypoints()
	scene := fmt.Sprintf("[[graph]]\nfile = %q\nconnect_radius = 1.6\n[particles]\ncount = %d\n[target]\npoints = [[0, 0]]\n[travel]\nspeed = %v\n",
		standardFile, million/c.Shrink, scenario.Speed)
	if err := cmp.Or(libraryErr, benchErr, err, os.WriteFile(w.path("python.toml"), []byte(scene), 0o666)); err != nil {
		return nil, err
	}
	r, err := w.script(ctx, "../python/bench_step.py", bench, "python.toml", "200", "7")
	return figures{"step": timesAsLong(r["python"], r["go"])}, err
}
