package throng_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/course"
)

func TestBudgetedSearchSurvivesABusyDoor(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { s.SearchBudget = 100 }).graph(lattice(40, 40, 1))
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModePosition}))
	h := r.add(throng.Particles{Positions: []vec{{}, {X: 38, Y: 39}}, Targets: []vec{{X: 30, Y: 30}, {X: 39, Y: 39}}})
	for step := range 1000 {
		r.must(r.SetEdgesOpen(0, step%2 == 1, [2]int64{38, 39}))
		r.run(1, 0.1)
	}
	for i := range h {
		if s := r.state(h[i]); s.Status == throng.Waiting {
			t.Errorf("particle %d still waits after 1000 steps, for a door in a far corner", i)
		}
	}
}

func TestChaserDoesNotHoldUpTheQueue(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { s.SearchBudget = 100 }).graph(lattice(40, 40, 1))
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModePosition}))
	chaser := r.add(throng.Particles{Positions: []vec{{}}, Targets: []vec{{X: 30, Y: 30}}})
	other := r.add(throng.Particles{Positions: []vec{{X: 5}}, Targets: []vec{{X: 6}}})[0]
	for step := range 1000 {
		r.must(r.Retarget(chaser, []vec{{X: float64(31 + step%8), Y: 30}}))
		r.run(1, 0.1)
	}
	r.expect(other, throng.Arrived, vec{X: 6})
}

func TestTrailingParticleIsPartialOnlyOnceItStands(t *testing.T) {
	g := line()
	g.Points = append(g.Points, vec{X: 40})
	r := newRig(t, func(s *throng.Settings) { s.Travel.Speed, s.Travel.VelocityBlend = 10, 2 }).graph(g)
	r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 40}}, GoNearest: true}))
	h := r.addOne(vec{})
	for !r.Counts().Done() {
		r.run(1, 1.0/30)
	}
	r.expect(h, throng.Partial, vec{X: 20})
}

func TestReadsBetweenAChangeAndTheUpdate(t *testing.T) {
	for name, change := range map[string]func(r rig){
		"graph":  func(r rig) { r.graph(chain(vec{}, vec{X: 10}, vec{X: 20}, vec{X: 30})) },
		"course": func(r rig) { r.must(r.SetCourse(nil)) },
		"kinds": func(r rig) {
			s := r.Settings()
			s.Kinds = append(s.Kinds, throng.DefaultKind())
			r.must(r.SetSettings(r.t.Context(), s))
		},
	} {
		r := newRig(t, nil).graph(line()).targets(vec{X: 20})
		h := r.addOne(vec{})
		r.run(5, 1)
		change(r)
		unknown := r.state(h).PathPercent
		if r.update(); unknown != 0 || !near(r.state(h).PathPercent, 25, 1e-4) {
			t.Errorf("%s: at %v%% and then %v%%, want 0%% and 25%%", name, unknown, r.state(h).PathPercent)
		}
	}
}

func TestParticleSentOnFromItsArrivalIsNotRemoved(t *testing.T) {
	r := newRig(t, nil).graph(line())
	r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 10}}, RemoveOnArrival: true}))
	h := r.addOne(vec{})
	r.run(10, 1)
	r.must(r.Teleport([]throng.Handle{h}, []vec{{X: 20}}))
	r.update()
	r.expect(h, throng.Moving, vec{X: 20})
	if r.run(1, 1); r.Len() != 1 {
		t.Fatal("a particle was removed while it was moving")
	}
}

func TestRemoveOnArrivalTakesThoseAlreadyThere(t *testing.T) {
	r := newRig(t, nil).graph(line()).targets(vec{X: 10})
	r.addOne(vec{})
	r.run(11, 1)
	r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 10}}, RemoveOnArrival: true}))
	if r.run(3, 1); r.Len() != 0 {
		t.Fatal("an arrived particle stays")
	}
}

func TestOneGoalsModeLeavesTheOthersAlone(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { s.SearchBudget = 100 }).graph(lattice(40, 40, 1)).targets(vec{X: 30, Y: 30})
	r.must(r.SetGoal(1, throng.Goal{}))
	r.addOne(vec{})
	r.run(50, 0.1)
	before := r.Stats().Settled
	r.must(r.SetGoal(1, throng.Goal{Mode: throng.ModePosition}))
	if r.update(); r.Stats().Settled != before {
		t.Fatalf("%d waypoints were settled for a goal that has no particles", r.Stats().Settled-before)
	}
}

func TestGoalMayChangeToAModeWithoutTargets(t *testing.T) {
	r := newRig(t, nil).graph(line()).targets(vec{X: 10})
	h := r.addOne(vec{})
	r.run(11, 1)
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModePosition}))
	r.run(1, 1)
	r.expect(h, throng.NoPath, vec{X: 10})
}

