package solver_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/solver"
)

// newLargeWorld has about side*side states, enough for several tiles.
func newLargeWorld(seed int, side int32) *world {
	w := newWorld(seed)
	if w.graph, w.turns = lattice(side), nil; seed%3 == 1 {
		w.graph, w.turns = lattice(side*3/8), hashedTurns{0, 0.25, 3}
	}
	w.weigh()
	return w
}

func TestSolveOnEqualsSolve(t *testing.T) {
	pool := scheduler.New(3)
	defer pool.Close()
	for seed := range 8 {
		w := newLargeWorld(seed, 130)
		seeds, f := w.seeds(), solver.NewField(w.network)
		f.SetSeeds(seeds)
		for f.Stale() {
			if _, _, err := f.SolveOn(&impatient{Context: t.Context(), limit: 15}, pool); err != nil && !errors.Is(err, context.Canceled) {
				t.Fatal(err)
			}
		}
		got := labelsOf(f, w.starts())
		if !slices.Equal(got, labelsOf(solved(t, w.network, seeds), w.starts())) {
			t.Errorf("world %d: the fields differ", seed)
		}
		w.checkCannotImprove(t, f, seed)
	}
}

// checkCannotImprove checks Bellman's condition, for worlds too big to hand to gonum.
func (w *world) checkCannotImprove(t *testing.T, f *solver.Field, seed int) {
	for _, s := range w.starts() {
		for arc := w.graph.First[s.Node]; arc < w.graph.First[s.Node+1]; arc++ {
			via := w.network.PathCost(s, []int32{arc}) + f.Cost(solver.Start{Node: w.graph.Head[arc], Arc: arc})
			if cost := f.Cost(s); (via < cost || f.Hop(s).Arc == arc) && !near(via, cost) {
				t.Fatalf("world %d, from %v: cost %v, but %v by arc %d", seed, s, cost, via, arc)
			}
		}
	}
}

func TestRepairsCrossTiles(t *testing.T) {
	for seed := range 8 {
		w := newLargeWorld(seed, 90)
		seeds := append(w.seeds(), w.seed(), w.seed(), w.seed(), w.seed())
		f := solved(t, w.network, seeds)
		for range 20 {
			seeds = w.disturb(f, seeds)
			if _, _, err := f.Solve(t.Context(), 300*w.IntN(3)); err != nil {
				t.Fatal(err)
			}
		}
		for f.Stale() {
			solve(t, f)
		}
		if !slices.Equal(f.Hops(), solved(t, w.network, seeds).Hops()) {
			t.Errorf("world %d: the repaired field differs", seed)
		}
	}
}

func TestLongSearchesAgreeWithTheField(t *testing.T) {
	s := solver.NewSearch()
	for seed := range 8 {
		w := newLargeWorld(seed, 90)
		exit := w.node()
		f := solved(t, w.network, []solver.Seed{seedAt(exit)})
		prepare(t, w.network, nil, 50*w.IntN(3))
		for _, mode := range []solver.Mode{solver.Directed, solver.Flood} {
			s.Begin(w.network, exit, mode)
			for range 8 {
				from := at(w.node())
				cost, _ := reach(t, s, from, 100*w.IntN(3))
				want, _ := w.follow(t, f, from)
				got := s.AppendArcs(nil, from)
				if !near(cost, f.Cost(from)) || !near(w.network.PathCost(from, got), w.network.PathCost(from, want)) ||
					mode == solver.Flood && !slices.Equal(got, want) {
					t.Fatalf("world %d, mode %d, from %v: cost %v, want %v", seed, mode, from, cost, f.Cost(from))
				}
			}
		}
	}
}
