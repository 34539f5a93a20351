package command

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/scene"
)

// BenchmarkColumns captures and writes a PLY frame of a million particles, with all
// the columns and with ids and positions in turn. The second has 16 bytes of the 50.
func BenchmarkColumns(b *testing.B) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	s, err := scene.Load(b.Context(), "../../examples/city.toml", scene.Options{Set: []string{"particles.count=1e6", "particles.birth=", "output="}})
	must(err)
	r, err := s.Start(b.Context())
	must(err)
	defer r.Close()
	var films [2]*film
	for i, columns := range [][]string{nil, {"id", "x", "y", "z"}} {
		s.Cache.Columns = columns
		films[i], err = new(Console).newFilm(b.Context(), s, RunOptions{Output: filepath.Join(b.TempDir(), "##.ply"), Every: 1})
		must(err)
		defer films[i].close()
	}
	var times [2][]time.Duration
	for b.Loop() {
		for i, f := range films {
			began := time.Now()
			must(f.shoot(b.Context(), r, nil))
			times[i] = append(times[i], time.Since(began))
		}
	}
	all, few := float64(measure.Percentile(times[0], 50)), float64(measure.Percentile(times[1], 50))
	b.ReportMetric(few/1e6, "ms")
	b.ReportMetric(all/few, "x-faster")
}
