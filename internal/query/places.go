package query

import (
	"context"
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/hub"
	"github.com/throng-sim/throng/internal/parallel"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// Where routes attach to edges, a trip may leave its first edge by either end and come to its
// last by either end. It is asked as up to four trips between waypoints, and the cheapest counts.

// ends returns the waypoints by which a place is left or, if arriving, come to, and the cost
// between the two. Unused ones have no node.
func (f Finder) ends(place world.Place, arriving bool) [2]arrival {
	g, ends := f.World.Graph, [2]arrival{{Start: solver.Start{Node: none}}, {Start: solver.Start{Node: none}}}
	if place.Arc == none {
		ends[0].Start = solver.Start{Node: place.Point, Arc: none}
		return ends
	}
	for i, way := range f.Profile.Through(place) {
		switch {
		case way == world.Nowhere:
		case arriving:
			ends[i] = arrival{solver.Start{Node: g.Tail(way.Arc), Arc: way.Arc}, f.Profile.CostTo(way)}
		default:
			ends[i] = arrival{solver.Start{Node: g.Head[way.Arc], Arc: way.Arc}, f.Profile.CostFrom(way)}
		}
	}
	return ends
}

// A placePair is the ways for one trip.
type placePair struct {
	from, to [2]arrival
	// along is the cost straight along one edge, or +Inf. Bridge is that from the exit to the target.
	along, bridge float64
}

func (f Finder) placePair(from, to spatial.Vec) placePair {
	entry, exit := f.Profile.Place(from), world.Nowhere
	pair := placePair{from: f.ends(entry, false), along: math.Inf(1)}
	if first := max(pair.from[0].Node, pair.from[1].Node); first != none {
		exit = f.Profile.PlaceIn(f.World.LayerOf(first), to)
	}
	pair.to, pair.bridge = f.ends(exit, true), f.World.Global(exit.At).Dist(to)
	if entry.Arc != none && exit.Arc != none {
		_, pair.along = f.Profile.CheapestAlong(f.Profile.Through(entry), f.Profile.Through(exit))
	}
	return pair
}

// pairsOfPlaces is pairs for routes that attach to edges. A path's nodes are the waypoints that it passes.
func (f Finder) pairsOfPlaces(ctx context.Context, from, to []spatial.Vec, nodes bool, found func(i int, p Path)) error {
	b, pairs := f.newBatch(4*len(from), nodes), make([]placePair, len(from))
	defer b.pool.Close()
	if err := parallel.For(ctx, b.pool, len(from), 256, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			pairs[i] = f.placePair(from[i], to[i])
		}
	}); err != nil {
		return err
	}
	var slots []int32 // four for each pair
	trip := func(slot int32) hub.Trip {
		return hub.Trip{From: pairs[slot/4].from[slot/2%2].Node, To: pairs[slot/4].to[slot%2].Node}
	}
	for slot := range int32(4 * len(pairs)) {
		if trip(slot).From != none {
			slots = append(slots, slot)
		}
	}
	slices.SortStableFunc(slots, func(a, b int32) int { return int(trip(a).To) - int(trip(b).To) })
	for _, slot := range slots {
		b.add(trip(slot), slot)
	}
	routes := slices.Repeat([]graphRoute{{cost: math.Inf(1)}}, 4*len(pairs))
	if err := b.solve(ctx, func(slot int32, r graphRoute) { routes[slot] = r }); err != nil {
		return err
	}
	for i, pair := range pairs {
		best := Path{Cost: pair.along}
		for k, r := range routes[4*i:][:4] {
			if cost := pair.from[k/2].cost + r.cost + pair.to[k%2].cost; cost < best.Cost {
				best = Path{f.finish(r, from[i], to[i], nodes).Nodes, cost}
			}
		}
		best.Cost += pair.bridge
		found(i, best)
	}
	return nil
}

// matrixOfPlaces is Matrix for routes that attach to edges. It takes some rows at a time, to bound the memory.
func (f Finder) matrixOfPlaces(ctx context.Context, from, to []spatial.Vec) ([]float64, error) {
	const pairsAtOnce = 1 << 20
	all := make([]float64, 0, len(from)*len(to))
	for rows := range slices.Chunk(from, max(pairsAtOnce/max(len(to), 1), 1)) {
		var places []spatial.Vec
		for _, at := range rows {
			places = append(places, slices.Repeat([]spatial.Vec{at}, len(to))...)
		}
		costs, err := f.Costs(ctx, places, slices.Repeat(to, len(rows)))
		if err != nil {
			return nil, err
		}
		all = append(all, costs...)
	}
	return all, nil
}
