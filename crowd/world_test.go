package crowd

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
)

const (
	fps   = 30
	frame = 1.0 / fps
)

// A world is a small host: it steers each particle straight at its destination.
type world struct {
	Particles
	t     testing.TB
	crowd *Crowd
	aim   func(row int) vec // where to steer instead, if set
}

func newWorld(t testing.TB, settings Settings) *world {
	if testing.Short() {
		t.Skip("one worker gives the race detector nothing to find")
	}
	return newWorldOn(t, settings, 1, soa.Auto)
}

func newWorldOn(t testing.TB, settings Settings, workers int, kernel soa.Kernel) *world {
	pool := scheduler.New(workers)
	t.Cleanup(pool.Close)
	c, err := New(settings, pool, kernel)
	if err != nil {
		t.Fatal(err)
	}
	return &world{t: t, crowd: c}
}

func withRadius(radius float64) Settings {
	s := DefaultSettings()
	s.Radius = radius
	return s
}

func (w *world) add(from, to vec, speed float32) int {
	w.X, w.Y, w.Height = append(w.X, from.x), append(w.Y, from.y), append(w.Height, 0)
	w.VX, w.VY = append(w.VX, 0), append(w.VY, 0)
	w.PreferredX, w.PreferredY = append(w.PreferredX, 0), append(w.PreferredY, 0)
	w.MaxSpeed, w.Radius = append(w.MaxSpeed, speed), append(w.Radius, float32(w.crowd.settings.Radius))
	w.Priority, w.Locked = append(w.Priority, 1), append(w.Locked, false)
	w.Layer, w.Avoids = append(w.Layer, 0), append(w.Avoids, math.MaxUint32)
	w.Sidestep, w.Arrival = append(w.Sidestep, Sidestep{}), append(w.Arrival, Arrival{})
	w.Destination = append(w.Destination, Destination{Point: Point{X: to.x, Y: to.y}, Active: true})
	return len(w.X) - 1
}

// scatter adds particles at random in a square, each bound far off in a random direction.
func (w *world) scatter(random *rand.Rand, count int, side float32) {
	for range count {
		from := vec{random.Float32(), random.Float32()}.scale(side)
		heading := vec{random.Float32() - 0.5, random.Float32() - 0.5}.unit()
		w.add(from, from.add(heading.scale(1e4)), 1.4)
	}
}

// wall puts up walls along a polyline, in place of any others.
func (w *world) wall(points ...vec) {
	var list []Wall
	for i := range len(points) - 1 {
		list = append(list, Wall{Point{X: points[i].x, Y: points[i].y}, Point{X: points[i+1].x, Y: points[i+1].y}})
	}
	w.crowd.SetWalls(mustWalls(w.t, list))
}

func mustWalls(t testing.TB, list []Wall) *Walls {
	walls, err := NewWalls(list, 2)
	if err != nil {
		t.Fatal(err)
	}
	return walls
}

func (w *world) position(row int) vec { return vec{w.X[row], w.Y[row]} }
func (w *world) velocity(row int) vec { return vec{w.VX[row], w.VY[row]} }
func (w *world) left(row int) float32 {
	return w.Destination[row].ground().sub(w.position(row)).length()
}

func (w *world) steer() {
	for row := range w.X {
		to := w.Destination[row].ground()
		if w.aim != nil {
			to = w.aim(row)
		}
		w.Destination[row].Arrived = w.left(row) <= w.Radius[row]
		v := to.sub(w.position(row)).unit().scale(w.MaxSpeed[row])
		if w.Destination[row].Arrived {
			v = vec{}
		}
		w.PreferredX[row], w.PreferredY[row] = v.x, v.y
	}
}

func (w *world) step(dt float64) {
	if err := w.crowd.Step(w.t.Context(), &w.Particles, dt); err != nil {
		w.t.Fatal(err)
	}
}

// run steers and steps for some seconds, and calls the watchers after each step.
func (w *world) run(seconds float64, watchers ...func()) {
	for range int(seconds * fps) {
		w.steer()
		w.step(frame)
		for _, watch := range watchers {
			watch()
		}
	}
}

// gap returns the least distance between two centres.
func (w *world) gap() float32 {
	least := float32(math.MaxFloat32)
	for i := range w.X {
		for j := range i {
			least = geom.Lesser(w.position(i).sub(w.position(j)).square(), least)
		}
	}
	return sqrt(least)
}

func (w *world) keepsGap(least float32) func() {
	return func() {
		if gap := w.gap(); gap < least {
			w.t.Fatalf("two centres are %v apart, want at least %v", gap, least)
		}
	}
}

// most returns the greatest value of a measure over the rows.
func (w *world) most(measure func(row int) float32) (most float32) {
	for row := range w.X {
		most = max(most, measure(row))
	}
	return most
}

func (w *world) topSpeed() float32 {
	return w.most(func(row int) float32 { return w.velocity(row).length() })
}

func polar(radius, angle float64) vec {
	return vec{float32(radius * math.Cos(angle)), float32(radius * math.Sin(angle))}
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }
