package throng_test

import (
	"context"
	"errors"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/measure"
)

func TestBadCallsChangeNothing(t *testing.T) {
	start := func() (rig, []throng.Handle) {
		r := newRig(t, nil).graph(line()).targets(vec{X: 20})
		handles := r.add(throng.Particles{Positions: make([]vec, 3), IDs: []int64{5, 6, 7}})
		r.must(r.Remove(handles[2:]))
		return r, handles
	}
	r, handles := start()
	ctx, nan, two := t.Context(), vec{Y: math.NaN()}, make([]vec, 2)
	set := func(change func(*throng.Settings)) error {
		s := r.Settings()
		change(&s)
		return r.SetSettings(r.t.Context(), s)
	}
	graph := func(change func(*throng.Graph)) error {
		g := chain(vec{}, vec{Y: 3})
		change(&g)
		return r.SetGraphs(ctx, g)
	}
	for want, err := range map[string]error{
		"id 6 is repeated":   r.Add(throng.Particles{Positions: two, IDs: []int64{9, 6}}, nil),
		"id 9 is repeated":   r.Add(throng.Particles{Positions: two, IDs: []int64{9, 9}}, nil),
		"id -1":              r.Add(throng.Particles{Positions: two, IDs: []int64{9, -1}}, nil),
		"particle in row 1":  r.Add(throng.Particles{Positions: []vec{{}, nan}}, nil),
		"no kind 3":          r.Add(throng.Particles{Positions: two, Kinds: []int{0, 3}}, nil),
		"start has 1 values": r.Add(throng.Particles{Positions: two, Starts: []float64{1}}, nil),
		"room for 0 of 2":    r.Add(throng.Particles{Positions: two}, handles[:0]),
		"priority is 0":      set(func(s *throng.Settings) { s.Kinds[0].Priority = 1e-60 }),
		"handle 2":           r.Remove(handles),
		"handle 1":           r.Push(handles[1:], []vec{{X: 1}, {X: 1}}),
		"position in row 1":  r.Teleport(handles[:2], []vec{{X: 9}, nan}),
		"speed_scale":        r.SetSpeedScales(handles[:2], []float64{2, -1}),
		"no goal 1":          r.AssignGoal(handles[:1], 1),
		"no goal 2":          r.SetGoal(2, throng.Goal{}),
		"target in row 0":    r.SetGoal(0, throng.Goal{Targets: []vec{nan}}),
		"no edge":            r.SetEdgesOpen(0, false, [2]int64{0, 1}, [2]int64{0, 2}),
		"id 44":              r.SetWaypointsOpen(0, false, 1, 44),
		"wall 0":             r.SetWalls([]throng.Wall{{nan, {}}}),
		"no course":          r.Recover(handles[:1]),
		"dt is -1":           r.Step(ctx, -1),
		"dt is NaN":          r.Step(ctx, math.NaN()),
		"limit":              r.Reserve(throng.MaxParticles + 1),
		"no waypoints":       graph(func(g *throng.Graph) { g.Points = nil }),
		"connect_radius":     graph(func(g *throng.Graph) { g.ConnectRadius = -1 }),
		"max_neighbours":     graph(func(g *throng.Graph) { g.MaxNeighbours = 65 }),
		"has id 8":           graph(func(g *throng.Graph) { g.Edges[0].To = 8 }),
		"33":                 graph(func(g *throng.Graph) { g.Channels = map[string][]float64{"tag": {0, 33}} }),
		"velocity_blend":     set(func(s *throng.Settings) { s.Travel.VelocityBlend = 0 }),
		"speed is +Inf":      set(func(s *throng.Settings) { s.Travel.Speed = math.Inf(1) }),
		"smooth_samples":     set(func(s *throng.Settings) { s.Path.SmoothSamples = 65 }),
		"invert":             set(func(s *throng.Settings) { s.Path.Invert, s.Path.MoveToPath = true, throng.WalkToPath }),
		"hazard":             set(func(s *throng.Settings) { s.Travel.Speed, s.Cost.PenaltyChannel = 9, "hazard" }),
		"32":                 set(func(s *throng.Settings) { s.Kinds[0].TagSpeeds = make([]float64, cost.Tags-1) }),
		"priority":           set(func(s *throng.Settings) { s.Kinds[0].Priority = 0 }),
		"radius":             set(func(s *throng.Settings) { s.Avoidance = &crowd.Settings{} }),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := r.State(handles[2]); !errors.Is(err, throng.ErrStaleHandle) {
		t.Errorf("a stale handle gave %v", err)
	}
	untouched, _ := start()
	r.run(1, 0)
	r.run(3, 1)
	untouched.run(3, 1)
	if measure.Checksum(r.Engine) != measure.Checksum(untouched.Engine) {
		t.Error("a refused call changed the engine")
	}
}

// A fuse is a context that ends after it has been asked so many times.
type fuse struct {
	context.Context
	left *int
}

func (f fuse) Err() error {
	if *f.left--; *f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestStepMayBeCancelledAnywhere(t *testing.T) {
	run := func(checks int) (checksum string, cancelled bool) {
		r := newRig(t, func(s *throng.Settings) { s.Workers, s.Path.Smooth = 1, true }).graph(ring()).targets(vec{X: 8})
		r.must(r.SetGoal(1, throng.Goal{Mode: throng.ModePosition}))
		r.must(r.Add(throng.Particles{Positions: make([]vec, 3), Goals: []int{0, 1, 1}, Targets: []vec{{}, {X: 8}, {X: 4, Y: 3}}}, nil))
		for frame := range 3 {
			r.must(r.SetEdgesOpen(0, frame != 1, [2]int64{1, 3}))
			if err := r.Step(fuse{t.Context(), &checks}, 2); err != nil {
				cancelled, checks = errors.Is(err, context.Canceled), math.MaxInt
				r.run(1, 2)
			}
		}
		return measure.Checksum(r.Engine), cancelled
	}
	want, _ := run(math.MaxInt)
	for checks := 0; ; checks++ {
		got, cancelled := run(checks)
		if got != want {
			t.Fatalf("cancelled at check %d: another result", checks)
		}
		if !cancelled {
			if checks < 10 {
				t.Fatalf("the context was asked only %d times", checks)
			}
			return
		}
	}
}

func TestNoGoroutineOutlivesClose(t *testing.T) {
	before := runtime.NumGoroutine()
	r := newRig(t, func(s *throng.Settings) { s.Workers = 7 }).graph(line()).targets(vec{})
	s := r.Settings()
	s.Avoidance = new(crowd.DefaultSettings())
	r.must(r.SetSettings(r.t.Context(), s))
	r.addOne(vec{X: 20})
	r.run(2, 0.1)
	r.Close()
	// A goroutine is counted for a moment after its last act.
	for wait := 0; runtime.NumGoroutine() > before; wait++ {
		if time.Sleep(time.Millisecond); wait > 5000 {
			t.Fatalf("%d goroutines, from %d", runtime.NumGoroutine(), before)
		}
	}
	if err := r.Step(t.Context(), 1); !errors.Is(err, throng.ErrClosed) {
		t.Errorf("a step after Close gave %v", err)
	}
}

func TestAnEmptyEngineSteps(t *testing.T) {
	r := newRig(t, nil)
	r.run(1, 1)
	h := r.addOne(vec{X: 1})
	r.run(1, 1)
	r.expect(h, throng.Waiting, vec{X: 1})
	if _, err := r.Field(t.Context(), 0, 0); err == nil || !strings.Contains(err.Error(), "SetGraphs") {
		t.Errorf("a field without waypoints gave %v", err)
	}
	r.graph(line()).run(1, 1)
	r.expect(h, throng.NoPath, vec{X: 1})
}

func TestGoalMayBecomeACourseAfterACancelledUpdate(t *testing.T) {
	for checks := range 20 {
		r := newRig(t, func(s *throng.Settings) { s.Workers = 1 }).graph(line()).targets(vec{X: 20})
		r.must(r.SetCourse(circuit()))
		h := r.addOne(vec{})
		if err := r.targets(vec{X: 10}).Update(fuse{t.Context(), &checks}); !errors.Is(err, context.Canceled) {
			r.must(err)
		}
		r.must(r.Remove([]throng.Handle{h}))
		r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModeCourse}))
		if r.update(); !r.Counts().Done() {
			t.Errorf("with no particles: %+v", r.Counts())
		}
	}
}

func TestCancelledUpdateForgetsNobodyWhoShouldTurnRound(t *testing.T) {
	for checks := range 20 {
		r := newRig(t, func(s *throng.Settings) { s.Workers = 1 }).graph(line()).targets(vec{X: 20})
		h := r.addOne(vec{})
		r.run(3, 1)
		if err := r.targets(vec{}).Update(fuse{t.Context(), &checks}); !errors.Is(err, context.Canceled) {
			r.must(err)
		}
		r.run(1, 1)
		r.expect(h, throng.Moving, vec{X: 2})
	}
}
