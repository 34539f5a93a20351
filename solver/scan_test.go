package solver_test

import (
	"slices"
	"testing"

	"github.com/throng-sim/throng/internal/guard"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// star joins every node to the first, and so has a node with more arcs than the kernel has room for.
func star(nodes int32) *spatial.Graph {
	points, edges := make([]spatial.Vec, nodes), [][2]int32{}
	for node := int32(1); node < nodes; node++ {
		points[node] = spatial.Vec{X: float64(node % 7), Y: float64(node % 11)}
		edges = append(edges, [2]int32{0, node}, [2]int32{node - 1, node})
	}
	return graphOf(points, edges)
}

// A budget shows the order of the work, so the kernels must agree on that too.
func TestEveryKernelSettlesTheSameStatesAndGivesTheSameField(t *testing.T) {
	for seed := range 64 {
		w := newWorld(seed)
		if seed < 16 {
			w.graph = [...]*spatial.Graph{star(2100), lattice(70)}[seed/8]
		}
		g := w.graph
		g.First, g.Twin = guard.Clone(t, g.First), guard.Clone(t, g.Twin)
		weights, seeds, starts := make([]float32, len(g.Head)), w.seeds(), w.starts()[:len(g.Points)]
		for arc := range weights {
			weights[arc] = w.weight(int32(arc))
		}
		var wantWork []int
		var want []label
		for _, kernel := range soa.Kernels() {
			f := solver.NewField(solver.NewNetworkOn(spatial.Options{Kernel: kernel}, g, weights, nil))
			var work []int
			for f.SetSeeds(seeds); f.Stale(); {
				settled, _, _ := f.Solve(t.Context(), 100)
				work = append(work, settled)
			}
			if got := labelsOf(f, starts); kernel == soa.Go {
				wantWork, want = work, got
			} else if !slices.Equal(work, wantWork) || !slices.Equal(got, want) {
				t.Fatalf("world %d: kernel %v differs from its twin", seed, kernel)
			}
		}
	}
}
