package throng_test

import (
	"slices"
	"testing"
	"time"

	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/internal/scenario"
)

// BenchmarkGame plays the scenario "game" in spells of 100 ticks, with 20 idle ones after each.
// The targets are a p99 tick within 2.5 times an idle one, and 99% of orders under way within 10
// ticks. An order is under way once the route of its squad's leader ends at the new target.
func BenchmarkGame(b *testing.B) {
	s, err := scenario.New("game", scenario.Size{})
	if err != nil {
		b.Fatal(err)
	}
	run, err := s.Start(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	defer run.Engine.Close()
	r := rig{run.Engine, b}
	r.searches() // the first routes
	type waiting struct {
		scenario.Order
		ticks int
	}
	var open []waiting
	var busy, idle []time.Duration
	orders, late := 0, 0
	for b.Loop() {
		for tick := range 120 {
			s.Game.Idle = tick >= 100
			quiet, start := s.Game.Idle && !r.Counts().Searching, time.Now()
			r.must(run.Next(b.Context()))
			if took := time.Since(start); quiet || tick >= 115 {
				idle = append(idle, took)
			} else if !s.Game.Idle {
				busy = append(busy, took)
			}
			for _, order := range s.Game.Orders {
				// One that a later order replaces can never be seen, so that one takes over its age.
				if i := slices.IndexFunc(open, func(w waiting) bool { return w.Leader == order.Leader }); i >= 0 {
					open[i].Order = order
					continue
				}
				open, orders = append(open, waiting{Order: order}), orders+1
			}
			for i := range open {
				open[i].ticks++
			}
			open = slices.DeleteFunc(open, func(w waiting) bool {
				h, _ := r.Find(w.Leader)
				route := r.route(h)
				if served := route.Found && route.End.Dist(w.Target) < 1e-3; served || w.ticks < 10 {
					return served
				}
				late++
				return true
			})
		}
	}
	median := measure.Milliseconds(measure.Percentile(idle, 50))
	b.ReportMetric(median, "idle-ms")
	b.ReportMetric(measure.Milliseconds(measure.Percentile(busy, 50))/median, "p50/idle")
	b.ReportMetric(measure.Milliseconds(measure.Percentile(busy, 99))/median, "p99/idle")
	b.ReportMetric(100*float64(orders-late)/float64(orders), "%-in-10-ticks")
}
