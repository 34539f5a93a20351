package throng_test

import (
	"testing"

	"github.com/throng-sim/throng/internal/scenario"
)

// BenchmarkCrowdScaling compares a step of a million with one of 100,000, under each model.
func BenchmarkCrowdScaling(b *testing.B) {
	for _, name := range []string{"crowd", "pedestrians"} {
		b.Run(name, func(b *testing.B) {
			some := frameOf(b, name, scenario.Size{Particles: 100_000})
			compare(b, 3, frameOf(b, name, scenario.Size{Particles: 1_000_000}), some, "x-100k")
			reportAllocations(b, some)
		})
	}
}
