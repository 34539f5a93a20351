package hub

import (
	"math"

	"github.com/throng-sim/throng/spatial"
)

// Work is an estimate of time, in nanoseconds of one core with AVX-512. It comes from
// counts alone, so that a choice made by it is the same on every machine. The rates
// were measured on the standard scene and on city maps.
type Work float64

// Endless is more than any work.
var Endless = Work(math.Inf(1))

const (
	floodPerNode Work = 25
	aStarPerHop  Work = 750 // with landmarks, for each mean edge between a trip's ends

	// On a flat graph, preparing and sweeping take about this much together.
	indexPerNode Work = 7000

	preparePerNode  Work = 2200
	perTriangle     Work = 0.15
	perStep         Work = 4
	perNodeAndBlock Work = 110
	perTrip         Work = 1300
)

// times keeps arm64 from fusing the product with a sum.
func (w Work) times(count float64) Work { return Work(float64(w) * count) }

// FloodWork returns the work of so many Dijkstra searches over the whole of a graph.
func FloodWork(g *spatial.Graph, searches int) Work {
	return floodPerNode.times(float64(len(g.Points)) * float64(searches))
}

// SearchWork returns the work of A* for trips, of which those with one end share a
// search. Slowness is 1 for A* with landmarks. The estimate is too low where routes
// wind, which leaves them to A*. It takes time in proportion to the graph's nodes.
func SearchWork(g *spatial.Graph, trips []Trip, slowness float64) (total Work) {
	const samples = 256
	var length, arcs float64
	for arc := 0; arc < len(g.Length); arc += len(g.Length)/samples + 1 {
		length, arcs = length+float64(g.Length[arc]), arcs+1
	}
	if length == 0 {
		return 0
	}
	distances := make([]float64, len(g.Points)) // by end
	for _, trip := range trips {
		distances[trip.To] += g.Points[trip.From].Dist(g.Points[trip.To])
	}
	for _, distance := range distances {
		total += min(aStarPerHop.times(slowness*distance*arcs/length), FloodWork(g, 1))
	}
	return total
}

// LeastWork returns about the least that the index takes for a large batch on a graph.
// It needs no topology, so that most batches can be left to A* at no cost.
func LeastWork(g *spatial.Graph) Work { return indexPerNode.times(float64(len(g.Points))) }

// work returns the work of a large batch. It counts the topology and the metric even if
// they exist already, since a choice must not depend on what happens to be cached.
func (m *Metric) work() Work {
	nodes := 0
	for _, b := range m.blocks {
		nodes += int(b.hi - b.lo)
	}
	side := perTriangle.times(float64(m.triangles)) + perStep.times(float64(m.steps)) + perNodeAndBlock.times(float64(nodes))
	return preparePerNode.times(float64(len(m.order))) + side.times(float64(m.sides))
}

// TripWork returns what so many trips add to the work of a batch.
func TripWork(trips int) Work { return perTrip.times(float64(trips)) }
