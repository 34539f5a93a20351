package main

import (
	"math"
	"time"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"
)

// A gonumGraph gives gonum a network as slices, which are faster than the maps of its own graphs.
type gonumGraph struct {
	*network
	neighbours [][]graph.Node
}

func (g gonumGraph) From(id int64) graph.Nodes { return iterator.NewOrderedNodes(g.neighbours[id]) }

func (g gonumGraph) Edge(from, to int64) graph.Edge {
	if _, ok := g.Weight(from, to); !ok {
		return nil
	}
	return simple.Edge{F: simple.Node(from), T: simple.Node(to)}
}

func (g gonumGraph) Weight(from, to int64) (float64, bool) {
	for _, a := range g.arcs[from] {
		if int64(a.to) == to {
			return a.length, true
		}
	}
	return math.Inf(1), false
}

// gonumRoutes times gonum's A* between pairs of rows, and returns their costs.
func (n *network) gonumRoutes(from, to []int) (readings, []float64) {
	g := gonumGraph{n, make([][]graph.Node, len(n.arcs))}
	for node, arcs := range n.arcs {
		for _, a := range arcs {
			g.neighbours[node] = append(g.neighbours[node], simple.Node(a.to))
		}
	}
	straight := func(a, b graph.Node) float64 { return n.points[a.ID()].Dist(n.points[b.ID()]) }
	costs, began := make([]float64, len(from)), time.Now()
	for i := range from {
		exit := simple.Node(n.nodes[to[i]])
		tree, _ := path.AStar(simple.Node(n.nodes[from[i]]), exit, g, straight)
		costs[i] = tree.WeightTo(exit.ID())
	}
	return readings{"time": time.Since(began).Seconds()}, costs
}
