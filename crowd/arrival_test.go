package crowd

import (
	"fmt"
	"math"
	"os"
	"testing"
)

func crowdedAt(threshold float64, comeBack bool) Settings {
	s := withRadius(0.5)
	s.Crowded = Crowded{Enabled: true, DensityThreshold: threshold, ReturnAfterBeingPushedAway: comeBack}
	return s
}

// gather starts particles on a loose spiral round the origin, all bound for it.
func gather(t testing.TB, settings Settings, count int) *world {
	w := newWorld(t, settings)
	for i := range count {
		w.add(polar(math.Sqrt(100+1.6*float64(i)), 2.399963*float64(i)), vec{}, 1)
	}
	return w
}

func (w *world) count(is func(Arrival) bool) (n int) {
	for _, a := range w.Arrival {
		if is(a) {
			n++
		}
	}
	return n
}

func (w *world) wantSettled() {
	w.t.Helper()
	if n, speed, gap := w.count(Arrival.Stopped), w.topSpeed(), w.gap(); n < len(w.X) || speed > 0.01 || gap < 0.98 {
		w.t.Errorf("%d of %d have stopped, the fastest moves at %v, and the closest are %v apart", n, len(w.X), speed, gap)
	}
}

func TestThresholdSetsTheSizeOfTheGroup(t *testing.T) {
	for _, threshold := range []float64{0.3, 0.45, 0.6, 0.75} {
		t.Run(fmt.Sprint(threshold), func(t *testing.T) {
			w := gather(t, crowdedAt(threshold, false), 200)
			w.run(40)
			w.wantSettled()
			got, want := float64(w.most(w.left)), 0.5*math.Sqrt(200/threshold)
			t.Logf("radius %.2f, by the formula %.2f", got, want)
			if math.Abs(got-want) > 0.06*want {
				t.Error("want them within 6%")
			}
		})
	}
}

func TestTenThousandComeToRest(t *testing.T) {
	if os.Getenv("THRONG_LONG_TESTS") == "" {
		t.Skip("set THRONG_LONG_TESTS to run this: it takes many seconds")
	}
	w := gather(t, crowdedAt(0.6, false), 10000)
	w.run(80)
	w.wantSettled()
}

func TestTravellerPushesThroughASettledGroup(t *testing.T) {
	w := gather(t, crowdedAt(0.6, false), 200)
	w.run(25)
	traveller := w.add(vec{-14, 0}, vec{14, 0}, 1)
	nearest, steps := float32(14), 0
	for ; steps < 90*fps && !w.Arrival[traveller].Reached(); steps++ {
		w.run(frame)
		nearest = min(nearest, w.position(traveller).length())
	}
	t.Logf("crossed in %d s, passing %.1f from the centre", steps/fps, nearest)
	if !w.Arrival[traveller].Reached() || nearest > 4 {
		t.Error("want it to arrive, by way of the middle")
	}
	w.run(10)
	w.wantSettled()
}

func TestWithoutCrowdedTheShovingGoesOn(t *testing.T) {
	w := gather(t, withRadius(0.5), 100)
	w.run(40)
	if speed, size := w.topSpeed(), w.most(w.left); speed < 0.1 || w.count(Arrival.Reached) > 0 || w.gap() < 0.98 {
		t.Errorf("the fastest moves at %v in a group of radius %v, and the closest are %v apart", speed, size, w.gap())
	}
}

func TestArrivalEasesItsPriorityDown(t *testing.T) {
	w := newWorld(t, crowdedAt(0.6, false))
	w.add(vec{3, 0}, vec{}, 1)
	w.run(2)
	a := &w.Arrival[0]
	if a.Reached() || a.Crowded() || a.PriorityMultiplier() != PriorityDefault || a.FlowFollowing() != 0 || a.Progress() < 0.99 {
		t.Fatalf("on its way it is %+v", *a)
	}
	last := a.PriorityMultiplier()
	w.run(4, func() {
		if fall := last - a.PriorityMultiplier(); fall < 0 || fall > 0.1 {
			t.Errorf("the multiplier jumped by %v", -fall)
		}
		last = a.PriorityMultiplier()
	})
	if !a.Stopped() || abs(last-PriorityStopped) > 1e-6 || a.FlowFollowing() != 1 || a.Progress() > 0.01 {
		t.Errorf("at rest it is %+v", *a)
	}
}

