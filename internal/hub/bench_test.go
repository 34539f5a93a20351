package hub

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
)

// BenchmarkStages times each stage on one core, on a graph like the standard scene's.
func BenchmarkStages(b *testing.B) {
	w, o := newWorld(b, "standard", 316, 1, false), plenty()
	m, err := w.metric(b, o)
	if err != nil {
		b.Fatal(err)
	}
	stage := func(name string, work func() error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := work(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	stage("topology", func() error { _, err := NewTopology(b.Context(), w.graph, o); return err })
	stage("metric", func() error { _, err := NewMetric(b.Context(), m.Topology, w.network, o); return err })
	var matrix []Trip
	ends := w.trips(1000)
	for i := range 1000 * 1000 {
		matrix = append(matrix, Trip{ends[i/1000].From, ends[i%1000].To})
	}
	stage("matrix", func() error { _, err := NewQuery(m, o).Costs(b.Context(), matrix); return err })
	for _, n := range []int{1, 1000, 10_000, 1_000_000} {
		trips := w.trips(n)
		slices.SortFunc(trips, func(a, b Trip) int { return cmp.Compare(a.To, b.To) })
		stage(fmt.Sprint("routes=", n), func() error { return NewQuery(m, o).Routes(b.Context(), trips, func(int, int, Route) {}) })
	}
}
