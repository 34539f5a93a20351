package throng_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/internal/scenario"
	"github.com/throng-sim/throng/soa"
)

func atSpeed(speed float64) func(*throng.Settings) {
	return func(s *throng.Settings) { s.Travel.Speed = speed }
}

func TestRoundingDoesNotPileUp(t *testing.T) {
	zigzag := make([]vec, 3000)
	for i := range zigzag {
		zigzag[i] = vec{X: 5e5 + float64(i)*0.3, Y: 54e5 + float64(i%2)*0.4}
	}
	for name, c := range map[string]struct {
		points []vec
		speed  float64
		frames int
	}{
		"one long edge":       {[]vec{{}, {X: 1000}}, 1.4, 40000},
		"a crawl":             {[]vec{{}, {X: 1e5}}, 0.003, 40000},
		"many corners":        {zigzag, 2, 40000},
		"many in every frame": {zigzag, 2000, 40},
	} {
		r := newRig(t, atSpeed(c.speed)).graph(chain(c.points...)).targets(c.points[len(c.points)-1])
		h := r.addOne(c.points[0])
		r.run(c.frames, 1.0/60)
		covered := c.speed * float64(c.frames) / 60
		allowed := 1e-6 * (c.points[0].Dist(c.points[len(c.points)-1]) + covered)
		if off := r.state(h).Position.Dist(pointAlong(c.points, covered)); off > allowed {
			t.Errorf("%s: %v off, where %v is allowed", name, off, allowed)
		}
	}
}

func TestArrivalTimesAreExactUnderKeyedSpeed(t *testing.T) {
	for _, fps := range []int{1, 7, 100} {
		r := newRig(t, func(s *throng.Settings) { s.Travel.SpeedKeys = []throng.SpeedKey{{Time: 0.5}, {Time: 10.5, Speed: 10}} })
		r.graph(line()).targets(vec{X: 20})
		r.add(throng.Particles{Positions: []vec{{}, {}}, Births: []float64{0, 2.3}, Starts: []float64{0, 2.6}})
		arrivals, _ := r.run(8*fps, 1/float64(fps))
		if len(arrivals) != 2 || !near(arrivals[0].Time, 0.5+math.Sqrt(40), 1e-5) || !near(arrivals[1].Time, 0.5+math.Sqrt(40+2.1*2.1), 1e-5) {
			t.Errorf("at %d frames a second: %+v", fps, arrivals)
		}
	}
}

func TestTagSpeedsScaleEachEdge(t *testing.T) {
	g := lattice(9, 1, 1)
	g.Channels = map[string][]float64{"tag": {1, 1, 1, 1, 0, 0, 0, 0, 0}}
	r := newRig(t, func(s *throng.Settings) {
		s.Kinds[0].TagSpeeds = slices.Repeat([]float64{1}, cost.Tags)
		s.Kinds[0].TagSpeeds[1] = 0.25
	}).graph(g).targets(vec{X: 9})
	r.addOne(vec{})
	if arrivals, _ := r.run(200, 0.1); len(arrivals) != 1 || !near(arrivals[0].Time, 3*4+1.6+4+1, 1e-5) {
		t.Errorf("%+v", arrivals)
	}
}

func TestPushedParticleClosesTheGap(t *testing.T) {
	for blend, left := range map[float64]float64{100: 0, 50: 2} {
		r := newRig(t, func(s *throng.Settings) { s.Travel.VelocityBlend = blend }).graph(line()).targets(vec{X: 20})
		h := r.addOne(vec{})
		r.must(r.Push([]throng.Handle{h}, []vec{{Y: 4}}))
		r.targets(vec{X: 20, Y: 1})
		if s := r.state(h); s.Position != (vec{Y: 4}) || s.PathPoint.Len() > 1e-5 {
			t.Fatalf("after the push: %+v", s)
		}
		r.run(1, 1.0/30)
		if s := r.state(h); !near(s.Position.Y, left, 1e-5) || s.PathPoint.Dist(vec{X: 1.0 / 30}) > 1e-5 {
			t.Errorf("blend %v: %+v", blend, s)
		}
		r.run(700, 1.0/30)
		r.expect(h, throng.Arrived, vec{X: 20, Y: 1})
	}
}

func TestSpreadEasesRoundCornersAndFades(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { s.Path.Spread = 1 }).graph(chain(vec{}, vec{X: 10}, vec{X: 10, Y: 10})).targets(vec{X: 10, Y: 10})
	handles, widest := r.add(throng.Particles{Positions: make([]vec, 50)}), 0.0
	last := make([]vec, len(handles))
	for frame := range 202 {
		for i, h := range handles {
			s := r.state(h)
			if frame > 0 && s.Position.Dist(last[i]) > 0.2 {
				t.Fatalf("frame %d: from %v to %v", frame, last[i], s.Position)
			}
			last[i], widest = s.Position, max(widest, s.Position.Dist(s.PathPoint))
		}
		r.run(1, 0.1)
	}
	if widest < 0.9 || widest > 1 {
		t.Errorf("spread by %v", widest)
	}
	r.expect(handles[7], throng.Arrived, vec{X: 10, Y: 10})
}

