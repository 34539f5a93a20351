package solver

import (
	"slices"

	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/spatial"
)

// landmarks give lower bounds by the triangle inequality: the ALT method of
// Goldberg and Harrelson.
type landmarks struct {
	bounds []bound   // two for each landmark, less those that were dropped
	floor  []float32 // by arc: a weight at which they are known to hold

	// sample has a row for every few nodes, with a column for each table. Choosing bounds
	// from it takes a few cache misses, instead of two for each table.
	sample  []float32
	columns int

	placed  int
	full    bool // memory allows no more
	queries int  // announced since the bounds were last started afresh
}

// A bound promises that going from u to v costs at least sign * (costs[v] - costs[u]).
// Costs from a landmark have the sign 1, and costs to one -1.
type bound struct {
	costs  []float64
	sign   float64
	column int // in the sample
}

// dropBroken removes the bounds that an arc's lower weight makes untrue. Once half
// are gone it removes all, to be built anew when that pays.
func (l *landmarks) dropBroken(g *spatial.Graph, arc int32, weight float32) {
	if l.placed == 0 || weight >= l.floor[arc] {
		return
	}
	l.floor[arc] = weight
	l.bounds = slices.DeleteFunc(l.bounds, func(b bound) bool {
		near, far := b.costs[g.Tail(arc)], b.costs[g.Head[arc]]
		if b.sign < 0 {
			near, far = far, near
		}
		return far > strictlyAbove(near+float64(weight), near)
	})
	if len(l.bounds) < l.placed {
		*l = landmarks{}
	}
}

// sampleStride is the number of nodes, close to each other, that share a row.
const sampleStride = 4

func (l *landmarks) sampleAt(node int32) []float32 {
	return l.sample[int(node/sampleStride)*l.columns:][:l.columns]
}

func (l *landmarks) buildSample(nodes int) {
	var tables [][]float64
	for i, b := range l.bounds {
		if i == 0 || &b.costs[0] != &l.bounds[i-1].costs[0] {
			tables = append(tables, b.costs)
		}
		l.bounds[i].column = len(tables) - 1
	}
	l.columns = len(tables)
	l.sample = make([]float32, scheduler.Shards(nodes, sampleStride)*l.columns)
	const run = 64 * sampleStride // its rows stay in the cache while each table is read
	for lo := 0; lo < nodes; lo += run {
		for column, costs := range tables {
			for node := lo; node < min(lo+run, nodes); node += sampleStride {
				l.sample[node/sampleStride*l.columns+column] = float32(costs[node])
			}
		}
	}
}
