package throng

import (
	"context"
	"slices"

	"github.com/throng-sim/throng/internal/world"
)

// A wallRule is all that the walls' index takes from the settings. It is zero while walls
// do not count.
type wallRule struct {
	up     Axis
	height float64
}

func (s Settings) wallRule() wallRule {
	if avoidance := s.avoidance(); avoidance != nil {
		return wallRule{s.Up, avoidance.Height}
	}
	return wallRule{}
}

// fitWalls indexes the walls, and bars the edges that run through one. As for a door, that
// is done at once, so that whatever is read before the next update knows of them.
func (e *Engine) fitWalls() {
	var walls []world.Wall
	rule, hadWalls := e.settings.wallRule(), e.world.WallIndex() != nil
	if rule != (wallRule{}) {
		walls = worldWalls(e.walls)
	}
	// This cannot fail: the walls and their height have been checked, and the context never ends.
	walled, _ := e.world.IndexWalls(context.Background(), e.pool, walls, rule.height)
	if hadWalls || len(walls) > 0 {
		e.invalidate(change{metric: e.metric.SetWalled(walled)})
	}
}

// A wallEdit is the walls that one call has added and removed.
type wallEdit struct{ add, remove []Wall }

// arcsPerWall is about how many arcs are tested for each wall of an edit. It decides when
// testing them all afresh, on all workers, is quicker.
const arcsPerWall = 256

// statesPerArc is how many states a search settles in the time that testing one arc takes.
const statesPerArc = 2

// editWalls follows an edit in time proportional to it, and charges that to the budget.
func (e *Engine) editWalls(edit *wallEdit) {
	rule := e.settings.wallRule()
	if rule == (wallRule{}) {
		return
	}
	add, remove := worldWalls(edit.add), worldWalls(edit.remove)
	large := (len(add)+len(remove))*arcsPerWall > max(len(e.world.Graph.Head), 16*arcsPerWall)
	if large || e.world.WallIndex() == nil || len(e.walls) == 0 {
		e.fitWalls()
		return
	}
	// This cannot fail: the added walls have been checked, and the removed ones were in the list.
	arcs, walled, _ := e.world.EditWalls(add, remove)
	c := change{metric: e.metric.SetSomeWalled(arcs, walled)}
	for _, wall := range slices.Concat(add, remove) {
		c.metric |= e.metric.NoteWall(wall, rule.height)
	}
	e.backlog.charged += statesPerArc * len(arcs)
	e.invalidate(c)
}

func worldWalls(walls []Wall) []world.Wall {
	converted := make([]world.Wall, len(walls))
	for i, wall := range walls {
		converted[i] = wall
	}
	return converted
}
