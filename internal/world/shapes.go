package world

import (
	"slices"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// An edge with a shape is still one edge to a search, as long as its shape. Its bends
// are path points, chained as a curve's samples are, with a chain for each of its arcs.

func sameShapes(a, b [][]spatial.Vec) bool { return slices.EqualFunc(a, b, slices.Equal) }

// bend keeps a copy of the shapes, and gives the new graph's arcs their lengths.
func (l *Layer) bend(shapes [][]spatial.Vec) {
	all := slices.Concat(shapes...)
	l.Shapes = make([][]spatial.Vec, len(shapes))
	for i, shape := range shapes {
		l.Shapes[i], all = all[:len(shape)], all[len(shape):]
	}
	g := l.Graph
	for arc, edge := range g.Edge {
		if edge == none || len(shapes[edge]) == 0 {
			continue
		}
		// Both arcs are measured in the same direction, so as to get the same bits.
		ends := l.Links.Edges[edge]
		at, length := g.Points[l.Nodes()[ends.From]], 0.0
		for _, next := range shapes[edge] {
			at, length = next, length+at.Dist(next)
		}
		g.Length[arc] = float32(length + at.Dist(g.Points[l.Nodes()[ends.To]]))
	}
}

// AppendBends appends the bends of one of the layer's arcs, from its tail to its head.
func (l *Layer) AppendBends(dst []spatial.Vec, arc int32) []spatial.Vec {
	edge := slice.At(l.Graph.Edge, int(arc), none)
	if edge == none || len(l.Shapes) == 0 {
		return dst
	}
	first := len(dst)
	if dst = append(dst, l.Shapes[edge]...); l.Grid.Rows()[l.Graph.Head[arc]] == l.Links.Edges[edge].From {
		slices.Reverse(dst[first:])
	}
	return dst
}

// HasShapes reports whether any edge has a bend.
func (g *Graphs) HasShapes() bool {
	return slices.ContainsFunc(g.Layers, func(l *Layer) bool {
		return slices.ContainsFunc(l.Shapes, func(shape []spatial.Vec) bool { return len(shape) > 0 })
	})
}

// addBends chains the bends of every arc, leaving out any that repeats the point before
// it or the head.
func (p *PathPoints) addBends() {
	g := p.graphs
	if !g.HasShapes() {
		return
	}
	var bends []spatial.Vec
	for i, l := range g.Layers {
		for arc, head := range l.Graph.Head {
			head += g.First[i]
			first, last := int32(len(p.All)), p.At(g.First[i]+l.Graph.Tail(int32(arc)))
			bends = l.AppendBends(bends[:0], int32(arc))
			for _, bend := range bends {
				if at := g.Local(bend); at != last {
					p.All, last = append(p.All, PathPoint{at, int32(len(p.All)) + 1}), at
				}
			}
			if len(p.All) > int(first) && last == p.At(head) {
				p.All = p.All[:len(p.All)-1]
			}
			if len(p.All) == int(first) {
				first = none
			} else {
				p.All[len(p.All)-1].Next = head
			}
			p.Bends = append(p.Bends, first)
		}
	}
}

// Bent reports whether an arc, which may be none, has bends.
func (p *PathPoints) Bent(arc int32) bool {
	return p.Bends != nil && arc != none && p.Bends[arc] != none
}

// FirstOn returns the first point of an arc after its tail: a bend, or its head.
func (p *PathPoints) FirstOn(arc int32) int32 {
	if p.Bent(arc) {
		return p.Bends[arc]
	}
	return p.graphs.Graph.Head[arc]
}

// ToHead returns the length of the way from a position, by a path point, to the
// waypoint that ends that point's chain.
func (p *PathPoints) ToHead(at soa.Point, by int32) float64 {
	length := geom.Distance(at, p.At(by))
	for ; p.IsSample(by); by = p.All[by].Next {
		length += geom.Distance(p.At(by), p.At(p.All[by].Next))
	}
	return length
}

// Beyond returns the first of an arc's points that is over a distance from its tail, or
// else its head.
func (p *PathPoints) Beyond(arc int32, distance float64) int32 {
	at, next := p.At(p.graphs.Graph.Tail(arc)), p.FirstOn(arc)
	for ; p.IsSample(next); at, next = p.At(next), p.All[next].Next {
		if distance -= geom.Distance(at, p.At(next)); distance < 0 {
			break
		}
	}
	return next
}

// Stretches calls visit for each straight stretch of an arc, with its start and the path
// point that ends it.
func (p *PathPoints) Stretches(arc int32, visit func(from soa.Point, to int32)) {
	from, to := p.At(p.graphs.Graph.Tail(arc)), p.FirstOn(arc)
	for ; p.IsSample(to); from, to = p.At(to), p.All[to].Next {
		visit(from, to)
	}
	visit(from, to)
}
