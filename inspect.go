package throng

import (
	"cmp"
	"context"
	"iter"
	"slices"
)

// A BuiltGraph is a Graph as the engine has joined it. It never changes, and
// names waypoints by their rows in the Graph.
type BuiltGraph struct{ layer *layer }

// Graphs returns the graphs, in the order that SetGraphs was given them.
func (e *Engine) Graphs() []BuiltGraph {
	graphs := make([]BuiltGraph, len(e.world.layers))
	for i, l := range e.world.layers {
		graphs[i] = BuiltGraph{l}
	}
	return graphs
}

// Name returns the graph's name.
func (g BuiltGraph) Name() string { return g.layer.name }

// Len returns the number of waypoints.
func (g BuiltGraph) Len() int { return len(g.layer.ids) }

// Bounds returns the lowest and the highest corner of the waypoints' box.
func (g BuiltGraph) Bounds() (lo, hi Vec) { return g.layer.grid.Bounds() }

// Radius returns the connect radius, and whether it was found automatically.
// It is 0 for a graph that has only the edges that it was given.
func (g BuiltGraph) Radius() (radius float64, auto bool) { return g.layer.radius, g.layer.links.Auto }

// Waypoint returns the id and the position in a row, which must be below Len.
func (g BuiltGraph) Waypoint(row int) (id int64, at Vec) {
	node := g.layer.nodes()[row]
	return g.layer.ids[node], g.layer.graph.Points[node]
}

// A Link is an edge of a BuiltGraph, between two rows.
type Link struct {
	From, To int
	Length   float64
	OneWay   bool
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
	graph, rows, node := g.layer.graph, g.layer.grid.Rows(), g.layer.nodes()[row]
	links := (*scratch)[:0]
	for arc := graph.First[node]; arc < graph.First[node+1]; arc++ {
		if head := graph.Head[arc]; !valueOr(graph.WrongWay, int(arc), false) {
			oneWay := valueOr(graph.WrongWay, int(graph.Twin[arc]), false)
			links = append(links, Link{row, int(rows[head]), graph.Points[node].Dist(graph.Points[head]), oneWay})
		}
	}
	rank := func(l Link) int {
		if l.OneWay {
			return 2*l.To + 1
		}
		return 2 * l.To
	}
	slices.SortFunc(links, func(a, b Link) int { return cmp.Compare(rank(a), rank(b)) })
	*scratch = links
	return slices.CompactFunc(links, func(a, b Link) bool { return a.To == b.To })
}

// Islands returns each row's island, and how many there are. Islands ignore
// costs, doors and the direction of edges, and are numbered as their rows come.
func (g BuiltGraph) Islands() (island []int, count int) {
	byNode, total := g.layer.graph.Islands()
	number := make([]int, total)
	island = make([]int, g.Len())
	for row, node := range g.layer.nodes() {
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
	return g.layer.grid.JoiningRadius(ctx, g.layer.graph)
}

// A Score is what a modifier gives the edge from one waypoint id to another.
type Score struct {
	From, To int64
	Score    float64
}

// Scores returns the score that a modifier gives each edge of a graph, in each
// direction that it may be travelled.
func (e *Engine) Scores(graph, modifier int) ([]Score, error) {
	if err := checkIndexes("graph", len(e.world.layers), graph); err != nil {
		return nil, err
	}
	byArc, err := e.model.Scores(modifier)
	if err != nil {
		return nil, err
	}
	var scores []Score
	w, g := e.world, e.world.graph
	for _, node := range w.layers[graph].nodes() {
		node += w.first[graph]
		for arc := g.First[node]; arc < g.First[node+1]; arc++ {
			if !valueOr(g.WrongWay, int(arc), false) {
				scores = append(scores, Score{w.id(node), w.id(g.Head[arc]), byArc[arc]})
			}
		}
	}
	return scores, nil
}