func TestDisplacedParticleReturnsOnlyIfAllowed(t *testing.T) {
	for _, comeBack := range []bool{false, true} {
		w := newWorld(t, crowdedAt(0.6, comeBack))
		w.add(vec{}, vec{}, 1)
		w.run(1)
		w.X[0] = 6
		a := &w.Arrival[0]
		if w.run(2); w.X[0] != 6 || !a.Stopped() {
			t.Errorf("it did not wait: %+v", *a)
		}
		if w.run(3); comeBack && (a.Stopped() || a.PriorityMultiplier() != PriorityMovingBack) {
			t.Errorf("it is not walking back: %+v", *a)
		}
		if w.run(5); w.Destination[0].Arrived != comeBack || !a.Stopped() || !a.Reached() {
			t.Errorf("with return %v it ends at %v as %+v", comeBack, w.position(0), *a)
		}
	}
}

func TestGroupThatMayReturnStillComesToRest(t *testing.T) {
	w := gather(t, crowdedAt(0.6, true), 200)
	w.run(60)
	w.wantSettled()
}

func TestSmallGroupThatMayReturnComesToRest(t *testing.T) {
	for count := 2; count <= 6; count++ {
		w := newWorld(t, crowdedAt(0.7, true))
		for i := range count {
			w.add(vec{-3 - 1.5*float32(i), 0.1 * float32(i)}, vec{}, 1.4)
		}
		w.run(40)
		var top float32
		if w.run(10, func() { top = max(top, w.topSpeed()) }); top > 0.05 {
			t.Errorf("one of %d still moves at %v", count, top)
		}
	}
}

func TestHeapSpreadsAndSettles(t *testing.T) {
	w := newWorld(t, crowdedAt(0.6, false))
	w.scatter(seeded(1), 200, 10)
	for row := range w.X {
		w.Destination[row].Point = Point{X: 5, Y: 5}
	}
	w.run(40)
	w.wantSettled()
}

func TestSettledParticlesSetOffAgain(t *testing.T) {
	w := gather(t, crowdedAt(0.6, false), 30)
	w.run(20)
	w.wantSettled()
	for row := range w.X {
		w.Destination[row].X = 20
	}
	if w.run(frame); w.count(Arrival.Reached) > 0 {
		t.Error("a new destination left some reached")
	}
	w.run(40)
	w.wantSettled()
	if far := w.most(w.left); far > 4.2 {
		t.Errorf("one is %v from the new destination", far)
	}

	w.X[0], w.Y[0] = 40, 0
	w.run(1)
	w.Arrival[0].Clear()
	if w.run(2); w.Arrival[0].Reached() || w.X[0] > 38.5 {
		t.Errorf("after Clear it is at %v as %+v", w.position(0), w.Arrival[0])
	}
}

func TestBriefCrowdStopsNobody(t *testing.T) {
	w := newWorld(t, crowdedAt(0.6, false))
	w.add(vec{3, 0}, vec{}, 1)
	w.aim = w.position // no progress, so only the delay holds it back
	passer := w.add(vec{50, 0}, vec{99, 0}, 0)
	w.Radius[passer] = 2.4
	w.run(2)
	w.X[passer] = 0
	w.run(0.3)
	w.X[passer] = 50
	if !w.Arrival[0].Crowded() {
		t.Error("the passer-by was not counted")
	}
	if w.run(1); w.Arrival[0].Reached() {
		t.Error("it stopped for a passer-by")
	}
	w.X[passer] = 0
	if w.run(1); !w.Arrival[0].Reached() {
		t.Error("it did not stop for one who stays")
	}
}

func TestDensityAgreesWithCounting(t *testing.T) {
	const threshold = 0.3
	w, random := newWorld(t, crowdedAt(threshold, false)), seeded(3)
	w.scatter(random, 1500, 40)
	for row := range w.X {
		w.Locked[row], w.Radius[row], w.Height[row] = true, 0.2+0.45*random.Float32(), float32(5*random.IntN(2))
		w.Destination[row].Point = Point{X: float32(10 + 10*random.IntN(3)), Y: 20}
		if row%3 == 0 {
			w.Destination[row].Point = Point{40 * random.Float32(), w.Y[row], w.Height[row]}
		}
	}
	w.run(0.5)
	for row, d := range w.Destination {
		var cover float32
		for other := range w.X {
			if w.Height[other] == d.Height && w.position(other).sub(d.ground()).length() <= w.left(row) {
				cover += w.Radius[other] * w.Radius[other]
			}
		}
		share := cover / (w.left(row) * w.left(row))
		if want := share > threshold && w.Height[row] == d.Height; w.Arrival[row].Crowded() != want && abs(share-threshold) > 1e-4 {
			t.Errorf("row %d: crowded is %v at a cover of %v", row, !want, share)
		}
	}
	if n := w.count(Arrival.Crowded); n < 100 || n > 1400 {
		t.Errorf("%d are crowded, which tests too little", n)
	}
}
