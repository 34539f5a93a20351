package throng_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
)

// The second engine has an edge reweighed and put back in every frame, which leaves its weights as
// they were but has it solve afresh, and look at every particle that is off its field's hops.
func TestMovingTargetsCostLittleAndGiveTheSameRoutesAsSolvingAfresh(t *testing.T) {
	const side, frames = 60, 40
	random := rand.New(rand.NewPCG(3, 4))
	graph := lattice(side, side, 1.5)
	for i, by := range scatter(random, len(graph.Points), 0.2) {
		graph.Points[i] = graph.Points[i].Add(by)
	}
	targets, velocities, particles := scatter(random, 9, side), scatter(random, 9, 0.1), scatter(random, 6000, side)
	var rigs [2]rig
	for i := range rigs {
		rigs[i] = newRig(t, nil).graph(graph).targets(targets...)
		rigs[i].add(throng.Particles{Positions: particles})
	}
	shifted, afresh := rigs[0], rigs[1]
	for frame := range frames {
		for i, v := range velocities {
			targets[i] = targets[i].Add(v)
		}
		for _, open := range []bool{false, true} {
			afresh.must(afresh.SetEdgesOpen(0, open, [2]int64{0, 1}))
		}
		for _, r := range rigs {
			r.targets(slices.Clone(targets)...).run(1, 0.1)
		}
		for row := range shifted.Len() {
			if got, want := shifted.state(shifted.Handle(row)), afresh.state(afresh.Handle(row)); got.Position != want.Position {
				t.Fatalf("frame %d: row %d is at %v, want %v", frame, row, got.Position, want.Position)
			}
		}
	}
	if got, whole := shifted.Stats().Settled, afresh.Stats().Settled; got > whole*2/3 {
		t.Errorf("moving the targets settled %d waypoints, against %d afresh", got, whole)
	}
}
