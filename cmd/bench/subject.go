package main

import (
	"context"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/internal/scenario"
)

const defaultFrames = 300

// subject returns what the flags ask to be measured, and its own number of frames.
func (f *flags) subject(ctx context.Context) (measure.Subject, int, error) {
	s, err := scenario.New(f.Scenario, scenario.Size{
		Particles: valueOr(f.Particles, 0), Waypoints: valueOr(f.Waypoints, 0), Targets: valueOr(f.Targets, 0),
	})
	if err != nil {
		return measure.Subject{}, 0, err
	}
	f.apply(&s.Settings)
	return measure.Subject{Name: f.Scenario, Start: func(ctx context.Context) (*throng.Engine, func(context.Context) error, error) {
		run, err := s.Start(ctx)
		if err != nil {
			return nil, nil, err
		}
		return run.Engine, run.Next, nil
	}}, defaultFrames, nil
}

func (f *flags) apply(s *throng.Settings) {
	s.Workers, s.Kernel, s.LabelPhases = f.Workers, f.Kernel, f.Profile == "cpu"
}
