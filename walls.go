package throng

import (
	"context"
	"slices"

	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/world"
)

// A Wall is a segment that particles which avoid each other cannot cross. It
// stands on the line between its ends, as tall as the avoidance's Height.
type Wall [2]Vec

// SetWalls replaces the walls. They count only while avoidance is on.
func (e *Engine) SetWalls(walls []Wall) error {
	if e.closed {
		return ErrClosed
	}
	for i, wall := range walls {
		if checkPoints("end", wall[:]) != nil {
			return fault.Invalid.Errorf("wall %d runs from %v to %v: use finite coordinates, within %v of zero", i, wall[0], wall[1], maxCoordinate)
		}
	}
	if !slices.Equal(walls, e.walls) {
		e.walls = slices.Clone(walls)
		e.invalidate(change{walls: true})
	}
	return nil
}

// Walls returns the engine's own list of walls, which must not be changed.
func (e *Engine) Walls() []Wall { return e.walls }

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
		for _, wall := range e.walls {
			walls = append(walls, wall)
		}
	}
	// This cannot fail: the walls and their height have been checked, and the context never ends.
	walled, _ := e.world.IndexWalls(context.Background(), e.pool, walls, rule.height)
	if hadWalls || len(walls) > 0 {
		e.invalidate(change{metric: e.metric.SetWalled(walled)})
	}
}
