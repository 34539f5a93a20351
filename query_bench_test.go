package throng_test

import (
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/scenario"
)

// BenchmarkQueries asks questions of the standard graph and 50,000 particles, on one worker.
func BenchmarkQueries(b *testing.B) {
	r := newRig(b, func(s *throng.Settings) { s.Workers = 1 }).graph(newScene(b, "closest", scenario.Size{}).Graph).targets(vec{})
	ctx, places := b.Context(), scatter(rand.New(rand.NewPCG(1, 1)), 50_000, 315)
	r.add(throng.Particles{Positions: places})
	census, err := r.Census(ctx)
	r.must(err)
	var found []throng.Handle
	for _, question := range []struct {
		name string
		ask  func(at, other vec) error
	}{
		{"cost", func(at, other vec) error { return errorOf(r.Cost(ctx, 0, at, other)) }},
		{"cost within 20", func(at, _ vec) error { return errorOf(r.Cost(ctx, 0, at, at.Add(vec{X: 16, Y: 12}))) }},
		{"reachable for 20", func(at, _ vec) error { return errorOf(r.Reachable(ctx, 0, at, 20)) }},
		{"census", func(_, _ vec) error { return errorOf(r.Census(ctx)) }},
		{"within 5", func(at, _ vec) (err error) { found, err = census.AppendWithin(found[:0], at, 5); return err }},
		{"nearest 8", func(at, _ vec) (err error) { found, err = census.AppendNearest(found[:0], at, 8); return err }},
	} {
		b.Run(question.name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				r.must(question.ask(places[i%len(places)], places[(i+1)%len(places)]))
			}
			b.ReportMetric(1000*b.Elapsed().Seconds()/float64(b.N), "ms")
		})
	}
}
