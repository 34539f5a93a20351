package smooth_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng/smooth"
	"github.com/throng-sim/throng/spatial"
)

func ExampleAppendPath() {
	corner := []spatial.Vec{{}, {X: 10}, {X: 10, Y: 10}}
	for _, p := range smooth.AppendPath(nil, corner, 1) {
		fmt.Printf("%.3f %.3f\n", p.X, p.Y)
	}
	// Output:
	// 0.000 0.000
	// 5.625 -0.625
	// 10.000 0.000
	// 10.625 4.375
	// 10.000 10.000
}

// pyramid is Barry and Goldman's construction of the same spline.
func pyramid(p [4]spatial.Vec, share float64) spatial.Vec {
	var knots [4]float64
	for i := range 3 {
		knots[i+1] = knots[i] + math.Sqrt(p[i].Dist(p[i+1]))
	}
	t := knots[1] + share*(knots[2]-knots[1])
	mix := func(a, b spatial.Vec, from, to int) spatial.Vec {
		return a.Lerp(b, (t-knots[from])/(knots[to]-knots[from]))
	}
	a, b, c := mix(p[0], p[1], 0, 1), mix(p[1], p[2], 1, 2), mix(p[2], p[3], 2, 3)
	return mix(mix(a, b, 0, 2), mix(b, c, 1, 3), 1, 2)
}

func TestStretchMatchesThePyramid(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		var p [4]spatial.Vec
		for i := range p {
			p[i] = spatial.Vec{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}
		}
		share := random.Float64()
		got, want := smooth.NewStretch(p[0], p[1], p[2], p[3]).At(share), pyramid(p, share)
		if got.Dist(want) > 1e-12 {
			t.Fatalf("%v at %v: got %v, want %v", p, share, got, want)
		}
	}
}

func TestRepeatsAreDroppedAndShortPathsStayStraight(t *testing.T) {
	got := smooth.AppendPath(nil, []spatial.Vec{{}, {X: 1}, {X: 1}}, 4)
	if want := []spatial.Vec{{}, {X: 1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
