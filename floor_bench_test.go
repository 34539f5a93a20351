package throng_test

import (
	"testing"
	"time"

	"github.com/throng-sim/throng/scene"
)

// playInTurns plays a scene with two sets of changes, a few frames of each at a time, and reports
// how many times as long the second takes as the first.
func playInTurns(b *testing.B, path string, frames int, plain, changed []string) {
	const turn = 10
	frames = max(frames / *shrink, turn)
	var runs [2]*scene.Run
	for i, set := range [][]string{plain, changed} {
		s, err := scene.Load(b.Context(), path, scene.Options{Set: set})
		if err == nil {
			runs[i], err = s.Start(b.Context())
		}
		if err != nil {
			b.Fatal(err)
		}
		defer runs[i].Close()
	}
	var spent [2]time.Duration
	for b.Loop() {
		for i := range 2 * frames / turn {
			start := time.Now()
			for range turn {
				if err := runs[i%2].Next(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
			spent[i%2] += time.Since(start)
		}
	}
	b.ReportMetric(spent[1].Seconds()*1000/float64(b.N*frames), "ms")
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "x-plain")
}

// The first half minute of the stadium is when its jams form, and its costs change most.
func BenchmarkCongestion(b *testing.B) {
	playInTurns(b, "examples/stadium.toml", 300, nil, []string{"congestion.enabled=true"})
}

// BenchmarkStraightenedFrame compares straightened paths with paths along the edges, for
// particles that do not avoid each other.
func BenchmarkStraightenedFrame(b *testing.B) {
	alone := []string{"avoidance.enabled=false", "particles.count=500000", "fps=30"}
	playInTurns(b, "examples/stadium.toml", 300, append([]string{"path.straighten=false"}, alone...), alone)
}
