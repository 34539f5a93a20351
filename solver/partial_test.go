package solver_test

import (
	"math"
	"slices"
	"testing"

	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// squad returns a few nodes that are mostly close together, and at times none.
func (w *world) squad() (nodes []int32) {
	node := w.node()
	for range w.IntN(6) {
		if first, end := w.graph.First[node], w.graph.First[node+1]; first < end && w.IntN(8) > 0 {
			node = w.graph.Head[first+w.Int32N(end-first)]
		} else {
			node = w.node()
		}
		nodes = append(nodes, node)
	}
	return nodes
}

func partialField(n *solver.Network, seeds []solver.Seed, starts []int32) *solver.Field {
	f := solver.NewField(n)
	f.SetPartial(true)
	f.SetSeeds(seeds)
	f.SetStarts(starts)
	return f
}

func knownCount(f *solver.Field, g *spatial.Graph) (count int) {
	for node := range int32(len(g.Points)) {
		if f.Knows(node) {
			count++
		}
	}
	return count
}

// checkPartial checks that a field knows its starts, and that all it knows is what a whole field does.
func (w *world) checkPartial(t *testing.T, f *solver.Field, seeds []solver.Seed, starts []int32) {
	t.Helper()
	whole := solved(t, w.network, seeds)
	for node := range int32(len(w.graph.Points)) {
		got, want := label{f.Hop(at(node)), f.Cost(at(node))}, label{whole.Hop(at(node)), whole.Cost(at(node))}
		if !f.Knows(node) && !slices.Contains(starts, node) {
			if got.hop.Arc != solver.Unknown && got.cost > want.cost {
				t.Fatalf("node %d is not known, and has %v for a cost of %v", node, got, want.cost)
			}
			continue
		}
		if got != want || !f.Knows(node) || got.hop.Arc >= 0 && !f.Knows(got.hop.Node) {
			t.Fatalf("node %d has %v, want %v and a known route", node, got, want)
		}
	}
}

// solvePartly spends a budget, and checks that no known route changes unannounced.
func (w *world) solvePartly(t *testing.T, f *solver.Field, budget int) {
	nodes := make([]solver.Start, len(w.graph.Points))
	for node := range nodes {
		nodes[node] = at(int32(node))
	}
	before := labelsOf(f, nodes)
	settled, done, err := f.Solve(t.Context(), budget)
	if err != nil || budget > 0 && settled > budget {
		t.Fatalf("settled %d of %d, error %v", settled, budget, err)
	}
	changed, all := f.Changed()
	changed = slices.Sorted(slices.Values(changed))
	for node, now := range labelsOf(f, nodes) {
		_, listed := slices.BinarySearch(changed, int32(node))
		if old := before[node]; now != old && (!done || !all && !listed && !math.IsInf(old.cost, 1)) {
			t.Fatalf("node %d changed unannounced from %v to %v", node, old, now)
		}
	}
}

func TestPartialFieldEqualsWholeOneThroughEdits(t *testing.T) {
	partial := 0
	for seed := range 200 {
		w := newWorld(seed)
		if w.turns = nil; seed%3 == 0 {
			w.graph = lattice(20 + w.Int32N(12))
		}
		w.weigh()
		seeds, starts := w.seeds()[:1], w.squad()
		f := partialField(w.network, seeds, starts)
		doors := [...]int32{w.node(), w.node()}
		disturb := func() {
			switch w.IntN(12) {
			case 0, 1, 2:
				starts = w.squad()
				f.SetStarts(starts)
			case 4, 5, 6: // a door, which often comes back to a weight that it had
				node := doors[w.IntN(len(doors))]
				f.Touch(w.setNode(node, w.IntN(2) == 0))
			case 3:
				f.SetPartial(w.IntN(4) > 0)
			default:
				seeds = w.disturb(f, seeds)
			}
		}
		for range 25 {
			disturb()
			for budget := w.IntN(2) * w.IntN(80); f.Stale(); budget *= 2 {
				if w.solvePartly(t, f, budget); w.IntN(10) == 0 {
					disturb()
				}
			}
			w.checkPartial(t, f, seeds, starts)
			if knownCount(f, w.graph) < len(w.graph.Points) {
				partial++
			}
		}
		want := w.gonumCosts(seeds)
		for _, node := range starts {
			if !near(f.Cost(at(node)), want[node]) {
				t.Fatalf("world %d, node %d: cost %v, want %v", seed, node, f.Cost(at(node)), want[node])
			}
		}
	}
	if partial < 1000 {
		t.Errorf("only %d of the fields were partial", partial)
	}
}

// setNode bars or opens all the arcs into and out of a node, and returns them.
func (w *world) setNode(node int32, open bool) (arcs []int32) {
	for out := w.graph.First[node]; out < w.graph.First[node+1]; out++ {
		arcs = append(arcs, out, w.graph.Twin[out])
	}
	for _, arc := range arcs {
		if w.network.SetWeight(arc, barred); open {
			w.network.SetWeight(arc, w.graph.Length[arc])
		}
	}
	return arcs
}

func TestPartialFieldWorksOnlyWhereItIsNeeded(t *testing.T) {
	const side, row, farCorner = 200, 20 * 200, 190*200 + 190
	g := lattice(side)
	w := &world{graph: g, network: solver.NewNetwork(g, slices.Clone(g.Length), nil)}
	seeds, starts := []solver.Seed{seedAt(row + 10)}, []int32{row + 70, row + 72}
	f := partialField(w.network, seeds, starts)
	solveLittle := func(what string) {
		t.Helper()
		settled := solve(t, f)
		if known := knownCount(f, g); settled > side*side/4 || known > side*side/8 {
			t.Errorf("%s: it settled %d and knows %d of %d nodes", what, settled, known, side*side)
		}
		w.checkPartial(t, f, seeds, starts)
	}
	solveLittle("at first")
	for _, open := range []bool{false, true} {
		if f.Touch(w.setNode(farCorner, open)); f.Stale() {
			t.Error("a distant door made the field stale")
		}
		f.Touch(w.setNode(row+40, open))
		solveLittle("after a door on the route")
	}

	for _, open := range []bool{false, true} {
		f.Touch(w.setNode(row+2*side+40, open))
		solveLittle("after a door beside the route")
		if changed, all := f.Changed(); all || len(changed) > 0 || f.Knows(row+2*side+40) != open {
			t.Errorf("a door beside the route changed %d nodes", len(changed))
		}
	}

	f.Touch(w.setNode(farCorner, false))
	starts = append(starts, farCorner)
	f.SetStarts(starts)
	solveLittle("with a start that is shut in")
	f.Touch(w.setNode(farCorner, true))
	solve(t, f)
	w.checkPartial(t, f, seeds, starts)
}

func TestScatteredStartsGetAWholeField(t *testing.T) {
	g := lattice(40)
	f := partialField(solver.NewNetwork(g, slices.Clone(g.Length), nil), []solver.Seed{seedAt(800)}, []int32{0, 39, 1599})
	if solve(t, f); len(f.Hops()) != len(g.Points) {
		t.Errorf("the field has %d hops of %d", len(f.Hops()), len(g.Points))
	}
}

func TestPartialFieldAllocatesNothingForNewSeeds(t *testing.T) {
	g := lattice(100)
	seeds := []solver.Seed{seedAt(0)}
	f := partialField(solver.NewNetwork(g, slices.Clone(g.Length), nil), seeds, []int32{5050})
	allocs := testing.AllocsPerRun(5, func() {
		for _, seeds[0].Node = range [...]int32{5010, 2050, 5090, 5010} {
			f.SetSeeds(seeds)
			solve(t, f)
		}
	})
	if allocs != 0 || f.Hops() != nil {
		t.Errorf("%v allocations, and %d whole hops", allocs, len(f.Hops()))
	}
}

func TestNewStartsMakeAFieldForgetNothing(t *testing.T) {
	g := lattice(30)
	w := &world{graph: g, network: solver.NewNetwork(g, slices.Clone(g.Length), nil)}
	w.setNode(100, false)
	w.setNode(200, false)
	seeds, starts := []solver.Seed{seedAt(0)}, []int32{100, 200, 62, 305}
	f := partialField(w.network, seeds, nil)
	for i := range starts {
		f.SetStarts(starts[i : i+1])
		solve(t, f)
		w.checkPartial(t, f, seeds, starts[:i+1])
	}
}

func TestResetFieldsLeaveTheirMemoryToOthers(t *testing.T) {
	g := lattice(100)
	n := solver.NewNetwork(g, slices.Clone(g.Length), nil)
	var kept []*solver.Field // so that no slab of pages is wholly garbage
	play := func(fields int) int64 {
		for i := range fields {
			f := partialField(n, []solver.Seed{seedAt(5010)}, []int32{5090})
			if solve(t, f); i%50 == 0 {
				kept = append(kept, f)
			} else {
				f.Reset()
			}
		}
		return liveBytes()
	}
	before := play(2)
	if grown := play(200) - before; grown > 2<<20 {
		t.Errorf("200 fields, of which %d are kept, hold %d bytes", len(kept), grown)
	}
}
