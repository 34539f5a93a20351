package spatial

import "slices"

// A draft is an arc within a tile, in a third of the bytes. Edges come in no
// useful order, so arcs are dealt out as drafts, which stay in the cache.
type draft struct {
	head uint16 // from the tile's first node
	twin uint16 // its lowest bits, which tell it among the head's arcs
}

// addTile adds the edges within a tile. It returns its scratch memory for the next.
func (a *assembler) addTile(i int, drafts []draft) []draft {
	g, t := a.graph, &a.tiles[i]
	first, next := g.First[t.first:t.end], a.next[t.first:t.end]
	copy(next, first)
	drafts = resized(drafts, int(g.First[t.end]-first[0]))
	draftLinks(drafts, t.joining, next, first[0])
	draftLinks(drafts, t.others, next, first[0])
	g.finish(drafts, t.first, next)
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
	return drafts
}

// draftLinks drafts each link's arcs. The drafts start at the arc base.
func draftLinks(drafts []draft, links []tileLink, next []int32, base int32) {
	for _, l := range links {
		a, b := l.ends()
		out, back := next[a], next[b]
		next[a], next[b] = out+1, back+1
		drafts[out-base], drafts[back-base] = draft{uint16(b), uint16(back)}, draft{uint16(a), uint16(out)}
	}
}

// finish writes out the drafts of a tile's nodes, whose drafted arcs have these ends.
func (g *Graph) finish(drafts []draft, tileFirst int32, ends []int32) {
	first, points := g.First[tileFirst:][:len(ends)], g.Points[tileFirst:][:len(ends)]
	base := first[0]
	head, twin, length := g.Head[base:][:len(drafts)], g.Twin[base:][:len(drafts)], g.Length[base:][:len(drafts)]
	for node, end := range ends {
		for p, arc := points[node], first[node]-base; arc < end-base; arc++ {
			d := drafts[arc]
			head[arc], twin[arc] = tileFirst+int32(d.head), first[d.head]+int32(d.twin-uint16(first[d.head]))
			length[arc] = float32(between(p, points[d.head]).root())
		}
	}
}

// addLoose adds the edges that no tile holds.
func (a *assembler) addLoose() {
	copy(a.end, a.graph.First[1:])
	prepend := func(l link, edge int32) {
		a.end[l.a]--
		a.end[l.b]--
		a.add(l, a.end[l.a], a.end[l.b], edge)
	}
	for _, i := range slices.Backward(a.across) {
		prepend(a.ends[i], i)
	}
	for _, l := range slices.Backward(a.loose) {
		prepend(l, None)
	}
}

// add writes a link's two arcs. It comes from an explicit edge, or None.
func (a *assembler) add(l link, out, back, edge int32) {
	g := a.graph
	length := float32(between(g.Points[l.a], g.Points[l.b]).root())
	g.Head[out], g.Twin[out], g.Length[out] = l.b, back, length
	g.Head[back], g.Twin[back], g.Length[back] = l.a, out, length
	if g.Edge != nil {
		g.Edge[out], g.Edge[back] = edge, edge
	}
	if g.WrongWay != nil && edge != None {
		g.WrongWay[back] = a.edges[edge].OneWay
	}
}
