package write

import (
	"os"
	"testing"
	"time"

	"github.com/throng-sim/throng/spatial"
)

// BenchmarkFrame writes a million particles, in turn with os.WriteFile of the
// same bytes. PLY should take at most 3 times as long.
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
			var ours, plain time.Duration
			timed := func(total *time.Duration, work func()) {
				must(b, os.Remove(c.name))
				start := time.Now()
				work()
				*total += time.Since(start)
			}
			for b.Loop() {
				timed(&ours, func() { save(b, c.name, options, f) })
				timed(&plain, func() { must(b, os.WriteFile(c.name, content, 0o600)) })
			}
			b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
			b.ReportMetric(float64(ours)/float64(plain), "x-plain")
		})
	}
}
