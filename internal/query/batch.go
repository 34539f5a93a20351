package query

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/throng-sim/throng/internal/hub"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/solver"
)

// unaided is how many times as long A* takes without landmarks.
const unaided = 12

// floodFrom is how many trips with one exit are served sooner by one Dijkstra search than
// by aiming A* without landmarks at each.
const floodFrom = 8

// searches keeps the searches' memory, which is of the graph's size, between questions.
var searches = sync.Pool{New: func() any { return solver.NewSearch() }}

// A graphRoute is the answer to a trip. It has arcs only if they are wanted.
type graphRoute struct {
	hub.Trip
	arcs []int32
	cost float64
}

// A batch is trips that have a route. Those with one exit lie together.
type batch struct {
	Finder
	pool  *scheduler.Pool
	arcs  bool // whether they are wanted, or only costs
	trips []hub.Trip
	slots []int32 // by trip: the asker's number for it

	components *solver.Components
	reach      map[int32][]int32 // by component: those that it leads to, in rising order
}

func (f Finder) newBatch(size int, arcs bool) *batch {
	return &batch{
		Finder: f, pool: f.pool(size), arcs: arcs || f.Straightens, trips: make([]hub.Trip, 0, size), slots: make([]int32, 0, size),
		components: f.Profile.Network.Components(), reach: map[int32][]int32{},
	}
}

// add refuses a trip that has no route, which a search would take longest to find out.
func (b *batch) add(trip hub.Trip, slot int32) bool {
	if trip.To == none || !b.leads(b.components.Of(trip.From), b.components.Of(trip.To)) {
		return false
	}
	b.trips, b.slots = append(b.trips, trip), append(b.slots, slot)
	return true
}

func (b *batch) leads(from, to int32) bool {
	if from == to {
		return true
	}
	if b.reach[from] == nil {
		b.reach[from] = slices.Sorted(slices.Values(b.components.Reach(nil, from)))
	}
	_, found := slices.BinarySearch(b.reach[from], to)
	return found
}

// solve reports each trip's route, from several goroutines at once.
func (b *batch) solve(ctx context.Context, found func(slot int32, r graphRoute)) error {
	g, served := b.World.Graph, make([]bool, len(b.trips))
	report := func(_, i int, r hub.Route) {
		served[i] = true
		arcs := route.Hops(r.Hops).AppendArcs(make([]int32, 0, len(r.Hops)), g, b.trips[i].From)
		found(b.slots[i], graphRoute{b.trips[i], arcs, r.Cost})
	}
	err := b.Profile.OfferIndex(ctx, b.pool, b.searchWork(), func(q *hub.Query) error {
		if b.arcs {
			return q.Routes(ctx, b.trips, report)
		}
		costs, err := q.Costs(ctx, b.trips)
		for i, cost := range costs {
			if !math.IsNaN(cost) {
				report(0, i, hub.Route{Cost: cost})
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	var groups [][]int // the trips that are left, by exit
	for i, trip := range b.trips {
		switch last := len(groups) - 1; {
		case served[i]:
		case last >= 0 && b.trips[groups[last][0]].To == trip.To:
			groups[last] = append(groups[last], i)
		default:
			groups = append(groups, []int{i})
		}
	}
	return cmp.Or(b.pool.Run(ctx, len(groups), func(_, i int) { b.search(ctx, groups[i], found) }), ctx.Err())
}

// searchWork returns what the route index would save.
func (b *batch) searchWork() hub.Work {
	g := b.World.Graph
	if most := hub.FloodWork(g, len(b.trips)); most <= hub.LeastWork(g) {
		return most
	}
	return hub.SearchWork(g, b.trips, unaided) - hub.TripWork(len(b.trips))
}

// search serves trips that have one exit, until ctx ends.
func (b *batch) search(ctx context.Context, group []int, found func(slot int32, r graphRoute)) {
	search := searches.Get().(*solver.Search)
	defer searches.Put(search)
	exit, mode := b.trips[group[0]].To, solver.Directed
	if len(group) >= floodFrom {
		mode = solver.Flood
	}
	search.Begin(b.Profile.Network, exit, mode)
	for _, i := range group {
		start := solver.Start{Node: b.trips[i].From, Arc: none}
		cost, _, _, err := search.Reach(ctx, start, 0)
		if err != nil {
			return
		}
		r := graphRoute{Trip: b.trips[i], cost: cost}
		if b.arcs {
			r.arcs = search.AppendArcs(nil, start)
		}
		found(b.slots[i], r)
	}
}
