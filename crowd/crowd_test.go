package crowd

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/throng-sim/throng/soa"
)

func TestBadSettingsAreNamed(t *testing.T) {
	for key, spoil := range map[string]func(*Settings){
		".radius":             func(s *Settings) { s.Radius = 0 },
		".height":             func(s *Settings) { s.Height = math.NaN() },
		".neighbour_distance": func(s *Settings) { s.NeighbourDistance = math.Inf(1) },
		".max_neighbours":     func(s *Settings) { s.MaxNeighbours = 65 },
		".time_horizon":       func(s *Settings) { s.TimeHorizon = -1 },
		".wall_time_horizon":  func(s *Settings) { s.WallTimeHorizon = 0 },
		".density_threshold":  func(s *Settings) { s.Crowded = Crowded{Enabled: true, DensityThreshold: 0.95} },
	} {
		s := DefaultSettings()
		spoil(&s)
		_, err := New(s, nil, soa.Auto)
		for _, err := range []error{err, newWorld(t, DefaultSettings()).crowd.SetSettings(s)} {
			if err == nil || !strings.Contains(err.Error(), key) {
				t.Errorf("a bad %s gives %v", key, err)
			}
		}
	}
}

func TestRefusedStepChangesNothing(t *testing.T) {
	nan := float32(math.NaN())
	for want, spoil := range map[string]func(*world){
		"row 7 has x NaN":              func(w *world) { w.X[7] = nan },
		"row 39 has height +Inf":       func(w *world) { w.Height[39] = float32(math.Inf(1)) },
		"row 0 has preferred velocity": func(w *world) { w.PreferredY[0] = nan },
		"row 1 has speed -1":           func(w *world) { w.MaxSpeed[1] = -1 },
		"row 2 has radius 0":           func(w *world) { w.Radius[2] = 0 },
		"row 3 has priority 0":         func(w *world) { w.Priority[3] = 0 },
		"row 4 has layer 32":           func(w *world) { w.Layer[4] = 32 },
		"row 5 has destination":        func(w *world) { w.Destination[5].Y = nan },
		"column Locked has 3 rows":     func(w *world) { w.Locked = w.Locked[:3] },
		"column Destination has 0":     func(w *world) { w.Destination = nil },
	} {
		w := newWorld(t, crowdedAt(0.6, false))
		w.medley(40, 1)
		spoil(w)
		before := w.checksum()
		if err := w.crowd.Step(t.Context(), &w.Particles, frame); err == nil || !strings.Contains(err.Error(), want) || w.checksum() != before {
			t.Errorf("got %v, want %q and no change", err, want)
		}
	}
}

func TestStepsThatDoNothing(t *testing.T) {
	w := newWorld(t, crowdedAt(0.6, false))
	w.step(frame) // with no rows
	w.medley(40, 1)
	w.run(1)
	before := w.checksum()
	w.step(0)
	for _, dt := range []float64{-1, math.NaN(), math.Inf(1)} {
		if w.crowd.Step(t.Context(), &w.Particles, dt) == nil {
			t.Errorf("dt = %v is accepted", dt)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := w.crowd.Step(ctx, &w.Particles, frame); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled step gives %v", err)
	}
	if w.checksum() != before {
		t.Error("the particles changed")
	}
}

func TestExtremeValuesStayFinite(t *testing.T) {
	for seed := range uint64(300) {
		var want uint64
		for _, kernel := range soa.Kernels() {
			random := seeded(seed)
			size := func() float32 { return []float32{1e-40, 1e-20, 1e-6, 1, 1, 1e9}[random.IntN(6)] }
			place := func() vec { return vec{float32(random.IntN(3)-1) * size(), float32(random.IntN(3)-1) * size()} }
			s := crowdedAt(0.6, true)
			s.Model, s.TimeGap = Model(seed%2), float64(size())
			s.NeighbourDistance, s.TimeHorizon, s.WallTimeHorizon = float64(size()), float64(size()), float64(size())
			w := newWorldOn(t, s, 1, kernel)
			w.wall(place(), place(), place())
			for row := range 20 {
				w.add(place(), place(), size())
				w.Radius[row], w.Priority[row] = size(), size()
			}
			for range 4 { // a step fails if the one before left a NaN
				w.steer()
				w.step(min(float64(size()), 1e6))
			}
			if kernel == soa.Go {
				want = w.checksum()
			} else if w.checksum() != want {
				t.Errorf("with seed %d, %v differs from go", seed, kernel)
			}
		}
	}
}

func TestGhostsStayOutOfTheGrid(t *testing.T) {
	w := newWorld(t, crowdedAt(0.6, false))
	w.scatter(seeded(1), 50, 2)
	clear(w.Avoids)
	w.run(1)
	for row := range w.X {
		if w.velocity(row).sub(w.preferred(row)).length() > 1e-6 || w.crowd.tree.count > 0 {
			t.Fatalf("row %d moves at %v, and the grid holds %d", row, w.velocity(row), w.crowd.tree.count)
		}
	}
}

func TestSteadyStepAllocatesNothing(t *testing.T) { eachModel(t, steadyStepAllocatesNothing) }

func steadyStepAllocatesNothing(t *testing.T, settings Settings) {
	w := newWorldOn(t, settings, 2, soa.Auto)
	w.medley(600, 1)
	w.run(1)
	if n := testing.AllocsPerRun(20, func() { w.step(frame) }); n > 0 {
		t.Errorf("a step allocates %v times", n)
	}
}
