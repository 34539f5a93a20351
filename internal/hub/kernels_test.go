package hub

import (
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng/internal/guard"
	"github.com/throng-sim/throng/soa"
)

// someCosts are few, so that sums often tie, and include the extremes.
func someCosts(random *rand.Rand, n int) []uint32 {
	costs := make([]uint32, n)
	for i := range costs {
		costs[i] = []uint32{0, 1, 2, 3, 1 << 30, far - 1, far}[random.IntN(7)]
	}
	return costs
}

// guardedRows returns rows that end at an unreadable page.
func guardedRows(t *testing.T, random *rand.Rand, n int) []row {
	rows := make([]row, n)
	for i := range rows {
		rows[i] = row(someCosts(random, width))
	}
	return guard.Clone(t, rows)
}

func TestKernelsEqualTheirTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, k := range soa.Kernels() {
		for n := range width + 1 {
			a, b := &guardedRows(t, random, 1)[0], &guardedRows(t, random, 1)[0]
			rows, weights, index := guardedRows(t, random, n+1), guard.Clone(t, someCosts(random, n)), guard.Clone(t, count(n + 1)[1:])

			var want row
			relaxGo(&want, a, rows, index, weights)
			got := &guardedRows(t, random, 1)[0]
			if relax(k, got, a, rows, index, weights); *got != want {
				t.Fatalf("kernel %v relaxes %d rows to %v, not %v", k, n, *got, want)
			}

			mask := &guard.Clone(t, []row{*firstLanes(int32(n))})[0]
			wantCost, wantLanes := meetGo(a, b, mask)
			if cost, lanes := meet(k, a, b, mask); cost != wantCost || lanes != wantLanes {
				t.Fatalf("kernel %v meets in %d lanes at %d, %x, not %d, %x", k, n, cost, lanes, wantCost, wantLanes)
			}

			hops, wantHops := &guard.Clone(t, []hopRow{noHops})[0], noHops
			for _, weight := range someCosts(random, 4) {
				choice := uint8(random.IntN(maxDegree))
				tightenGo(&wantHops, a, b, weight, choice)
				if tighten(k, hops, a, b, weight, choice); *hops != wantHops {
					t.Fatalf("kernel %v tightens to %v, not %v", k, *hops, wantHops)
				}
			}
		}
	}
}
