package throng

import (
	"slices"

	"github.com/throng-sim/throng/internal/fault"
)

// A Wall is a segment that particles which avoid each other cannot cross. It
// stands on the line between its ends, as tall as the avoidance's Height.
type Wall [2]Vec

// SetWalls replaces the walls. They are in effect while avoidance or Path.Straighten is on, or
// a graph has a floor.
func (e *Engine) SetWalls(walls []Wall) error {
	if err := e.checkWalls(walls); err != nil || slices.Equal(walls, e.walls) {
		return err
	}
	edit := &wallEdit{add: without(walls, e.walls), remove: without(e.walls, walls)}
	e.walls = slices.Clone(walls)
	e.invalidate(change{wallEdit: edit})
	return nil
}

// AddWalls adds walls. It takes time in proportion to their length, and not to the number of
// those that stand already. With Path.Straighten it takes time in proportion to the graph.
func (e *Engine) AddWalls(walls []Wall) error {
	if err := e.checkWalls(walls); err != nil || len(walls) == 0 {
		return err
	}
	e.walls = append(e.walls, walls...)
	e.invalidate(change{wallEdit: &wallEdit{add: walls}})
	return nil
}

// RemoveWalls takes away walls, given by their exact ends in either order.
func (e *Engine) RemoveWalls(walls []Wall) error {
	if err := e.checkWalls(walls); err != nil || len(walls) == 0 {
		return err
	}
	kept := without(e.walls, walls)
	if len(kept) != len(e.walls)-len(walls) {
		missing := without(walls, e.walls)[0]
		return fault.NotFound.Errorf("no wall runs from %v to %v: give the ends that it was added with", missing[0], missing[1])
	}
	e.walls = kept
	e.invalidate(change{wallEdit: &wallEdit{remove: walls}})
	return nil
}

// Walls returns the engine's own list of walls, which must not be changed.
func (e *Engine) Walls() []Wall { return slices.Clip(e.walls) }

func (e *Engine) checkWalls(walls []Wall) error {
	for i, wall := range walls {
		if checkPoints("end", wall[:]) != nil {
			return fault.Invalid.Errorf("wall %d runs from %v to %v: use finite coordinates, within %v of zero", i, wall[0], wall[1], maxCoordinate)
		}
	}
	return e.checkOpen()
}

// without returns a copy of some walls, less one for each of the others that is among them.
func without(walls, others []Wall) []Wall {
	counts := make(map[Wall]int, len(others))
	for _, wall := range others {
		counts[wall.inOrder()]++
	}
	return slices.DeleteFunc(slices.Clone(walls), func(wall Wall) bool {
		if wall = wall.inOrder(); counts[wall] == 0 {
			return false
		}
		counts[wall]--
		return true
	})
}

// inOrder returns the same wall whichever end was given first.
func (w Wall) inOrder() Wall {
	if a, b := w[0], w[1]; a.X > b.X || a.X == b.X && (a.Y > b.Y || a.Y == b.Y && a.Z > b.Z) {
		return Wall{b, a}
	}
	return w
}
