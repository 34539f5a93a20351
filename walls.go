package throng

import (
	"context"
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
	if e.closed {
		return ErrClosed
	}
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

// point undoes ground.
func (a Axis) point(x, y, height float32) soa.Point {
	if a == YUp {
		return soa.Point{X: y, Y: height, Z: x}
	}
	return soa.Point{X: x, Y: y, Z: height}
}

// fitWalls indexes the walls, and bars the edges that run through one.
func (e *Engine) fitWalls(ctx context.Context) error {
	if !e.wallsChanged {
		return nil
	}
	var index *crowd.Walls
	var walled []bool
	if e.avoiding() && len(e.walls) > 0 {
		up, list := e.settings.Up, make([]crowd.Wall, len(e.walls))
		for i, wall := range e.walls {
			list[i] = crowd.Wall{A: up.ground(e.world.local(wall[0])), B: up.ground(e.world.local(wall[1]))}
		}
		var err error
		if index, err = crowd.NewWalls(list, e.settings.Avoidance.Height); err != nil {
			return err
		}
		g, points := e.world.graph, e.atlas.points
		walled = make([]bool, len(g.Head))
		if err := e.inShards(ctx, len(walled), soa.ShardSize, func(_ *worker, lo, hi int) {
			for arc := int32(lo); arc < int32(hi); arc++ {
				walled[arc] = !index.Clear(up.ground(points[g.Tail(arc)].Point), up.ground(points[g.Head[arc]].Point), 0)
			}
		}); err != nil {
			return err
		}
	}
	e.wallsChanged, e.avoider.blind.spots = false, nil
	if index == nil && e.wallIndex == nil {
		return nil
	}
	e.wallIndex, e.doors.walled = index, walled
	for _, p := range e.profiles {
		p.reweighAll()
	}
	e.outdateSquads()
	return nil
}

// walkable reports whether no wall comes within a clearance of a straight walk.
func (e *Engine) walkable(from, to soa.Point, clearance float32) bool {
	return e.wallIndex == nil || e.wallIndex.Clear(e.settings.Up.ground(from), e.settings.Up.ground(to), clearance)
}

// sees reports whether no wall stands between a point and a waypoint.
func (e *Engine) sees(at Vec, node int32) bool {
	return e.wallIndex == nil || e.walkable(e.world.local(at), e.atlas.points[node].Point, 0)
}
