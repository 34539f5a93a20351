package spatial

import (
	"slices"

	"github.com/throng-sim/throng/internal/pages"
)

// A tileArc is an arc within a tile. Edges come in no useful order, so arcs are first
// scattered in this form, which stays in the cache.
type tileArc struct {
	ends tileLink // its tail and its head
	twin int32
}

// addTile adds the edges within a tile. It returns its scratch memory for the next. It also
// writes to the arcs of the edges that no tile holds, so those must be added later.
func (a *assembler) addTile(i int, arcs []tileArc) []tileArc {
	g, t := a.graph, &a.tiles[i]
	first, next := g.First[t.first:t.end], a.next[t.first:t.end]
	copy(next, first)
	arcs = resizeScratch(arcs, int(g.First[t.end]-first[0]))
	clear(arcs)
	scatterLinks(arcs, t.joining, next, first[0])
	scatterLinks(arcs, t.others, next, first[0])
	pages.Prefetch(g.Points[t.first:t.end])
	expand(a.kernel, g, arcs, t.first)
	for node := range next {
		for arc := first[node]; g.Edge != nil && arc < next[node]; arc++ {
			g.Edge[arc] = None
		}
	}
	for _, i := range a.inTile[i] {
		l := a.ends[i]
		a.add(l, a.next[l.a], a.next[l.b], i)
		a.next[l.a]++
		a.next[l.b]++
	}
	return arcs
}

// scatterLinks writes each link's two arcs. arcs[0] is the graph's arc number base.
// Inlined, it would run out of registers.
//
//go:noinline
func scatterLinks(arcs []tileArc, links []tileLink, next []int32, base int32) {
	for _, l := range links {
		a, b := l.ends()
		out, back := next[a], next[b]
		next[a], next[b] = out+1, back+1
		arcs[out-base], arcs[back-base] = tileArc{l, back}, tileArc{l<<16 | l>>16, out}
	}
}

// expandGo writes the arcs of the tile that begins at a node into the graph.
func expandGo(g *Graph, arcs []tileArc, first int32) {
	base, points := g.First[first], g.Points[first:]
	heads, twins, lengths := g.Head[base:][:len(arcs)], g.Twin[base:][:len(arcs)], g.Length[base:][:len(arcs)]
	for i, arc := range arcs {
		tail, head := arc.ends.ends()
		heads[i], twins[i], lengths[i] = first+int32(head), arc.twin, float32(sqDistance(points[tail], points[head]).root())
	}
}

// A placedEdge is one that no tile holds, with the arcs that it is to have.
type placedEdge struct {
	link
	out, back int32
	edge      int32 // the explicit one, or None
}

// placeUntiled gives the edges that no tile holds the last arcs of their nodes.
func (a *assembler) placeUntiled() {
	copy(a.end, a.graph.First[1:])
	a.placed = make([]placedEdge, 0, len(a.across)+len(a.untiled))
	prepend := func(l link, edge int32) {
		a.end[l.a]--
		a.end[l.b]--
		a.placed = append(a.placed, placedEdge{l, a.end[l.a], a.end[l.b], edge})
	}
	for _, i := range slices.Backward(a.across) {
		prepend(a.ends[i], i)
	}
	for _, l := range slices.Backward(a.untiled) {
		prepend(l, None)
	}
}

// add writes a link's two arcs. It comes from an explicit edge, or None.
func (a *assembler) add(l link, out, back, edge int32) {
	g := a.graph
	length := float32(sqDistance(g.Points[l.a], g.Points[l.b]).root())
	g.Head[out], g.Twin[out], g.Length[out] = l.b, back, length
	g.Head[back], g.Twin[back], g.Length[back] = l.a, out, length
	if g.Edge != nil {
		g.Edge[out], g.Edge[back] = edge, edge
	}
	if g.WrongWay != nil && edge != None {
		g.WrongWay[back] = a.edges[edge].OneWay
	}
}
