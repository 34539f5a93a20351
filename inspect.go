package throng

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/internal/world"
)

// A BuiltGraph is a Graph as the engine has joined it. It never changes, and
// names waypoints by their rows in the Graph.
type BuiltGraph struct{ layer *world.Layer }

// Graphs returns the graphs, in the order that SetGraphs was given them.
func (e *Engine) Graphs() []BuiltGraph {
	graphs := make([]BuiltGraph, len(e.world.Layers))
	for i, l := range e.world.Layers {
		graphs[i] = BuiltGraph{l}
	}
	return graphs
}

// Name returns the graph's name.
func (g BuiltGraph) Name() string { return g.layer.Name }

// Len returns the number of waypoints.
func (g BuiltGraph) Len() int { return len(g.layer.IDs) }

// Bounds returns the lowest and the highest corner of the waypoints' box.
func (g BuiltGraph) Bounds() (lo, hi Vec) { return g.layer.Grid.Bounds() }

// Radius returns the connect radius, and whether it was found automatically.
// It is 0 for a graph that has only the edges that it was given.
func (g BuiltGraph) Radius() (radius float64, auto bool) { return g.layer.Radius, g.layer.Links.Auto }

// Waypoint returns the id and the position in a row, which must be below Len.
func (g BuiltGraph) Waypoint(row int) (id int64, at Vec) {
	node := g.layer.Nodes()[row]
	return g.layer.IDs[node], g.layer.Graph.Points[node]
}

// A Link is an edge of a BuiltGraph, between two rows.
type Link struct {
	From, To int
	// Length is along the edge's shape, if it has one.
	Length float64
	OneWay bool
}

// Links yields the edges in order of their rows: a two-way edge once, from its
// lower row, and repeated edges once.
func (g BuiltGraph) Links() iter.Seq[Link] {
	return func(yield func(Link) bool) {
		var links []Link
		for row := range g.Len() {
			for _, link := range g.linksFrom(row, &links) {
				if (link.OneWay || link.From < link.To) && !yield(link) {
					return
				}
			}
		}
	}
}

func (g BuiltGraph) linksFrom(row int, scratch *[]Link) []Link {
	graph, rows, node := g.layer.Graph, g.layer.Grid.Rows(), g.layer.Nodes()[row]
	links := (*scratch)[:0]
	for arc := graph.First[node]; arc < graph.First[node+1]; arc++ {
		if head := graph.Head[arc]; !slice.At(graph.WrongWay, int(arc), false) && !g.layer.IsChord(arc) {
			oneWay := slice.At(graph.WrongWay, int(graph.Twin[arc]), false)
			length := graph.Points[node].Dist(graph.Points[head])
			if len(g.layer.AppendBends(nil, arc)) > 0 {
				length = float64(graph.Length[arc])
			}
			links = append(links, Link{row, int(rows[head]), length, oneWay})
		}
	}
	rank := func(l Link) int {
		if l.OneWay {
			return 2*l.To + 1
		}
		return 2 * l.To
	}
	slices.SortFunc(links, func(a, b Link) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Length, b.Length)) })
	*scratch = links
	return slices.CompactFunc(links, func(a, b Link) bool { return a.To == b.To })
}

// Islands returns each row's island, and how many there are. Islands ignore
// costs, doors and the direction of edges, and are numbered in the order of their first rows.
func (g BuiltGraph) Islands() (island []int, count int) {
	byNode, total := g.layer.Graph.Islands()
	number := make([]int, total)
	island = make([]int, g.Len())
	for row, node := range g.layer.Nodes() {
		if number[byNode[node]] == 0 {
			count++
			number[byNode[node]] = count
		}
		island[row] = number[byNode[node]] - 1
	}
	return island, count
}

// JoiningRadius returns the smallest connect radius that would join the islands.
func (g BuiltGraph) JoiningRadius(ctx context.Context) (float64, error) {
	return g.layer.Grid.JoiningRadius(ctx, g.layer.Graph)
}
