package throng_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/route"
)

// squadSide is that of a lattice on which small squads get partial fields.
const squadSide = 128

func squadRig(t *testing.T, adjust func(*throng.Settings)) rig {
	g := lattice(squadSide, squadSide, 1.5)
	g.MaxNeighbours = 8
	return newRig(t, adjust).graph(g)
}

func (r rig) order(goal int, target vec) {
	r.t.Helper()
	r.must(r.SetGoal(goal, throng.Goal{Targets: []vec{target}}))
}

// addSquad adds nine particles of a goal, side by side.
func (r rig) addSquad(goal int, corner vec) []throng.Handle {
	r.t.Helper()
	var batch throng.Particles
	for i := range 9 {
		batch.Positions = append(batch.Positions, corner.Add(vec{X: float64(i % 3), Y: float64(i / 3)}))
		batch.Goals = append(batch.Goals, goal)
	}
	return r.add(batch)
}

func TestSquadFieldGoesOnlyAsFarAsItIsNeeded(t *testing.T) {
	r := squadRig(t, nil)
	r.order(0, vec{X: 40, Y: 10})
	first := r.addSquad(0, vec{X: 10, Y: 10})[0]
	before := r.Stats()
	if cost := r.route(first).Cost; cost != 30 || before.Settled > squadSide*squadSide/4 || before.FieldSolves != 1 {
		t.Errorf("the route costs %v after %+v", cost, before)
	}

	r.must(r.SetWaypointsOpen(0, false, 100*squadSide+100))
	if r.update(); r.Stats().Settled != before.Settled {
		t.Errorf("a distant door settled %d", r.Stats().Settled-before.Settled)
	}

	straggler := r.addOne(vec{X: 40, Y: 70})
	if cost := r.route(straggler).Cost; cost != 60 || r.Stats().FieldSolves != 1 {
		t.Errorf("a newcomer beyond the field has a cost of %v after %+v", cost, r.Stats())
	}

	signposts, err := r.Field(t.Context(), 0, 0)
	r.must(err)
	if got := signposts[0][120*squadSide+40].Cost; got != 110 {
		t.Errorf("Field gives a cost of %v far from the squad", got)
	}
}

// playSquads gives random orders and moves a door, and returns all the routes on the way.
func playSquads(r rig, squads, ordersAtOnce int) (routes []throng.Route) {
	random := rand.New(rand.NewPCG(3, 4))
	place := func() vec { return vec{X: 30 + 60*random.Float64(), Y: 30 + 60*random.Float64()} }
	var handles []throng.Handle
	for goal := range squads {
		r.order(goal, place())
		handles = append(handles, r.addSquad(goal, place())...)
	}
	var wall []int64
	for tick := range 24 {
		r.must(r.SetWaypointsOpen(0, true, wall...))
		wall = wall[:0]
		for x, y := 30+random.Int64N(40), 30+random.Int64N(60); len(wall) < 20; x++ {
			wall = append(wall, y*squadSide+x)
		}
		r.must(r.SetWaypointsOpen(0, false, wall...))
		for order := 0; tick%3 == 0 && order < ordersAtOnce; order++ {
			r.order(random.IntN(squads), place())
		}
		r.run(1, 0.2)
		for _, h := range handles {
			route := r.route(h)
			route.Length = 0 // rounding differs if a particle had to wait within an update
			routes = append(routes, route)
		}
	}
	return routes
}

func TestPartialFieldsGiveTheRoutesOfWholeOnes(t *testing.T) {
	partial := squadRig(t, nil)
	got := playSquads(partial, 4, 1)
	defer func(old func(int, int) bool) { route.FewMembers = old }(route.FewMembers)
	route.FewMembers = func(int, int) bool { return false }
	whole := squadRig(t, nil)
	for i, want := range playSquads(whole, 4, 1) {
		if !reflect.DeepEqual(got[i], want) {
			t.Fatalf("route %d is %+v, want %+v", i, got[i], want)
		}
	}
	if few, all := partial.Stats().Settled, whole.Stats().Settled; few > all/2 {
		t.Errorf("partial fields settled %d, and whole ones %d", few, all)
	}
}

func TestSquadMemberPushedBeyondItsFieldArrives(t *testing.T) {
	r := squadRig(t, func(s *throng.Settings) { s.Avoidance, s.Travel.Speed = new(crowd.DefaultSettings()), 10 })
	r.order(0, vec{X: 30, Y: 10})
	h := r.addOne(vec{X: 10, Y: 10})
	r.must(r.Push([]throng.Handle{h}, []vec{{Y: 50}}))
	if arrivals, _ := r.run(80, 0.1); len(arrivals) != 1 {
		t.Errorf("it is %+v", r.state(h))
	}
}

func TestBudgetServesOrdersOldestFirst(t *testing.T) {
	const goals = 12
	r := squadRig(t, func(s *throng.Settings) { s.Travel.Speed = 0.01 })
	var leaders []throng.Handle
	for goal := range goals {
		r.order(goal, vec{X: 12, Y: 60})
		leaders = append(leaders, r.addSquad(goal, vec{X: 10, Y: 60})[0])
	}
	settings := r.Settings()
	settings.SearchBudget = 500
	r.must(r.SetSettings(t.Context(), settings))

	// The orders come faster than they can be served, and against the order of the goals.
	target, served := vec{X: 60, Y: 60}, 0
	for tick := 0; served < goals; tick++ {
		if tick < goals {
			r.order(goals-1-tick, target)
		}
		before := r.Stats().Settled
		if r.run(1, 0.1); r.Stats().Settled-before > settings.SearchBudget || tick > 500 {
			t.Fatalf("tick %d settled %d, with %d orders served", tick, r.Stats().Settled-before, served)
		}
		for age := served; age < goals; age++ {
			if len(r.route(leaders[goals-1-age]).Waypoints) > 40 {
				if age != served || tick <= age {
					t.Fatalf("tick %d served order %d after %d others", tick, age, served)
				}
				served++
			}
		}
	}
}

func TestBudgetedSquadsAreTheSameOnAnyWorkers(t *testing.T) {
	play := func(workers int) ([]throng.Route, throng.Positions, int) {
		r := squadRig(t, func(s *throng.Settings) {
			// The budget is large enough to be shared out, and too small for all the work.
			s.Workers, s.SearchBudget, s.Avoidance = workers, 8500, new(crowd.DefaultSettings())
		})
		return playSquads(r, 16, 12), r.Positions(), r.Stats().Settled
	}
	routes, positions, settled := play(1)
	gotRoutes, gotPositions, gotSettled := play(3)
	if !reflect.DeepEqual(gotRoutes, routes) || !reflect.DeepEqual(gotPositions, positions) || gotSettled != settled {
		t.Errorf("three workers settled %d and one %d, or their routes or positions differ", gotSettled, settled)
	}
}
