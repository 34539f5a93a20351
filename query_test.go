package throng_test

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/throng-sim/throng"
)

func TestQueriesMatchAnIndependentSearchAndTheParticles(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 9))
		w := newRandomWorld(random)
		w.settings.RouteIndex = throng.IndexUse(seed % 3)
		r, from, to := w.start(t), scatter(random, 10, 10), scatter(random, 10, 10)
		matrix, err := r.CostMatrix(t.Context(), 0, from, to)
		r.must(err)
		costs, err := r.Costs(t.Context(), 0, from, to)
		r.must(err)
		found, err := r.FindRoutes(t.Context(), 0, from, to)
		r.must(err)
		r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModePosition}))
		for i, h := range r.add(throng.Particles{Positions: from, Targets: to}) {
			entry := w.nearest(from[i], w.usable)
			want := w.costsFrom(entry)
			for j, target := range to {
				exit := w.nearest(target, w.usable)
				if cost := want[exit] + w.graph.Points[exit].Dist(target); !near(matrix[i][j], cost, 1e-5) {
					t.Fatalf("seed %d: the matrix has %v at %d, %d, not %v", seed, matrix[i][j], i, j, cost)
				}
			}
			route := r.route(h)
			if !route.Found {
				route.Cost = math.Inf(1)
			}
			one, err := r.Cost(t.Context(), 0, from[i], to[i])
			r.must(err)
			for _, cost := range []float64{matrix[i][i], costs[i], found[i].Cost, one} {
				if !near(cost, route.Cost, 1e-6) {
					t.Fatalf("seed %d: a query gives %v, and a particle %v", seed, cost, route.Cost)
				}
			}
			w.checkRoute(t, found[i], entry, to[i])
			w.checkReachable(r, from[i], want, []float64{0, 4, math.Inf(1)}[i%3])
			if at, found, err := r.NearestWaypoint(0, from[i]); !found || at != (throng.Waypoint{ID: int64(entry), Position: w.graph.Points[entry]}) {
				t.Fatalf("seed %d: the nearest waypoint is %v, %v, not %d", seed, at, err, entry)
			}
		}
	}
}

// checkRoute adds up the cost of the waypoints that are listed.
func (w randomWorld) checkRoute(t *testing.T, it throng.FoundRoute, entry int, target vec) {
	t.Helper()
	cost, before, at := math.Inf(1), -1, entry
	if len(it.Waypoints) > 0 && it.Waypoints[0].ID == int64(entry) {
		cost = it.Waypoints[len(it.Waypoints)-1].Position.Dist(target)
		for _, next := range it.Waypoints[1:] {
			cost, before, at = cost+w.edgeCost(before, at, int(next.ID)), at, int(next.ID)
		}
	}
	if !near(it.Cost, cost, 1e-5) {
		t.Fatalf("%+v adds up to %v", it, cost)
	}
}

func (w randomWorld) checkReachable(r rig, from vec, costs []float64, limit float64) {
	r.t.Helper()
	reached, err := r.Reachable(r.t.Context(), 0, from, limit)
	r.must(err)
	want := slices.DeleteFunc(slices.Clone(costs), func(cost float64) bool { return cost > limit || math.IsInf(cost, 1) })
	wrong := func(at throng.ReachableWaypoint) bool { return !near(at.Cost, costs[at.ID], 1e-5) }
	byCost := func(a, b throng.ReachableWaypoint) int { return cmp.Compare(a.Cost, b.Cost) }
	if len(reached) != len(want) || slices.ContainsFunc(reached, wrong) || !slices.IsSortedFunc(reached, byCost) {
		r.t.Fatalf("within %v it reaches %+v, but the costs are %v", limit, reached, costs)
	}
}

