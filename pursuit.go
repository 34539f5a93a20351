package throng

import (
	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/ids"
	"github.com/throng-sim/throng/internal/route"
)

// checkPursuit checks the parts of a goal that have to do with following and fleeing.
func (g *Goal) checkPursuit() error {
	switch {
	case g.Mode == ModeFlee && !(g.SafeDistance > 0 && g.SafeDistance <= maxCoordinate):
		return fault.Invalid.Errorf(`safe_distance is %v: give mode "flee" a cost above 0, up to %v`, g.SafeDistance, maxCoordinate)
	case g.Mode == ModeFlee && len(g.Lines) > 0:
		return fault.Invalid.Errorf(`a goal in mode "flee" has lines: give its threats as points`)
	case len(g.Follow) > 0 && len(g.Targets)+len(g.Lines)+len(g.IDs) > 0:
		return fault.Invalid.Errorf("a goal has both targets and particles to follow: give one or the other")
	}
	_, err := ids.NewIndex("followed particle", g.Follow, len(g.Follow))
	return err
}

// touching is the radius of a followed particle as a target, in its own radii. Discs that avoid
// each other stop a little short of touching.
const touching = 1.5

// followParticles moves the targets of the goals that follow particles to where those are now.
func (e *Engine) followParticles() {
	for index, goal := range e.router.Goals {
		if len(goal.Followed) > 0 {
			e.setGoal(index, *goal)
		}
	}
}

// locate returns those of some followed particles that exist, as targets.
func (e *Engine) locate(followed []route.Target) (targets []route.Target) {
	for _, t := range followed {
		h, _ := e.Find(t.ID)
		if row, exists := e.Row(h); exists {
			if t.At = e.Positions().At(row); t.Radius == 0 {
				radius, _ := e.Radius(h) // the handle is good
				t.Radius = touching * radius
			}
			targets = append(targets, t)
		}
	}
	return targets
}
