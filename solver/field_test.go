package solver_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

func TestFieldAgreesWithGonum(t *testing.T) {
	for seed := range 160 {
		w := newWorld(seed)
		seeds := w.seeds()
		f, want := solved(t, w.network, seeds), w.gonumCosts(seeds)
		for i, s := range w.starts() {
			walked := math.Inf(1)
			if arcs, last := w.follow(t, f, s); last.Arc == solver.End {
				in := append([]int32{s.Arc}, arcs...)[len(arcs)]
				walked = w.network.PathCost(s, arcs) + seeds[last.Node].Cost + w.turn(in, seeds[last.Node].Arc)
			}
			if !near(f.Cost(s), want[i]) || !near(walked, want[i]) {
				t.Fatalf("world %d, from %v: cost %v, route costs %v, want %v", seed, s, f.Cost(s), walked, want[i])
			}
		}
	}
}

type label struct {
	hop  solver.Hop
	cost float64
}

func labelsOf(f *solver.Field, starts []solver.Start) []label {
	labels := make([]label, len(starts))
	for i, s := range starts {
		labels[i] = label{f.Hop(s), f.Cost(s)}
	}
	return labels
}

// disturb makes a random edit, tells the field, and returns the new seeds.
func (w *world) disturb(f *solver.Field, seeds []solver.Seed) []solver.Seed {
	switch w.IntN(8) {
	case 0:
		seeds[w.IntN(len(seeds))] = w.seed()
	case 1:
		seeds = append(seeds, w.seed())
	case 2:
		seeds = seeds[:max(1, len(seeds)-1)]
	default:
		f.Touch(w.edit())
	}
	f.SetSeeds(seeds)
	return seeds
}

func TestRepairedFieldEqualsFreshOne(t *testing.T) {
	for seed := range 160 {
		w := newWorld(seed)
		seeds, starts := w.seeds(), w.starts()
		f := solved(t, w.network, seeds)
		for step := range 25 {
			seeds = w.disturb(f, seeds)
			for budget := w.IntN(4) * w.IntN(20); f.Stale(); {
				w.solveOnce(t, f, starts, budget)
				if w.IntN(30) == 0 {
					seeds = w.disturb(f, seeds)
				}
				budget += budget / 2
				budget += min(budget, 1)
			}
			if !slices.Equal(labelsOf(f, starts), labelsOf(solved(t, w.network, seeds), starts)) {
				t.Fatalf("world %d, step %d: the repaired field differs", seed, step)
			}
		}
	}
}

// solveOnce checks that a call keeps to its budget and changes only what it says.
func (w *world) solveOnce(t *testing.T, f *solver.Field, starts []solver.Start, budget int) {
	before := labelsOf(f, starts)
	settled, done, err := f.Solve(t.Context(), budget)
	if err != nil || budget > 0 && settled > budget {
		t.Fatalf("settled %d of %d, error %v", settled, budget, err)
	}
	changed, all := f.Changed()
	for i, now := range labelsOf(f, starts) {
		if now != before[i] && (!done || !all && !slices.Contains(changed, starts[i].Node)) {
			t.Fatalf("%v changed unannounced", starts[i])
		}
	}
	for node := range int32(len(w.graph.Points)) {
		if done {
			w.follow(t, f, at(node))
		}
	}
}

func TestConstantEditsDoNotStarveAField(t *testing.T) {
	for seed := range 16 {
		w := newWorld(seed)
		seeds, starts := w.seeds(), w.starts()
		f, rounds := solver.NewField(w.network), 0
		for range 400 {
			seeds = w.disturb(f, seeds)
			if _, done, _ := f.Solve(t.Context(), 30); done {
				w.follow(t, f, starts[w.IntN(len(starts))])
				rounds++
			}
		}
		if rounds < 3 {
			t.Errorf("world %d: %d rounds", seed, rounds)
		}
	}
}

func TestEarlierSeedWinsATie(t *testing.T) {
	g := lattice(3)
	f := solved(t, solver.NewNetwork(g, slices.Clone(g.Length), nil), []solver.Seed{seedAt(8), seedAt(4), seedAt(4)})
	if got := f.Hop(at(4)); got != (solver.Hop{Arc: solver.End, Node: 1}) {
		t.Errorf("hop %v, want the end at seed 1", got)
	}
}

func TestFieldWithoutSeedsOrNodes(t *testing.T) {
	g := lattice(2)
	f := solver.NewField(solver.NewNetwork(g, slices.Clone(g.Length), nil))
	for range 2 {
		if f.Hop(at(0)).Arc != spatial.None || !math.IsInf(f.Cost(at(0)), 1) {
			t.Error("there is a route to nowhere")
		}
		solve(t, f)
	}
	if hops := solved(t, solver.NewNetwork(graphOf(nil, nil), nil, hashedTurns{1}), nil).Hops(); len(hops) != 0 {
		t.Errorf("an empty graph has hops %v", hops)
	}
}

// impatient is a context that ends after some looks at it.
type impatient struct {
	context.Context
	limit int32
	looks atomic.Int32
}

func (c *impatient) Err() error {
	if c.looks.Add(1) > c.limit {
		return context.Canceled
	}
	return nil
}

func TestCancelledFieldGoesOn(t *testing.T) {
	g := lattice(120)
	w := &world{graph: g, network: solver.NewNetwork(g, slices.Clone(g.Length), nil)}
	f := solver.NewField(w.network)
	for _, last := range []int32{119, 118} {
		seeds := []solver.Seed{seedAt(0), seedAt(7000), seedAt(7100), seedAt(14000), seedAt(last)}
		f.SetSeeds(seeds)
		cancelled := 0
		for f.Stale() {
			if _, _, err := f.Solve(&impatient{Context: t.Context(), limit: 3}, 0); errors.Is(err, context.Canceled) {
				cancelled++
			}
		}
		if cancelled == 0 || !slices.Equal(f.Hops(), solved(t, w.network, seeds).Hops()) {
			t.Errorf("after %d cancellations the field is wrong", cancelled)
		}
	}
}

func TestFieldsRunConcurrently(t *testing.T) {
	w, pool := newWorld(4), scheduler.New(4)
	defer pool.Close()
	fields := make([]*solver.Field, 32)
	seedsOf := func(i int) []solver.Seed { return []solver.Seed{seedAt(int32(i % len(w.graph.Points)))} }
	if err := pool.Run(t.Context(), len(fields), func(_, i int) { fields[i] = solved(t, w.network, seedsOf(i)) }); err != nil {
		t.Fatal(err)
	}
	for i, f := range fields {
		if !slices.Equal(f.Hops(), solved(t, w.network, seedsOf(i)).Hops()) {
			t.Errorf("field %d differs from one solved alone", i)
		}
	}
}

func TestSolvingAgainAllocatesNothing(t *testing.T) {
	for _, turns := range []solver.Turns{nil, hashedTurns{0, 1}} {
		g := lattice(30)
		n := solver.NewNetwork(g, slices.Clone(g.Length), turns)
		f, door := solver.NewField(n), []int32{g.First[31]}
		seeds := []solver.Seed{seedAt(0)}
		cycle := func() {
			for _, seeds[0].Node = range [...]int32{500, 0} {
				f.SetSeeds(seeds)
				solve(t, f)
			}
			for _, weight := range [...]float32{barred, 1} {
				n.SetWeight(door[0], weight)
				f.Touch(door)
				solve(t, f)
			}
		}
		if allocs := testing.AllocsPerRun(5, cycle); allocs != 0 {
			t.Errorf("turns %v: %v allocations", turns, allocs)
		}
	}
}
