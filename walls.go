package throng

import (
	"fmt"
	"slices"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/soa"
)

// A Wall is a segment that particles which avoid each other cannot cross. It
// stands on the line between its ends, as tall as the avoidance's Height.
type Wall [2]Vec

// SetWalls replaces the walls. They count only while avoidance is on.
func (e *Engine) SetWalls(walls []Wall) error {
	for i, wall := range walls {
		if checkPoints("end", wall[:]) != nil {
			return fmt.Errorf("wall %d runs from %v to %v: use finite coordinates, within %v of zero", i, wall[0], wall[1], maxCoordinate)
		}
	}
	if !slices.Equal(walls, e.walls) {
		e.walls, e.wallsChanged, e.dirty = slices.Clone(walls), true, true
	}
	return nil
}

// Walls returns the engine's own list of walls, which must not be changed.
func (e *Engine) Walls() []Wall { return e.walls }

// ground returns a stored position as the crowd sees it. Both frames are right-handed.
func (a Axis) ground(p soa.Point) crowd.Point {
	if a == YUp {
		return crowd.Point{X: p.Z, Y: p.X, Height: p.Y}
	}
	return crowd.Point{X: p.X, Y: p.Y, Height: p.Z}
}
