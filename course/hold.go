package course

import (
	"errors"

	"github.com/throng-sim/throng/spatial"
)

// A sphere that has triggered is held until the traveller leaves it. That only
// matters if the sphere can come round again first, which takes a cycle of
// checkpoints that all touch it. Only those spheres hold a single point, so on
// an ordinary course there is nothing to keep up to date. A vehicle can be in
// spheres that do not touch, so the other bits of Progress.held go to them.

const (
	// holdMargin keeps a point that rounding put just outside a sphere, on its
	// way in, from counting as having left.
	holdMargin = 1.001

	// maxOverlapTests bounds the search, which is quadratic on a heap of spheres.
	maxOverlapTests = 1 << 26
)

var errTangled = errors.New("too many checkpoints overlap it; spread them out or make them smaller")

func (t *Track) assignHolds() error {
	var (
		taken   uint64
		tests   int
		pending []int
	)
	claim := func(g *trigger) {
		// The bit comes from the index, so that it survives compiling again.
		if bit := uint64(1) << (g.index % 64); taken&bit == 0 {
			g.hold, taken = bit, taken|bit
			t.holders = append(t.holders, *g)
		}
	}
	searchedFor := make([]*trigger, len(t.triggers))
	for _, index := range t.order {
		g := &t.triggers[index]
		pending = append(pending[:0], t.Next(index)...)
		for len(pending) > 0 && searchedFor[index] != g {
			i := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if searchedFor[i] != g && g.overlaps(&t.triggers[i]) {
				searchedFor[i] = g
				pending = append(pending, t.next[i+1]...)
				tests += len(t.next[i+1])
			}
		}
		if searchedFor[index] == g {
			g.holdsPoints = true
			claim(g)
		}
		if g.holdsPoints && g.hold == 0 || tests > maxOverlapTests {
			return t.checkpoints[index].blame(errTangled)
		}
	}
	for _, index := range t.order {
		claim(&t.triggers[index])
	}
	return nil
}

// stillHeld returns those of the held bits whose spheres the traveller is not
// yet out of, at the share at of its step.
func (t *Track) stillHeld(held uint64, corners []Move, at float64) (still uint64) {
	if held == 0 {
		return 0
	}
	for i := range t.holders {
		if g := &t.holders[i]; held&g.hold != 0 && !g.leftBy(corners, at) {
			still |= g.hold
		}
	}
	return still
}

// leftBy reports whether every corner is outside and heading away, or the whole
// vehicle is well clear. Outside alone would not do: a long vehicle's tail
// would trigger the sphere that its nose has just left.
func (g *trigger) leftBy(corners []Move, at float64) bool {
	var first spatial.Vec
	receding, size := true, 0.0
	for i, m := range corners {
		p := m.From.Lerp(m.To, at)
		if i == 0 {
			first = p
		}
		size = max(size, p.Dist(first))
		receding = receding && !g.contains(p) && p.Sub(g.centre).Dot(m.To.Sub(m.From)) > 0
	}
	return receding || first.Dist(g.centre) > float64(g.radius*holdMargin)+size
}
