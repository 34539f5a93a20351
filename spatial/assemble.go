package spatial

import (
	"context"
	"slices"
)

// assemble lays the radius edges and the explicit ones out as a graph.
func (w *weaver) assemble(ctx context.Context, edges []Edge) (*Graph, error) {
	var nodes []int32 // by row
	if len(edges) > 0 {
		nodes = make([]int32, len(w.rows))
		for node, row := range w.rows {
			nodes[row] = int32(node)
		}
	}
	for _, e := range edges {
		if e.From != e.To {
			w.count(link{nodes[e.From], nodes[e.To]})
		}
	}
	g := &Graph{Points: w.points, First: makeLarge[int32](len(w.points) + 1)}
	next := w.degree // each node's next free arc
	var arcs int32
	for node, degree := range w.degree {
		next[node] = arcs
		arcs += degree
		g.First[node+1] = arcs
	}
	err := w.together(ctx, // clearing fresh memory is worth sharing
		func() { g.Head = makeLarge[int32](int(arcs)) },
		func() { g.Twin = makeLarge[int32](int(arcs)) },
		func() { g.Length = makeLarge[float32](int(arcs)) },
		func() {
			if len(edges) > 0 {
				g.Edge = slices.Repeat([]int32{None}, int(arcs))
			}
			if slices.ContainsFunc(edges, func(e Edge) bool { return e.OneWay }) {
				g.WrongWay = make([]bool, arcs)
			}
		})
	if err != nil {
		return nil, err
	}
	err = w.pool.Run(ctx, len(w.tiles), func(_, i int) {
		t := &w.tiles[i]
		// Sweeping the tile's arcs into the cache saves a miss on each.
		lo, hi := g.First[t.first], g.First[t.end]
		clear(g.Head[lo:hi])
		clear(g.Twin[lo:hi])
		clear(g.Length[lo:hi])
		g.addTile(t, t.joining, next)
		g.addTile(t, t.others, next)
	})
	if err != nil {
		return nil, err
	}
	for _, l := range w.loose {
		g.add(l, next)
	}
	for i, e := range edges {
		if e.From == e.To {
			continue
		}
		from, to := nodes[e.From], nodes[e.To]
		g.Edge[next[from]], g.Edge[next[to]] = int32(i), int32(i)
		if e.OneWay {
			g.WrongWay[next[to]] = true
		}
		g.add(link{from, to}, next)
	}
	return g, nil
}

func (g *Graph) addTile(t *tile, links []tileLink, next []int32) {
	for _, l := range links {
		g.add(t.link(l), next)
	}
}

func (g *Graph) add(l link, next []int32) {
	out, back := next[l.a], next[l.b]
	next[l.a], next[l.b] = out+1, back+1
	length := float32(between(g.Points[l.a], g.Points[l.b]).root())
	head := g.Head
	twin, lengths := g.Twin[:len(head)], g.Length[:len(head)]
	head[out], twin[out], lengths[out] = l.b, back, length
	head[back], twin[back], lengths[back] = l.a, out, length
}
