package motion

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng/internal/bitset"
	"github.com/throng-sim/throng/internal/guard"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

func TestEveryKernelFindsTheRowsOnSomeArcs(t *testing.T) {
	const arcs, lo = 255, 3
	random, set := rand.New(rand.NewPCG(1, 2)), bitset.Set(guard.Clone(t, bitset.New(arcs)))
	chosen := map[int32]bool{0: true, arcs - 1: true}
	for range 80 {
		chosen[random.Int32N(arcs)] = true
	}
	for arc := range chosen {
		set.Add(arc)
	}
	for _, rows := range []int{3, 4, 10, 11, 12, 18, 19, 67, 68, 4099, 4100, 9000} {
		var want []int32
		cursors := guard.Clone(t, make([]particle.Cursor, rows))
		for row := range cursors {
			cursors[row] = particle.Cursor{To: random.Int32(), Arc: max(random.Int32N(arcs+30)-30, none), Rate: -1, Field: 7}
			if row >= lo && chosen[cursors[row].Arc] {
				want = append(want, int32(row))
			}
		}
		for _, kernel := range soa.Kernels() {
			if got := appendRowsOn(kernel, nil, set, cursors, lo); !slices.Equal(got, want) {
				t.Errorf("kernel %v, %d rows: found %v, want %v", kernel, rows, got, want)
			}
		}
	}
}
