package spatial

import (
	"cmp"
	"context"
	"slices"
)

// An assembler lays the radius edges and the explicit ones out as a graph.
// Workers take a tile each, and fill its nodes' arcs from the front. Meanwhile
// one finds places for the few edges that no tile holds, from the back.
type assembler struct {
	*edgeBuilder
	graph  *Graph
	edges  []Edge
	ends   []link    // by explicit edge: its nodes, from and to
	inTile [][]int32 // the explicit edges within each tile
	across []int32   // the rest of them
	placed []placedEdge
	next   []int32 // by node: its first free arc
	end    []int32 // by node: the end of its free arcs
}

func (e *edgeBuilder) assemble(ctx context.Context, edges []Edge) (*Graph, error) {
	a := &assembler{edgeBuilder: e, edges: edges, inTile: make([][]int32, len(e.tiles))}
	if err := a.sortEdges(ctx); err != nil {
		return nil, err
	}
	if err := a.makeRoom(ctx); err != nil {
		return nil, err
	}
	scratch := make([][]tileArc, e.pool.Workers())
	err := e.pool.Run(ctx, 1+len(e.tiles), func(worker, shard int) {
		if shard == 0 {
			a.placeUntiled()
		} else {
			scratch[worker] = a.addTile(shard-1, scratch[worker])
		}
	})
	if err != nil {
		return nil, err
	}
	return a.graph, e.spans(ctx, len(a.placed), func(lo, hi int) {
		for _, p := range a.placed[lo:hi] {
			a.add(p.link, p.out, p.back, p.edge)
		}
	})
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

func (a *assembler) makeRoom(ctx context.Context) error {
	g := &Graph{Points: a.points}
	a.graph, a.next = g, a.degree
	if err := a.allocate(ctx, table(&g.First, len(a.points)+1), table(&a.end, len(a.points))); err != nil {
		return err
	}
	first, arcs := g.First[1:], 0
	for node, degree := range a.degree {
		arcs += int(degree)
		first[node] = int32(arcs)
	}
	tables := []allocation{table(&g.Head, arcs), table(&g.Twin, arcs), table(&g.Length, arcs)}
	if len(a.edges) > 0 {
		tables = append(tables, table(&g.Edge, arcs))
	}
	if slices.ContainsFunc(a.edges, func(e Edge) bool { return e.OneWay }) {
		tables = append(tables, table(&g.WrongWay, arcs))
	}
	return a.allocate(ctx, tables...)
}
