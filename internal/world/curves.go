package world

import (
	"context"
	"slices"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/parallel"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/smooth"
	"github.com/throng-sim/throng/spatial"
)

// curveShard is how many curves a worker samples at a time.
const curveShard = 1024

// A Curve is an arc, smoothed for the waypoints that come before and after it on a
// route. Either is none at an end of the route.
type Curve struct{ Arc, Before, After int32 }

// A bakedCurve has samples among the path points.
type bakedCurve struct {
	Curve
	start    int32 // its first sample
	previous int32 // the same arc's previous curve, plus one
}

// FirstSample returns the first sample of a curve, or none if it was never baked.
func (p *PathPoints) FirstSample(c Curve) int32 {
	for i := p.latest[c.Arc]; i != 0; i = p.curves[i-1].previous {
		if baked := &p.curves[i-1]; baked.Curve == c {
			return baked.start
		}
	}
	return none
}

// Bake samples those of some curves that have no samples yet. It must run alone.
func (p *PathPoints) Bake(pool *scheduler.Pool, lists ...[]Curve) {
	most := 0
	for _, list := range lists {
		most += len(list)
	}
	first, points := len(p.curves), len(p.All)
	p.curves = slices.Grow(p.curves, most)
	for _, list := range lists {
		for _, c := range list {
			if p.FirstSample(c) == none {
				p.curves = append(p.curves, bakedCurve{c, int32(points), p.latest[c.Arc]})
				p.latest[c.Arc], points = int32(len(p.curves)), points+p.Samples
			}
		}
	}
	if points > cap(p.All) {
		p.All = append(pages.Make[PathPoint](max(points+points/8, 2*len(p.All)))[:0], p.All...)
	}
	p.All = p.All[:points]
	p.sampleAll(pool, p.curves[first:])
}

func (p *PathPoints) sampleAll(pool *scheduler.Pool, curves []bakedCurve) {
	// With no context to end it, only a closed pool could fail this.
	_ = parallel.For(context.Background(), pool, len(curves), curveShard, func(_, lo, hi int) { p.sample(curves[lo:hi]) })
}

// sample puts the curves' samples where their waypoints now have them.
func (p *PathPoints) sample(curves []bakedCurve) {
	g := p.graphs.Graph
	at := func(node int32) spatial.Vec { return g.Points[node].Sub(p.graphs.Origin) }
	for _, c := range curves {
		from, to := at(g.Tail(c.Arc)), at(g.Head[c.Arc])
		behind, ahead := smooth.Mirror(from, to), smooth.Mirror(to, from)
		if c.Before != none {
			behind = at(c.Before)
		}
		if c.After != none {
			ahead = at(c.After)
		}
		stretch, samples := smooth.NewStretch(behind, from, to, ahead), p.All[c.start:][:p.Samples]
		for i := range samples {
			samples[i].Point = geom.Narrow(stretch.At(float64(i+1) / float64(len(samples)+1)))
			samples[i].Next = c.start + int32(i) + 1
		}
		samples[len(samples)-1].Next = g.Head[c.Arc]
	}
}
