package crowd

import (
	"math"
	"testing"
)

// ORCA's velocity beside one wall is worked out here from its definition alone.
// The velocities that hit the wall are convex, so tangents are tried all round for
// the one that leaves the most room. The answer is the nearest velocity beyond it.
func TestVelocityBesideAWallIsTheNearestAllowed(t *testing.T) {
	const tangents, speed = 4000, 1.4
	w, random := newWorld(t, DefaultSettings()), seeded(3)
	a, b := vec{1, 1}, vec{2, 1.5}
	w.wall(a, b)
	w.scatter(random, 600, 3)
	w.steer()
	bounds := make([]plane, len(w.X))
	horizon := float32(w.crowd.settings.WallTimeHorizon)
	for row := range w.X {
		// Nobody avoids anybody, and the speed limit is too high to matter.
		w.Avoids[row], w.MaxSpeed[row] = 0, 4*speed
		w.VX[row], w.VY[row] = 2*random.Float32()-1, 2*random.Float32()-1
		room := float32(math.Inf(-1))
		for i := range tangents {
			n := polar(1, 2*math.Pi*float64(i)/tangents)
			support := max(n.dot(a.sub(w.position(row))), n.dot(b.sub(w.position(row)))) + w.Radius[row]
			if here := n.dot(w.velocity(row)) - support/horizon; support <= 0 && here > room {
				room, bounds[row] = here, plane{n, support / horizon}
			}
		}
	}
	w.solve()
	hindered := 0
	for row, bound := range bounds {
		if bound.normal == (vec{}) {
			continue // it overlaps the wall, so there is no tangent
		}
		want := w.preferred(row)
		if short := bound.offset - bound.normal.dot(want); short > 0 {
			want = want.add(bound.normal.scale(short))
			hindered++
		}
		if got := w.velocity(row); got.sub(want).length() > 0.01 {
			t.Errorf("row %d at %v took %v, want %v", row, w.position(row), got, want)
		}
	}
	if hindered < 50 {
		t.Errorf("the wall hindered only %d", hindered)
	}
}
