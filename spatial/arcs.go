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

// addTile adds the arcs that leave a tile's nodes. It returns its scratch memory for the next.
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
	for _, edge := range a.inTile[i] {
		l := a.ends[edge]
		out, back := a.add(l.a, l.b, edge, false), a.add(l.b, l.a, edge, true)
		g.Twin[out], g.Twin[back] = back, out
	}
	for run := range slices.Chunk(a.halves[i], 16) {
		pages.PrefetchAt(g.Points, run)
		for _, h := range run {
			edge := int32(None)
			if explicit := int(h.number/2) - len(a.untiled); explicit >= 0 {
				edge = a.across[explicit]
			}
			a.looseArcs[h.number] = a.add(h.tail, h.head, edge, h.number%2 == 1)
		}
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

// add writes a node's next arc, but for its twin. It is of an explicit edge, or of None.
func (a *assembler) add(tail, head, edge int32, backwards bool) (arc int32) {
	g, arc := a.graph, a.next[tail]
	a.next[tail]++
	g.Head[arc], g.Length[arc] = head, float32(sqDistance(g.Points[tail], g.Points[head]).root())
	if g.Edge != nil {
		g.Edge[arc] = edge
	}
	if g.WrongWay != nil && edge != None {
		g.WrongWay[arc] = backwards && a.edges[edge].OneWay
	}
	return arc
}
