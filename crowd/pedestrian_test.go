package crowd

import (
	"fmt"
	"math"
	"testing"
)

// touching is the least distance that two pedestrians' centres may be apart.
var touching = float32(2 * PedestrianSettings().Radius * 0.985)

func TestFollowerKeepsTheTimeGap(t *testing.T) {
	settings := PedestrianSettings()
	for _, speed := range []float32{0.4, 0.7, 1} {
		w := newWorld(t, settings)
		w.add(vec{2, 0}, vec{1000, 0}, speed)
		w.add(vec{}, vec{1000, 0}, 1.4)
		w.run(20)
		if abs(w.VX[1]-speed) > 0.01 {
			t.Fatalf("behind one at %v it walks at %v", speed, w.VX[1])
		}
		// It keeps the time gap, and up to one standing gap more.
		least := float32(2*settings.Radius) + speed*float32(settings.TimeGap)
		if gap := w.X[0] - w.X[1]; gap < least || gap > least+float32(2*settings.Radius)*calibrated.standingGap {
			t.Errorf("at %v it keeps %v behind, where its time gap needs %v", speed, gap, least)
		}
	}
}

func TestPedestriansCrossACircle(t *testing.T) {
	for _, count := range []int{2, 3, 8, 24, 100} {
		t.Run(fmt.Sprint(count), func(t *testing.T) {
			w := newWorld(t, PedestrianSettings())
			for i := range count {
				from := polar(7, 2*math.Pi*float64(i)/float64(count))
				w.add(from, from.scale(-1), 1.3)
			}
			w.allArrive(15+count/2, w.keepsGap(touching))
		})
	}
}

func TestPedestriansNeverOverlapAtAnyStep(t *testing.T) {
	for _, dt := range []float64{0.01, 0.1, 0.25} {
		w, random := newWorld(t, PedestrianSettings()), seeded(2)
		for i := range 144 {
			w.add(vec{float32(i%12) - 6, float32(i/12) - 6}.scale(0.5), vec{random.Float32(), random.Float32()}, 1+random.Float32())
		}
		for range 200 {
			w.steer()
			w.step(dt)
			w.keepsGap(touching)()
		}
	}
}

func TestPedestrianGetsPastThoseWhoStand(t *testing.T) {
	for _, locked := range []bool{false, true} {
		w := newWorld(t, PedestrianSettings())
		w.add(vec{-3, 0}, vec{3, 0}, 1.3)
		for i := -4; i <= 4; i++ {
			at := vec{0, 0.4 * float32(i)}
			row := w.add(at, at, 1.3)
			w.Locked[row] = locked
		}
		if w.allArrive(20, w.keepsGap(touching)); locked && w.position(5) != (vec{}) {
			t.Errorf("a locked one moved to %v", w.position(5))
		}
	}
}

func TestWhoGivesWayToAPedestrian(t *testing.T) {
	for name, c := range map[string]struct {
		change      func(w *world)
		least, most float32 // of the first one's swerve, as a share of both
	}{
		"equals":        {func(*world) {}, 0.45, 0.55},
		"priority":      {func(w *world) { w.Priority[0] = 9 }, 0.01, 0.25},
		"a blind layer": {func(w *world) { w.Layer[1], w.Avoids[0] = 1, 1 }, 0, 0},
	} {
		w := newWorld(t, PedestrianSettings())
		w.add(vec{-4, 0}, vec{4, 0}, 1.3)
		w.add(vec{4, 0}, vec{-4, 0}, 1.3)
		c.change(w)
		var first, second float32
		w.allArrive(9, func() { first, second = max(first, abs(w.Y[0])), max(second, abs(w.Y[1])) })
		if share := first / (first + second); share < c.least || share > c.most || first+second < touching {
			t.Errorf("%s: they swerve by %v and %v", name, first, second)
		}
	}
}

func TestPedestriansOnOtherFloorsAreIgnored(t *testing.T) {
	w := newWorld(t, PedestrianSettings())
	w.add(vec{-4, 0}, vec{4, 0}, 1.3)
	w.add(vec{4, 0}, vec{-4, 0}, 1.3)
	w.Height[1] = 3
	if w.allArrive(7); w.Y[0] != 0 || w.Y[1] != 0 {
		t.Errorf("they swerved, to %v", w.Y)
	}
}

func TestPedestriansSettleAtACrowdedDestination(t *testing.T) {
	settings := PedestrianSettings()
	settings.Crowded.Enabled = true
	w := newWorld(t, settings)
	for i := range 200 {
		w.add(vec{float32(i%10) - 4.5, float32(i/10) + 9}.scale(0.7), vec{}, 1.3)
	}
	w.run(120)
	size := float32(settings.Radius * math.Sqrt(200/settings.Crowded.DensityThreshold))
	if n := w.count(Arrival.Stopped); n < 200 || w.topSpeed() > 0.01 || w.most(w.left) > 1.2*size {
		t.Errorf("%d have stopped within %v, want %v; the fastest moves at %v", n, w.most(w.left), size, w.topSpeed())
	}
}

// The heap is too large for gather, so this also covers its fallback.
func TestHeapOfPedestriansSpreads(t *testing.T) {
	w := newWorld(t, PedestrianSettings())
	for range 300 {
		w.add(vec{}, vec{1000, 0}, 1.3)
	}
	w.run(20)
	w.keepsGap(touching)()
}
