package world

import (
	"context"
	"sync"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/parallel"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// A Wall is a segment in the host's coordinates.
type Wall = [2]spatial.Vec

// IndexWalls puts walls of the given height in force, and returns which arcs run
// through one: nil if there are no walls. Waypoints that lie on a wall are moved a
// radius off it, and moved says whether any path point has changed.
func (w *World) IndexWalls(ctx context.Context, pool *scheduler.Pool, walls []Wall, height, radius float64) (walled []bool, moved bool, err error) {
	defer func() {
		if moved {
			w.edges = sync.OnceValue(w.Points.indexEdges) // or it would depend on when it was first wanted
		}
	}()
	moved = w.putBackWaypoints()
	if len(walls) == 0 {
		w.wallIndex, w.survey = nil, nil
		return nil, moved, nil
	}
	list := w.groundWalls(walls)
	index, err := crowd.NewWalls(list, height)
	if err != nil {
		return nil, moved, err
	}
	walled = make([]bool, len(w.Graph.Head))
	if err := parallel.For(ctx, pool, len(walled), soa.ShardSize, func(_, lo, hi int) {
		for arc := int32(lo); arc < int32(hi); arc++ {
			walled[arc] = w.runsThroughWall(index, arc)
		}
	}); err != nil {
		return nil, moved, err
	}
	moved = w.standOff(index, walled, float32(radius)) || moved
	w.wallIndex, w.wallHeight, w.survey = index, height, w.newSurvey(list, height)
	return walled, moved, nil
}

func (w *World) groundWalls(walls []Wall) []crowd.Wall {
	list := make([]crowd.Wall, len(walls))
	for i, wall := range walls {
		list[i] = crowd.Wall{A: w.Up.Ground(w.Local(wall[0])), B: w.Up.Ground(w.Local(wall[1]))}
	}
	return list
}

func (w *World) runsThroughWall(index *crowd.Walls, arc int32) (through bool) {
	w.Points.Stretches(arc, func(from soa.Point, to int32) {
		through = through || !index.Clear(w.Up.Ground(from), w.Up.Ground(w.Points.At(to)), 0)
	})
	return through
}

// WallIndex returns the walls in force, or nil if there are none.
func (w *World) WallIndex() *crowd.Walls { return w.wallIndex }

// Walkable reports whether no wall comes within a clearance of a straight walk.
func (w *World) Walkable(from, to soa.Point, clearance float32) bool {
	return w.wallIndex == nil || w.wallIndex.Clear(w.Up.Ground(from), w.Up.Ground(to), clearance)
}

// Sees reports whether no wall stands between a position and a waypoint, and they are on
// one storey.
func (w *World) Sees(at spatial.Vec, node int32) bool {
	return w.wallIndex == nil || w.Walkable(w.Local(at), w.Points.At(node), 0) && w.onSameFloor(at, node)
}
