package solver_test

import (
	"math"
	"slices"
	"testing"

	"github.com/throng-sim/throng/solver"
)

// drift gives the seeds new costs of the form that SetSeeds describes, and moves a few to other nodes.
func (w *world) drift(seeds []solver.Seed) {
	for i := range seeds {
		if w.IntN(8) == 0 {
			seeds[i].Node = w.node()
		}
		// Whole costs make ties, and large ones reach the limit past which sums are rounded.
		cost := [...]float64{float64(w.IntN(3)), float64(w.IntN(1<<30)) * 0x1p-28}[w.IntN(2)]
		if w.IntN(60) == 0 {
			cost = 0x1p12 - float64(w.IntN(6))
		}
		seeds[i].Cost = cost + float64(i)*0x1p-40
	}
}

func TestShiftedFieldEqualsFreshOne(t *testing.T) {
	shifts := 0
	for seed := range 240 {
		w := newWorld(seed)
		w.turns = nil
		w.weigh()
		seeds, starts := slices.Repeat([]solver.Seed{seedAt(0)}, 2+w.IntN(9)), w.starts()[:len(w.graph.Points)]
		for i := range seeds {
			seeds[i].Node = w.node()
		}
		f := solved(t, w.network, seeds)
		for step := range 20 {
			w.drift(seeds)
			f.SetSeeds(seeds)
			for budget := w.IntN(3) * w.IntN(20); f.Stale(); budget *= 2 {
				before := labelsOf(f, starts)
				if w.IntN(25) == 0 {
					f.Touch(w.edit())
				}
				w.solveOnce(t, f, starts, budget)
				if rerouted, steeper, ok := f.Shifted(); ok && !f.Stale() {
					w.checkShift(t, before, labelsOf(f, starts), rerouted, steeper)
					shifts++
				}
			}
			if !slices.Equal(labelsOf(f, starts), labelsOf(solved(t, w.network, seeds), starts)) {
				t.Fatalf("world %d, step %d: the shifted field differs", seed, step)
			}
		}
	}
	if shifts < 500 {
		t.Errorf("only %d rounds were shifts", shifts)
	}
}

// checkShift checks what Field.Shifted has said against the labels, by node.
func (w *world) checkShift(t *testing.T, before, after []label, rerouted, steeper []int32) {
	for node := range int32(len(after)) {
		if (before[node].hop != after[node].hop) != slices.Contains(rerouted, node) {
			t.Fatalf("node %d went from %v to %v, and the rerouted are %v", node, before[node], after[node], rerouted)
		}
	}
	for arc, head := range w.graph.Head {
		tail := w.graph.Tail(int32(arc))
		if math.IsInf(before[head].cost, 1) || after[tail].hop.Arc == int32(arc) {
			continue
		}
		worse := math.IsInf(after[head].cost, 1) || after[head].cost-before[head].cost > after[tail].cost-before[tail].cost+1e-9
		if worse && !slices.Contains(steeper, int32(arc)) {
			t.Fatalf("arc %d is not listed: its tail went from %v to %v, and its head from %v to %v",
				arc, before[tail], after[tail], before[head], after[head])
		}
	}
}
