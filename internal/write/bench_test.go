package write

import (
	"os"
	"testing"
	"time"

	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/spatial"
)

// BenchmarkFrame writes a million particles, in turn with os.WriteFile of the
// same bytes, and compares the medians.
func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct {
		name   string
		origin spatial.Vec
	}{{"float.ply", spatial.Vec{X: 150}}, {"double.ply", farAway}, {"a.csv", farAway}, {"a.usda", farAway}} {
		b.Run(c.name, func(b *testing.B) {
			b.Chdir(b.TempDir())
			f, options := crowd(1_000_000, c.origin), Options{Statuses: withAllData.Statuses, OneFrame: true}
			content, err := os.ReadFile(save(b, c.name, options, f))
			must(b, err)
			var ours, plain []time.Duration
			timed := func(times *[]time.Duration, work func()) {
				must(b, os.Remove(c.name))
				start := time.Now()
				work()
				*times = append(*times, time.Since(start))
			}
			for b.Loop() {
				timed(&ours, func() { save(b, c.name, options, f) })
				timed(&plain, func() { must(b, os.WriteFile(c.name, content, 0o600)) })
			}
			our := float64(measure.Percentile(ours, 50))
			b.ReportMetric(our, "ns/op")
			b.ReportMetric(our/float64(measure.Percentile(plain, 50)), "x-plain")
		})
	}
}
