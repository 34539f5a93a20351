package spatial

import "slices"

// A compactArc is an arc within a tile, in a third of the bytes. Edges come in no
// useful order, so arcs are first scattered in this form, which stays in the cache.
type compactArc struct {
	head uint16 // from the tile's first node
	twin uint16 // its lowest bits, enough to find it among the head's arcs
}

// addTile adds the edges within a tile. It returns its scratch memory for the next.
func (a *assembler) addTile(i int, arcs []compactArc) []compactArc {
	g, t := a.graph, &a.tiles[i]
	first, next := g.First[t.first:t.end], a.next[t.first:t.end]
	copy(next, first)
	arcs = resizeScratch(arcs, int(g.First[t.end]-first[0]))
	scatterLinks(arcs, t.joining, next, first[0])
	scatterLinks(arcs, t.others, next, first[0])
	g.expandArcs(arcs, t.first, next)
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
func scatterLinks(arcs []compactArc, links []tileLink, next []int32, base int32) {
	for _, l := range links {
		a, b := l.ends()
		out, back := next[a], next[b]
		next[a], next[b] = out+1, back+1
		arcs[out-base], arcs[back-base] = compactArc{uint16(b), uint16(back)}, compactArc{uint16(a), uint16(out)}
	}
}

// expandArcs writes a tile's compact arcs into the graph. Each node's arcs end at its
// entry in ends.
func (g *Graph) expandArcs(arcs []compactArc, tileFirst int32, ends []int32) {
	first, points := g.First[tileFirst:][:len(ends)], g.Points[tileFirst:][:len(ends)]
	base := first[0]
	head, twin, length := g.Head[base:][:len(arcs)], g.Twin[base:][:len(arcs)], g.Length[base:][:len(arcs)]
	for node, end := range ends {
		for p, arc := points[node], first[node]-base; arc < end-base; arc++ {
			d := arcs[arc]
			head[arc], twin[arc] = tileFirst+int32(d.head), first[d.head]+int32(d.twin-uint16(first[d.head]))
			length[arc] = float32(sqDistance(p, points[d.head]).root())
		}
	}
}

// addUntiled adds the edges that no tile holds.
func (a *assembler) addUntiled() {
	copy(a.end, a.graph.First[1:])
	prepend := func(l link, edge int32) {
		a.end[l.a]--
		a.end[l.b]--
		a.add(l, a.end[l.a], a.end[l.b], edge)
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
