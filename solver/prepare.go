package solver

import (
	"context"
	"math/bits"
	"slices"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/spatial"
)

const (
	maxLandmarks = 64
	minLandmarks = 4
	// landmarkBytes caps a network's tables, unless minLandmarks need more.
	landmarkBytes = 256 << 20
	// landmarkReach caps a table's costs, in typical weights. Adding a larger estimate to
	// a cost would round the cost away.
	landmarkReach = 1 << 26
)

// Prepare announces that so many Directed searches are about to run. As their
// total grows, it builds as many landmarks as they repay. Routes are exact with or
// without it, whatever weights change afterwards.
//
// A landmark takes as long as a field or two, and 9 or 18 bytes for each node. There
// are at most 64, and past the first 4 their tables are kept within 256 MiB.
func (n *Network) Prepare(ctx context.Context, pool *scheduler.Pool, queries int) error {
	l := &n.landmarks
	if n.doors == nil {
		n.doors = map[int32]float32{}
	}
	l.queries += max(queries, 0)
	wanted := landmarksFor(l.queries)
	if wanted <= l.placed || l.full || len(n.inArcs) == 0 {
		return nil
	}
	floor := slices.Clone(n.weights)
	for arc, weight := range n.doors {
		floor[arc] = weight
	}
	views := n.views(floor)
	room := max(minLandmarks, landmarkBytes/(8*len(views)*len(n.graph.Points)))
	wanted = max(l.placed, min(wanted, room))
	sites := n.selectLandmarks()[l.placed:wanted]
	tables := make([][]float64, len(sites)*len(views))
	nodes := len(n.graph.Points)
	memory := pages.Make[float64](len(tables) * nodes)
	floods := make([]flood, pool.Workers())
	err := pool.Run(ctx, len(tables), func(worker, i int) {
		tables[i] = memory[i*nodes:][:nodes]
		floods[worker].fillLandmarkTable(ctx, tables[i], views[i%len(views)], sites[i/len(views)])
	})
	if err == nil {
		err = ctx.Err()
	}
	if err != nil {
		return err
	}
	for both := range slices.Chunk(tables, len(views)) {
		l.bounds = append(l.bounds, bound{costs: both[0], sign: -1}, bound{costs: both[len(both)-1], sign: 1})
	}
	for arc, weight := range l.floor {
		floor[arc] = max(floor[arc], weight) // the earlier tables are known to hold only that far down
	}
	l.placed, l.full, l.floor = wanted, wanted >= room, floor
	l.buildSample(len(n.graph.Points))
	return nil
}

// landmarksFor returns how many landmarks repay their cost. One takes as long as a
// few searches without any, and the gain from each further one dwindles.
func landmarksFor(queries int) int {
	const queriesPerSquare = 3
	if queries < queriesPerSquare*minLandmarks*minLandmarks {
		return 0
	}
	repaid := 1 << ((bits.Len(uint(queries/queriesPerSquare)) - 1) / 2)
	return min(repaid, maxLandmarks)
}

// views returns a network with these weights and no turns and, unless they are the same both
// ways, another with the arcs reversed. They have only what a flood reads. The weights
// differ from the network's only at doors.
func (n *Network) views(weights []float32) []*Network {
	g := n.graph
	forwards, symmetric := n.inArcs, true
	if len(n.doors) > 0 {
		forwards = listInArcs(nil, g, weights)
	}
	for arc, in := range forwards {
		symmetric = symmetric && in.weight == weights[arc]
	}
	views := []*Network{{graph: g, inArcs: forwards, kernel: n.kernel, typicalWeight: n.typicalWeight}}
	if symmetric {
		return views
	}
	reversed := append(make([]inArc, 0, len(forwards)+lanes), forwards...)
	for arc, weight := range weights {
		reversed[arc].weight = weight
	}
	return append(views, &Network{graph: g, inArcs: reversed, kernel: n.kernel, typicalWeight: n.typicalWeight})
}

// fillLandmarkTable writes each node's cost to the nearest site, unless ctx ends.
func (f *flood) fillLandmarkTable(ctx context.Context, costs []float64, n *Network, sites []int32) {
	if f.hops == nil {
		f.hops = make([]Hop, n.states())
	}
	for node := range costs {
		costs[node] = unreached
	}
	f.reset(n, labels{costs, f.hops})
	for _, node := range sites {
		f.addSource(0, Seed{Node: node, Arc: spatial.None})
	}
	reach := landmarkReach * n.typicalWeight
	for done := false; !done; _, done = f.advance(contextInterval, reach) {
		if ctx.Err() != nil {
			return
		}
	}
	for node, cost := range f.costs {
		if cost > reach {
			f.costs[node] = reach
		}
	}
}
