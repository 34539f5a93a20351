package throng_test

import (
	"testing"

	"github.com/throng-sim/throng/internal/scenario"
)

// The frames include working out the wave. The module peers sets the second against Boost.
func BenchmarkCarry(b *testing.B) {
	for _, name := range []string{"carry", "carry-reroute"} {
		b.Run(name, func(b *testing.B) {
			ms := inTurns(b, 10, warm(frameOf(b, name, scenario.Size{})), warm(frameOf(b, "closest", scenario.Size{})))
			b.ReportMetric(ms[0], "ms/frame")
			b.ReportMetric(ms[0]/ms[1], "x-plain")
		})
	}
}
