package traffic

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/internal/world"
)

// An Edge names one direction of an edge as the host does, so it outlasts a rebuild.
type Edge struct {
	Graph    string
	From, To int64
	// Row is its place in the graph's list of edges, or -1 if the radius made it.
	Row int
}

func edgeOf(graphs *world.Graphs, arc int32) Edge {
	g := graphs.Graph
	return Edge{graphs.Layers[graphs.LayerOf(g.Head[arc])].Name, graphs.ID(g.Tail(arc)), graphs.ID(g.Head[arc]), int(slice.At(g.Edge, int(arc), none))}
}

// A Count is an edge's traffic.
type Count struct {
	Edge
	// Arc is none for an edge that no longer exists.
	Arc     int32
	Entered int64
}

// Counts yields every direction that may be or has been travelled, by the row of its first
// waypoint, and then those of edges that are gone. It yields nothing unless Counting.
func (t *Traffic) Counts() iter.Seq[Count] {
	return func(yield func(Count) bool) {
		if !t.Counting() {
			return
		}
		t.Settle()
		graphs, g := t.world.Graphs, t.world.Graph
		for i, l := range graphs.Layers {
			for _, node := range l.Nodes() {
				node += graphs.First[i]
				for arc := g.First[node]; arc < g.First[node+1]; arc++ {
					if (t.Entered[arc] > 0 || !slice.At(g.WrongWay, int(arc), false)) && !yield(Count{edgeOf(graphs, arc), arc, t.Entered[arc]}) {
						return
					}
				}
			}
		}
		for _, edge := range slices.SortedFunc(maps.Keys(t.gone), compareEdges) {
			if !yield(Count{edge, none, t.gone[edge]}) {
				return
			}
		}
	}
}

func compareEdges(a, b Edge) int {
	return cmp.Or(cmp.Compare(a.Graph, b.Graph), cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To), cmp.Compare(a.Row, b.Row))
}

// Renumber carries the counts over to new graphs. An edge that is gone keeps its count,
// and has it again if it comes back. Configure must follow.
func (t *Traffic) Renumber(r *world.Renumbering) {
	if !t.Counting() {
		return
	}
	t.Settle()
	old, arcs := t.Entered, len(t.world.Graph.Head)
	t.Entered, t.Loads = make([]int64, arcs), make([]int32, arcs)
	for arc := 0; arc < arcs && len(t.gone) > 0; arc++ {
		edge := edgeOf(t.world.Graphs, int32(arc))
		t.Entered[arc] = t.gone[edge]
		delete(t.gone, edge)
	}
	for was, entered := range old {
		if entered == 0 {
			continue
		}
		if arc := r.Arc(int32(was)); arc != none {
			t.Entered[arc] += entered
			continue
		}
		if t.gone == nil {
			t.gone = map[Edge]int64{}
		}
		t.gone[edgeOf(r.From, int32(was))] += entered
	}
	for row, was := range t.On.Rows {
		t.On.Rows[row] = r.Arc(was)
	}
	t.countLoads()
}
