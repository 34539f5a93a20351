// Package world holds the places that routes run through: the host's graphs under
// one numbering, the points that legs end at, and the walls. It knows nothing of
// costs, goals or particles.
package world

import (
	"sync"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/spatial"
)

// none stands for no layer, node, arc or point.
const none = spatial.None

// shardNodes is how many nodes a worker takes at a time, for light work.
const shardNodes = 1 << 14

// A World lasts as long as its engine, so the layers above may keep a pointer to
// it. Its parts are replaced whole, and never between the stages of a step.
type World struct {
	*Graphs
	Points *PathPoints
	Up     geom.Axis
	// AttachToEdge has routes begin and end at places on edges, and not only at waypoints.
	AttachToEdge bool

	edges func() []edgeIndex // by layer; made at the first call

	wallIndex  *crowd.Walls // nil while no wall counts
	survey     *Survey      // likewise
	wallHeight float64
}

// New returns a world with no graphs.
func New() *World {
	w := &World{}
	w.Replace(nil, &Graphs{Graph: &spatial.Graph{First: []int32{0}}}, 0)
	return w
}

// Replace puts other graphs in use, with so many samples for each smoothed edge.
// It returns the way from the old numbers of nodes, arcs and points to the new.
func (w *World) Replace(pool *scheduler.Pool, next *Graphs, samples int) *Renumbering {
	r := &Renumbering{From: w.Graphs, OldPoints: w.Points, to: next, newPoints: newPathPoints(pool, next, samples)}
	w.Graphs, w.Points = next, r.newPoints
	w.edges = sync.OnceValue(w.Points.indexEdges)
	return r
}
