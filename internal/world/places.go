package world

import (
	"math"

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

// An edgeIndex is a bounding volume hierarchy over the straight stretches of a layer's edges.
// Arcs are numbered along a space-filling curve, so neighbours in that order are near each
// other, and the tree needs no sorting: box i bounds boxes 2i and 2i+1.
type edgeIndex struct {
	stretches []stretch
	boxes     []box
}

type stretch struct {
	from, to soa.Point
	arc      int32
	along    float32 // from the arc's tail to its start
}

type box struct{ lo, hi soa.Point }

const stretchesPerLeaf = 4

func (b box) with(o box) box {
	return box{
		soa.Point{X: min(b.lo.X, o.lo.X), Y: min(b.lo.Y, o.lo.Y), Z: min(b.lo.Z, o.lo.Z)},
		soa.Point{X: max(b.hi.X, o.hi.X), Y: max(b.hi.Y, o.hi.Y), Z: max(b.hi.Z, o.hi.Z)},
	}
}

// square returns the square of the distance to a point, which is +Inf for an empty box.
func (b *box) square(p soa.Point) float64 {
	gap := func(lo, v, hi float32) float64 {
		switch {
		case v < lo:
			return float64(lo) - float64(v)
		case v > hi:
			return float64(v) - float64(hi)
		}
		return 0
	}
	x, y, z := gap(b.lo.X, p.X, b.hi.X), gap(b.lo.Y, p.Y, b.hi.Y), gap(b.lo.Z, p.Z, b.hi.Z)
	return float64(x*x) + float64(y*y) + float64(z*z)
}

func (p *PathPoints) indexEdges() []edgeIndex {
	g, indexes := p.graphs.Graph, make([]edgeIndex, len(p.graphs.Layers))
	far := float32(math.Inf(1))
	empty := box{soa.Point{X: far, Y: far, Z: far}, soa.Point{X: -far, Y: -far, Z: -far}}
	for i, l := range p.graphs.Layers {
		x, first := &indexes[i], g.First[p.graphs.First[i]]
		for arc := first; arc < first+int32(len(l.Graph.Head)); arc++ {
			if along := 0.0; arc < g.Twin[arc] {
				p.Stretches(arc, func(from soa.Point, to int32) {
					x.stretches = append(x.stretches, stretch{from, p.At(to), arc, float32(along)})
					along += geom.Distance(from, p.At(to))
				})
			}
		}
		leaves := 1
		for leaves*stretchesPerLeaf < len(x.stretches) {
			leaves *= 2
		}
		x.boxes = make([]box, 2*leaves)
		for leaf := range leaves {
			x.boxes[leaves+leaf] = empty
			for _, s := range x.leaf(leaf) {
				x.boxes[leaves+leaf] = x.boxes[leaves+leaf].with(box{s.from, s.from}).with(box{s.to, s.to})
			}
		}
		for node := leaves - 1; node > 0; node-- {
			x.boxes[node] = x.boxes[2*node].with(x.boxes[2*node+1])
		}
	}
	return indexes
}

func (x *edgeIndex) leaf(i int) []stretch {
	return x.stretches[min(i*stretchesPerLeaf, len(x.stretches)):min((i+1)*stretchesPerLeaf, len(x.stretches))]
}

// NearestPlace returns the nearest point of a layer's edges that are accepted, or Nowhere.
// An edge is offered by one of its arcs. The first call builds an index.
func (w *World) NearestPlace(layer int, at soa.Point, accept func(arc int32) bool) Place {
	p, x := w.Points, &w.edges()[layer]
	var best *stretch
	var nearest soa.Point
	least, leaves := math.Inf(1), len(x.boxes)/2
	var room [64]int
	for stack := append(room[:0], 1); len(stack) > 0; {
		node := stack[len(stack)-1]
		switch stack = stack[:len(stack)-1]; {
		case x.boxes[node].square(at) >= least:
		case node >= leaves:
			leaf := x.leaf(node - leaves)
			for i := range leaf {
				if on, square := leaf[i].nearest(at); square < least && accept(leaf[i].arc) {
					best, nearest, least = &leaf[i], on, square
				}
			}
		case x.boxes[2*node].square(at) <= x.boxes[2*node+1].square(at):
			stack = append(stack, 2*node+1, 2*node)
		default:
			stack = append(stack, 2*node, 2*node+1)
		}
	}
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
