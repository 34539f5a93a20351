package solver_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/multi"
	"gonum.org/v1/gonum/graph/topo"

	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/solver"
)

func reach(tb testing.TB, s *solver.Search, from solver.Start, budget int) (cost float64, total int) {
	for {
		cost, settled, done, err := s.Reach(tb.Context(), from, budget)
		if err != nil || budget > 0 && settled > budget {
			tb.Fatalf("settled %d of %d, error %v", settled, budget, err)
		}
		if total += settled; done {
			return cost, total
		}
	}
}

func prepare(tb testing.TB, n *solver.Network, pool *scheduler.Pool, queries int) {
	if err := n.Prepare(tb.Context(), pool, queries); err != nil {
		tb.Fatal(err)
	}
}

func TestSearchAgreesWithGonum(t *testing.T) {
	s := solver.NewSearch()
	for seed := range 80 {
		w := newWorld(seed)
		for range 3 {
			w.checkSearches(t, s, seed)
			prepare(t, w.network, nil, w.IntN(600))
			for range w.IntN(5) {
				w.edit()
			}
		}
	}
}

func (w *world) checkSearches(t *testing.T, s *solver.Search, seed int) {
	exit, starts := w.node(), w.starts()
	seeds := []solver.Seed{seedAt(exit)}
	want, field := w.gonumCosts(seeds), solved(t, w.network, seeds)
	for _, mode := range []solver.Mode{solver.Directed, solver.Flood} {
		for query := range 30 {
			if query%6 == 0 {
				s.Begin(w.network, exit, mode)
			}
			i := w.IntN(len(starts))
			from := starts[i]
			cost, _ := reach(t, s, from, w.IntN(5))
			arcs := s.AppendArcs(nil, from)
			walked := math.Inf(1)
			if len(arcs) == 0 && from.Node == exit || len(arcs) > 0 && w.graph.Head[arcs[len(arcs)-1]] == exit {
				walked = w.network.PathCost(from, arcs)
			}
			if bound := w.network.LowerBound(from.Node, exit); !near(cost, want[i]) || !near(walked, want[i]) || bound > want[i] {
				t.Fatalf("world %d, mode %d, from %v: cost %v, route costs %v, bound %v, want %v", seed, mode, from, cost, walked, bound, want[i])
			}
			if same, _ := w.follow(t, field, from); mode == solver.Flood && !slices.Equal(arcs, same) {
				t.Fatalf("world %d, from %v: the flood takes %v and the field %v", seed, from, arcs, same)
			}
		}
	}
}

func TestLandmarksCutThroughTies(t *testing.T) {
	g := lattice(60)
	n, s := solver.NewNetwork(g, slices.Clone(g.Length), nil), solver.NewSearch()
	pool := scheduler.New(3)
	defer pool.Close()
	prepare(t, n, pool, 1000)
	s.Begin(n, 5*60+5, solver.Directed)
	cost, settled := reach(t, s, at(25*60+55), 0)
	if want := 30 + 20*math.Sqrt2; !near(cost, want) || settled > 200 {
		t.Errorf("cost %v after %d states, want %v after few of the 651 on tied routes", cost, settled, want)
	}
}

func TestCancelledSearchGoesOn(t *testing.T) {
	g := lattice(10)
	n, s := solver.NewNetwork(g, slices.Clone(g.Length), nil), solver.NewSearch()
	ended := &impatient{Context: t.Context()}
	if err := n.Prepare(ended, nil, 1000); !errors.Is(err, context.Canceled) {
		t.Errorf("Prepare: error %v", err)
	}
	s.Begin(n, 0, solver.Directed)
	if _, _, done, err := s.Reach(ended, at(9), 0); done || !errors.Is(err, context.Canceled) {
		t.Errorf("Reach: done %v, error %v", done, err)
	}
	if cost, _ := reach(t, s, at(9), 0); cost != 9 {
		t.Errorf("cost %v, want 9", cost)
	}
}

func TestComponentsAgreeWithGonum(t *testing.T) {
	for seed := range 64 {
		w := newWorld(seed)
		for range 6 {
			c, g := w.network.Components(), w.gonumNodes()
			want := topo.TarjanSCC(g)
			if c.Count() != len(want) {
				t.Fatalf("world %d: %d components, want %d", seed, c.Count(), len(want))
			}
			for _, members := range want {
				var nodes []int32
				for _, member := range members {
					nodes = append(nodes, int32(member.ID()))
				}
				if slices.Sort(nodes); !slices.Equal(nodes, c.Nodes(c.Of(nodes[0]))) {
					t.Fatalf("world %d: %v is not a component", seed, nodes)
				}
			}
			for range 5 {
				from, to := w.node(), w.node()
				if slices.Contains(c.Reach(nil, c.Of(from)), c.Of(to)) != topo.PathExistsIn(g, multi.Node(from), multi.Node(to)) {
					t.Fatalf("world %d: wrong about reaching %d from %d", seed, to, from)
				}
			}
			for range 1 + w.IntN(2)*len(w.graph.Head)/12 {
				w.edit()
			}
		}
	}
}
