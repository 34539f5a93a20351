// Package scenario makes the standard scene and its variations, for the bench
// command, the benchmarks and the comparison with peers.
package scenario

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/course"
)

// The standard scene's travel.
const (
	FrameTime = 1.0 / 60 // seconds
	Speed     = 1.4
	SpeedVar  = 25 // percent
)

// A Size says how large a scene is. A field of 0 means the scenario's own.
type Size struct{ Particles, Waypoints, Targets int }

// Standard is the size of the standard scene.
var Standard = Size{Particles: 1_000_000, Waypoints: 100_000, Targets: 16}

// A Scene is a scenario's input. It is the same on every run and machine.
type Scene struct {
	Size
	Settings throng.Settings
	Graph    throng.Graph
	Goals    []throng.Goal
	Course   *course.Course
	Walls    []throng.Wall
	// FrameTime is in seconds.
	FrameTime float64
	// Game is nil but in the scenario "game".
	Game *Game

	side, depth float64 // of the ground that the waypoints cover
	random      *rand.Rand
	dresses     []func(batch *throng.Particles, first int)
	changes     []func(r *Run) error
}

// eachBatch has a call fill in channels of every batch of new particles. First is the number
// of the batch's first particle.
func (s *Scene) eachBatch(dress func(batch *throng.Particles, first int)) {
	s.dresses = append(s.dresses, dress)
}

// eachFrame has a call edit the engine before every frame.
func (s *Scene) eachFrame(change func(r *Run) error) { s.changes = append(s.changes, change) }

// New returns the scene of the scenario with a name.
func New(name string, size Size) (*Scene, error) {
	i := slices.IndexFunc(all, func(v variation) bool { return v.name == name })
	if i < 0 {
		return nil, fmt.Errorf("unknown scenario %q: use one of %s", name, strings.Join(Names(), ", "))
	}
	v := all[i]
	s := &Scene{Settings: throng.DefaultSettings(), FrameTime: FrameTime, random: rand.New(rand.NewPCG(1, 2)), Size: Size{
		Particles: cmp.Or(size.Particles, v.size.Particles, Standard.Particles),
		Waypoints: cmp.Or(size.Waypoints, v.size.Waypoints, Standard.Waypoints),
		Targets:   cmp.Or(size.Targets, v.size.Targets, Standard.Targets),
	}}
	if (name == "crowd" || name == "pedestrians") && size.Waypoints == 0 {
		s.Waypoints = min(s.Particles, throng.MaxWaypoints) // one particle to a square unit
	}
	if err := s.check(); err != nil {
		return nil, err
	}
	s.Settings.Travel.Speed, s.Settings.Travel.SpeedVar = Speed, SpeedVar
	s.layGrid()
	s.Goals = []throng.Goal{{Targets: s.Scatter(nil, s.Targets)}}
	v.apply(s)
	return s, nil
}

func (s Size) check() error {
	for _, limit := range []struct {
		name        string
		count, most int
	}{
		{"particles", s.Particles, throng.MaxParticles},
		{"waypoints", s.Waypoints, throng.MaxWaypoints},
		{"targets", s.Targets, throng.MaxWaypoints},
	} {
		if limit.count < 1 || limit.count > limit.most {
			return fmt.Errorf("there are %d %s: use 1 to %d, which is the limit", limit.count, limit.name, limit.most)
		}
	}
	return nil
}

// layGrid puts the waypoints on a unit grid, and moves each a little.
func (s *Scene) layGrid() {
	columns := int(math.Ceil(math.Sqrt(float64(s.Waypoints))))
	points := make([]throng.Vec, s.Waypoints)
	for i := range points {
		points[i] = throng.Vec{X: float64(i%columns) + s.jitter(0.35), Y: float64(i/columns) + s.jitter(0.35), Z: s.jitter(0.2)}
	}
	s.side, s.depth = float64(columns-1), float64((s.Waypoints-1)/columns)
	s.Graph = throng.NewGraph(points)
	s.Graph.ConnectRadius = 1.6
}

// share returns a random number from 0 up to a size. Rounding the product stops
// arm64 from fusing it with a sum.
func (s *Scene) share(size float64) float64 { return float64(s.random.Float64() * size) }

func (s *Scene) jitter(most float64) float64 { return s.share(2*most) - most }

// Scatter appends points that are spread evenly over the ground.
func (s *Scene) Scatter(dst []throng.Vec, count int) []throng.Vec {
	dst = slices.Grow(dst, count)
	for range count {
		dst = append(dst, throng.Vec{X: s.share(s.side), Y: s.share(s.depth)})
	}
	return dst
}

// A Run is a scene in an engine.
type Run struct {
	Engine *throng.Engine
	Frame  int

	scene *Scene
	batch throng.Particles
}

// batchSize keeps the input's memory small beside the engine's.
const batchSize = 1 << 16

// Start returns the scene at frame 0. Close its engine when done.
func (s *Scene) Start(ctx context.Context) (*Run, error) {
	engine, err := throng.New(s.Settings)
	if err != nil {
		return nil, err
	}
	r := &Run{Engine: engine, scene: s}
	if err := r.fill(ctx); err != nil {
		engine.Close()
		return nil, err
	}
	return r, nil
}

func (r *Run) fill(ctx context.Context) error {
	e, s := r.Engine, r.scene
	if err := cmp.Or(e.SetGraphs(ctx, s.Graph), e.SetWalls(s.Walls), e.SetCourse(s.Course), e.Reserve(s.Particles)); err != nil {
		return err
	}
	for i, goal := range s.Goals {
		if err := e.SetGoal(i, goal); err != nil {
			return err
		}
	}
	for first := 0; first < s.Particles; first += batchSize {
		if err := cmp.Or(ctx.Err(), r.add(first, min(batchSize, s.Particles-first))); err != nil {
			return err
		}
	}
	return e.Update(ctx)
}

func (r *Run) add(first, count int) error {
	r.batch.Positions = r.scene.Scatter(r.batch.Positions[:0], count)
	for _, dress := range r.scene.dresses {
		dress(&r.batch, first)
	}
	return r.Engine.Add(r.batch, nil)
}

// Next makes the scenario's changes, and steps one frame.
func (r *Run) Next(ctx context.Context) error {
	for _, change := range r.scene.changes {
		if err := change(r); err != nil {
			return err
		}
	}
	r.Frame++
	return r.Engine.Step(ctx, r.scene.FrameTime)
}
