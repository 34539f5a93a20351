package main

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/internal/scenario"
)

// playScenario times a scenario's "start", up to frame 0, and its median "frame".
func playScenario(ctx context.Context) (readings, error) {
	s, err := scenario.New(*name, scenario.Size{})
	if err == nil && *shrink > 1 {
		s, err = scenario.New(*name, scenario.Size{Particles: s.Particles / *shrink, Waypoints: s.Waypoints / *shrink})
	}
	if err != nil {
		return nil, err
	}
	s.Settings.Workers, s.Settings.Travel.Speed = *workers, cmp.Or(*speed, s.Settings.Travel.Speed)
	began := time.Now()
	run, err := s.Start(ctx)
	if err != nil {
		return nil, err
	}
	defer run.Engine.Close()
	r := readings{"start": time.Since(began).Seconds()}
	if s.Settings.SearchBudget == 0 { // under a budget, two builds may serve different particles first
		if r["cost"], err = firstCosts(run.Engine); err != nil {
			return nil, err
		}
	}
	runtime.GC()
	times := make([]time.Duration, *steps)
	err = profiled(func() (err error) {
		for i := 0; i < len(times) && err == nil; i++ {
			began := time.Now()
			err = run.Next(ctx)
			times[i] = time.Since(began)
		}
		return err
	})
	r["frame"] = measure.Percentile(times, 50).Seconds()
	return r, err
}
