package world

import (
	"context"
	"slices"

	"github.com/throng-sim/throng/internal/parallel"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// A pose is a set of positions for the same waypoints and edges. Nodes, arcs and path
// points keep their numbers from one pose to the next, so nothing need be renumbered.

const poseShard = 1 << 13 // nodes

// PointsByRow returns the positions that a source gives the layer's waypoints, matched by
// id. One that the source lacks stays where it is.
func (l *Layer) PointsByRow(g Source) []spatial.Vec {
	rows, same := l.Grid.Rows(), len(g.Points) == len(l.IDs)
	for node := 0; node < len(rows) && same; node++ {
		same = l.IDs[node] == slice.At(g.IDs, int(rows[node]), int64(rows[node]))
	}
	if same {
		return g.Points
	}
	points := byRow(l.Graph.Points, rows)
	for i, at := range g.Points {
		if row := l.rowOfID.Row(slice.At(g.IDs, i, int64(i))); row != none {
			points[row] = at
		}
	}
	return points
}

// Posed returns the layer with its waypoints at other positions, which are given by row.
// It returns l if they are the same.
func (l *Layer) Posed(ctx context.Context, pool *scheduler.Pool, points []spatial.Vec) (*Layer, error) {
	rows, moved := l.Grid.Rows(), make([]spatial.Vec, len(points))
	err := parallel.For(ctx, pool, len(rows), poseShard, func(_, lo, hi int) {
		for node := lo; node < hi; node++ {
			moved[node] = points[rows[node]]
		}
	})
	if err != nil || slices.Equal(moved, l.Graph.Points) {
		return l, err
	}
	posed := *l
	if posed.Grid, err = l.Grid.Moved(ctx, moved); err != nil {
		return nil, err
	}
	if posed.pairs == nil {
		posed.pairs = arcPairs(l.Graph)
	}
	graph, lengths := *l.Graph, make([]float32, len(l.Graph.Length))
	graph.Points, graph.Length = moved, lengths
	posed.Graph, posed.measured = &graph, new(measurements)
	return &posed, parallel.For(ctx, pool, len(posed.pairs), poseShard, func(_, lo, hi int) {
		for _, p := range posed.pairs[lo:hi] {
			length := float32(moved[p.Tail].Dist(moved[p.Head]))
			lengths[p.Arc], lengths[p.Twin] = length, length
		}
	})
}

// Posed returns the graphs with other poses of their layers. They keep their origin.
func (g *Graphs) Posed(layers []*Layer) *Graphs {
	posed, _ := g.With(layers) // which only refuses more edges
	if posed != g {
		posed.Origin = g.Origin
	}
	return posed
}

// Recentred returns g or, if its poses have taken it far from its origin, a copy that has another.
func (g *Graphs) Recentred() *Graphs {
	lo, hi := boundsOf(g.Layers)
	centre := lo.Lerp(hi, 0.5)
	if longestAxis(centre.Sub(g.Origin)) <= farFromOrigin*g.Scale() {
		return g
	}
	next := *g
	next.Origin = roundOrigin(centre, g.Scale())
	return &next
}

// RerouteEvery returns the fewest steps that a layer which differs in another pose lets routes be kept for.
func (g *Graphs) RerouteEvery(posed *Graphs) int {
	steps := 0
	for i, l := range posed.Layers {
		if every := max(l.RerouteEvery, 1); l.Graph != g.Layers[i].Graph && (steps == 0 || every < steps) {
			steps = every
		}
	}
	return steps
}

// Pose puts another pose of the graphs in use, and moves the path points to match. It
// returns each waypoint's shift, in the memory of shifts if that is enough.
func (w *World) Pose(pool *scheduler.Pool, posed *Graphs, shifts []soa.Point) []soa.Point {
	p, g := w.Points, posed.Graph
	w.Graphs, p.graphs = posed, posed
	p.HasRepeats = true // it may have, and finding out takes longer than allowing for it
	shifts = slice.Resize(shifts, len(g.Points))
	// With no context to end it, only a closed pool could fail this.
	_ = parallel.For(context.Background(), pool, len(g.Points), poseShard, func(_, lo, hi int) {
		for node := lo; node < hi; node++ {
			to := posed.Local(g.Points[node])
			shifts[node], p.All[node].Point = to.Sub(p.All[node].Point), to
		}
	})
	p.sampleAll(pool, p.curves)
	// What a rebuild has kept of a curve cannot be sampled again, so it shrinks to its end.
	for _, point := range p.remnants {
		p.All[point].Point = p.At(p.All[point].Next)
	}
	return shifts
}

func byRow[T any](byNode []T, rows []int32) []T {
	values := make([]T, len(rows))
	for node, row := range rows {
		values[row] = byNode[node]
	}
	return values
}
