package throng_test

import (
	"flag"
	"strconv"
	"testing"
	"time"

	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/internal/scenario"
)

// This package's benchmarks report ratios to something that is timed in the same run, in turns,
// because machines are noisy. The metric "ms" is the time of the work itself. The module peers runs
// them, and peers/targets.go holds their targets by the names of their metrics.

var shrink = flag.Int("shrink", 1, "divide the benchmarks' particles and waypoints by this")

func newScene(b *testing.B, name string, size scenario.Size) *scenario.Scene {
	s, err := scenario.New(name, size)
	if err == nil && *shrink > 1 {
		s, err = scenario.New(name, scenario.Size{Particles: max(s.Particles / *shrink, 1), Waypoints: s.Waypoints / *shrink, Targets: s.Targets})
	}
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

func stopwatch(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}

func median(times []time.Duration) float64 {
	return measure.Milliseconds(measure.Percentile(times, 50))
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
		medians[i] = median(times[i])
	}
	return medians
}

// compare reports the time of some work, and how many times as long it takes as a yardstick.
func compare(b *testing.B, burst int, work, yardstick func() time.Duration, unit string) {
	ms := inTurns(b, burst, work, yardstick)
	b.ReportMetric(ms[0], "ms")
	b.ReportMetric(ms[0]/ms[1], unit)
}

func reportAllocations(b *testing.B, frame func() time.Duration) {
	b.ReportMetric(testing.AllocsPerRun(20, func() { frame() }), "allocs/frame")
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
	for _, name := range []string{"closest", "smooth"} {
		b.Run(name, func(b *testing.B) {
			run := start(b, newScene(b, name, scenario.Size{}))
			yardstick := measure.NewCopy(run.Engine.Len(), 0)
			defer yardstick.Close()
			frame := warm(timeFrames(b, run))
			compare(b, 10, frame, yardstick.Time, "x-copy")
			reportAllocations(b, frame)
			b.ReportMetric(float64(run.Engine.Stats().ParticleBytes)/float64(run.Engine.Len()), "B/particle")
		})
	}
}

// BenchmarkAgainstPlain sets frames that use a feature against the standard scene's. Those of
// "carry" include working out the wave.
func BenchmarkAgainstPlain(b *testing.B) {
	for _, name := range []string{"random", "turn", "costs", "course", "carry"} {
		b.Run(name, func(b *testing.B) {
			compare(b, 10, warm(frameOf(b, name, scenario.Size{})), warm(frameOf(b, "closest", scenario.Size{})), "x-plain")
		})
	}
}

// playedTo returns a call that times a new engine from its points to a frame. It also notes the
// memory that the engine then holds.
func playedTo(b *testing.B, frames int, name string, size scenario.Size, heap *float64) func() time.Duration {
	return func() time.Duration {
		s, empty := newScene(b, name, size), liveHeap()
		began := time.Now()
		run, err := s.Start(b.Context())
		if err != nil {
			b.Fatal(err)
		}
		defer run.Engine.Close()
		for range frames {
			timeFrames(b, run)()
		}
		spent := time.Since(began)
		*heap = liveHeap() - empty
		return spent
	}
}

func BenchmarkSmoothedStart(b *testing.B) {
	var heap float64
	compare(b, 1, playedTo(b, 0, "smooth", scenario.Size{}, &heap), playedTo(b, 0, "closest", scenario.Size{}, &heap), "x-plain")
}

// fieldOf returns a call that times a whole new field for a scenario.
func fieldOf(b *testing.B, name string) func() time.Duration {
	s := newScene(b, name, scenario.Size{Particles: 10_000}) // for fewer, only part of a field is solved
	e := start(b, s).Engine
	return func() time.Duration {
		before := e.Stats().Search
		r := rig{e, b}.targets(s.Scatter(nil, s.Targets)...)
		r.update()
		return e.Stats().Search - before
	}
}

func BenchmarkFieldWithCosts(b *testing.B) {
	for _, name := range []string{"turn", "costs"} {
		b.Run(name, func(b *testing.B) { compare(b, 3, fieldOf(b, name), fieldOf(b, "closest"), "x-plain") })
	}
}

// BenchmarkClosingAnEdge sets what that adds to a plain frame against a frame with moving targets.
func BenchmarkClosingAnEdge(b *testing.B) {
	size := scenario.Size{}
	ms := inTurns(b, 10, warm(frameOf(b, "closest", size)), warm(frameOf(b, "door", size)), warm(frameOf(b, "reroute", size)))
	b.ReportMetric((ms[1]-ms[0])/ms[2], "x-reroute")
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
