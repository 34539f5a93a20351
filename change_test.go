package throng_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/crowd"
)

// ownTargets adds particles with targets of their own.
func (r rig) ownTargets(from, to []vec) []throng.Handle {
	r.t.Helper()
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModePosition}))
	return r.add(throng.Particles{Positions: from, Targets: to})
}

// searches returns how many searches some calls and the routing after them take.
func (r rig) searches(errs ...error) int {
	r.t.Helper()
	r.must(errors.Join(errs...))
	before := r.Stats().Searches
	for r.update(); r.Counts().Searching; {
		r.update()
	}
	return r.Stats().Searches - before
}

func avoidAndWalk(s *throng.Settings) {
	s.Avoidance, s.Path.MoveToPath = new(crowd.DefaultSettings()), throng.WalkToPath
}

// The numbers of particles reach each of the three ways to find whom a cheaper edge helps.
func TestStoredRoutesStayCheapestThroughEdits(t *testing.T) {
	const side = 14
	for _, c := range []struct{ particles, budget int }{{12, 0}, {100, 0}, {3200, 0}, {100, 150}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			random, g := rand.New(rand.NewPCG(7, uint64(c.particles))), lattice(side, side, 1.5)
			r := newRig(t, func(s *throng.Settings) { s.SearchBudget, s.RouteIndex = c.budget, throng.IndexOff }).graph(g)
			to := scatter(random, c.particles, side-1)
			handles := r.ownTargets(scatter(random, c.particles, side-1), to)
			r.searches()
			var block []int64
			var edge [2]int64
			for round := range 16 {
				r.run(1, 0.05)
				id := int64(side*(1+random.IntN(side-4)) + 1 + random.IntN(side-4))
				switch round % 4 {
				case 0:
					block = block[:0]
					for i := range int64(9) {
						block = append(block, id+i%3+i/3*side)
					}
					r.searches(r.SetWaypointsOpen(0, false, block...))
				case 1:
					edge = [2]int64{id, id + 1}
					r.searches(r.SetEdgePenalties(0, [][2]int64{edge}, []float64{3}))
				case 2:
					r.searches(r.SetWaypointsOpen(0, true, block...))
				case 3:
					r.searches(r.SetEdgePenalties(0, [][2]int64{edge}, []float64{0}))
				}
				for i, h := range handles[:min(len(handles), 400)] {
					route := r.route(h)
					if len(route.Waypoints) < 2 || [2]int64(route.Waypoints) == edge {
						continue
					}
					behind, ahead := g.Points[route.Waypoints[0]], g.Points[route.Waypoints[1]]
					rest, err := r.Cost(t.Context(), 0, ahead, to[i])
					if r.must(err); !near(route.Cost, behind.Dist(ahead)+rest, 1e-5) {
						t.Fatalf("round %d: particle %d pays %v, want %v", round, i, route.Cost, behind.Dist(ahead)+rest)
					}
				}
			}
		})
	}
}

// rows returns a start and a target on each row of a lattice.
func rows(count int, from, to float64) (starts, targets []vec) {
	for y := range count {
		starts, targets = append(starts, vec{X: from, Y: float64(y)}), append(targets, vec{X: to, Y: float64(y)})
	}
	return starts, targets
}

func TestAChangeSearchesOnlyForThoseItHurtsOrHelps(t *testing.T) {
	from, to := rows(40, 0, 39)
	r := newRig(t, avoidAndWalk).graph(lattice(40, 40, 1))
	r.ownTargets(from, to)
	r.must(r.SetWalls([]throng.Wall{{{X: -5}, {X: -5, Y: 1}}}))
	r.run(3, 0.1)
	wall := []throng.Wall{{{X: 20.5, Y: 9.6}, {X: 20.5, Y: 11.4}}}
	for i, c := range []struct {
		change   func() error
		searches int
	}{
		{func() error { return r.SetWaypointsOpen(0, false, 5*40+20) }, 1},
		{func() error { return r.SetWaypointsOpen(0, true, 5*40+20) }, 1},
		{func() error { return r.AddWalls(wall) }, 2},
		{func() error { return r.RemoveWalls([]throng.Wall{{wall[0][1], wall[0][0]}}) }, 2},
		{func() error { return r.SetWaypointPenalties(0, []int64{30*40 + 20}, []float64{9}) }, 1},
		{func() error { return r.SetWaypointPenalties(0, []int64{30*40 + 20}, []float64{0}) }, 1},
	} {
		if got := r.searches(c.change()); got != c.searches {
			t.Errorf("change %d took %d searches, want %d", i, got, c.searches)
		}
	}
	if err := r.RemoveWalls(wall); !errors.Is(err, throng.ErrNotFound) || len(r.Walls()) != 1 {
		t.Errorf("removing a wall twice: %v, and %d are left", err, len(r.Walls()))
	}
}

