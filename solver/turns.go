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

// The table grows with the square of a node's degree, so the turns of a hub, and
// any past the limit of its size, are computed when they are needed.
const (
	maxTabulated = 32 // degree
	maxTurns     = 1 << 30
)

// A turnTable has a row for each arrival state: the cost of turning onto that
// state's arc from each arrival state of the arc's tail, in order.
type turnTable struct {
	Turns
	once  sync.Once
	graph *spatial.Graph
	rows  []int32 // by state: where its row begins
	costs []float32
}

func tableOf(turns Turns) *turnTable {
	if table, ok := turns.(*turnTable); ok {
		return table
	}
	return &turnTable{Turns: turns}
}

func (t *turnTable) build(g *spatial.Graph) {
	t.graph, t.rows = g, make([]int32, len(g.Head)+1)
	size := int32(0)
	for state, tail := range g.Head {
		if degree := g.First[tail+1] - g.First[tail]; degree <= maxTabulated && size < maxTurns {
			size += degree
		}
		t.rows[state+1] = size
	}
	t.costs = make([]float32, 0, size)
	for state := range int32(len(g.Head)) {
		if t.rows[state] < t.rows[state+1] {
			t.costs = t.appendRow(t.costs, state)
		}
	}
}

func (t *turnTable) appendRow(row []float32, state int32) []float32 {
	g := t.graph
	tail, out := g.Head[state], g.Twin[state]
	for _, in := range g.Twin[g.First[tail]:g.First[tail+1]] {
		row = append(row, t.Turn(in, out))
	}
	return row
}

// row returns a state's row. One that is not stored is put in scratch.
func (t *turnTable) row(state int32, scratch *[]float32) []float32 {
	if lo, hi := t.rows[state], t.rows[state+1]; lo < hi {
		return t.costs[lo:hi]
	}
	*scratch = t.appendRow((*scratch)[:0], state)
	return *scratch
}
