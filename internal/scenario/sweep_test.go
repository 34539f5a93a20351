//go:build unix

package scenario

import (
	"errors"
	"flag"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/measure"
)

// The sweep looks for cliffs: places where the engine's cost grows faster than its work. It
// counts the processor time of one worker, so other programs disturb it little.
//
//	go test ./internal/scenario -run '^$' -bench 'Growth|Pairs' -benchtime 1x

var (
	with      = flag.String("with", "", "features that every scene of the sweep has, such as turn+door")
	particles = flag.Int("particles", 10_000, "the particles of the sweep's scenes, before they grow")
	waypoints = flag.Int("waypoints", 10_000, "their waypoints")
	targets   = flag.Int("targets", Standard.Targets, "their targets")
	frames    = flag.Int("frames", 64, "their frames")
)

// A growth multiplies a scene's particles, waypoints, targets and speed.
type growth struct{ particles, waypoints, targets, speed int }

var (
	unchanged = growth{1, 1, 1, 1}
	tenfold   = []struct {
		name string
		growth
	}{
		{"speed", growth{1, 1, 1, 10}}, {"particles", growth{10, 1, 1, 1}}, {"waypoints", growth{1, 10, 1, 1}},
		{"size", growth{10, 10, 1, 1}}, {"targets", growth{1, 1, 10, 1}},
	}
)

// BenchmarkGrowth compares each feature with itself at ten times something. A ratio well over
// 10 is a cliff, and so is one near 10 where the work has not grown.
func BenchmarkGrowth(b *testing.B) {
	for _, f := range features {
		for _, g := range tenfold {
			b.Run(f.name+"/"+g.name, func(b *testing.B) { compare(b, f.name, g.growth, baseline(b, f.name)) })
		}
	}
}

// BenchmarkPairs compares two features together with the dearer of them alone. A ratio well
// over 2 means that they make work for each other.
func BenchmarkPairs(b *testing.B) {
	for i, f := range features {
		for _, g := range features[i+1:] {
			if names := []string{f.name, g.name}; slices.Contains(names, "closest") || slices.Contains(names, "game") {
				continue // one adds nothing, and the other replaces the whole scene
			}
			b.Run(f.name+"/"+g.name, func(b *testing.B) {
				dearer := baseline(b, f.name)
				for i, figure := range baseline(b, g.name) {
					dearer[i] = max(dearer[i], figure)
				}
				compare(b, f.name+"+"+g.name, unchanged, dearer)
			})
		}
	}
}

// figures are a scene's milliseconds to frame 0; those of its median, mean and worst frame; the
// megabytes that it holds at the end; and the allocations in each of its later frames.
type figures [6]float64

func compare(b *testing.B, names string, g growth, base figures) {
	var got figures
	for b.Loop() {
		got = play(b, names, g)
	}
	for i, unit := range []string{"start", "median", "mean", "worst", "memory"} {
		b.ReportMetric(got[i]/base[i], unit+"-x")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(got[0], "ms/start")
	b.ReportMetric(got[2], "ms/frame")
	b.ReportMetric(got[5], "allocs/frame")
}

var baselines = map[string]figures{}

func baseline(b *testing.B, name string) figures {
	if _, known := baselines[name]; !known {
		baselines[name] = play(b, name, unchanged)
	}
	return baselines[name]
}

// compose returns a scene with some features, whose names are joined by "+".
func compose(b *testing.B, names string, g growth) *Scene {
	s, err := New("closest", Size{*particles * g.particles, *waypoints * g.waypoints, *targets * g.targets})
	if err != nil {
		b.Fatal(err)
	}
	s.Settings.Workers, s.Settings.Travel.Speed = 1, float64(Speed*float64(g.speed))
	for _, f := range features {
		if slices.Contains(strings.Split(names+"+"+*with, "+"), f.name) {
			f.apply(s)
		}
	}
	return s
}

func play(b *testing.B, names string, g growth) figures {
	check := func(err error) {
		if errors.Is(err, throng.ErrInvalid) {
			b.Skip(err) // the engine refuses these features together
		} else if err != nil {
			b.Fatalf("%s: %v", names, err)
		}
	}
	s, times := compose(b, names, g), make([]time.Duration, *frames)
	empty, began := memory(), processorTime()
	run, err := s.Start(b.Context())
	check(err)
	defer run.Engine.Close()
	start := processorTime() - began

	var halfway runtime.MemStats
	var total time.Duration
	for i := range times {
		if i == len(times)/2 {
			halfway = memory()
		}
		began = processorTime()
		check(run.Next(b.Context()))
		times[i] = processorTime() - began
		total += times[i]
	}
	end, ms := memory(), measure.Milliseconds
	return figures{
		ms(start), ms(measure.Percentile(times, 50)), ms(total) / float64(len(times)), ms(slices.Max(times)),
		float64(end.HeapAlloc-empty.HeapAlloc) / 1e6, float64(2 * (end.Mallocs - halfway.Mallocs) / uint64(len(times))),
	}
}

func memory() (m runtime.MemStats) {
	runtime.GC()
	runtime.ReadMemStats(&m)
	return m
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