func TestAPartialRouteHeedsOnlyTheDoorsThatMatter(t *testing.T) {
	g := lattice(20, 20, 1)
	var fence []int64
	for y := range int64(20) {
		fence = append(fence, y*20+15)
	}
	for _, mode := range []throng.Mode{throng.ModePosition, throng.ModeClosest} {
		r := newRig(t, nil).graph(g)
		r.must(r.SetWaypointsOpen(0, false, fence...))
		r.must(r.SetGoal(0, throng.Goal{Mode: mode, Targets: []vec{{X: 19}}, GoNearest: true}))
		h := r.add(throng.Particles{Positions: []vec{{}}, Targets: []vec{{X: 19}}})[0]
		if n := r.searches(r.SetWaypointsOpen(0, false, 385)) + r.searches(r.SetWaypointsOpen(0, true, 385)); n != 0 {
			t.Errorf("a door far off took %d searches", n)
		}
		r.run(1, 30)
		r.expect(h, throng.Partial, vec{X: 14})
		r.must(r.SetWaypointsOpen(0, true, fence[19]))
		r.run(1, 60)
		r.expect(h, throng.Arrived, vec{X: 19})
	}
}

func TestPenaltiesAreOneWayAndOutliveARebuild(t *testing.T) {
	g := line()
	r := newRig(t, nil).graph(g)
	r.must(errors.Join(r.SetEdgePenalties(0, [][2]int64{{0, 1}}, []float64{5}), r.SetWaypointPenalties(0, []int64{2}, []float64{1})))
	g.Points[2].X = 30
	costs, err := r.graph(g).Costs(t.Context(), 0, []vec{{}, {X: 30}}, []vec{{X: 30}, {}})
	if r.must(err); !slices.Equal(costs, []float64{36, 30}) {
		t.Errorf("there and back cost %v", costs)
	}
	if err := r.SetWaypointPenalties(0, []int64{1}, []float64{-1}); !errors.Is(err, throng.ErrInvalid) {
		t.Errorf("a negative penalty: %v", err)
	}
}

func TestAShareKeepsItsRouteUntilThatIsBarred(t *testing.T) {
	const count = 400
	for _, mode := range []throng.Mode{throng.ModePosition, throng.ModeClosest} {
		r := newRig(t, func(s *throng.Settings) { s.KeepRoutes = 75 }).graph(lattice(9, 2, 1))
		r.must(r.SetGoal(0, throng.Goal{Mode: mode, Targets: []vec{{X: 8}}}))
		handles := r.add(throng.Particles{Positions: make([]vec, count), Targets: slices.Repeat([]vec{{X: 8}}, count)})
		straightOn := func(err error) (n int) {
			r.searches(err)
			r.run(1, 0.1)
			for _, h := range handles {
				if slices.Contains(r.route(h).Waypoints, 5) {
					n++
				}
			}
			return n
		}
		// Each change is heeded by a fresh quarter, and those who heeded the first have no reason to go back.
		first, second := straightOn(r.SetWaypointPenalties(0, []int64{5}, []float64{50})), straightOn(r.SetWaypointPenalties(0, []int64{5}, []float64{60}))
		if barred := straightOn(r.SetWaypointsOpen(0, false, 5)); first < 270 || first > 330 || second < 190 || second > 260 || barred != 0 {
			t.Errorf("mode %d: %d, then %d, then %d keep straight on; want about 300, 225 and 0", mode, first, second, barred)
		}
		if r.run(1, 20); r.Counts().Arrived != count {
			t.Errorf("mode %d: %+v", mode, r.Counts())
		}
	}
}

func TestAShovedParticleRejoinsWithoutASearch(t *testing.T) {
	r := newRig(t, avoidAndWalk).graph(lattice(30, 12, 1.5))
	r.must(r.SetWalls([]throng.Wall{{{X: 1.5, Y: 5.5}, {X: 5.5, Y: 5.5}}}))
	h := r.ownTargets([]vec{{Y: 5}}, []vec{{X: 29, Y: 5}})
	r.run(20, 0.1)
	r.must(r.Push(h, []vec{{Y: 1.2}})) // behind the wall
	if arrivals, _ := r.run(320, 0.1); len(arrivals) != 1 || r.Stats().Searches != 1 {
		t.Errorf("%d arrivals, and %d searches", len(arrivals), r.Stats().Searches)
	}
}

func TestABudgetServesTheOldestRequestFirst(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { s.SearchBudget = 10 }).graph(lattice(30, 30, 1))
	from, to := rows(30, 0, 29)
	var handles []throng.Handle
	for i := range slices.Backward(from) { // against the order of the exits
		handles = append(handles, r.ownTargets(from[i:i+1], to[i:i+1])...)
	}
	for ; r.Counts().Searching; r.update() {
		for i, h := range handles[1:] {
			if r.route(h).Found && !r.route(handles[i]).Found {
				t.Fatalf("request %d was served before request %d", i+1, i)
			}
		}
	}
}