func TestQueriesStraightenAsParticlesDo(t *testing.T) {
	for _, placement := range []throng.Placement{throng.WalkToPath, throng.SnapToPath} {
		// With the index, a query and a particle get the same of the graph's equally cheap routes.
		r := newRig(t, func(s *throng.Settings) {
			s.Path.Straighten, s.Path.MoveToPath, s.RouteIndex = true, placement, throng.IndexOn
		})
		r.graph(r.floorGraph(0, block))
		random := rand.New(rand.NewPCG(1, 1))
		var from, to []vec
		for range 100 {
			from = append(from, vec{X: 14 * random.Float64(), Y: 20 * random.Float64()})
			to = append(to, vec{X: float64(26*random.IntN(2)) + 14*random.Float64(), Y: 20 * random.Float64()})
		}
		found, err := r.FindRoutes(t.Context(), 0, from, to)
		r.must(err)
		matrix, err := r.CostMatrix(t.Context(), 0, from, to)
		r.must(err)
		for i, h := range r.ownTargets(from, to) {
			if route := r.route(h); !near(found[i].Cost, route.Cost, 1e-5) || matrix[i][i] != found[i].Cost {
				t.Fatalf("from %v a query gives %+v and %v, and a particle %+v", from[i], found[i], matrix[i][i], route)
			}
		}
	}
}

func TestAMatrixKeepsToEachPlacesGraph(t *testing.T) {
	low, high := line(), chain(vec{Z: 5}, vec{X: 10, Y: 24, Z: 5}, vec{X: 20, Z: 5})
	high.Name = "high"
	r := newRig(t, nil)
	r.must(r.SetGraphs(t.Context(), low, high))
	matrix, err := r.CostMatrix(t.Context(), 0, []vec{{Z: 4}, {}}, []vec{{X: 20}})
	if r.must(err); !near(matrix[0][0], 57, 1e-6) || matrix[1][0] != 20 {
		t.Errorf("the matrix is %v", matrix)
	}
}

func TestQueriesSeeDoorsAndWalls(t *testing.T) {
	r := crowdRig(t).graph(lattice(5, 3, 1))
	from, to := vec{X: 1.4}, vec{X: 4}
	r.must(r.SetWalls(fence(vec{X: 1.2, Y: -1}, vec{X: 1.2, Y: 1.5})))
	expect := func(from vec, cost float64, visible bool) {
		t.Helper()
		got, err := r.Cost(t.Context(), 0, from, to)
		r.must(err)
		seen, err := r.LineOfSight(from, to)
		if r.must(err); got != cost || seen != visible {
			t.Errorf("from %v the cost is %v and the sight %v, not %v and %v", from, got, seen, cost, visible)
		}
	}
	expect(from, 2, true) // the nearest waypoint is behind the wall
	expect(vec{}, 8, false)
	r.must(r.SetWaypointsOpen(0, false, 12))
	expect(vec{}, math.Inf(1), false)
}

// Ties abound on a lattice, so any trace that a query left would change some route.
func TestQueriesChangeNoBitOfTheRun(t *testing.T) {
	play := func(askers int) []vec {
		random := rand.New(rand.NewPCG(1, 2))
		g := lattice(30, 30, 1.5)
		g.Channels = map[string][]float64{"penalty": make([]float64, len(g.Points))}
		r := newRig(t, func(s *throng.Settings) { s.Cost.PenaltyChannel = "penalty" }).graph(g)
		r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModePosition}))
		for round := range 6 {
			var group sync.WaitGroup
			for asker := range askers {
				places := scatter(rand.New(rand.NewPCG(uint64(round), uint64(asker))), 2+100*asker, 29)
				group.Go(func() {
					_, matrix := r.CostMatrix(t.Context(), 0, places, places)
					_, routes := r.FindRoutes(t.Context(), 0, places[1:], places[:len(places)-1])
					_, reach := r.Reachable(t.Context(), 0, places[0], 9)
					_, census := r.Census(t.Context())
					if err := cmp.Or(matrix, routes, reach, census); err != nil {
						t.Error(err)
					}
				})
			}
			group.Wait()
			for row := range g.Points {
				g.Channels["penalty"][row] = float64(row % (round + 1) / 3)
			}
			r.graph(g).must(r.SetWaypointsOpen(0, false, random.Int64N(900)))
			r.add(throng.Particles{Positions: scatter(random, 20<<round, 29), Targets: scatter(random, 20<<round, 29)})
			r.run(3, 1)
		}
		positions := make([]vec, r.Len())
		for row := range positions {
			positions[row] = r.Positions().At(row)
		}
		return positions
	}
	if !slices.Equal(play(0), play(4)) {
		t.Error("the run differs")
	}
}

func TestCensusMatchesBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	r := newRig(t, func(s *throng.Settings) { s.Path.MoveToPath = throng.WalkToPath }).graph(line()).targets(vec{X: 20})
	for _, count := range []int{0, 1, 500} {
		r.add(throng.Particles{Positions: scatter(random, count, 20)})
		census, err := r.Census(t.Context())
		r.must(err)
		was := map[throng.Handle]vec{}
		var all []throng.Handle
		for row := range r.Len() {
			was[r.Handle(row)], all = r.Positions().At(row), append(all, r.Handle(row))
		}
		r.run(1, 1)
		for i, at := range scatter(random, 20, 30) {
			nearer := func(a, b throng.Handle) int { return cmp.Compare(was[a].Dist(at), was[b].Dist(at)) }
			slices.SortFunc(all, nearer)
			k, radius := []int{0, 1, 7, math.MaxInt}[i%4], []float64{0, 3, 12, math.Inf(1)}[i%4]
			nearest, err := census.AppendNearest(nil, at, k)
			r.must(err)
			within, err := census.AppendWithin(nil, at, radius)
			r.must(err)
			slices.SortFunc(within, nearer)
			inside := slices.DeleteFunc(slices.Clone(all), func(h throng.Handle) bool { return was[h].Dist(at) > radius })
			if !slices.Equal(nearest, all[:min(k, len(all))]) || !slices.Equal(within, inside) {
				t.Fatalf("at %v the %d nearest are %v, and within %v are %v", at, k, nearest, radius, within)
			}
		}
	}
}

func TestBadQueries(t *testing.T) {
	ctx, r, nan := t.Context(), newRig(t, nil).graph(line()), vec{Y: math.NaN()}
	census, err := r.Census(ctx)
	r.must(err)
	ended, cancel := context.WithCancel(ctx)
	cancel()
	r.must(r.SetWalls(fence(vec{}, vec{Y: 1})))
	for i, c := range []struct{ got, want error }{
		{errorOf(r.Cost(ctx, 0, nan, vec{})), throng.ErrInvalid},
		{errorOf(r.FindRoute(ctx, 0, vec{}, nan)), throng.ErrInvalid},
		{errorOf(r.Cost(ctx, 1, vec{}, vec{})), throng.ErrNotFound},
		{errorOf(r.Costs(ctx, 0, []vec{{}}, nil)), throng.ErrInvalid},
		{errorOf(r.CostMatrix(ctx, -1, nil, nil)), throng.ErrNotFound},
		{errorOf(r.CostMatrix(ctx, 0, make([]vec, 1<<15), make([]vec, 1<<15))), throng.ErrLimit},
		{errorOf(r.Reachable(ctx, 0, vec{}, math.NaN())), throng.ErrInvalid},
		{errorOf(r.LineOfSight(vec{}, nan)), throng.ErrInvalid},
		{errorOf(r.LineOfSight(vec{}, vec{})), throng.ErrNotSetUp},
		{errorOf(census.AppendWithin(nil, nan, 1)), throng.ErrInvalid},
		{errorOf(census.AppendNearest(nil, vec{}, -1)), throng.ErrInvalid},
		{errorOf(newRig(t, nil).Cost(ctx, 0, vec{}, vec{})), throng.ErrNotSetUp},
		{errorOf(r.Cost(ended, 0, vec{}, vec{X: 20})), context.Canceled},
		{errorOf(r.Reachable(ended, 0, vec{}, 1)), context.Canceled},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: the error is %v, not %v", i, c.got, c.want)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }
