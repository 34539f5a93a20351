package boxtree

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng/soa"
)

func TestSearchesAgreeWithBruteForceAndVisitFew(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func(scale float32) soa.Point {
		return soa.Point{X: random.Float32(), Y: random.Float32(), Z: random.Float32()}.Scale(scale)
	}
	for name, place := range map[string]func(i int) soa.Point{
		"even":     func(int) soa.Point { return point(100) },
		"copies":   func(i int) soa.Point { return soa.Point{X: float32(i % 2 * 50)} },
		"outliers": func(i int) soa.Point { return point(float32(math.Ldexp(100, max(60-i, 0)))) },
	} {
		for _, count := range []int{0, 1, 5, 2000} {
			boxes := make([]Box, count)
			for i := range boxes {
				at := place(i)
				boxes[i] = Around(at, at.Add(point(float32(i%3))))
			}
			tree, visited := New(slices.Clone(boxes), func(b *Box) Box { return *b }), 0
			const searches = 50
			for range searches {
				at := point(100)
				got, want, probe := newTally(), newTally(), Around(at, at).Grown(8)
				want.touching(boxes, probe)
				want.nearest(boxes, at)
				tree.Touching(probe, func(some []Box) { got.touching(some, probe) })
				tree.Nearest(at, func(some []Box) float64 {
					visited += len(some)
					return got.nearest(some, at)
				})
				if *got != *want {
					t.Fatalf("%d %s, at %v: got %+v, want %+v", count, name, at, *got, *want)
				}
			}
			if name != "copies" && visited > 40*searches {
				t.Errorf("%d %s: a search for the nearest visits %d boxes", count, name, visited/searches)
			}
		}
	}
}

// A tally is what a search has found among the boxes that it was shown.
type tally struct {
	touched int
	least   float64
}

func newTally() *tally { return &tally{least: math.Inf(1)} }

func (t *tally) touching(boxes []Box, probe Box) {
	for _, b := range boxes {
		if max(b.lo.X-probe.hi.X, b.lo.Y-probe.hi.Y, b.lo.Z-probe.hi.Z, probe.lo.X-b.hi.X, probe.lo.Y-b.hi.Y, probe.lo.Z-b.hi.Z) <= 0 {
			t.touched++
		}
	}
}

func (t *tally) nearest(boxes []Box, at soa.Point) float64 {
	square := func(lo, v, hi float32) float64 { return math.Pow(float64(v)-float64(min(max(v, lo), hi)), 2) }
	for _, b := range boxes {
		t.least = min(t.least, square(b.lo.X, at.X, b.hi.X)+square(b.lo.Y, at.Y, b.hi.Y)+square(b.lo.Z, at.Z, b.hi.Z))
	}
	return t.least
}
