package crowd

import (
	"fmt"
	"testing"
	"time"

	"github.com/throng-sim/throng/soa"
)

// warmCrowd returns a crowd of one particle per square unit, with random headings, whose rows are
// in no spatial order.
func warmCrowd(b *testing.B, settings Settings, count, workers int, kernel soa.Kernel, prepare func(*world)) *world {
	w := newWorldOn(b, settings, workers, kernel)
	w.scatter(seeded(1), count, sqrt(float32(count)))
	w.steer()
	prepare(w)
	for range 10 {
		w.step(frame)
	}
	return w
}

func benchmarkSteps(b *testing.B, settings Settings, count, workers int, kernel soa.Kernel, prepare func(*world)) {
	w := warmCrowd(b, settings, count, workers, kernel, prepare)
	b.ReportAllocs()
	for b.Loop() {
		w.step(frame)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/particle")
}

func (w *world) dropOptionalColumns() {
	w.Radius, w.Priority, w.Layer, w.Avoids, w.Locked = nil, nil, nil, nil, nil
}

func BenchmarkStep(b *testing.B) {
	for _, c := range []struct {
		count, workers int
		kernel         soa.Kernel
	}{{1e5, 1, soa.Auto}, {1e5, 2, soa.Auto}, {1e6, 2, soa.Auto}, {1e5, 2, soa.AVX2}, {1e5, 2, soa.Go}} {
		b.Run(fmt.Sprintf("particles=%d/workers=%d/%v", c.count, c.workers, c.kernel), func(b *testing.B) {
			if _, err := c.kernel.Resolve(); err != nil {
				b.Skip(err)
			}
			benchmarkSteps(b, DefaultSettings(), c.count, c.workers, c.kernel, (*world).dropOptionalColumns)
		})
	}
}

func BenchmarkAwkward(b *testing.B) {
	settings := DefaultSettings()
	settings.Crowded.Enabled = true
	for _, c := range []struct {
		name   string
		change func(w *world, row int)
	}{
		{"even", func(*world, int) {}},
		{"near destinations", func(w *world, row int) { w.Destination[row].Point = Point{X: w.X[row] + 20, Y: w.Y[row]} }},
		{"one destination", func(w *world, row int) { w.Radius[row], w.Destination[row].Point = 0.45, Point{X: 150, Y: 150} }},
		{"outlier", func(w *world, _ int) { w.X[0] = 1e12 }},
		{"sparse", func(w *world, row int) { w.X[row], w.Y[row] = w.X[row]*1000, w.Y[row]*1000 }},
		{"line", func(w *world, row int) { w.X[row], w.Y[row] = w.X[row]*300, 0 }},
		{"one spot", func(w *world, row int) { w.X[row], w.Y[row] = 0, 0 }},
		{"ghosts", func(w *world, row int) { w.Avoids[row] = 0 }},
	} {
		b.Run(c.name, func(b *testing.B) {
			benchmarkSteps(b, settings, 1e5, 2, soa.Auto, func(w *world) {
				for row := range w.X {
					c.change(w, row)
				}
				w.steer()
			})
		})
	}
}

// town returns 40,000 walls: square blocks with streets between them.
func town(t testing.TB) *Walls {
	var list []Wall
	for i := range 10000 {
		x, y := float32(i%100)*3.2, float32(i/100)*3.2
		a, b, c, d := Point{x, y, 0}, Point{x + 1, y, 0}, Point{x + 1, y + 1, 0}, Point{x, y + 1, 0}
		list = append(list, Wall{a, b}, Wall{b, c}, Wall{c, d}, Wall{d, a})
	}
	return mustWalls(t, list)
}

func BenchmarkStepAmongWalls(b *testing.B) {
	benchmarkSteps(b, DefaultSettings(), 1e5, 2, soa.Auto, func(w *world) { w.crowd.SetWalls(town(b)) })
}

func BenchmarkClear(b *testing.B) {
	walls, random := town(b), seeded(1)
	for b.Loop() {
		from := Point{X: random.Float32() * 320, Y: random.Float32() * 320}
		walls.Clear(from, Point{X: from.X + 1.5, Y: from.Y + 1}, 0.25)
	}
}

// BenchmarkDiagonalWalls steps among 100 walls that cross the crowd, whole and in pieces, in turns.
func BenchmarkDiagonalWalls(b *testing.B) {
	var crowds [2]*world
	for which, pieces := range []int{1, 200} {
		var list []Wall
		for i := range 100 * pieces {
			at := func(k int) Point {
				along := 320 * float32(i%pieces+k) / float32(pieces)
				return Point{X: along, Y: 0.8*along + 6*float32(i/pieces) - 270}
			}
			list = append(list, Wall{at(0), at(1)})
		}
		crowds[which] = warmCrowd(b, DefaultSettings(), 1e5, 2, soa.Auto, func(w *world) { w.crowd.SetWalls(mustWalls(b, list)) })
	}
	var spent [2]time.Duration
	for b.Loop() {
		for which, w := range crowds {
			began := time.Now()
			w.step(frame)
			spent[which] += time.Since(began)
		}
	}
	b.ReportMetric(1000*spent[0].Seconds()/float64(b.N), "ms")
	b.ReportMetric(float64(spent[0])/float64(spent[1]), "x-pieces")
}

// BenchmarkEditWalls puts up a square hut in the town, and pulls it down again.
func BenchmarkEditWalls(b *testing.B) {
	walls, random := town(b), seeded(1)
	for b.Loop() {
		x, y := random.Float32()*320, random.Float32()*320
		p, q, r, s := Point{x, y, 0}, Point{x + 4, y, 0}, Point{x + 4, y + 4, 0}, Point{x, y + 4, 0}
		hut := []Wall{{p, q}, {q, r}, {r, s}, {s, p}}
		built, err := walls.Edit(hut, nil)
		if err == nil {
			walls, err = built.Edit(nil, hut)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
