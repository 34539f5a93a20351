package world

import (
	"github.com/viterin/vek/vek32"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/smooth"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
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
	curves   []curve
	remnants []int32 // the samples that a rebuild has kept, each after the one that it leads to
}

// A PathPoint is a waypoint or a sample of a curve.
type PathPoint struct {
	soa.Point
	// Next is the point after a sample: another, or the waypoint that ends the
	// curve. For a waypoint it is none.
	Next int32
}

// A curve is an arc, smoothed for the waypoints that come before and after it on a
// route. Either is none at an end of the route.
type curve struct {
	before, after int32
	start         int32 // its first sample
	previous      int32 // the same arc's previous curve, plus one
}

func newPathPoints(graphs *Graphs, samples int) *PathPoints {
	g := graphs.Graph
	p := &PathPoints{Waypoints: int32(len(g.Points)), Samples: samples, graphs: graphs}
	p.HasRepeats = len(g.Length) > 0 && vek32.Min(g.Length) == 0
	p.All = pages.Make[PathPoint](len(g.Points))
	for node, at := range g.Points {
		p.All[node] = PathPoint{graphs.Local(at), none}
	}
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

// Curve returns the first sample of a curve, or none if it was never baked.
func (p *PathPoints) Curve(arc, before, after int32) int32 {
	for i := p.latest[arc]; i != 0; i = p.curves[i-1].previous {
		if c := &p.curves[i-1]; c.before == before && c.after == after {
			return c.start
		}
	}
	return none
}

// BakeCurve samples a curve and returns its first sample. It must run alone.
func (p *PathPoints) BakeCurve(arc, before, after int32) int32 {
	start := int32(len(p.All))
	if cap(p.All)-len(p.All) < p.Samples {
		p.All = append(pages.Make[PathPoint](2*len(p.All) + p.Samples)[:0], p.All...)
	}
	for i := range int32(p.Samples) {
		p.All = append(p.All, PathPoint{Next: start + i + 1})
	}
	p.All[len(p.All)-1].Next = p.graphs.Graph.Head[arc]
	p.curves = append(p.curves, curve{before, after, start, p.latest[arc]})
	p.latest[arc] = int32(len(p.curves))
	p.sample(arc, &p.curves[len(p.curves)-1])
	return start
}

// sample puts a curve's samples where its waypoints now have them.
func (p *PathPoints) sample(arc int32, c *curve) {
	g := p.graphs.Graph
	at := func(node int32) spatial.Vec { return g.Points[node].Sub(p.graphs.Origin) }
	from, to := at(g.Tail(arc)), at(g.Head[arc])
	behind, ahead := smooth.Mirror(from, to), smooth.Mirror(to, from)
	if c.before != none {
		behind = at(c.before)
	}
	if c.after != none {
		ahead = at(c.after)
	}
	stretch := smooth.NewStretch(behind, from, to, ahead)
	for i := range int32(p.Samples) {
		p.All[c.start+i].Point = geom.Narrow(stretch.At(float64(i+1) / float64(p.Samples+1)))
	}
}
