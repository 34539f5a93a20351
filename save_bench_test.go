package throng_test

import (
	"testing"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/internal/scenario"
)

// BenchmarkSnapshot takes a snapshot of a million plain particles, steps, and rolls back.
func BenchmarkSnapshot(b *testing.B) {
	run := start(b, newScene(b, "closest", scenario.Size{}))
	r := rig{run.Engine, b}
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
	b.ReportMetric(median(taken)/median(copies), "snapshot-x-copy")
	b.ReportMetric(median(restored)/median(copies), "restore-x-copy")
}

// BenchmarkGameSnapshot takes a snapshot at each busy tick of the scenario "game", and rolls
// back one more step.
func BenchmarkGameSnapshot(b *testing.B) {
	scene := newScene(b, "game", scenario.Size{})
	run := start(b, scene)
	r := rig{run.Engine, b}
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
	b.ReportMetric(median(taken)/median(idle), "snapshot-x-idle")
	b.ReportMetric(median(restored)/median(idle), "restore-x-idle")
}
