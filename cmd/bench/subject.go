package main

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/internal/scenario"
	"github.com/throng-sim/throng/scene"
)

const defaultFrames = 300

// subject returns what the flags ask to be measured, and its own number of frames.
func (f *flags) subject(ctx context.Context) (measure.Subject, int, error) {
	if f.Scene != "" {
		return f.sceneFile(ctx)
	}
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

// sceneFile scatters the particles, in place of the file's own, if their number is given.
func (f *flags) sceneFile(ctx context.Context) (measure.Subject, int, error) {
	s, err := load(ctx, f.Scene)
	if err != nil {
		return measure.Subject{}, 0, err
	}
	if f.Particles != nil {
		s.Particles, s.Output, s.Scatter.Count = throng.Particles{}, nil, *f.Particles
	}
	f.apply(&s.Settings)
	return measure.Subject{Name: f.Scene, Start: func(ctx context.Context) (*throng.Engine, func(context.Context) error, error) {
		run, err := s.Start(ctx)
		if err != nil {
			return nil, nil, err
		}
		return run.Engine, run.Next, nil
	}}, s.Frames, nil
}

// load reads a scene file, or makes the standard scene on a file of waypoints.
func load(ctx context.Context, path string) (*scene.Scene, error) {
	if strings.EqualFold(filepath.Ext(path), ".toml") {
		return scene.Load(ctx, path, scene.Options{})
	}
	path, err := filepath.Abs(path)
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		return nil, err
	}
	s, err := scene.Load(ctx, os.DevNull, scene.Options{Set: []string{"graph.file=" + strconv.Quote(path)}})
	if err != nil {
		return nil, err
	}
	s.FPS, s.Scatter.Count = 1/scenario.FrameTime, scenario.Standard.Particles
	s.Settings.Travel.Speed, s.Settings.Travel.SpeedVar = scenario.Speed, scenario.SpeedVar
	random, waypoints := rand.New(rand.NewPCG(1, 2)), s.Graphs[0].Points
	for range scenario.Standard.Targets {
		s.Goals[0].Targets = append(s.Goals[0].Targets, waypoints[random.IntN(len(waypoints))])
	}
	return s, nil
}

func (f *flags) apply(s *throng.Settings) {
	s.Workers, s.Kernel, s.LabelPhases = f.Workers, f.Kernel, f.Profile == "cpu"
}
