package main

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/internal/scenario"
	"github.com/throng-sim/throng/scene"
)

const defaultFrames = 300

// memoryBound lists the scenarios whose frames only move a million particles along fields.
var memoryBound = []string{"closest", "smooth", "random", "turn", "costs"}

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
	subject := measure.Subject{Name: f.Scenario, Targets: s.Targets, MemoryBound: slices.Contains(memoryBound, f.Scenario)}
	subject.Start = func(ctx context.Context) (*throng.Engine, func(context.Context) error, error) {
		run, err := s.Start(ctx)
		if err != nil {
			return nil, nil, err
		}
		return run.Engine, run.Next, nil
	}
	return subject, defaultFrames, nil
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
	subject := measure.Subject{Name: f.Scene, MemoryBound: !isScene(f.Scene)} // a scene may do anything in a frame
	for _, goal := range s.Goals {
		subject.Targets += len(goal.Targets)
	}
	subject.Start = func(ctx context.Context) (*throng.Engine, func(context.Context) error, error) {
		run, err := s.Start(ctx)
		if err != nil {
			return nil, nil, err
		}
		return run.Engine, run.Next, nil
	}
	return subject, s.Frames, nil
}

func isScene(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

// load reads a scene file, or makes the standard scene on a file of waypoints.
func load(ctx context.Context, path string) (*scene.Scene, error) {
	if isScene(path) {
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
