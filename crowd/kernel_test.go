package crowd

import (
	"fmt"
	"hash/fnv"
	"math"
	"testing"

	"github.com/throng-sim/throng/internal/guard"
	"github.com/throng-sim/throng/soa"
)

// medley fills a world with some of everything. It uses only arithmetic that is
// the same on every machine.
func (w *world) medley(count int, seed uint64) {
	random := seeded(seed)
	side := float32(0.7 * sqrt(float32(count)))
	w.scatter(random, count, side)
	w.wall(vec{1, 1}, vec{side / 2, 2}, vec{side / 2, side / 2}, vec{side, side / 3})
	for row := range count {
		w.Radius[row], w.Priority[row] = float32(10+random.IntN(20))/100, float32(1+random.IntN(3))
		w.VX[row], w.VY[row] = random.Float32()-0.5, random.Float32()-0.5
		switch random.IntN(16) {
		case 0:
			w.Locked[row] = true
		case 1:
			w.Layer[row], w.Avoids[row] = 1, 2
		case 2:
			w.Height[row] = float32(random.IntN(5))
		case 3:
			w.X[row], w.Y[row], w.VX[row], w.VY[row] = 2, 3, 0, 0
		case 4, 5:
			w.X[row], w.Y[row] = float32(int(w.X[row])), float32(int(w.Y[row]))
		case 6, 7, 8, 9:
			w.Destination[row].Point = Point{X: 3, Y: 4}
		}
	}
}

func (w *world) checksum() uint64 {
	sum := fnv.New64a()
	for row := range w.X {
		fmt.Fprint(sum, math.Float32bits(w.X[row]), math.Float32bits(w.Y[row]), math.Float32bits(w.VX[row]), math.Float32bits(w.VY[row]), w.Arrival[row].Reached())
	}
	return sum.Sum64()
}

// eachModel runs a test with each model's settings, and with crowded destinations.
func eachModel(t *testing.T, test func(*testing.T, Settings)) {
	for _, settings := range []Settings{crowdedAt(0.3, true), PedestrianSettings()} {
		settings.Crowded.Enabled, settings.Crowded.ReturnAfterBeingPushedAway = true, true
		t.Run(settings.Model.String(), func(t *testing.T) { test(t, settings) })
	}
}

func TestKernelsAgreeAtEveryTail(t *testing.T) { eachModel(t, kernelsAgreeAtEveryTail) }

func kernelsAgreeAtEveryTail(t *testing.T, settings Settings) {
	for count := 1; count <= 5*lanes+1; count++ {
		settings.MaxNeighbours = []int{10, 1, 3, NeighbourLimit}[count%4]
		var want uint64
		for _, kernel := range soa.Kernels() {
			w := newWorldOn(t, settings, 1, kernel)
			w.medley(count, uint64(count))
			w.run(frame)
			c := w.crowd
			c.tree.bodies, c.tree.boxes = guard.Clone(t, c.tree.bodies), guard.Clone(t, c.tree.boxes)
			c.tree.xs, c.tree.ys = guard.Clone(t, c.tree.xs), guard.Clone(t, c.tree.ys)
			c.chosen, c.grid.slots = guard.Clone(t, c.chosen), guard.Clone(t, c.grid.slots)
			w.run(3 * frame)
			if kernel == soa.Go {
				want = w.checksum()
			} else if w.checksum() != want {
				t.Errorf("with %d particles, %v differs from go", count, kernel)
			}
		}
	}
}

func TestSameBitsForAnyWorkersAndKernel(t *testing.T) { eachModel(t, sameBitsForAnyWorkersAndKernel) }

func sameBitsForAnyWorkersAndKernel(t *testing.T, settings Settings) {
	var want uint64
	for i, kernel := range append(soa.Kernels(), soa.Auto) {
		w := newWorldOn(t, settings, 1+i, kernel)
		w.medley(9000, 1)
		w.run(3 * frame)
		if i == 0 {
			want = w.checksum()
		} else if w.checksum() != want {
			t.Errorf("%d workers with %v differ from one with go", 1+i, kernel)
		}
	}
}

// The checksum pins the bits across architectures. It changes whenever behaviour does.
func TestSameBitsOnEveryArchitecture(t *testing.T) { eachModel(t, sameBitsOnEveryArchitecture) }

func sameBitsOnEveryArchitecture(t *testing.T, settings Settings) {
	want := [...]uint64{ORCA: 0xdb1543e80abec34c, Pedestrian: 0xbdd50cfceb92bbab}[settings.Model]
	for _, kernel := range soa.Kernels() {
		w := newWorldOn(t, settings, 1, kernel)
		w.medley(150, 2)
		w.run(6)
		if got := w.checksum(); got != want {
			t.Errorf("%v: checksum %#x, want %#x", kernel, got, want)
		}
	}
}