func TestHeadingSurvivesAStop(t *testing.T) {
	r := newRig(t, nil).graph(chain(vec{}, vec{Y: 2})).targets(vec{Y: 2})
	h := r.addOne(vec{})
	r.must(r.SetLocked([]throng.Handle{h}, true))
	r.run(1, 1)
	r.expect(h, throng.Waiting, vec{})
	r.must(r.SetLocked([]throng.Handle{h}, false))
	r.run(3, 1)
	if s := r.state(h); s.Heading != (vec{Y: 1}) || s.Velocity != (vec{}) || !s.Arrived {
		t.Errorf("%+v", s)
	}
}

func TestParticlesDoNotAffectEachOther(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	positions, ids := scatter(random, 200, 12), make([]int64, 200)
	for i := range ids {
		ids[i] = int64(i)
	}
	for _, targets := range []int{4, 400} {
		goal := throng.Goal{Mode: throng.ModeRandom, Targets: scatter(random, targets, 12)}
		run := func(first int) throng.State {
			r := newRig(t, func(s *throng.Settings) {
				s.Path.Smooth, s.Path.RelativePosition, s.Path.RelativePositionVar, s.Travel.SpeedVar = true, 10, 50, 20
			}).graph(lattice(12, 12, 1)) // many equally cheap routes
			r.must(r.SetGoal(0, goal))
			handles := r.add(throng.Particles{Positions: positions[first:], IDs: ids[first:]})
			r.run(20, 0.1)
			return r.state(handles[len(handles)-1])
		}
		if together, alone := run(0), run(199); together != alone {
			t.Errorf("%d targets: %+v with others, %+v alone", targets, together, alone)
		}
	}
}

func runScenario(t *testing.T, name string, workers int, kernel soa.Kernel) *scenario.Run {
	size := scenario.Size{Particles: 10_000, Waypoints: 900}
	if name == "crowd" || name == "position" {
		size.Particles = 1100
	}
	s, err := scenario.New(name, size)
	if err != nil {
		t.Fatal(err)
	}
	s.Settings.Workers, s.Settings.Kernel = workers, kernel
	run, err := s.Start(t.Context())
	for err == nil && run.Frame < 40 {
		err = run.Next(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(run.Engine.Close)
	return run
}

func TestSameBitsForAnyWorkersAndKernel(t *testing.T) {
	for _, name := range scenario.Names() {
		want := measure.Checksum(runScenario(t, name, 1, soa.Go).Engine)
		kernels := soa.Kernels()
		for i, workers := range []int{2, 7} {
			kernel := kernels[max(len(kernels)-1-i, 0)]
			if got := measure.Checksum(runScenario(t, name, workers, kernel).Engine); got != want {
				t.Errorf("%s with %d workers and kernel %v: checksum %s, want %s", name, workers, kernel, got, want)
			}
		}
	}
}

func TestSteadyStepAllocatesNothing(t *testing.T) {
	for _, name := range []string{"closest", "smooth", "random", "position", "turn", "crowd", "course"} {
		run := runScenario(t, name, 2, soa.Auto)
		ctx := t.Context()
		if count := testing.AllocsPerRun(30, func() { _ = run.Next(ctx) }); count != 0 || run.Engine.Stats().Steps != 71 {
			t.Errorf("%s: %v allocations a step, over %d steps", name, count, run.Engine.Stats().Steps)
		}
	}
}

func TestLockedParticleIsNotSnapped(t *testing.T) {
	for invert, end := range map[bool]vec{false: {X: 20}, true: {}} {
		r := newRig(t, func(s *throng.Settings) { s.Path = throng.Path{Invert: invert, RelativePosition: 50, Spread: 1} })
		h := r.graph(line()).targets(vec{X: 20}).add(throng.Particles{Positions: []vec{{Y: 3}}, Locked: []bool{true}})
		r.run(2, 1)
		r.expect(h[0], throng.Waiting, vec{Y: 3})
		r.must(r.SetLocked(h, false))
		r.run(50, 1)
		r.expect(h[0], throng.Arrived, end)
	}
}

// Stored routes would take a particle's whole length of route to find and to keep.
func TestAFewRandomTargetsGetFieldsOnALargeGraph(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 1))
	r := newRig(t, nil).graph(lattice(520, 520, 1.1))
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModeRandom, Targets: scatter(random, 32, 519)}))
	r.add(throng.Particles{Positions: scatter(random, 200, 519)})
	r.update()
	if searches, counts := r.Stats().Searches, r.Counts(); searches != 0 || counts.Moving != 200 {
		t.Errorf("%d searches were made, for %+v", searches, counts)
	}
}
