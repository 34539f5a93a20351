package throng_test

import (
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/floor"
)

// These tests each hold a fault that came from straightening or a floor meeting another feature.

func straighten(s *throng.Settings) { s.Path.Straighten, s.Path.Smooth = true, false }

var farWall = []throng.Wall{{{X: 9, Y: 9}, {X: 9, Y: 10}}}

func TestAStraightenedRouteOutlivesTheLastWall(t *testing.T) {
	r := newRig(t, straighten).graph(lattice(6, 6, 1.1))
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModePosition}))
	r.must(r.SetWalls([]throng.Wall{{{X: 2.5, Y: -1}, {X: 2.5, Y: 3.5}}}))
	h := r.add(throng.Particles{Positions: []vec{{}}, Targets: []vec{{X: 5}}})[0]
	r.adjust(budgetOf(1))
	r.must(r.SetWalls(nil))
	for range 200 {
		r.route(h)
		r.run(1, 0.1)
	}
	r.expect(h, throng.Arrived, vec{X: 5})
}

func TestStraighteningMayBeginOnACurve(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { s.Path.Smooth = true }).graph(lattice(4, 4, 1.1)).targets(vec{X: 3, Y: 3})
	r.must(r.SetWalls(farWall))
	h := r.addOne(vec{})
	r.run(1, 0.1)
	r.adjust(straighten)
	if r.update(); r.route(h).End != (vec{X: 3, Y: 3}) {
		t.Errorf("the route is %+v", r.route(h))
	}
}

func TestReadingBeforeANewWallChangesNoPathPercent(t *testing.T) {
	percent := func(read bool) float64 {
		r := newRig(t, straighten).graph(lattice(4, 4, 1.1)).targets(vec{X: 3, Y: 3})
		h := r.addOne(vec{})
		if r.run(1, 0.5); read {
			r.state(h)
		}
		r.must(r.AddWalls(farWall))
		return r.state(h).PathPercent
	}
	if unread, read := percent(false), percent(true); unread != read {
		t.Errorf("the path percent is %v, or %v if it was read before", unread, read)
	}
}

func TestAvoidanceBeginsOnTheFloor(t *testing.T) {
	// A graph of another name has none of the old waypoints, so the particle heads for none until the next update.
	for _, name := range []string{"old", "new"} {
		r := newRig(t, trail)
		g := r.floorGraph(0.25, floor.Polygon{rectangle(0, 0, 9, 9), rectangle(3, 3, 6, 6)})
		g.Name = "old"
		h := r.graph(g).targets(vec{X: 8, Y: 1}).addOne(vec{X: 1, Y: 1})
		r.must(r.Push([]throng.Handle{h}, []vec{{X: 3.5, Y: 3.5}})) // into the pillar
		g.Name = name
		r.graph(g).adjust(avoid)
		if r.run(200, 0.1); r.state(h).Status != throng.Arrived {
			t.Errorf("on the %s graph, it is %v at %v", name, r.state(h).Status, r.state(h).Position)
		}
	}
}
