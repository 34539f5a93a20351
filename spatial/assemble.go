package spatial

import (
	"cmp"
	"context"
	"slices"

	"github.com/throng-sim/throng/internal/pages"
)

// An assembler lays the radius edges and the explicit ones out as a graph. Workers take a
// tile each, and write all its nodes' arcs. An edge that no tile holds is loose: each end's
// tile writes one of its arcs, and a last pass makes those twins.
type assembler struct {
	*edgeBuilder
	graph  *Graph
	edges  []Edge
	ends   []link    // by explicit edge: its nodes, from and to
	inTile [][]int32 // the explicit edges within each tile
	across []int32   // the rest of them
	next   []int32   // by node: its first free arc

	// Loose edges are numbered through untiled and then across. Edge i has the halves 2i and 2i+1.
	halves    [][]looseHalf // by the tile of their tails
	looseArcs []int32       // by half
}

// A looseHalf is one direction of a loose edge.
type looseHalf struct{ head, tail, number int32 }

func (e *edgeBuilder) assemble(ctx context.Context, edges []Edge) (*Graph, error) {
	a := &assembler{edgeBuilder: e, edges: edges, inTile: make([][]int32, len(e.tiles))}
	if err := a.sortEdges(ctx); err != nil {
		return nil, err
	}
	if err := a.together(ctx, a.numberArcs, a.sortLooseHalves); err != nil {
		return nil, err
	}
	if err := a.makeRoom(ctx); err != nil {
		return nil, err
	}
	scratch := make([][]tileArc, e.pool.Workers())
	err := e.pool.Run(ctx, len(e.tiles), func(worker, tile int) { scratch[worker] = a.addTile(tile, scratch[worker]) })
	if err != nil {
		return nil, err
	}
	return a.graph, e.spans(ctx, len(a.looseArcs), func(lo, hi int) {
		for half := lo; half < hi; half++ {
			a.graph.Twin[a.looseArcs[half]] = a.looseArcs[half^1]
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

// sortLooseHalves is a counting sort by tile, which keeps their order.
func (a *assembler) sortLooseHalves() {
	loose := a.untiled
	for _, i := range a.across {
		loose = append(loose, a.ends[i])
	}
	counts := make([]int, len(a.tiles))
	for _, l := range loose {
		counts[l.a>>a.tileBits]++
		counts[l.b>>a.tileBits]++
	}
	a.halves, a.looseArcs = make([][]looseHalf, len(a.tiles)), make([]int32, 2*len(loose))
	room := pages.Unwritten[looseHalf](len(a.looseArcs))
	for tile, count := range counts {
		a.halves[tile], room = room[:0], room[count:]
	}
	for i, l := range loose {
		from, to := &a.halves[l.a>>a.tileBits], &a.halves[l.b>>a.tileBits]
		*from = append(*from, looseHalf{l.b, l.a, int32(2 * i)})
		*to = append(*to, looseHalf{l.a, l.b, int32(2*i + 1)})
	}
}

// numberArcs gives each node as many arcs as its degree, whose memory it then takes over.
func (a *assembler) numberArcs() {
	first, arcs := pages.Unwritten[int32](len(a.points)+1), int32(0)
	for node, degree := range a.degree {
		first[node], arcs = arcs, arcs+degree
	}
	first[len(a.points)] = arcs
	a.graph, a.next = &Graph{Points: a.points, First: first}, a.degree
}

func (a *assembler) makeRoom(ctx context.Context) error {
	g, arcs := a.graph, int(a.graph.First[len(a.points)])
	tables := [][]byte{table(&g.Head, arcs), table(&g.Twin, arcs), table(&g.Length, arcs)}
	if len(a.edges) > 0 {
		tables = append(tables, table(&g.Edge, arcs))
	}
	if slices.ContainsFunc(a.edges, func(e Edge) bool { return e.OneWay }) {
		g.WrongWay = make([]bool, arcs)
	}
	return a.allocate(ctx, tables...)
}
