package throng_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
)

// BenchmarkManyKinds sets up a scene in which every particle is of a kind of its own, and
// closes a door. Ten times the kinds should take ten times as long.
func BenchmarkManyKinds(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			batch := throng.Particles{Positions: make([]vec, count)}
			var kinds []throng.Kind
			for i := range count {
				kind := throng.DefaultKind()
				kind.TagCostMultipliers = slices.Repeat([]float64{float64(1 + i)}, cost.Tags)
				kinds, batch.Kinds = append(kinds, kind), append(batch.Kinds, i)
			}
			for b.Loop() {
				r := newRig(b, func(s *throng.Settings) { s.Kinds = kinds }).graph(lattice(3, 3, 1)).targets(vec{X: 2, Y: 2})
				r.add(batch)
				r.must(r.SetEdgesOpen(0, false, [2]int64{0, 1}))
				r.update()
				r.Close()
			}
		})
	}
}
