package throng_test

import (
	"math/rand/v2"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/internal/scenario"
)

// These benchmarks report ratios to something that is timed in the same run, in
// turns, because machines are noisy. docs/performance.md gives the targets. Those
// against other libraries are in the module peers.

func newScene(b *testing.B, name string, size scenario.Size) *scenario.Scene {
	s, err := scenario.New(name, size)
	if err != nil {
		b.Fatal(err)
	}
	return s
}

func start(b *testing.B, s *scenario.Scene) *scenario.Run {
	run, err := s.Start(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(run.Engine.Close)
	return run
}

// frameOf returns a call that times the next frame of a scenario.
func frameOf(b *testing.B, name string, size scenario.Size) func() time.Duration {
	return timeFrames(b, start(b, newScene(b, name, size)))
}

func timeFrames(b *testing.B, run *scenario.Run) func() time.Duration {
	return func() time.Duration {
		began := time.Now()
		if err := run.Next(b.Context()); err != nil {
			b.Fatal(err)
		}
		return time.Since(began)
	}
}

// inTurns runs each in bursts, and returns the median times. An op is one burst of each.
func inTurns(b *testing.B, burst int, each ...func() time.Duration) []float64 {
	times := make([][]time.Duration, len(each))
	for b.Loop() {
		for i, timed := range each {
			for range burst {
				times[i] = append(times[i], timed())
			}
		}
	}
	medians := make([]float64, len(each))
	for i := range medians {
		medians[i] = measure.Milliseconds(measure.Percentile(times[i], 50))
	}
	return medians
}

// Particles leave their entries together, so the first frames have few corners.
const warmFrames = 90

func warm(frame func() time.Duration) func() time.Duration {
	for range warmFrames {
		frame()
	}
	return frame
}

func BenchmarkFrame(b *testing.B) {
	for _, name := range []string{"closest", "smooth", "random", "turn", "costs", "course"} {
		b.Run(name, func(b *testing.B) {
			run := start(b, newScene(b, name, scenario.Size{}))
			yardstick := measure.NewCopy(scenario.Standard.Particles, 0)
			defer yardstick.Close()
			frame := warm(timeFrames(b, run))
			ms := inTurns(b, 10, frame, yardstick.Time)
			b.ReportMetric(ms[0], "ms/frame")
			b.ReportMetric(ms[0]/ms[1], "x-copy")
			b.ReportMetric(testing.AllocsPerRun(20, func() { frame() }), "allocs/frame")
			b.ReportMetric(float64(run.Engine.Stats().ParticleBytes)/float64(run.Engine.Len()), "B/particle")
		})
	}
}

func BenchmarkCourseAgainstPlain(b *testing.B) {
	ms := inTurns(b, 10, warm(frameOf(b, "course", scenario.Size{})), warm(frameOf(b, "closest", scenario.Size{})))
	b.ReportMetric(ms[0]/ms[1], "x-plain")
}

// fieldOf returns a call that times a whole new field for a scenario.
func fieldOf(b *testing.B, name string) func() time.Duration {
	s := newScene(b, name, scenario.Size{Particles: 1})
	e := start(b, s).Engine
	return func() time.Duration {
		before := e.Stats().Search
		r := rig{e, b}.targets(s.Scatter(nil, s.Targets)...)
		r.update()
		return e.Stats().Search - before
	}
}

func BenchmarkFieldWithCosts(b *testing.B) {
	ms := inTurns(b, 3, fieldOf(b, "closest"), fieldOf(b, "turn"), fieldOf(b, "costs"))
	b.ReportMetric(ms[0], "ms/field")
	b.ReportMetric(ms[1]/ms[0], "turn-x-plain")
	b.ReportMetric(ms[2]/ms[0], "costs-x-plain")
}

func BenchmarkClosingAnEdge(b *testing.B) {
	size := scenario.Size{}
	ms := inTurns(b, 10, warm(frameOf(b, "closest", size)), warm(frameOf(b, "door", size)), warm(frameOf(b, "reroute", size)))
	b.ReportMetric(ms[2], "ms/reroute")
	b.ReportMetric((ms[1]-ms[0])/ms[2], "extra-x-reroute")
}

// BenchmarkBudget counts every frame while a door swings: first while 200 fields
// are being solved, and then once they only need repairs.
func BenchmarkBudget(b *testing.B) {
	for _, budget := range []int{10_000, 20_000} {
		b.Run(strconv.Itoa(budget), func(b *testing.B) {
			for b.Loop() {
				s := newScene(b, "budget", scenario.Size{})
				s.Settings.SearchBudget = budget
				run := start(b, s)
				frame := timeFrames(b, run)
				var solving, repairing []time.Duration
				for run.Frame%100 != 0 || run.Engine.Counts().Waiting > 0 {
					solving = append(solving, frame())
				}
				for range 2000 {
					repairing = append(repairing, frame())
				}
				for phase, times := range map[string][]time.Duration{"solving": solving, "repairing": repairing} {
					p99 := measure.Percentile(times, 99)
					b.ReportMetric(measure.Milliseconds(p99), phase+"-p99-ms")
					b.ReportMetric(float64(p99)/float64(measure.Percentile(times, 50)), phase+"-p99-x-p50")
				}
			}
		})
	}
}

func liveHeap() float64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc)
}

