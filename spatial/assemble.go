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
	g := &Graph{Points: w.points, First: make([]int32, len(w.points)+1)}
	next := w.degree // each node's next free arc
	var arcs int32
	for node, degree := range w.degree {
		next[node] = arcs
		arcs += degree
		g.First[node+1] = arcs
	}
	columns := []func(){ // clearing fresh memory is worth sharing
		func() { g.Head = make([]int32, arcs) },
		func() { g.Twin = make([]int32, arcs) },
		func() { g.Length = make([]float32, arcs) },
		func() {
			if len(edges) > 0 {
				g.Edge = slices.Repeat([]int32{None}, int(arcs))
			}
			if slices.ContainsFunc(edges, func(e Edge) bool { return e.OneWay }) {
				g.WrongWay = make([]bool, arcs)
			}
		},
	}
	if err := w.pool.Run(ctx, len(columns), func(_, i int) { columns[i]() }); err != nil {
		return nil, err
	}
	err := w.pool.Run(ctx, len(w.tiles), func(_, i int) {
		g.addLinks(w.tiles[i].joining, next)
		g.addLinks(w.tiles[i].others, next)
	})
	if err != nil {
		return nil, err
	}
	g.addLinks(w.loose, next)
	for i, e := range edges {
		if e.From == e.To {
			continue
		}
		from, to := nodes[e.From], nodes[e.To]
		g.Edge[next[from]], g.Edge[next[to]] = int32(i), int32(i)
		if e.OneWay {
			g.WrongWay[next[to]] = true
		}
		g.addLinks([]link{{from, to}}, next)
	}
	return g, nil
}

func (g *Graph) addLinks(links []link, next []int32) {
	points, head, twin, lengths := g.Points, g.Head, g.Twin, g.Length
	for _, l := range links {
		out, back := next[l.a], next[l.b]
		next[l.a], next[l.b] = out+1, back+1
		length := float32(between(points[l.a], points[l.b]).root())
		head[out], twin[out], lengths[out] = l.b, back, length
		head[back], twin[back], lengths[back] = l.a, out, length
	}
}
