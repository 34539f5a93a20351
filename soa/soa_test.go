package soa_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng/internal/guard"
	"github.com/throng-sim/throng/soa"
)

func Example() {
	var store soa.Store
	var legs soa.Legs
	legs.Attach(&store)
	row := store.Grow(1)
	legs.End.Set(row, soa.Point{X: 10})
	legs.Stride.Set(row, soa.Point{X: 2})
	legs.Due.Rows[row] = 5

	for _, odometer := range []float32{1, 6} {
		corners := legs.Advance(soa.Go, 0, 1, odometer, odometer, make([]int32, 1))
		fmt.Println(legs.Position.At(row), corners)
	}
	// Output:
	// {2 0 0} []
	// {10 0 0} [0]
}

func guardedLegs(t *testing.T, rows int) *soa.Legs {
	random := rand.New(rand.NewPCG(uint64(rows), 1))
	fill := func(c *soa.Column[float32]) {
		values := make([]float32, rows)
		for i := range values {
			values[i] = float32(random.NormFloat64())
		}
		c.Rows = guard.Clone(t, values)
	}
	var l soa.Legs
	for _, p := range []*soa.Points{&l.Position, &l.End, &l.Stride} {
		fill(&p.X)
		fill(&p.Y)
		fill(&p.Z)
	}
	fill(&l.Due)
	for row := 0; row < rows; row += 5 {
		l.Park(row, l.End.At(row))
	}
	return &l
}

func bitsOf(p soa.Point) [3]uint32 {
	return [3]uint32{math.Float32bits(p.X), math.Float32bits(p.Y), math.Float32bits(p.Z)}
}

func TestEveryKernelAtEveryTailLength(t *testing.T) {
	for _, kernel := range soa.Kernels() {
		for rows := 1; rows <= 70; rows++ {
			for _, limit := range []float32{0.3, 100} {
				l, lo := guardedLegs(t, rows), rows%3/2
				got := l.Advance(kernel, lo, rows, 0.25, limit, guard.Clone(t, make([]int32, rows-lo)))
				var want []int32
				for row := lo; row < rows; row++ {
					if l.Due.Rows[row] <= limit {
						want = append(want, int32(row))
					}
					if bitsOf(l.Position.At(row)) != bitsOf(l.At(row, 0.25)) {
						t.Fatalf("%v, row %d of %d: at %v, want %v", kernel, row, rows, l.Position.At(row), l.At(row, 0.25))
					}
				}
				if !slices.Equal(got, want) {
					t.Fatalf("%v, %d rows: corners %v, want %v", kernel, rows, got, want)
				}
			}
		}
	}
}

func TestHandlesFollowTheirRows(t *testing.T) {
	type particle struct {
		handle soa.Handle
		value  int
		live   bool
	}
	var store soa.Store
	var values soa.Column[int]
	values.Attach(&store)
	random := rand.New(rand.NewPCG(3, 4))
	var present []particle
	stale := []soa.Handle{{}}
	for round := range 300 {
		for row := store.Grow(random.IntN(6)); row < store.Len(); row++ {
			values.Rows[row] = round*10000 + row
			present = append(present, particle{store.Handle(row), values.Rows[row], false})
		}
		var wake, remove []soa.Handle
		var kept []particle
		for _, p := range present {
			switch random.IntN(10) {
			case 0:
				remove = append(remove, p.handle, p.handle)
				continue
			case 1, 2:
				wake, p.live = append(wake, p.handle), true
			}
			kept = append(kept, p)
		}
		store.Wake(wake)
		store.Remove(remove)
		present, stale = kept, append(stale, remove...)

		if store.Len() != len(present) {
			t.Fatalf("%d rows, want %d", store.Len(), len(present))
		}
		for _, p := range present {
			if row, ok := store.Row(p.handle); !ok || values.Rows[row] != p.value || (row < store.Live()) != p.live {
				t.Fatalf("round %d: lost %+v", round, p)
			}
		}
	}
	for _, h := range stale {
		if _, ok := store.Row(h); ok {
			t.Fatalf("stale handle %v has a row", h)
		}
	}
}
