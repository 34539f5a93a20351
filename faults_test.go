package throng_test

import (
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/crowd"
)

// These tests each hold a fault that came from two features meeting. Most were
// found by the random test in internal/mixed.

func square() throng.Graph {
	return throng.Graph{Points: []vec{{}, {X: 2}, {Y: 2}, {X: 2, Y: 2}}, ConnectRadius: 2.1}
}

func avoid(s *throng.Settings) { s.Avoidance = new(crowd.DefaultSettings()) }

func TestFieldSeesWallsWithoutAnUpdate(t *testing.T) {
	g := square()
	r := newRig(t, avoid).graph(g).targets(vec{X: 2})
	r.must(r.SetWalls([]throng.Wall{{{X: 1, Y: -1}, {X: 1, Y: 1}}}))
	for _, when := range []string{"after SetWalls", "after a waypoint moved"} {
		field, err := r.Field(t.Context(), 0, 0)
		if r.must(err); field[0][0].Next != 2 {
			t.Errorf("%s, waypoint 0 leads to %d, and not round the wall", when, field[0][0].Next)
		}
		g.Points[3].X = 1.9
		r.graph(g)
	}
}
