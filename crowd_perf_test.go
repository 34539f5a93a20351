package throng_test

import (
	"testing"

	"github.com/throng-sim/throng/internal/scenario"
)

// BenchmarkPedestrians compares their step with ORCA's, and a million of them with 100,000.
func BenchmarkPedestrians(b *testing.B) {
	some, many := scenario.Size{Particles: 100_000}, scenario.Size{Particles: 1_000_000}
	ms := inTurns(b, 3, frameOf(b, "pedestrians", some), frameOf(b, "crowd", some), frameOf(b, "pedestrians", many))
	b.ReportMetric(ms[0], "ms/100k")
	b.ReportMetric(ms[1]/ms[0], "x-orca")
	b.ReportMetric(ms[2]/ms[0], "1M-x-100k")
}
