package spatial

import (
	"slices"

	"github.com/throng-sim/throng/internal/pages"
)

// addTile adds the edges within a tile. It returns its scratch memory for the next. It also
// writes to the arcs of the edges that no tile holds, so those must be added later.
func (a *assembler) addTile(i int, ends []link) []link {
	g, t := a.graph, &a.tiles[i]
	first, next := g.First[t.first:t.end], a.next[t.first:t.end]
	copy(next, first)
	lo, hi := first[0], g.First[t.end]
	// Edges come in no useful order, so all that they touch is first brought into the cache.
	ends = resizeScratch(ends, int(hi-lo))
	clear(ends)
	pages.Prefetch(g.Twin[lo:hi])
	t.scatter(t.joining, ends, g.Twin[lo:hi], next, lo)
	t.scatter(t.others, ends, g.Twin[lo:hi], next, lo)
	pages.Prefetch(g.Points[t.first:t.end])
	measureLengths(a.kernel, g.Length[lo:hi], ends, g.Points)
	for arc, heads := 0, g.Head[lo:][:len(ends)]; arc < len(heads); arc++ {
		heads[arc] = ends[arc].b
	}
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
	return ends
}

// scatter writes the ends and the twins of each link's two arcs. Both slices start at the
// graph's arc number base.
func (t *tile) scatter(links []tileLink, ends []link, twins, next []int32, base int32) {
	first, twins := t.first, twins[:len(ends)]
	for _, l := range links {
		a, b := l.ends()
		out, back := next[a], next[b]
		next[a], next[b] = out+1, back+1
		ends[out-base], twins[out-base] = link{first + int32(a), first + int32(b)}, back
		ends[back-base], twins[back-base] = link{first + int32(b), first + int32(a)}, out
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
