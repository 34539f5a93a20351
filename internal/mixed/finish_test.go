package mixed

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/throng-sim/throng"
)

// twinAgrees compares what can be read in place, which cannot disturb the twin.
func (t *trial) twinAgrees() {
	a, b := t.engine.Positions(), t.twin.Positions()
	switch {
	case !slices.Equal(t.engine.IDs(), t.twin.IDs()):
		t.failf("the ids are %v, and the twin's %v", t.engine.IDs(), t.twin.IDs())
	case a.Origin != b.Origin || !slices.Equal(a.X, b.X) || !slices.Equal(a.Y, b.Y) || !slices.Equal(a.Z, b.Z):
		t.failf("the positions are %v, and the twin's %v", a, b)
	case !slices.Equal(t.engine.EdgeLoads(), t.twin.EdgeLoads()):
		t.failf("the edges' loads are %v, and the twin's %v", t.engine.EdgeLoads(), t.twin.EdgeLoads())
	case !slices.EqualFunc(t.engine.Arrivals(), t.twin.Arrivals(), func(a, b throng.Arrival) bool { a.Handle = b.Handle; return a == b }):
		t.failf("the arrivals are %v, and the twin's %v", t.engine.Arrivals(), t.twin.Arrivals())
	case !slices.EqualFunc(t.engine.Events(), t.twin.Events(), func(a, b throng.Event) bool { a.Handle = b.Handle; return a == b }):
		t.failf("the events are %v, and the twin's %v", t.engine.Events(), t.twin.Events())
	}
}

// readEverything compares all that the two engines tell, and their fields with a fresh engine's.
func (t *trial) readEverything() {
	t.logf("read everything")
	t.doing = "the twin has the same bits"
	for _, p := range t.particles {
		v, err := t.view(t.twin, p)
		if t.must(err); !reflect.DeepEqual(v, p.now) {
			t.failf("a particle is\n%+v, and its twin\n%+v", p.now, v)
		}
	}
	if a, b := t.engine.Counts(), t.twin.Counts(); a != b {
		t.failf("the counts are %+v, and the twin's %+v", a, b)
	}
	t.engine.AppendStandings(nil)
	t.engine.AppendVelocities(nil)
	t.fieldsAreFresh()
	t.askCosts()
	t.doing = "calls succeed"
}

func (t *trial) fieldsAreFresh() {
	if len(t.graphs) == 0 || t.settings.Congestion != nil {
		return
	}
	t.doing = "costs equal a fresh engine's"
	fresh := t.fresh()
	defer fresh.Close()
	goal, kind := t.IntN(len(t.goals)), t.IntN(kinds)
	if len(t.particles) > 0 {
		p := pick(t.dice, t.particles...)
		goal, kind = p.goal, p.kind
	}
	got, err := t.engine.Field(context.Background(), goal, kind)
	t.must(err)
	want, err := fresh.Field(context.Background(), goal, kind)
	t.must(err)
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.failf("the field of goal %d and kind %d is\n%v, and a fresh engine's\n%v", goal, kind, got, want)
	}
}

// finish frees every particle, and steps until each has arrived or has no route.
// Particles stop avoiding each other, though not the walls, since a jam may last for good.
func (t *trial) finish() {
	t.readEverything()
	if len(t.graphs) == 0 {
		return
	}
	s := t.settings
	s.Travel.Speed, s.Travel.SpeedKeys, s.Kinds = 2, nil, slices.Clone(s.Kinds)
	for i := range s.Kinds {
		s.Kinds[i].Avoids = 0
	}
	t.setSettings(s, "speed 2, and nobody avoids another")
	for _, p := range t.particles {
		p.locked, p.scale = false, 1
	}
	t.edit(func(e player) error {
		all := e.of(t.particles...)
		t.must(e.SetLocked(all, false))
		return e.SetSpeedScales(all, each(all, 1.0))
	}, "all particles: SetLocked false, SetSpeedScales 1")

	dt := 3.0
	if t.avoiding() {
		dt = 0.125
	}
	listed := len(t.calls)
	for steps, routed := 1, 0; !t.engine.Counts().Done() || steps == 1; steps++ {
		t.calls = t.calls[:listed]
		t.logf("%d steps, and then:", steps-1)
		if t.advance(dt); t.frame.current {
			routed++
		}
		if routed > 1000 || steps > 10000 {
			t.blameStragglers()
			break
		}
	}
	t.readEverything()
}

// blameStragglers fails for whoever is still under way. Routes know nothing of a particle's
// width, so one is excused whose edges pass nearer a wall than its radius.
func (t *trial) blameStragglers() {
	t.doing = "everyone with a route arrives"
	for _, p := range t.particles {
		squeezed := t.avoiding() && p.now.Status == throng.Moving && slices.ContainsFunc(t.walls, func(w throng.Wall) bool {
			var path []vec
			for _, id := range p.now.route.Waypoints {
				path = append(path, flat(t.truth().nodes[t.truth().node(p.now.route.Graph, id)].at))
			}
			path = append(path, flat(p.now.route.End))
			gap := unreachable
			for i := range path[1:] {
				gap = min(gap, endGap(w, throng.Wall{path[i], path[i+1]}))
			}
			return gap < cmp.Or(p.radius, t.settings.Avoidance.Radius)
		})
		if !squeezed && (p.now.Status == throng.Moving || p.now.Status == throng.Waiting) {
			t.failf("particle %d is still %v at %v, with %+v", p.id, p.now.Status, p.now.Position, p.now.route)
		}
	}
	if !t.frame.current {
		t.failf("the routing never ends: %+v", t.engine.Counts())
	}
}
