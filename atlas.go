package throng

import (
	"github.com/viterin/vek/vek32"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/smooth"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// An atlas is the points that legs end at, shared by all particles: first the
// waypoints, then the samples of the curves that smoothing has needed so far.
type atlas struct {
	points     []atlasPoint
	waypoints  int32
	graph      *spatial.Graph
	origin     Vec
	zoneShift  uint8
	hasRepeats bool // some edge has no length

	samples int     // per curve; 0 without smoothing
	latest  []int32 // by arc: the last of its curves, plus one
	curves  []curve
}

type atlasPoint struct {
	soa.Point
	next int32 // after a sample: the next one, or the waypoint that ends the curve
}

// A curve is an arc smoothed for one pair of neighbours, either of which is none
// at an end of a route.
type curve struct {
	before, after int32
	start         int32 // its first sample
	previous      int32 // the same arc's previous curve, plus one
}

func newAtlas(w *world, samples int) *atlas {
	a := &atlas{waypoints: int32(len(w.graph.Points)), graph: w.graph, origin: w.origin, samples: samples}
	a.zoneShift = zoneShift(len(w.graph.Head))
	a.hasRepeats = len(w.graph.Length) > 0 && vek32.Min(w.graph.Length) == 0
	a.points = pages.Make[atlasPoint](int(a.waypoints))
	for node, at := range w.graph.Points {
		a.points[node] = atlasPoint{w.local(at), none}
	}
	if samples > 0 {
		a.latest = pages.Make[int32](len(w.graph.Head))
	}
	return a
}

// waypoint returns the waypoint that a cursor is heading for, or last left the graph at.
func (a *atlas) waypoint(c cursor) int32 {
	if c.to >= a.waypoints {
		return a.graph.Head[c.arc]
	}
	return c.to
}

// find returns the first sample of a curve, or none if it was never baked.
func (a *atlas) find(arc, before, after int32) int32 {
	for i := a.latest[arc]; i != 0; i = a.curves[i-1].previous {
		if c := &a.curves[i-1]; c.before == before && c.after == after {
			return c.start
		}
	}
	return none
}

// bake samples a curve and returns its first sample. It must run alone.
func (a *atlas) bake(arc, before, after int32) int32 {
	at := func(node int32) Vec { return a.graph.Points[node].Sub(a.origin) }
	from, to := at(a.graph.Tail(arc)), at(a.graph.Head[arc])
	behind, ahead := smooth.Mirror(from, to), smooth.Mirror(to, from)
	if before != none {
		behind = at(before)
	}
	if after != none {
		ahead = at(after)
	}
	stretch, start := smooth.NewStretch(behind, from, to, ahead), int32(len(a.points))
	if cap(a.points)-len(a.points) < a.samples {
		a.points = append(pages.Make[atlasPoint](2*len(a.points) + a.samples)[:0], a.points...)
	}
	for i := range int32(a.samples) {
		a.points = append(a.points, atlasPoint{narrow(stretch.At(float64(i+1) / float64(a.samples+1))), start + i + 1})
	}
	a.points[len(a.points)-1].next = a.graph.Head[arc]
	a.curves = append(a.curves, curve{before, after, start, a.latest[arc]})
	a.latest[arc] = int32(len(a.curves))
	return start
}
