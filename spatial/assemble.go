package spatial

import (
	"cmp"
	"context"
	"slices"
)

// An assembler lays the radius edges and the explicit ones out as a graph.
// Workers take a tile each; the few edges between tiles come last.
type assembler struct {
	*weaver
	graph  *Graph
	edges  []Edge
	ends   []link    // by explicit edge: its nodes, from and to
	inTile [][]int32 // the explicit edges within each tile
	across []int32   // the rest of them
	next   []int32   // by node: its next free arc
}

func (w *weaver) assemble(ctx context.Context, edges []Edge) (*Graph, error) {
	a := &assembler{weaver: w, edges: edges, inTile: make([][]int32, len(w.tiles))}
	if err := a.sortEdges(ctx); err != nil {
		return nil, err
	}
	if err := a.allocate(ctx); err != nil {
		return nil, err
	}
	if err := w.pool.Run(ctx, len(w.tiles), func(_, i int) { a.addTile(i) }); err != nil {
		return nil, err
	}
	for _, l := range w.loose {
		a.graph.add(l, a.next)
	}
	a.addEdges(a.across)
	return a.graph, nil
}

// sortEdges hands the explicit edges to their tiles, and counts them into the degrees.
func (a *assembler) sortEdges(ctx context.Context) error {
	if len(a.edges) == 0 {
		return nil
	}
	nodes := make([]int32, len(a.rows)) // by row
	err := a.spans(ctx, len(nodes), func(lo, hi int) {
		for node := lo; node < hi; node++ {
			nodes[a.rows[node]] = int32(node)
		}
	})
	a.ends = make([]link, len(a.edges))
	err = cmp.Or(err, a.spans(ctx, len(a.edges), func(lo, hi int) {
		for i, e := range a.edges[lo:hi] {
			a.ends[lo+i] = link{nodes[e.From], nodes[e.To]}
		}
	}))
	if err != nil {
		return err
	}
	for i := range a.inTile {
		a.inTile[i] = make([]int32, 0, len(a.edges)/len(a.inTile))
	}
	for i, l := range a.ends {
		if tile := l.a >> a.tileBits; tile != l.b>>a.tileBits {
			a.across = append(a.across, int32(i))
			a.count(l)
		} else if l.a != l.b {
			a.inTile[tile] = append(a.inTile[tile], int32(i))
		}
	}
	return a.pool.Run(ctx, len(a.tiles), func(_, tile int) {
		for _, i := range a.inTile[tile] {
			a.count(a.ends[i])
		}
	})
}

func (a *assembler) allocate(ctx context.Context) error {
	g := &Graph{Points: a.points, First: make([]int32, len(a.points)+1)}
	a.graph, a.next = g, a.degree
	arcs := 0
	for node, degree := range a.degree {
		a.next[node] = int32(arcs)
		arcs += int(degree)
		g.First[node+1] = int32(arcs)
	}
	return a.together(ctx, // clearing the memory is worth sharing
		func() { g.Head = make([]int32, arcs) },
		func() { g.Twin = make([]int32, arcs) },
		func() { g.Length = make([]float32, arcs) },
		func() {
			if len(a.edges) > 0 {
				g.Edge = make([]int32, arcs)
			}
			if slices.ContainsFunc(a.edges, func(e Edge) bool { return e.OneWay }) {
				g.WrongWay = make([]bool, arcs)
			}
		})
}

func (a *assembler) addTile(i int) {
	g, t := a.graph, &a.tiles[i]
	// Sweeping the tile's arcs into the cache saves a miss on each.
	lo, hi := g.First[t.first], g.First[t.end]
	clear(g.Head[lo:hi])
	clear(g.Twin[lo:hi])
	clear(g.Length[lo:hi])
	for arc := lo; g.Edge != nil && arc < hi; arc++ {
		g.Edge[arc] = None
	}
	for _, links := range [...][]tileLink{t.joining, t.others} {
		for _, l := range links {
			g.add(t.link(l), a.next)
		}
	}
	a.addEdges(a.inTile[i])
}

func (a *assembler) addEdges(indexes []int32) {
	g := a.graph
	for _, i := range indexes {
		l := a.ends[i]
		g.Edge[a.next[l.a]], g.Edge[a.next[l.b]] = i, i
		if g.WrongWay != nil {
			g.WrongWay[a.next[l.b]] = a.edges[i].OneWay
		}
		g.add(l, a.next)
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
