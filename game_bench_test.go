package throng_test

import (
	"slices"
	"testing"
	"time"

	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/internal/scenario"
)

// BenchmarkGame plays the scenario "game" in spells of 100 ticks, with 20 idle ones after each.
// An order is under way once the route of its squad's leader ends at the new target.
func BenchmarkGame(b *testing.B) {
	s := newScene(b, "game", scenario.Size{})
	run := start(b, s)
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
			quiet, began := s.Game.Idle && !r.Counts().Searching, time.Now()
			r.must(run.Next(b.Context()))
			if took := time.Since(began); quiet || tick >= 115 {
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
	p99 := measure.Milliseconds(measure.Percentile(busy, 99))
	b.ReportMetric(p99, "ms")
	b.ReportMetric(median(busy)/median(idle), "p50-x-idle")
	b.ReportMetric(p99/median(idle), "p99-x-idle")
	b.ReportMetric(100*float64(orders-late)/float64(orders), "%-in-10-ticks")
}
