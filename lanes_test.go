package throng_test

import (
	"testing"

	"github.com/throng-sim/throng"
)

// Two people to a square unit, in a corridor 3 wide, whose exits are busy.
func TestOpposedCrowdsFormLanes(t *testing.T) {
	r := crowdRig(t, func(s *throng.Settings) { s.Travel.Speed = 1.3 }).graph(chain(vec{X: -16}, vec{X: -8}, vec{}, vec{X: 8}, vec{X: 16}))
	r.must(r.SetWalls(fence(vec{X: -18, Y: -1.5}, vec{X: 18, Y: -1.5}, vec{X: 18, Y: 1.5}, vec{X: -18, Y: 1.5})))
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModePosition, RemoveOnArrival: true}))
	var people throng.Particles
	for _, p := range lattice(18, 4, 0).Points {
		at := vec{X: 0.4 + 0.67*p.X, Y: 0.75 * (p.Y - 1.5)}
		people.Positions = append(people.Positions, at, at.Scale(-1))
		people.Targets = append(people.Targets, vec{X: -16, Y: at.Y}, vec{X: 16, Y: -at.Y})
	}
	r.add(people)
	r.finish(120)
	t.Logf("all passed in %.0f s", r.Time())
}
