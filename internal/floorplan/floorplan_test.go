package floorplan_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/throng-sim/throng/internal/floorplan"
)

type vec = floorplan.Vec

func ring(xy ...float64) (points []vec) {
	for i := 0; i < len(xy); i += 2 {
		points = append(points, vec{X: xy[i], Y: xy[i+1]})
	}
	return points
}

func rectangle(x0, y0, x1, y1 float64) []vec { return ring(x0, y0, x1, y0, x1, y1, x0, y1) }

func plan(t *testing.T, polygons ...floorplan.Polygon) *floorplan.Floor {
	t.Helper()
	f, err := floorplan.FromPolygons(polygons, floorplan.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// star returns a ring whose corners are from least to most away from a centre.
func star(r *rand.Rand, centre vec, least, most float64, corners int) (points []vec) {
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.8*r.Float64()) / float64(corners))
		points = append(points, centre.Add(vec{X: cos, Y: sin}.Scale(least+(most-least)*r.Float64())))
	}
	return points
}

// inside counts the sides that a ray crosses.
func inside(polygon floorplan.Polygon, p vec) (in bool) {
	for _, points := range polygon {
		for i, a := range points {
			if b := points[(i+1)%len(points)]; (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
				in = !in
			}
		}
	}
	return in
}

func rimLength(f *floorplan.Floor) (length float64) {
	for _, s := range f.Rim() {
		length += s[0].Dist(s[1])
	}
	return length
}

// islands returns the number of parts of the floor's graph.
func islands(t *testing.T, f *floorplan.Floor, spacing, clearance float64) int {
	t.Helper()
	points, edges, err := f.Waypoints(spacing, clearance)
	if err != nil {
		t.Fatal(err)
	}
	parent, count := make([]int32, len(points)), len(points)
	root := func(i int32) int32 {
		for parent[i] != 0 {
			i = parent[i] - 1
		}
		return i
	}
	for _, e := range edges {
		if a, b := root(e[0]), root(e[1]); a != b {
			parent[max(a, b)], count = min(a, b)+1, count-1
		}
	}
	return count
}

func TestRandomPolygonsAgreeWithRayCasting(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for trial := range 12 {
		centre := vec{X: 5e5, Y: 4e6}.Scale(float64(trial % 2))
		polygon := floorplan.Polygon{star(r, centre, 9, 16, 24), star(r, centre.Add(vec{X: 4}), 1, 3, 7), star(r, centre.Sub(vec{X: 4}), 1, 3, 5)}
		f := plan(t, polygon)
		for range 500 {
			p := centre.Add(vec{X: 34*r.Float64() - 17, Y: 34*r.Float64() - 17})
			if _, on := f.Under(p); on != inside(polygon, p) {
				t.Fatalf("trial %d: Under(%v) is %v", trial, p, on)
			}
		}
		points, edges, err := f.Waypoints(1.5, 0.2)
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range edges {
			for share := 0.0; share <= 1; share += 0.25 {
				if p := points[e[0]].Lerp(points[e[1]], share); !inside(polygon, p) || f.Room(p, 1) < 0.189 {
					t.Fatalf("trial %d: an edge passes %v, %v from the rim", trial, p, f.Room(p, 1))
				}
			}
		}
		if n := islands(t, f, 1.5, 0); n != 1 {
			t.Errorf("trial %d: %d islands", trial, n)
		}
	}
}

func TestPiecesThatTouchOrOverlapAreOneFloor(t *testing.T) {
	for name, corridor := range map[string][]vec{"touching": rectangle(10, 4, 20, 5), "overlapping": rectangle(8, 4, 22, 5)} {
		f := plan(t, floorplan.Polygon{rectangle(0, 0, 10, 10)}, floorplan.Polygon{corridor}, floorplan.Polygon{rectangle(20, 0, 30, 10)})
		if length, n := rimLength(f), islands(t, f, 3, 0.25); math.Abs(length-98) > 1e-3 || n != 1 {
			t.Errorf("%s: a rim of %v, and %d islands; want 98 and 1", name, length, n)
		}
	}
}

func TestAPassageIsJoinedIfABodyFits(t *testing.T) {
	shapes := map[string]func(w float64) []vec{
		"corridor": func(w float64) []vec {
			return ring(0, 0, 6, 0, 6, 3, 26, 3, 26, 0, 32, 0, 32, 6, 26, 6, 26, 3+w, 6, 3+w, 6, 6, 0, 6)
		},
		"two spikes": func(w float64) []vec { return ring(0, 0, 5, 0, 6, 3, 7, 0, 12, 0, 12, 7, 7, 7, 6, 3+w, 5, 7, 0, 7) },
		"two corners": func(w float64) []vec {
			d := w / math.Sqrt2
			return ring(0, 0, 6+d, 0, 6+d, 6, 12, 6, 12, 12, 6, 12, 6, 6+d, 0, 6+d)
		},
	}
	for name, shape := range shapes {
		for degrees := 0.0; degrees < 90; degrees += 13 {
			for width, want := range map[float64]int{0.52: 1, 0.45: 2} {
				points := shape(width)
				sin, cos := math.Sincos(degrees * math.Pi / 180)
				for i, p := range points {
					points[i] = vec{X: cos*p.X - sin*p.Y, Y: sin*p.X + cos*p.Y}
				}
				if n := islands(t, plan(t, floorplan.Polygon{points}), 1, 0.25); n != want {
					t.Errorf("%s, %v wide, at %v degrees: %d islands, want %d", name, width, degrees, n, want)
				}
			}
		}
	}
}

