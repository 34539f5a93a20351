package throng_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/floor"
)

func avoidingOnFoot(s *throng.Settings) {
	s.Path.MoveToPath, s.Avoidance = throng.WalkToPath, new(crowd.DefaultSettings())
}

// A wall along x = 10 has doors that grow wider further from the start.
func TestEachBodyTakesTheNearestDoorThatItFits(t *testing.T) {
	widths, radii := []float64{0.4, 0.7, 1.1, 2}, []float64{0.15, 0.2, 0.21, 0, 0.35, 0.5, 0.6, 1.1}
	for _, straight := range []bool{false, true} {
		r := newRig(t, func(s *throng.Settings) { avoidingOnFoot(s); s.Path.Straighten = straight })
		var walls []throng.Wall
		from := -5.0
		for i, width := range widths {
			middle := float64(2 + 5*i)
			walls, from = append(walls, throng.Wall{{X: 10, Y: from}, {X: 10, Y: middle - width/2}}), middle+width/2
		}
		r.must(r.SetWalls(append(walls, throng.Wall{{X: 10, Y: from}, {X: 10, Y: 30}})))
		r.graph(lattice(20, 20, 1.5)).targets(vec{X: 18, Y: 2})
		var handles []throng.Handle
		for _, radius := range radii { // one at a time, so that the sizes keep changing
			handles = append(handles, r.add(throng.Particles{Positions: []vec{{X: 2, Y: 2}}, Radii: []float64{radius}})...)
		}
		for i, h := range handles {
			radius, _ := r.Radius(h)
			door, path := slices.IndexFunc(widths, func(width float64) bool { return width >= 2*radius-1e-6 }), r.path(h)
			if door < 0 {
				r.expect(h, throng.NoPath, vec{X: 2, Y: 2})
				continue
			}
			past := slices.IndexFunc(path, func(p vec) bool { return p.X > 10 })
			if past < 1 {
				t.Fatalf("straight %v: radius %v has the path %v", straight, radii[i], path)
			}
			a, b := path[past-1], path[past]
			if y := a.Lerp(b, (10-a.X)/(b.X-a.X)).Y; math.Abs(y-float64(2+5*door)) > widths[door]/2 {
				t.Errorf("straight %v: radius %v crosses at y = %v, want door %d", straight, radii[i], y, door)
			}
		}
	}
}

func TestPathsKeepTheRadiusFromCorners(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { avoidingOnFoot(s); s.Path.Straighten, s.Avoidance.Radius = true, 0.4 })
	r.graph(r.floorGraph(0.4, block)).targets(vec{X: 27, Y: 9})
	for _, start := range scatter(rand.New(rand.NewPCG(1, 1)), 40, 13) {
		path := r.path(r.addOne(start.Add(vec{X: 1, Y: 1})))
		if len(path) < 3 {
			t.Fatalf("the path from %v is %v", start, path)
		}
		for along := 0.0; along < length(path); along += 0.05 {
			if p := pointAlong(path, along); math.Hypot(max(15-p.X, p.X-25, 0), max(4-p.Y, p.Y-14, 0)) < 0.375 {
				t.Fatalf("the path %v passes %v", path, p)
			}
		}
	}
}

func TestADoorOfSixtyCentimetresIsOpenAtAnyAngle(t *testing.T) {
	for degrees := 0.0; degrees < 90; degrees += 11 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		turned := func(xy ...float64) (points []vec) {
			for p := range slices.Chunk(xy, 2) {
				points = append(points, vec{X: cos*p[0] - sin*p[1], Y: sin*p[0] + cos*p[1]})
			}
			return points
		}
		r := newRig(t, func(s *throng.Settings) { avoidingOnFoot(s); s.Path.Straighten = true })
		r.graph(r.floorGraph(0.25, floor.Polygon{turned(-5, -4, 0, -4, 0, -0.3, 0.2, -0.3, 0.2, -4, 4, -4, 4, 4, 0.2, 4, 0.2, 0.3, 0, 0.3, 0, 4, -5, 4)}))
		r.must(r.SetGoal(0, throng.Goal{Lines: [][2]vec{[2]vec(turned(4, 2, 4, 4))}, RemoveOnArrival: true}))
		r.add(throng.Particles{Positions: turned(-1, 3, -4, -3.5)})
		if arrivals, _ := r.run(200, 0.1); len(arrivals) != 2 {
			t.Errorf("at %v degrees, %d of 2 get out", degrees, len(arrivals))
		}
	}
}

func TestAWaypointOnAWallIsUsableFromOneSideOnly(t *testing.T) {
	r := newRig(t, avoidingOnFoot)
	r.graph(chain(vec{Y: 1}, vec{X: 10, Y: 2}, vec{X: 11, Y: 12})).targets(vec{X: 11, Y: 12})
	r.must(r.SetWalls([]throng.Wall{{{X: -1, Y: 2}, {X: 10, Y: 2}}, {{X: 10, Y: 2}, {X: 10, Y: 13}}}))
	h := r.addOne(vec{Y: 1})
	if arrivals, _ := r.run(250, 0.1); len(arrivals) != 1 {
		t.Errorf("round a corner, it ends as %+v", r.state(h))
	}

	r = newRig(t, avoidingOnFoot).graph(lattice(9, 5, 1.5)).targets(vec{X: 8, Y: 2})
	r.must(r.SetWalls([]throng.Wall{{{X: 4, Y: -3}, {X: 4, Y: 9}}}))
	h = r.addOne(vec{Y: 2})
	r.expect(h, throng.NoPath, vec{Y: 2})
	r.must(r.SetWalls(nil))
	if r.update(); !slices.Contains(r.path(h), vec{X: 4, Y: 2}) {
		t.Errorf("without the wall, its path is %v", r.path(h))
	}
}
