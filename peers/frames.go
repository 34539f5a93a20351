package main

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/internal/scenario"
)

// playing returns a scenario at frame 0.
func (c *contest) playing(ctx context.Context, name string, workers int) (*scenario.Run, error) {
	s, err := scenario.New(name, scenario.Size{})
	if err == nil {
		s, err = scenario.New(name, scenario.Size{Particles: s.Particles / c.shrink, Waypoints: s.Waypoints / c.shrink})
	}
	if err != nil {
		return nil, err
	}
	s.Settings.Workers = workers
	return s.Start(ctx)
}

func timeFrames(ctx context.Context, run *scenario.Run, frames int, times []time.Duration) ([]time.Duration, error) {
	for range frames {
		began := time.Now()
		if err := run.Next(ctx); err != nil {
			return nil, err
		}
		times = append(times, time.Since(began))
	}
	return times, nil
}

func (c *contest) medianFrame(ctx context.Context, name string, workers, frames int) (time.Duration, error) {
	run, err := c.playing(ctx, name, workers)
	if err != nil {
		return 0, err
	}
	defer run.Engine.Close()
	times, err := timeFrames(ctx, run, frames, nil)
	return measure.Percentile(times, 50), err
}

func (c *contest) frames(ctx context.Context) error {
	return cmp.Or(c.frame(ctx, "closest", "Frame", 1.25), c.frame(ctx, "smooth", "Smoothed frame", 3))
}

// frame takes turns with the copy, ten at a time, for five seconds of the scene.
func (c *contest) frame(ctx context.Context, name, work string, copies float64) error {
	run, err := c.playing(ctx, name, 0)
	if err != nil {
		return err
	}
	defer run.Engine.Close()
	yardstick := measure.NewCopy(run.Engine.Len(), 0)
	defer yardstick.Close()
	var ours, theirs []time.Duration
	for range 30 {
		if ours, err = timeFrames(ctx, run, 10, ours); err != nil {
			return err
		}
		for range 10 {
			theirs = append(theirs, yardstick.Time())
		}
	}
	c.report(result{work + ", " + count(run.Engine.Len()) + " particles", "the copy",
		measure.Percentile(ours, 50), measure.Percentile(theirs, 50), 1 / copies})
	return nil
}

// crowd compares time per particle. DetourCrowd samples velocities, so there is
// no answer to check.
func (c *contest) crowd(ctx context.Context) error {
	const agents, particles, steps = 10_000, 100_000, 60
	ours, err := c.medianFrame(ctx, "crowd", 0, steps)
	if err != nil {
		return err
	}
	detour, err := c.run(ctx, "detour.cpp", strconv.Itoa(agents/c.shrink), strconv.Itoa(steps/2))
	if err != nil {
		return err
	}
	work := "Avoidance, " + count(particles/c.shrink) + " particles"
	c.report(result{work, "DetourCrowd, cheap sampling", ours, detour["step"] * (particles / agents), 27})
	c.report(result{work, "DetourCrowd, its defaults", ours, detour["default"] * (particles / agents), 0})
	return nil
}

// workerTries is higher than the others, since noise easily spans 1.7 to 2.
const workerTries = 6

// workers compares two workers with one.
func (c *contest) workers(ctx context.Context) error {
	large, err := c.standardGround(ctx, million)
	if err != nil {
		return err
	}
	small, err := c.standardGround(ctx, scenario.Standard.Waypoints)
	if err != nil {
		return err
	}
	particles, ends := large.scatter(million/c.shrink), small.scatter(40_000/c.shrink)
	var stages [3]stageTimes // by workers
	var routes, crowds [3]time.Duration
	for try := range 2 * workerTries {
		workers := 1 + try%2
		times, _, err := large.ourStages(ctx, workers, particles[:16], particles)
		if err != nil {
			return err
		}
		stages[workers] = stages[workers].best(times)
	}
	for try := range 2 * workerTries {
		workers := 1 + try%2
		route, _, err := small.ourRoutes(ctx, workers, ends[:len(ends)/2], ends[len(ends)/2:])
		if err != nil {
			return err
		}
		step, err := c.medianFrame(ctx, "crowd", workers, 15)
		if err != nil {
			return err
		}
		routes[workers], crowds[workers] = min(route, cmp.Or(routes[workers], route)), min(step, cmp.Or(crowds[workers], step))
	}
	c.report(result{"Two workers: graph build", "one worker", stages[2].graph, stages[1].graph, 1.7})
	c.report(result{"Two workers: entries", "one worker", stages[2].nearest, stages[1].nearest, 1.7})
	c.report(result{"Two workers: A*", "one worker", routes[2], routes[1], 1.7})
	c.report(result{"Two workers: avoidance", "one worker", crowds[2], crowds[1], 1.7})
	return nil
}