func TestNobodyWaitsForAFieldThatDidNotChange(t *testing.T) {
	g := lattice(20, 20, 1)
	g.Points = append(g.Points, vec{X: 50})
	r := newRig(t, func(s *throng.Settings) { s.SearchBudget = 20 }).graph(g).targets(vec{X: 19})
	r.must(r.SetGoal(1, throng.Goal{Targets: []vec{{X: 50}}}))
	r.add(throng.Particles{Positions: []vec{{}, {}}, Goals: []int{0, 1}})
	r.run(50, 0.01)
	r.targets(vec{Y: 19}).update()
	r.must(r.SetGoal(1, throng.Goal{Targets: []vec{{X: 50.1}}}))
	h := r.add(throng.Particles{Positions: []vec{{}}, Goals: []int{1}})[0]
	r.run(500, 0.01)
	r.expect(h, throng.NoPath, vec{})
}

func TestALateSquadDoesNotDisturbOtherRacers(t *testing.T) {
	var ends [2][]throng.State
	for i := range ends {
		r := newRig(t, func(s *throng.Settings) { s.Path.MoveToPath, s.Travel.SpeedVar = throng.WalkToPath, 20 })
		r.graph(lattice(12, 12, 1.5)).targets(vec{X: 11, Y: 11})
		r.must(r.SetCourse(&course.Course{Checkpoints: []course.Checkpoint{{Position: vec{X: 6, Y: 6.3}, Radius: 3.3}}}))
		r.must(r.SetGoal(1, throng.Goal{Mode: throng.ModeRandom, Targets: []vec{{X: 5}}}))
		handles := r.add(throng.Particles{Positions: scatter(rand.New(rand.NewPCG(1, 2)), 200, 6)})
		r.run(9, 0.1)
		if i == 1 {
			r.add(throng.Particles{Positions: []vec{{}}, Goals: []int{1}})
		}
		r.run(1, 0.1)
		for _, h := range handles {
			ends[i] = append(ends[i], r.state(h))
		}
	}
	if !slices.Equal(ends[0], ends[1]) {
		t.Fatal("adding a particle changed the others")
	}
}

func TestRacerDoesNotCircleInsideOneGate(t *testing.T) {
	r := newRig(t, nil).graph(lattice(12, 12, 1))
	r.must(r.SetCourse(&course.Course{Closed: true, Checkpoints: []course.Checkpoint{{Position: vec{X: 5.5, Y: 5}, Radius: 2, Normal: &vec{X: 1}}}}))
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModeCourse}))
	r.addOne(vec{Y: 5})
	if r.run(500, 1); !r.Counts().Done() {
		t.Fatal("it neither finishes nor reports that it is stuck")
	}
}

func TestAChainOfCopiesIsCrossedAtOnce(t *testing.T) {
	g := chain(append(make([]vec, 50_000), vec{X: 1}, vec{X: 2})...)
	for _, smooth := range []bool{false, true} {
		r := newRig(t, func(s *throng.Settings) { s.Path.Smooth = smooth }).graph(g).targets(vec{X: 2})
		handles := r.add(throng.Particles{Positions: make([]vec, 50_000)})
		if got := len(r.route(handles[9]).Waypoints); got != len(g.Points) {
			t.Errorf("the route lists %d waypoints", got)
		}
		r.run(1, 1.5)
		r.expect(handles[9], throng.Moving, vec{X: 1.5})
	}
}

func TestTinyWorldDoesNotHang(t *testing.T) {
	r, done := newRig(t, nil), make(chan error, 1)
	go func() { done <- r.SetGraphs(t.Context(), chain(vec{}, vec{X: 5e-324})) }()
	select {
	case err := <-done:
		r.must(err)
	case <-time.After(time.Second):
		t.Fatal("SetGraphs does not return")
	}
}

func TestCallsAfterClose(t *testing.T) {
	r := newRig(t, nil).graph(line()).targets(vec{X: 10})
	h := r.add(throng.Particles{Positions: []vec{{}}})
	r.Close()
	r.Close()
	_, fieldErr := r.Field(t.Context(), 0, 0)
	r.must(fieldErr)
	for name, err := range map[string]error{
		"SetGoal": r.SetGoal(0, throng.Goal{}), "Teleport": r.Teleport(h, []vec{{}}), "SetCourse": r.SetCourse(nil),
		"RefreshCosts": r.RefreshCosts(t.Context()), "SetWaypointsOpen": r.SetWaypointsOpen(0, false, 1),
		"Reserve": r.Reserve(-1), "Remove": r.Remove(h), "SetWalls": r.SetWalls(nil),
	} {
		if !errors.Is(err, throng.ErrClosed) {
			t.Errorf("%s returns %v", name, err)
		}
	}
}

func TestGoNearestHoldsAfterAWaitForASearch(t *testing.T) {
	g := lattice(40, 40, 1)
	g.Points, g.Edges = append(g.Points, vec{X: -100}), []throng.Edge{{From: 0, To: 1600, OneWay: true}}
	r := newRig(t, func(s *throng.Settings) { s.SearchBudget = 5 }).graph(g)
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModePosition, GoNearest: true}))
	h := r.add(throng.Particles{Positions: []vec{{X: 1}}, Targets: []vec{{X: -100}}})
	r.run(20, 0.001)
	r.must(r.Retarget(h, []vec{{X: 39, Y: 39}}))
	r.run(1000, 1)
	r.expect(h[0], throng.Partial, vec{X: -100})
}

