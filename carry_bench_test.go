package throng_test

import (
	"testing"

	"github.com/throng-sim/throng/internal/scenario"
)

// BenchmarkCarry has a wave move every waypoint of the standard scene, with routes kept and with
// routes solved in each frame. The frames include working out the wave. With routes kept, the
// target is 6 times a plain frame. The module peers compares the other with Boost.
func BenchmarkCarry(b *testing.B) {
	for _, name := range []string{"carry", "carry-reroute"} {
		b.Run(name, func(b *testing.B) {
			ms := inTurns(b, 10, warm(frameOf(b, name, scenario.Size{})), warm(frameOf(b, "closest", scenario.Size{})))
			b.ReportMetric(ms[0], "ms/frame")
			b.ReportMetric(ms[0]/ms[1], "x-plain")
		})
	}
}