func BenchmarkChurn(b *testing.B) {
	frame := warm(frameOf(b, "churn", scenario.Size{Particles: 100_000}))
	before := liveHeap()
	for b.Loop() {
		for range 10_000 {
			frame()
		}
	}
	b.ReportMetric(liveHeap()/before, "heap-x-start")
}

func BenchmarkRandomTargets(b *testing.B) {
	for b.Loop() {
		run := start(b, newScene(b, "random", scenario.Size{Targets: 10_000}))
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		b.ReportMetric(float64(m.Sys)/1e6, "MB")
		run.Engine.Close()
	}
}

func BenchmarkCrowdScaling(b *testing.B) {
	ms := inTurns(b, 3, frameOf(b, "crowd", scenario.Size{Particles: 100_000}), frameOf(b, "crowd", scenario.Size{Particles: 1_000_000}))
	b.ReportMetric(ms[0], "ms/100k")
	b.ReportMetric(ms[1]/ms[0], "1M-x-100k")
}

// BenchmarkScaling compares ten times the particles, or the waypoints, with the standard scene.
func BenchmarkScaling(b *testing.B) {
	for name, size := range map[string]scenario.Size{"particles": {Particles: 10_000_000}, "waypoints": {Waypoints: 1_000_000}} {
		b.Run(name, func(b *testing.B) {
			var heaps [2]float64
			whole := func(size scenario.Size, heap *float64) func() time.Duration {
				return func() time.Duration {
					s, empty := newScene(b, "closest", size), liveHeap()
					began := time.Now()
					run, err := s.Start(b.Context())
					if err != nil {
						b.Fatal(err)
					}
					defer run.Engine.Close()
					warm(timeFrames(b, run))
					spent := time.Since(began)
					*heap = liveHeap() - empty
					return spent
				}
			}
			ms := inTurns(b, 1, whole(scenario.Size{}, &heaps[0]), whole(size, &heaps[1]))
			b.ReportMetric(ms[1]/ms[0], "time-x")
			b.ReportMetric(heaps[1]/heaps[0], "memory-x")
		})
	}
}

// BenchmarkAwkwardClouds times 200,000 waypoints and as many particles, with a
// radius of 1,000, from the points to the tenth frame.
func BenchmarkAwkwardClouds(b *testing.B) {
	const count = 200_000
	random := rand.New(rand.NewPCG(1, 1))
	cloud := func(place func(i int, even vec) vec) []vec {
		points := scatter(random, count, 450)
		for i, even := range points {
			points[i] = place(i, even)
		}
		return points
	}
	whole := func(waypoints, particles []vec) func() time.Duration {
		return func() time.Duration {
			began, g := time.Now(), throng.NewGraph(waypoints)
			g.ConnectRadius = 1000
			r := newRig(b, nil).graph(g).targets(waypoints[count-1], waypoints[count/2+1])
			defer r.Close()
			r.add(throng.Particles{Positions: particles})
			r.run(10, scenario.FrameTime)
			return time.Since(began)
		}
	}
	even := scatter(random, count, 450)
	line := cloud(func(_ int, p vec) vec { return vec{X: 400 * p.X, Y: 300 * p.X} })
	blobs := cloud(func(i int, p vec) vec { return p.Scale(0.01).Add(vec{X: float64(i % 2 * 900)}) })
	copies := cloud(func(i int, _ vec) vec { return vec{X: float64(i % 2 * 10)} })
	ms := inTurns(b, 1, whole(even, even), whole(line, line), whole(blobs, blobs),
		whole(append(even[1:count:count], vec{X: 1e7}), even), whole(copies, copies),
		whole(even, cloud(func(_ int, p vec) vec { return p.Scale(1e3).Add(vec{Y: 1e6}) })))
	for i, name := range []string{"line", "blobs", "outlier", "copies", "outside"} {
		b.ReportMetric(ms[i+1]/ms[0], name+"-x-even")
	}
}
