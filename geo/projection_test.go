package geo

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/throng-sim/throng/spatial"
)

func Example() {
	junctions := []spatial.Vec{{X: 10, Y: 60}, {X: 10.018, Y: 60}}
	p, _ := Around(junctions)
	a, b := p.Metres(junctions[0]), p.Metres(junctions[1])
	middle := p.Degrees(a.Lerp(b, 0.5))
	fmt.Printf("%.1f m, with its middle at %.4f, %.4f\n", a.Dist(b), middle.X, middle.Y)
	// Output: 1004.4 m, with its middle at 10.0090, 60.0000
}

// shortStep measures a small step by the ellipsoid's two radii of curvature.
func shortStep(lat, east, north float64) float64 {
	sin, cos := math.Sincos(lat * radiansPerDegree)
	w := math.Sqrt(1 - (1-squash)*sin*sin)
	return math.Hypot(east*cos*equatorRadius/w, north*equatorRadius*squash/(w*w*w)) * radiansPerDegree
}

func TestLengthsAreRightWithinTheReach(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		p, err := New(360*random.Float64()-180, 170*random.Float64()-85)
		if err != nil {
			t.Fatal(err)
		}
		away := Reach * random.Float64()
		sin, cos := math.Sincos(7 * random.Float64())
		local := spatial.Vec{X: away * cos, Y: away * sin, Z: 12}
		a := p.Degrees(local)
		if back := p.Metres(a); back.Dist(local) > 1e-6 {
			t.Fatalf("%v comes back as %v", local, back)
		}
		step := spatial.Vec{X: 1e-4 * random.NormFloat64(), Y: 1e-4 * random.NormFloat64()}
		allowed := 1e-6 + 1e-3*away*away/(Reach*Reach)
		if ratio := p.Metres(a.Add(step)).Dist(local) / shortStep(a.Y+step.Y/2, step.X, step.Y); math.Abs(ratio-1) > allowed {
			t.Fatalf("%.0f m from the origin, at %v, lengths are scaled by %v", away, a, ratio)
		}
	}
}

func TestTrigonometryAgreesWithMath(t *testing.T) {
	for degrees := -179.5; degrees < 180; degrees += 0.25 {
		sin, cos := sinCos(degrees)
		wantSin, wantCos := math.Sincos(degrees * radiansPerDegree)
		if back := angle(3*sin, 3*cos); math.Hypot(sin-wantSin, cos-wantCos) > 1e-15 || math.Abs(back-degrees) > 1e-12 {
			t.Errorf("%v degrees give %v, %v and come back as %v", degrees, sin, cos, back)
		}
	}
}

func TestPointsAcrossTheDateLineAreClose(t *testing.T) {
	points := []spatial.Vec{{X: 179.99, Y: -16.8}, {X: -179.97, Y: -16.8}}
	p, _ := Around(points)
	if got, want := p.Metres(points[0]).Dist(p.Metres(points[1])), shortStep(-16.8, 0.04, 0); math.Abs(got-want) > 0.01 {
		t.Errorf("they are %v m apart, not %v", got, want)
	}
}

func TestWhatIsNotDegreesIsRefused(t *testing.T) {
	for at, want := range map[spatial.Vec]string{{X: 37.8, Y: -122.3}: "longitude first", {X: 560000, Y: 4180000}: "give degrees"} {
		if _, err := Around([]spatial.Vec{at}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: %v", at, err)
		}
	}
}
