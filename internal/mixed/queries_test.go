package mixed

import (
	"context"

	"github.com/throng-sim/throng"
)

// askCosts compares a cost matrix with the oracle. The twin is not asked, so that any trace
// which a query left would show as a difference between the two.
func (t *trial) askCosts() {
	if len(t.graphs) == 0 || !t.foreseeable() {
		return
	}
	if t.settings.Path.Attach == throng.AttachToEdge || t.graphs[0].Shapes != nil {
		return // the oracle knows neither
	}
	kind := t.IntN(len(t.settings.Kinds))
	var places []vec
	for range 1 + t.IntN(4) {
		places = append(places, t.place().Add(vec{X: 0.0137, Y: 0.0071})) // equally near no two waypoints
	}
	t.logf("CostMatrix(%d, %v, the same)", kind, places)
	t.doing = "queries give the cheapest costs"
	matrix, err := t.engine.CostMatrix(context.Background(), kind, places, places)
	t.must(err)
	for i, from := range places {
		o := t.truth()
		entry := o.nearest(kind, none, from, t.settings.Path.MoveToPath == throng.WalkToPath)
		for j, to := range places {
			want := unreachable
			if entry != none {
				want = o.leastCost(kind, start{entry, none}, []target{{at: to}})
			}
			if got := matrix[i][j]; got != want && !sameCost(got, want) {
				t.failf("from %v to %v it costs %v, where %v is the least", from, to, got, want)
			}
		}
	}
}
