package throng_test

import (
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/crowd"
)

// eachModel runs a test in a rig of each model, on a lattice with a wall across it at x = 12.2.
// The wall has a gap round the waypoint at y = 6.
func eachModel(t *testing.T, gap float64, test func(*testing.T, rig)) {
	for _, settings := range []crowd.Settings{crowd.DefaultSettings(), crowd.PedestrianSettings()} {
		t.Run(settings.Model.String(), func(t *testing.T) {
			r := crowdRig(t, func(s *throng.Settings) { s.Avoidance = &settings }).graph(lattice(20, 13, 1.5))
			r.must(r.SetWalls(append(fence(vec{X: 12.2, Y: -20}, vec{X: 12.2, Y: 6 - gap/2}), fence(vec{X: 12.2, Y: 6 + gap/2}, vec{X: 12.2, Y: 30})...)))
			test(t, r)
		})
	}
}

func TestQueueIsNotBlockedButAJamIs(t *testing.T) {
	eachModel(t, 0.7, func(t *testing.T, r rig) {
		r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 19, Y: 6}}, Radii: []float64{1}, RemoveOnArrival: true}))
		r.add(throng.Particles{Positions: scatter(rand.New(rand.NewPCG(1, 2)), 150, 11)})
		for range 40 {
			if r.run(20, 0.05); r.Counts().Blocked > 0 {
				t.Fatalf("at %v s, %d in a queue are blocked", r.Time(), r.Counts().Blocked)
			}
		}
		plug := r.add(throng.Particles{Positions: []vec{{X: 12.2, Y: 6}}, Locked: []bool{true}})
		r.run(900, 0.1)
		if c := r.Counts(); c.Blocked < 10 || c.Done() {
			t.Fatalf("with the door plugged, the counts are %+v", c)
		}
		r.must(r.Remove(plug))
		if r.run(300, 0.05); r.Counts().Blocked > 0 {
			t.Errorf("with the door free again, the counts are %+v", r.Counts())
		}
	})
}

func TestSlowWalkerIsNotBlocked(t *testing.T) {
	r := crowdRig(t, func(s *throng.Settings) { s.Travel.Speed = 0.01 }).graph(line()).targets(vec{X: 20})
	h := r.addOne(vec{})
	for range 30 {
		if r.run(10, 0.1); r.state(h).Status != throng.Moving {
			t.Fatalf("it is %v", r.state(h).Status)
		}
	}
}

func TestClosedDoorHoldsBackACrowd(t *testing.T) {
	const row = 20 // waypoints
	for name, shut := range map[string]func(r rig, open bool) error{
		"waypoints": func(r rig, open bool) error { return r.SetWaypointsOpen(0, open, 5*row+12, 6*row+12, 7*row+12) },
		"edges": func(r rig, open bool) error {
			var edges [][2]int64
			for i := range int64(9) {
				edges = append(edges, [2]int64{(5+i/3)*row + 12, (4+i/3+i%3)*row + 13})
			}
			return r.SetEdgesOpen(0, open, edges...)
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachModel(t, 3, func(t *testing.T, r rig) {
				r.adjust(func(s *throng.Settings) { s.Travel.Speed = 4 })
				r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 19, Y: 6}}, Radii: []float64{2}, RemoveOnArrival: true, GoNearest: true}))
				r.must(shut(r, false))
				r.add(throng.Particles{Positions: scatter(rand.New(rand.NewPCG(1, 2)), 80, 10)})
				for range 600 {
					r.run(1, 1.0/30)
					for i, at := 0, r.Positions(); i < r.Len(); i++ {
						if at.At(i).X > 12.5 {
							t.Fatalf("at %v s one is at %v", r.Time(), at.At(i))
						}
					}
				}
				r.must(shut(r, true))
				if r.run(900, 1.0/30); r.Len() > 0 {
					t.Errorf("%d stay once it is open", r.Len())
				}
			})
		})
	}
}
