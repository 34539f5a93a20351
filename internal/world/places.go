package world

import (
	"math"

	"github.com/throng-sim/throng/internal/boxtree"
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/soa"
)

// A Place is a point of the graph: a waypoint, or somewhere inside an arc.
type Place struct {
	At soa.Point
	// Arc is none at a waypoint.
	Arc int32
	// Point is that waypoint, or the first of the arc's path points beyond the place. It is
	// none for Nowhere.
	Point int32
	// Along is the distance from the arc's tail.
	Along float32
}

// Nowhere is no place.
var Nowhere = Place{Arc: none, Point: none}

// AtWaypoint returns the place of a node, which may be none.
func (p *PathPoints) AtWaypoint(node int32) Place {
	if node == none {
		return Nowhere
	}
	return Place{At: p.At(node), Arc: none, Point: node}
}

// Inside returns a place inside an arc, given its position and its distance from the tail.
func (p *PathPoints) Inside(arc int32, at soa.Point, along float64) Place {
	return Place{at, arc, p.Beyond(arc, along), float32(along)}
}

// SameLine reports whether two arcs between the same waypoints run along the same points,
// as they do where a two-way street is given as an edge each way.
func (p *PathPoints) SameLine(a, b int32) bool {
	a, b = p.FirstOn(a), p.FirstOn(b)
	for p.IsSample(a) && p.IsSample(b) && p.At(a) == p.At(b) {
		a, b = p.All[a].Next, p.All[b].Next
	}
	return a == b
}

// An edgeIndex holds the straight stretches of a layer's edges.
type edgeIndex = boxtree.Tree[stretch]

type stretch struct {
	from, to soa.Point
	arc      int32
	along    float32 // from the arc's tail to its start
}

func (p *PathPoints) indexEdges() []edgeIndex {
	g, indexes := p.graphs.Graph, make([]edgeIndex, len(p.graphs.Layers))
	for i, l := range p.graphs.Layers {
		stretches, first := make([]stretch, 0, len(l.Graph.Head)/2), g.First[p.graphs.First[i]]
		for arc := first; arc < first+int32(len(l.Graph.Head)); arc++ {
			if along := 0.0; arc < g.Twin[arc] {
				p.Stretches(arc, func(from soa.Point, to int32) {
					stretches = append(stretches, stretch{from, p.At(to), arc, float32(along)})
					along += geom.Distance(from, p.At(to))
				})
			}
		}
		indexes[i] = boxtree.New(stretches, func(s *stretch) boxtree.Box { return boxtree.Around(s.from, s.to) })
	}
	return indexes
}

// NearestPlace returns the nearest point of a layer's edges that are accepted, or Nowhere.
// An edge is offered by one of its arcs. The first call builds an index.
func (w *World) NearestPlace(layer int, at soa.Point, accept func(arc int32) bool) Place {
	var best *stretch
	var nearest soa.Point
	p, least := w.Points, math.Inf(1)
	w.edges()[layer].Nearest(at, func(some []stretch) float64 {
		for i := range some {
			if on, square := some[i].nearest(at); square < least && accept(some[i].arc) {
				best, nearest, least = &some[i], on, square
			}
		}
		return least
	})
	if best == nil {
		return Nowhere
	}
	for _, end := range [2]int32{p.graphs.Graph.Tail(best.arc), p.graphs.Graph.Head[best.arc]} {
		if nearest == p.At(end) {
			return p.AtWaypoint(end)
		}
	}
	return p.Inside(best.arc, nearest, float64(best.along)+geom.Distance(best.from, nearest))
}

// nearest returns the stretch's point that is nearest a position, and the square of its distance.
func (s *stretch) nearest(at soa.Point) (soa.Point, float64) {
	from, to, p := geom.Widen(s.from), geom.Widen(s.to), geom.Widen(at)
	on, way := from, to.Sub(from)
	if along, whole := p.Sub(from).Dot(way), way.Dot(way); along >= whole {
		on = to
	} else if along > 0 {
		on = from.Add(way.Scale(along / whole))
	}
	return geom.Narrow(on), p.Sub(on).Dot(p.Sub(on))
}
