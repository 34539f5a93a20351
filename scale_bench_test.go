package throng_test

import (
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/peak"
	"github.com/throng-sim/throng/internal/scenario"
)

func liveHeap() float64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc)
}

// reportMemory reports the process's peak. That includes earlier benchmarks', so run such a one alone.
func reportMemory(b *testing.B) { b.ReportMetric(float64(peak.Bytes())/1e6, "MB") }

func BenchmarkChurn(b *testing.B) {
	frame := warm(frameOf(b, "churn", scenario.Size{Particles: 100_000}))
	before := liveHeap()
	for b.Loop() {
		for range 10_000 {
			frame()
		}
	}
	b.ReportMetric(liveHeap()/before, "x-before")
}

func BenchmarkRandomTargets(b *testing.B) {
	var heap float64
	b.ReportMetric(inTurns(b, 1, playedTo(b, 0, "random", scenario.Size{Targets: 10_000}, &heap))[0], "ms")
	reportMemory(b)
}

func BenchmarkFiftyMillion(b *testing.B) {
	b.ReportMetric(inTurns(b, 20, frameOf(b, "closest", scenario.Size{Particles: 50_000_000}))[0], "ms")
	reportMemory(b)
}

// BenchmarkScaling compares ten times the particles, or the waypoints, with the standard scene.
func BenchmarkScaling(b *testing.B) {
	for name, size := range map[string]scenario.Size{"particles": {Particles: 10_000_000}, "waypoints": {Waypoints: 1_000_000}} {
		b.Run(name, func(b *testing.B) {
			var large, standard float64
			compare(b, 1, playedTo(b, warmFrames, "closest", size, &large), playedTo(b, warmFrames, "closest", scenario.Size{}, &standard), "x-time")
			b.ReportMetric(large/standard, "x-memory")
		})
	}
}

// BenchmarkAwkwardClouds times 200,000 waypoints and as many particles, with a
// radius of 1,000, from the points to the tenth frame.
func BenchmarkAwkwardClouds(b *testing.B) {
	count := 200_000 / *shrink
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