// A mesh is quads that share no vertices.
type mesh struct {
	points []vec
	faces  [][]int32
}

// slope adds a rectangle that runs from height z0 at x0 to z1 at x1.
func (m *mesh) slope(x0, x1, y0, y1, z0, z1 float64) {
	n := int32(len(m.points))
	m.points = append(m.points, vec{X: x0, Y: y0, Z: z0}, vec{X: x1, Y: y0, Z: z1}, vec{X: x1, Y: y1, Z: z1}, vec{X: x0, Y: y1, Z: z0})
	m.faces = append(m.faces, []int32{n, n + 1, n + 2, n + 3})
}

func TestStairsAndRampsJoinStoreys(t *testing.T) {
	ways := map[string]func(m *mesh){
		"ramp": func(m *mesh) { m.slope(4, 10, 4, 5.2, 0, 3) },
		"stairs": func(m *mesh) {
			for i := range 20 {
				x, z := 4+0.3*float64(i), 0.15*float64(i)
				m.slope(x, x, 4, 5.2, z, z+0.15)
				m.slope(x, x+0.3, 4, 5.2, z+0.15, z+0.15)
			}
		},
	}
	for name, addWay := range ways {
		var m mesh
		m.slope(0, 20, 0, 10, 0, 0)
		m.slope(10, 20, 0, 10, 3, 3)
		addWay(&m)
		f, err := floorplan.FromMesh(m.points, m.faces, floorplan.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if n := islands(t, f, 1, 0.25); n != 1 {
			t.Errorf("%s: %d islands", name, n)
		}
		foot, up, down := vec{X: 1, Y: 4.6}, vec{X: 15, Y: 4.6, Z: 3}, vec{X: 15, Y: 4.6}
		if !f.Joins(foot, up) || !f.Joins(up, foot) || f.Joins(foot, down) || f.Joins(down, up) {
			t.Errorf("%s: the way from its foot must lead upstairs, and nowhere else", name)
		}
		if f.Carries(foot, up) || !f.Carries(vec{X: 4.2, Y: 4.3, Z: 0.1}, vec{X: 9.8, Y: 5, Z: 2.9}) {
			t.Errorf("%s: it must carry a line along it, and none through the air", name)
		}
		if p, _ := f.Under(vec{X: 15, Y: 1, Z: 4}); p.Z != 3 {
			t.Errorf("%s: Under gives %v", name, p)
		}
	}
}

func TestYUpIsTheSameFloorTurned(t *testing.T) {
	points := []vec{{}, {X: 8}, {X: 8, Z: 2}, {X: 2, Z: 2}, {X: 2, Z: 8}, {Z: 8}}
	f, err := floorplan.FromMesh(points, [][]int32{{2, 3, 4, 5, 0, 1}}, floorplan.Options{YUp: true})
	if err != nil {
		t.Fatal(err)
	}
	if _, on := f.Under(vec{X: 4, Y: 1, Z: 4}); on || !f.Joins(vec{X: 1, Z: 7}, vec{X: 1, Z: 1}) || rimLength(f) != 32 {
		t.Errorf("the floor is not an L with a rim of 32: %v", f.Rim())
	}
}

func TestBadPolygonsAreNamedWithThePlace(t *testing.T) {
	square := rectangle(0, 0, 10, 10)
	for want, polygon := range map[string]floorplan.Polygon{
		"the outline crosses itself at (5, 5)":        {ring(0, 0, 10, 10, 10, 0, 0, 10)},
		"the outline crosses itself, and turns":       {ring(0, 0, 5, 5, 12, 12, 12, 0, 5, 5, 0, 10)},
		"hole 1 crosses the outline at (10, ":         {square, rectangle(8, 2, 12, 4)},
		"hole 1 is outside the outline":               {square, rectangle(18, 2, 22, 4)},
		"hole 2 is outside the outline or inside":     {square, rectangle(1, 1, 9, 9), rectangle(2, 2, 4, 4)},
		"hole 1: it has 2 different points":           {square, ring(1, 1, 2, 2, 1, 1)},
		"the outline, which begins at (0, 0), has no": {ring(0, 0, 1, 1, 2, 2)},
		"use finite coordinates":                      {ring(0, 0, 1, math.NaN(), 2, 0)},
	} {
		if _, err := floorplan.FromPolygons([]floorplan.Polygon{polygon}, floorplan.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
