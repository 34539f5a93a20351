package throng_test

import (
	"testing"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/internal/scenario"
)

func stopwatch(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

func reportRatio(b *testing.B, times, yardstick []time.Duration, unit string) {
	b.ReportMetric(float64(measure.Percentile(times, 50))/float64(measure.Percentile(yardstick, 50)), unit)
}

// BenchmarkSnapshot takes a snapshot of a million plain particles, steps, and rolls back. The
// target for each is 5 times the copy.
func BenchmarkSnapshot(b *testing.B) {
	r, run, _ := startScenario(b, scenario.Names()[0], scenario.Size{}, 0)
	yardstick := measure.NewCopy(r.Len(), r.Workers())
	defer yardstick.Close()
	var s throng.Snapshot
	var copies, taken, restored []time.Duration
	for b.Loop() {
		copies = append(copies, yardstick.Time())
		taken = append(taken, stopwatch(func() { r.must(r.Snapshot(&s)) }))
		r.must(run.Next(b.Context()))
		restored = append(restored, stopwatch(func() { r.must(r.Restore(&s)) }))
		r.must(run.Next(b.Context()))
	}
	b.ReportMetric(measure.Milliseconds(measure.Percentile(copies, 50)), "copy-ms")
	reportRatio(b, taken, copies, "snapshot/copy")
	reportRatio(b, restored, copies, "restore/copy")
}

// BenchmarkGameSnapshot takes a snapshot at each busy tick of the scenario "game", and rolls
// back one more step. The target for each is one idle tick.
func BenchmarkGameSnapshot(b *testing.B) {
	r, run, scene := startScenario(b, "game", scenario.Size{}, 0)
	r.searches()
	var s throng.Snapshot
	var idle, taken, restored []time.Duration
	for b.Loop() {
		for tick := range 60 {
			scene.Game.Idle = tick >= 40
			if took := stopwatch(func() { r.must(run.Next(b.Context())) }); tick >= 55 {
				idle = append(idle, took)
			} else if !scene.Game.Idle {
				taken = append(taken, stopwatch(func() { r.must(r.Snapshot(&s)) }))
				r.must(r.SetGoal(0, throng.Goal{Targets: scene.Scatter(nil, 1)}))
				r.must(r.Step(b.Context(), scene.FrameTime))
				restored = append(restored, stopwatch(func() { r.must(r.Restore(&s)) }))
			}
		}
	}
	b.ReportMetric(measure.Milliseconds(measure.Percentile(idle, 50)), "idle-ms")
	reportRatio(b, taken, idle, "snapshot/idle")
	reportRatio(b, restored, idle, "restore/idle")
}
