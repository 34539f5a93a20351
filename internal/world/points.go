package world

import (
	"context"
	"sync/atomic"

	"github.com/viterin/vek/vek32"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/parallel"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
)

// PathPoints are the points that legs end at, shared by all particles: first the
// waypoints, by node, then the bends of the edges that have shapes, and then the
// samples of the curves that smoothing has needed so far. A bend counts as a sample.
type PathPoints struct {
	All       []PathPoint
	Waypoints int32
	// Samples is the number of points in a curve, and 0 without smoothing.
	Samples int
	// HasRepeats is false only if every edge has a length. One whose ends coincide has none.
	HasRepeats bool
	// Bends holds each arc's first bend, or none. It is nil if no edge has a shape.
	Bends []int32

	graphs   *Graphs
	offWalls []int32 // the waypoints whose points have been moved off a wall
	latest   []int32 // by arc: the last of its curves, plus one
	curves   []bakedCurve
	remnants []int32 // the samples that a rebuild has kept, each after the one that it leads to
}

// A PathPoint is a waypoint or a sample of a curve.
type PathPoint struct {
	soa.Point
	// Next is the point after a sample: another, or the waypoint that ends the
	// curve. For a waypoint it is none.
	Next int32
}

func newPathPoints(pool *scheduler.Pool, graphs *Graphs, samples int) *PathPoints {
	g := graphs.Graph
	p := &PathPoints{Waypoints: int32(len(g.Points)), Samples: samples, graphs: graphs}
	p.All = pages.Make[PathPoint](len(g.Points))
	var hasRepeats atomic.Bool
	// With no context to end it, only a closed pool could fail this.
	_ = parallel.For(context.Background(), pool, len(g.Points), shardNodes, func(_, lo, hi int) {
		all, origin := p.All[lo:hi], graphs.Origin
		for i, at := range g.Points[lo:hi] {
			all[i].Point, all[i].Next = geom.Narrow(at.Sub(origin)), none
		}
		if lengths := g.Length[g.First[lo]:g.First[hi]]; len(lengths) > 0 && vek32.Min(lengths) == 0 {
			hasRepeats.Store(true)
		}
	})
	p.HasRepeats = hasRepeats.Load()
	p.addBends()
	if samples > 0 {
		p.latest = pages.Make[int32](len(g.Head))
	}
	return p
}

// At returns where a point is.
func (p *PathPoints) At(point int32) soa.Point { return p.All[point].Point }

// IsSample reports whether a point lies inside a curve.
func (p *PathPoints) IsSample(point int32) bool { return point >= p.Waypoints }

// Waypoint returns a point if it is a waypoint or none. For a sample of a curve, it
// returns the head of that curve's arc.
func (p *PathPoints) Waypoint(point, arc int32) int32 {
	if p.IsSample(point) {
		return p.graphs.Graph.Head[arc]
	}
	return point
}
