package solver

import (
	"sync"

	"github.com/throng-sim/throng/spatial"
)

// Turns prices going from one arc to the next.
type Turns interface {
	// Turn returns the cost, finite and 0 or more, of taking the arc out after
	// the arc in. It is called concurrently, and its answers must not change.
	Turn(in, out int32) float32
}

// Tabulate returns turns that several networks of one graph can share, so that
// the table of their costs is built and held only once.
func Tabulate(turns Turns) Turns { return tableOf(turns) }

// maxTabulated is the highest degree of a node whose turns are stored. The table
// grows with the square of the degree, so a hub's turns are computed when needed.
const maxTabulated = 24

// A turnTable has a row for each arc out of a node: the cost of turning onto it
// from the twin of each of the node's arcs, in order.
type turnTable struct {
	Turns
	once  sync.Once
	graph *spatial.Graph
	first []int // by node: where its rows begin
	costs []float32
}

func tableOf(turns Turns) *turnTable {
	if table, ok := turns.(*turnTable); ok {
		return table
	}
	return &turnTable{Turns: turns}
}

func (t *turnTable) build(g *spatial.Graph) {
	t.graph, t.first = g, make([]int, len(g.Points))
	size := 0
	for node := range t.first {
		t.first[node] = size
		if degree := int(g.First[node+1] - g.First[node]); degree <= maxTabulated {
			size += degree * degree
		}
	}
	t.costs = make([]float32, 0, size)
	for node := range int32(len(t.first)) {
		if lo, hi := g.First[node], g.First[node+1]; hi-lo <= maxTabulated {
			for out := lo; out < hi; out++ {
				t.costs = t.appendRow(t.costs, lo, hi, out)
			}
		}
	}
}

func (t *turnTable) appendRow(row []float32, lo, hi, out int32) []float32 {
	for _, in := range t.graph.Twin[lo:hi] {
		row = append(row, t.Turn(in, out))
	}
	return row
}

// row returns the row of an arc out of a node. A hub's row is put in scratch.
func (t *turnTable) row(node, out int32, scratch *[]float32) []float32 {
	lo, hi := t.graph.First[node], t.graph.First[node+1]
	degree := int(hi - lo)
	if degree > maxTabulated {
		*scratch = t.appendRow((*scratch)[:0], lo, hi, out)
		return *scratch
	}
	start := t.first[node] + int(out-lo)*degree
	return t.costs[start : start+degree]
}
