package command

import (
	"fmt"
	"slices"

	"github.com/throng-sim/throng"
)

const scatterMend = `set scatter = "ground" in [particles]`

// scattersInBox reports whether the particles were scattered with no regard for the ground.
func (q *inquiry) scattersInBox() bool {
	return len(q.scene.Particles.Positions) == 0 && !q.scene.Scatter.Ground
}

// wallsCause explains the particles that get a route once the walls are gone.
func (q *inquiry) wallsCause() string {
	if q.scattersInBox() {
		return "walls shut them in, and a scatter in a box puts particles inside buildings too; " + scatterMend
	}
	return "walls hide every waypoint that leads there, or leave only gaps narrower than the particle; add waypoints on that side, or use a smaller radius"
}

// blameFloors dismisses the particles that stand outside the floor, where all graphs are floors.
func (q *inquiry) blameFloors() {
	graphs := q.e.Graphs()
	if slices.ContainsFunc(graphs, func(g throng.BuiltGraph) bool { return g.Floor() == nil }) {
		return
	}
	outside := func(h throng.Handle) bool {
		state, _ := q.e.State(h)
		return !slices.ContainsFunc(graphs, func(g throng.BuiltGraph) bool {
			_, on := g.Floor().Under(state.Position)
			return on
		})
	}
	first := slices.IndexFunc(q.stuck, outside)
	if first < 0 {
		return
	}
	state, _ := q.e.State(q.stuck[first])
	mend := "move them onto it"
	if q.scattersInBox() {
		mend = scatterMend
	}
	q.dismiss(fmt.Sprintf("they are outside the floor, the first at %s; %s", shownPlace(state.Position), mend), outside)
}

// floorCause explains what is left on a floor, which has no key for joining its waypoints.
func (q *inquiry) floorCause() string {
	state, _ := q.e.State(q.stuck[0])
	return fmt.Sprintf("no way that is wide enough leads from them to a target on the floor, the first being at %s; "+
		"check the doors and the targets, or use a smaller radius", shownPlace(state.Position))
}

func shownPlace(p throng.Vec) string { return fmt.Sprintf("(%.7g, %.7g, %.7g)", p.X, p.Y, p.Z) }
