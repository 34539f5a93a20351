// Package query answers questions about routes that no particle has asked.
//
// Nothing here changes what the engine will do, so any number of goroutines may ask at
// once. It therefore uses neither the engine's workers nor its searches, and builds no
// landmarks, since those decide which of several equally cheap routes A* finds.
package query

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/hub"
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/parallel"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/spatial"
)

// none stands for no node or arc.
const none = spatial.None

// parallelFrom is the fewest trips for which it pays to start workers.
const parallelFrom = 8

// A Finder finds routes as a new particle of one kind would get them.
type Finder struct {
	World   *world.World
	Profile *metric.Profile
	Workers int
	// Walks means that a particle walks to its entry, which no wall may therefore hide.
	Walks bool
	// Straightens means that paths are pulled taut.
	Straightens bool
}

// A Path is the waypoints of a route, and its cost with the bridge's. The cost is +Inf
// where there is no route.
type Path struct {
	Nodes []int32
	Cost  float64
}

// Entry returns the waypoint at which a route from a place begins, or none.
func (f Finder) Entry(at spatial.Vec) int32 {
	if f.Walks {
		return f.Profile.Entry(at)
	}
	return f.Profile.Nearest(at)
}

// pool returns workers for so many trips. The caller closes it.
func (f Finder) pool(trips int) *scheduler.Pool {
	if trips < parallelFrom {
		return nil
	}
	return scheduler.New(f.Workers)
}

// finish makes a path from a place to a target out of the route between their waypoints.
func (f Finder) finish(r graphRoute, from, to spatial.Vec, nodes bool) Path {
	if f.Straightens {
		return f.straighten(r, from, to)
	}
	g := f.World.Graph
	path := Path{Cost: r.cost + g.Points[r.To].Dist(to)}
	if nodes {
		path.Nodes = append(make([]int32, 0, len(r.arcs)+1), r.From)
		for _, arc := range r.arcs {
			path.Nodes = append(path.Nodes, g.Head[arc])
		}
	}
	return path
}

// Costs returns the cost from each place to the target at the same index.
func (f Finder) Costs(ctx context.Context, from, to []spatial.Vec) ([]float64, error) {
	costs := make([]float64, len(from))
	if err := f.pairs(ctx, from, to, false, func(i int, p Path) { costs[i] = p.Cost }); err != nil {
		return nil, err
	}
	return costs, nil
}

// Paths reports the route from each place to the target at the same index. Calls come
// from several goroutines at once.
func (f Finder) Paths(ctx context.Context, from, to []spatial.Vec, found func(i int, p Path)) error {
	return f.pairs(ctx, from, to, true, found)
}

func (f Finder) pairs(ctx context.Context, from, to []spatial.Vec, nodes bool, found func(i int, p Path)) error {
	if f.World.AttachToEdge {
		return f.pairsOfPlaces(ctx, from, to, nodes, found)
	}
	b := f.newBatch(len(from), nodes)
	defer b.pool.Close()
	ends, order := make([]hub.Trip, len(from)), make([]int32, len(from))
	if err := parallel.For(ctx, b.pool, len(from), 256, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			ends[i], order[i] = hub.Trip{From: f.Entry(from[i]), To: none}, int32(i)
			if ends[i].From != none {
				ends[i].To = f.Profile.Exit(f.World.LayerOf(ends[i].From), to[i], 0)
			}
		}
	}); err != nil {
		return err
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(ends[a].To, ends[b].To), cmp.Compare(a, b)) })
	for _, i := range order {
		if !b.add(ends[i], i) {
			found(int(i), Path{Cost: math.Inf(1)})
		}
	}
	return b.solve(ctx, func(i int32, r graphRoute) { found(int(i), f.finish(r, from[i], to[i], nodes)) })
}

// Matrix returns the cost from each place to each target, a row for each place, in one
// slice. It has fewer than 2^31 entries.
func (f Finder) Matrix(ctx context.Context, from, to []spatial.Vec) ([]float64, error) {
	if f.World.AttachToEdge {
		return f.matrixOfPlaces(ctx, from, to)
	}
	b := f.newBatch(len(from)*len(to), false)
	defer b.pool.Close()
	// A target has an exit in each graph, so the rows are taken a graph at a time.
	entries, rows := make([]int32, len(from)), make([][]int32, len(f.World.Layers))
	for row, at := range from {
		if entries[row] = f.Entry(at); entries[row] != none {
			layer := f.World.LayerOf(entries[row])
			rows[layer] = append(rows[layer], int32(row))
		}
	}
	columns := int32(len(to))
	for layer, rows := range rows {
		for column := int32(0); column < columns && len(rows) > 0; column++ {
			exit := f.Profile.Exit(layer, to[column], 0)
			for _, row := range rows {
				b.add(hub.Trip{From: entries[row], To: exit}, row*columns+column)
			}
		}
	}
	costs := slices.Repeat([]float64{math.Inf(1)}, len(from)*len(to))
	return costs, b.solve(ctx, func(i int32, r graphRoute) { costs[i] = f.finish(r, from[i/columns], to[i%columns], false).Cost })
}
