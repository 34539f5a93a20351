package scatter_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throng-sim/throng/floor"
	"github.com/throng-sim/throng/scatter"
)

type vec = scatter.Vec

func rectangle(x0, y0, x1, y1 float64) []vec {
	return []vec{{X: x0, Y: y0}, {X: x1, Y: y0}, {X: x1, Y: y1}, {X: x0, Y: y1}}
}

func onPlan(t *testing.T, polygons ...floor.Polygon) scatter.Ground {
	t.Helper()
	f, err := floor.FromPolygons(polygons, floor.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return scatter.OnFloor(f)
}

func place(t *testing.T, g scatter.Ground, o scatter.Options) []vec {
	t.Helper()
	points, err := g.Place(t.Context(), o)
	if err != nil || len(points) != o.Count {
		t.Fatalf("%d of %d placed: %v", len(points), o.Count, err)
	}
	return points
}

func TestEachGroundIsFilledEvenly(t *testing.T) {
	far := math.Inf(1)
	for name, c := range map[string]struct {
		ground scatter.Ground
		left   float64 // the share at x < 10
	}{
		"overlapping polygons": {onPlan(t, floor.Polygon{rectangle(0, 0, 10, 10)}, floor.Polygon{rectangle(0, 0, 40, 10)}), 0.25},
		"a box":                {onPlan(t, floor.Polygon{rectangle(0, 0, 400, 400)}).Within(vec{X: 9, Y: 3, Z: -far}, vec{X: 14, Y: 4, Z: far}), 0.2},
		"cells":                {scatter.OnCells([]vec{{X: 3}, {X: 10}, {X: 11}, {X: 12, Y: 1}}), 0.375},
		"segments in a box":    {scatter.OnSegments([][2]vec{{{}, {X: 20}}, {{X: 15}, {X: 15, Y: 99}}}).Within(vec{X: 5}, vec{X: 30, Y: 5}), 0.25},
	} {
		left := 0.0
		for _, p := range place(t, c.ground, scatter.Options{Count: 8000}) {
			if p.X < 10 {
				left += 1.0 / 8000
			}
		}
		if math.Abs(left-c.left) > 0.02 {
			t.Errorf("%s: %.3f are on the left, want %v", name, left, c.left)
		}
	}
}

func TestDiscsOverlapNeitherEachOtherNorTheRim(t *testing.T) {
	ground := onPlan(t, floor.Polygon{rectangle(0, 0, 12, 10), rectangle(4, 4, 8, 6)})
	for name, o := range map[string]scatter.Options{
		"thrown": {Count: 200, Radius: 0.25},
		"packed": {Count: 400, Radius: 0.25},
		"mixed":  {Count: 100, Radius: 0.25, Radii: slices.Repeat([]float64{0.5, 0, 0.1, 0}, 25)},
	} {
		points := place(t, ground, o)
		radius := func(i int) float64 {
			if o.Radii != nil && o.Radii[i] > 0 {
				return o.Radii[i]
			}
			return o.Radius
		}
		for i, p := range points {
			if min(p.X, p.Y, 12-p.X, 10-p.Y, math.Hypot(max(4-p.X, p.X-8, 0), max(4-p.Y, p.Y-6, 0))) < radius(i) {
				t.Fatalf("%s: %v overlaps the rim", name, p)
			}
			for k, q := range points[:i] {
				if p.Dist(q) < radius(i)+radius(k) {
					t.Fatalf("%s: %v overlaps %v", name, p, q)
				}
			}
		}
	}
}

func TestANilFloorIsNoGround(t *testing.T) {
	if _, err := scatter.OnFloor(nil).Place(t.Context(), scatter.Options{Count: 1}); !errors.Is(err, scatter.ErrNoGround) {
		t.Errorf("got %v", err)
	}
}

func TestAFullGroundSaysHowManyFit(t *testing.T) {
	ground := onPlan(t, floor.Polygon{rectangle(0, 0, 10, 10)})
	_, err := ground.Place(t.Context(), scatter.Options{Count: 1000, Radius: 0.25})
	full, ok := errors.AsType[*scatter.FullError](err)
	if !ok || full.Fit < 400 || full.Fit > 462 || !strings.Contains(err.Error(), "and (10, 10, 0)") {
		t.Fatalf("got %v; no packing holds over 462", err)
	}
	place(t, ground, scatter.Options{Count: full.Fit, Radius: 0.25})
	place(t, ground, scatter.Options{Count: 1000, Radius: 0.25, Overlap: true})
}

func TestSharesAddUpToTheWhole(t *testing.T) {
	ground := onPlan(t, floor.Polygon{rectangle(0, 0, 12, 10), rectangle(4, 4, 8, 6)})
	shares := append(place(t, ground, scatter.Options{Seed: 3, Count: 30}), place(t, ground, scatter.Options{Seed: 3, First: 30, Count: 70})...)
	if !slices.Equal(shares, place(t, ground, scatter.Options{Seed: 3, Count: 100})) {
		t.Error("the shares differ from the whole")
	}
}
