package throng

import (
	"cmp"
	"context"
)

// A Signpost is one waypoint's entry in a field: its next step towards the closest target.
type Signpost struct {
	// Next is the id of the next waypoint, or -1 at an exit. Target is the
	// target's id. Both are -1 where there is no route.
	Next, Target int64
	// Cost includes the straight line from the exit to the target. It is +Inf where there is no route.
	Cost float64
}

// Field returns, by graph and row, the way from each waypoint to the closest of
// a goal's targets, for a kind. It reads the field that particles follow if that
// is up to date, and otherwise solves one.
func (e *Engine) Field(ctx context.Context, goal, kind int) ([][]Signpost, error) {
	profile, err := e.profile(kind)
	if err = cmp.Or(checkIndexes("goal", e.GoalCount(), goal), err); err != nil {
		return nil, err
	}
	field, err := e.router.ClosestField(ctx, e.router.Goals[goal], profile, !e.outOfDate())
	if err != nil {
		return nil, err
	}
	signposts := make([][]Signpost, len(e.world.Layers))
	for i, l := range e.world.Layers {
		for _, node := range l.Nodes() {
			signposts[i] = append(signposts[i], Signpost(field.Signpost(e.world.First[i]+node)))
		}
	}
	return signposts, nil
}