func TestParticleNeedsNoSpeedToArriveWhereItIs(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { s.Path.RelativePosition = 100 }).graph(line()).targets(vec{X: 20})
	h := r.add(throng.Particles{Positions: make([]vec, 2), SpeedScales: []float64{0, 0}, Starts: []float64{0, 0.5}})
	r.expect(h[0], throng.Arrived, vec{X: 20})
	r.expect(h[1], throng.Waiting, vec{X: 20})
	r.run(1, 1)
	r.expect(h[1], throng.Arrived, vec{X: 20})
}

func TestNotDoneUntilAChangeHasBeenSeen(t *testing.T) {
	r := newRig(t, nil).graph(line()).targets(vec{X: 10})
	h := r.addOne(vec{X: 10})
	for r.targets(vec{X: 20}); !r.Counts().Done(); {
		r.run(1, 1)
	}
	r.expect(h, throng.Arrived, vec{X: 20})
}

func TestDisabledEngineHasNoVelocities(t *testing.T) {
	r := newRig(t, nil).graph(line()).targets(vec{X: 20})
	h := r.addOne(vec{})
	r.run(1, 1)
	s := r.Settings()
	s.Enabled = false
	r.must(r.SetSettings(t.Context(), s))
	if r.run(1, 1); r.state(h).Velocity != (vec{}) {
		t.Errorf("it stands, with the velocity %v", r.state(h).Velocity)
	}
}

func TestArrivedParticleKnowsItsTargetWhenItsExitGoes(t *testing.T) {
	r := newRig(t, nil).graph(line()).targets(vec{}, vec{X: 20})
	h := r.addOne(vec{X: 20})
	r.graph(chain(vec{}, vec{X: 10})).update()
	if target, err := r.Target(h); target != 1 || err != nil {
		t.Errorf("its target is %d, %v", target, err)
	}
}

func TestInvertedParticleGoesAsNearItsEntryAsItCan(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { s.Path.Invert = true }).graph(line())
	r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 20}}, GoNearest: true}))
	h := r.addOne(vec{})
	r.run(5, 1)
	r.must(r.SetEdgesOpen(0, false, [2]int64{0, 1}))
	r.run(9, 1)
	r.expect(h, throng.Partial, vec{X: 10})
	r.must(r.SetEdgesOpen(0, true, [2]int64{0, 1}))
	r.run(11, 1)
	r.expect(h, throng.Arrived, vec{})
}

func TestEquallyCheapTargetsGoToTheEarlierRow(t *testing.T) {
	corners := []vec{{}, {X: 8}, {X: 8, Y: 8}, {Y: 8}}
	for first := range corners {
		r := newRig(t, nil).graph(lattice(9, 9, 1)).targets(slices.Concat(corners[first:], corners[:first])...)
		h := r.addOne(vec{X: 4, Y: 4})
		r.run(20, 1)
		r.expect(h, throng.Arrived, corners[first])
	}
}

// The route goes up a spur and back to avoid a dear turn, so planning it again on
// the spur would cut it short.
func TestAnotherGoalsChangeLeavesARouteAlone(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) {
		s.Cost.Turn = &cost.Turn{Weight: 100, Ramp: cost.Curve{{0, 0}, {90, 0}, {170, 1}, {179, 1}, {180, 0}}}
	})
	g := chain(vec{}, vec{X: 10}, vec{X: 12})
	g.Points, g.Edges = append(g.Points, vec{Y: 1}), append(g.Edges, throng.Edge{From: 1, To: 3})
	r.graph(g).targets(vec{Y: 1})
	r.must(r.SetGoal(1, throng.Goal{Mode: throng.ModeRandom, Targets: []vec{{}, {X: 12}}}))
	h := r.add(throng.Particles{Positions: []vec{{}, {}}, Goals: []int{0, 1}})[0]
	r.run(1, 10.5)
	r.must(r.SetGoal(1, throng.Goal{Mode: throng.ModeRandom, Targets: []vec{{}}}))
	r.run(1, 1)
	r.expect(h, throng.Moving, vec{X: 11.5})
}

func TestFreeRoutesCostNothingAndTieForwards(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { s.Kinds[0].TagCostMultipliers = make([]float64, cost.Tags) })
	h := r.graph(line()).targets(vec{X: 20}).addOne(vec{})
	r.run(1, 15)
	r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 10}, {X: 20}}}))
	r.run(1, 1)
	r.expect(h, throng.Moving, vec{X: 16})

	r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: -5}, {X: 20}}}))
	field, err := r.Field(t.Context(), 0, 0)
	if r.must(err); field[0][0].Cost != 0 {
		t.Errorf("a free route costs %v", field[0][0].Cost)
	}
}
