package crowd

import (
	"math"
	"strings"
	"testing"
)

func TestClear(t *testing.T) {
	walls := mustWalls(t, []Wall{
		{Point{0, 0, 0}, Point{0, 2, 0}},
		{Point{0, 2, 0}, Point{2, 4, 0}},
		{Point{10, 0, 0}, Point{10, 10, 10}},
		{Point{20, 0, 0}, Point{20, 0, 0}},
	})
	for name, c := range map[string]struct {
		a, b      Point
		clearance float32
		want      bool
	}{
		"across":            {Point{-1, 1, 0}, Point{1, 1, 0}, 0, false},
		"through a joint":   {Point{-1, 2, 0}, Point{1, 2, 0}, 0, false},
		"onto it":           {Point{-1, 1, 0}, Point{0, 1, 0}, 0, false},
		"off it":            {Point{0, 1, 0}, Point{1, 1, 0}, 0.5, true},
		"past its end":      {Point{-1, -0.2, 0}, Point{1, -0.2, 0}, 0.1, true},
		"too near its end":  {Point{-1, -0.2, 0}, Point{1, -0.2, 0}, 0.3, false},
		"along, too near":   {Point{-0.1, 0.5, 0}, Point{-0.1, 1.5, 0}, 0.3, true},
		"nearer still":      {Point{-0.2, 0.5, 0}, Point{-0.1, 1.5, 0}, 0.3, false},
		"over it":           {Point{-1, 1, 2}, Point{1, 1, 2}, 0.3, true},
		"a little below":    {Point{-1, 1, -0.5}, Point{1, 1, -0.5}, 0, false},
		"on the floor down": {Point{-1, 1, -3}, Point{1, 1, -3}, 0, true},
		"a slope's foot":    {Point{9, 1, 0}, Point{11, 1, 0}, 0, false},
		"under a slope":     {Point{9, 8, 0}, Point{11, 8, 0}, 0, true},
		"a post":            {Point{19, 0.1, 0}, Point{21, 0.1, 0}, 0.2, false},
		"nowhere":           {Point{1, 1, 0}, Point{1, 1, 0}, 2, true},
	} {
		if walls.Clear(c.a, c.b, c.clearance) != c.want {
			t.Errorf("%s: want %v", name, c.want)
		}
	}
	if !(*Walls)(nil).Clear(Point{}, Point{X: 1}, 1) {
		t.Error("no walls block a walk")
	}
}

func TestIndexMissesNoWall(t *testing.T) {
	random := seeded(7)
	near := func(p Point, spread float32) Point {
		return Point{p.X + spread*(random.Float32()-0.5), p.Y + spread*(random.Float32()-0.5), 3 * random.Float32()}
	}
	list := make([]Wall, 300)
	for i := range list {
		list[i].A = near(Point{}, 100)
		list[i].B = near(list[i].A, 10)
	}
	walls := mustWalls(t, list)
	for i := range 2000 {
		a := near(Point{}, 100)
		b, clearance, want := near(a, 30), float32(i%3), true
		walk := newWalk(a, b, clearance, 2)
		for k := range list {
			want = want && !walk.blockedBy(&list[k])
		}
		if walls.Clear(a, b, clearance) != want {
			t.Fatalf("from %v to %v with clearance %v: want %v", a, b, clearance, want)
		}
	}
}

func TestNobodyLeavesAPen(t *testing.T) {
	for _, sides := range []int{3, 4, 200} {
		for _, dt := range []float64{1e-9, frame, 0.4, 50} {
			var pen []vec
			for i := range sides + 1 {
				pen = append(pen, polar(6, 2*math.Pi*float64(i%sides)/float64(sides)).add(vec{2, 2}))
			}
			w := newWorld(t, DefaultSettings())
			w.wall(pen...)
			w.scatter(seeded(9), 48, 4)
			for row := range w.X {
				w.MaxSpeed[row], w.Radius[row] = []float32{1, 30, 1e5}[row%3], []float32{0.3, 1e-6}[row%2]
				w.Layer[row], w.Avoids[row] = uint8(row%5/4), uint32(1-row%5/4)
			}
			for range 40 {
				w.steer()
				w.step(dt)
				for i := range sides * len(w.X) {
					a, b, p := pen[i%sides], pen[i%sides+1], w.position(i/sides)
					if inside := float64(b.x-a.x)*(float64(p.y)-float64(a.y))-float64(b.y-a.y)*(float64(p.x)-float64(a.x)) > -1e-5; !inside {
						t.Fatalf("%d sides, dt %v: row %d is out, at %v", sides, dt, i/sides, p)
					}
				}
			}
		}
	}
}

func TestParticleSlidesAlongAWallOnItsFloorOnly(t *testing.T) {
	w := newWorld(t, DefaultSettings())
	w.wall(vec{0, -50}, vec{0, 3}, vec{0, 4}, vec{0, 50})
	w.add(vec{-1, 0}, vec{5, 8}, 1)
	w.add(vec{-1, 0}, vec{5, 8}, 1)
	w.Height[1] = 3
	w.run(30)
	if w.position(0).sub(vec{-0.25, 8}).length() > 0.2 || w.X[0] > -0.249 || !w.Destination[1].Arrived {
		t.Errorf("they end at %v and %v", w.position(0), w.position(1))
	}
}

func TestBadWallsAreRefused(t *testing.T) {
	if _, err := NewWalls([]Wall{{}, {B: Point{Y: float32(math.NaN())}}}, 2); err == nil || !strings.Contains(err.Error(), "wall 1") {
		t.Errorf("a NaN gives %v", err)
	}
	if _, err := NewWalls(nil, 0); err == nil || !strings.Contains(err.Error(), "height") {
		t.Errorf("no height gives %v", err)
	}
}
