package main

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/scenario"
)

// A network is a ground's graph as Boost, SciPy and gonum get it. Its nodes are numbered along a
// Z-order curve, so that neighbours share cache lines. They are not charged for that.
type network struct {
	workshop *workshop
	nodes    []uint32     // by waypoint row
	points   []throng.Vec // by node
	arcs     [][]arc      // by the node that they leave
}

type arc struct {
	to     uint32
	length float64
}

// newNetwork also writes the files that boost.cpp calls ARCS and POINTS.
func newNetwork(w *workshop, g *ground) (*network, error) {
	count := g.built.Len()
	n := &network{workshop: w, nodes: make([]uint32, count), arcs: make([][]arc, count)}
	for node, row := range zOrder(g) {
		n.nodes[row], n.points = uint32(node), append(n.points, g.graph.Points[row])
	}
	for link := range g.built.Links() {
		from, to := n.nodes[link.From], n.nodes[link.To]
		if n.arcs[from] = append(n.arcs[from], arc{to, link.Length}); !link.OneWay {
			n.arcs[to] = append(n.arcs[to], arc{from, link.Length})
		}
	}
	var numbers []uint32
	for from, arcs := range n.arcs {
		for _, a := range arcs {
			numbers = append(numbers, uint32(from), a.to, math.Float32bits(float32(a.length)))
		}
	}
	return n, cmp.Or(give(w, "arcs", numbers), give(w, "nodes", coordinates(n.points)))
}

// zOrder returns the rows in the order of a curve through x and y, since every ground is nearly flat.
func zOrder(g *ground) []int {
	const bits = 16
	lo, hi := g.built.Bounds()
	scale := (1<<bits - 1) / max(hi.X-lo.X, hi.Y-lo.Y)
	rows, keys := make([]int, g.built.Len()), make([]uint32, g.built.Len())
	for row, p := range g.graph.Points {
		x, y := uint32((p.X-lo.X)*scale), uint32((p.Y-lo.Y)*scale)
		for bit := range bits {
			keys[row] |= (x>>bit&1 | y>>bit&1<<1) << (2 * bit)
		}
		rows[row] = row
	}
	slices.SortFunc(rows, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
	return rows
}

func coordinates(points []throng.Vec) []float64 {
	numbers := make([]float64, 0, 3*len(points))
	for _, p := range points {
		numbers = append(numbers, p.X, p.Y, p.Z)
	}
	return numbers
}

// ask writes the nodes of some rows, as the file "questions".
func (n *network) ask(rows ...int) error {
	nodes := make([]uint32, len(rows))
	for i, row := range rows {
		nodes[i] = n.nodes[row]
	}
	return give(n.workshop, "questions", nodes)
}

// boostField times Boost's field towards some rows.
func (n *network) boostField(ctx context.Context, seeds ...int) (readings, error) {
	if err := n.ask(seeds...); err != nil {
		return nil, err
	}
	return n.workshop.native(ctx, "boost", "field", "arcs", "nodes", "questions", "out")
}

// scipyField times SciPy's.
func (n *network) scipyField(ctx context.Context, seeds ...int) (readings, error) {
	if err := n.ask(seeds...); err != nil {
		return nil, err
	}
	return n.workshop.script(ctx, "programs/scipy_field.py", "arcs", "nodes", "questions", "out")
}

// lastField returns the costs of the field that was last timed, by waypoint row.
func (n *network) lastField() ([]float32, error) {
	byNode, err := answers[float32](n.workshop, len(n.nodes))
	if err != nil {
		return nil, err
	}
	costs := make([]float32, len(n.nodes))
	for row, node := range n.nodes {
		costs[row] = byNode[node]
	}
	return costs, nil
}

// boostRoutes times Boost's A* between pairs of rows. The costs are left in the file "out".
func (n *network) boostRoutes(ctx context.Context, from, to []int) (readings, error) {
	var pairs []int
	for i := range from {
		pairs = append(pairs, from[i], to[i])
	}
	if err := n.ask(pairs...); err != nil {
		return nil, err
	}
	return n.workshop.native(ctx, "boost", "astar", "arcs", "nodes", "questions", "out")
}

// standardNetwork returns the standard scene's graph, for us and for the peers.
func (c *contest) standardNetwork(ctx context.Context) (*ground, *network, error) {
	g, err := c.standardGround(ctx, scenario.Standard.Waypoints)
	if err != nil {
		return nil, nil, err
	}
	n, err := newNetwork(&c.Workshop, g)
	return g, n, err
}
