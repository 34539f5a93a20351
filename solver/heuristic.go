package solver

import (
	"math"

	"github.com/throng-sim/throng/spatial"
)

// A search consults only a few of the landmarks' bounds: more would save few
// scans, and each costs cache misses. A long search adds others as it goes.
const (
	firstBounds = 4
	maxBounds   = 12
)

// tieBreakFactor inflates estimates by far less than float32 can show. Where many
// routes tie, as on a grid, A* then follows one of them instead of expanding them all.
const tieBreakFactor = 1 + 0x1p-26

// A heuristic gives A* a lower bound on the cost from the start to any node: the
// largest of a few landmark bounds (ALT) and of the straight-line distance.
type heuristic struct {
	start         int32
	points        []spatial.Vec
	costPerLength float64 // cost per unit of distance; 0 if the landmarks know better
	active        int
	bounds        [maxBounds]activeBound
}

// An activeBound is a landmark's bound for one start. Its estimate for a node is slope
// * costs[node] - offset.
type activeBound struct {
	costs         []float64
	slope, offset float64
}

// at returns the bits of an estimate. They compare as the numbers do, unless both
// are negative, and the maximum of integers takes no branch.
func (b *activeBound) at(node int32) int64 {
	return int64(math.Float64bits(float64(b.slope*b.costs[uint32(node)]) - b.offset))
}

// selectBounds picks the bounds that say most about the way from start to exit: two
// from landmarks behind the start, and two to landmarks beyond the exit.
func (h *heuristic) selectBounds(n *Network, start, exit int32) {
	h.start, h.points, h.costPerLength, h.active = start, n.graph.Points, tieBreakFactor*n.leastCostPerLength(), 0
	l := &n.landmarks
	if len(l.bounds) == 0 {
		return
	}
	var picks [firstBounds]int
	var gains [firstBounds]float32
	from, to := l.sampleAt(start), l.sampleAt(exit)
	for i, b := range l.bounds {
		gain := float32(b.sign) * (to[b.column] - from[b.column])
		if first := 2 * oneIf(b.sign > 0); gain > gains[first] {
			picks[first+1], gains[first+1] = picks[first], gains[first]
			picks[first], gains[first] = i, gain
		} else if gain > gains[first+1] {
			picks[first+1], gains[first+1] = i, gain
		}
	}
	for _, pick := range picks {
		h.add(l.bounds[pick])
	}
	straight, rate := h.straight(exit), h.costPerLength
	if h.costPerLength = 0; h.estimate(exit) < straight {
		h.costPerLength = rate
	}
}

// add makes a bound active. It subtracts the most that rounding can have added along
// the landmark's routes, so that the estimate is never too high.
func (h *heuristic) add(b bound) {
	here, slope := b.costs[h.start], b.sign*tieBreakFactor
	slack := float64(float64(len(h.points)) * 0x1p-51 * here)
	h.bounds[h.active] = activeBound{b.costs, slope, float64(slope*here) + slack}
	h.active++
}

// addBestBound adds the bound that says most about a node, if that is clearly more than
// was known, and reports whether it did.
func (h *heuristic) addBestBound(n *Network, node int32) bool {
	l := &n.landmarks
	if h.active == maxBounds || len(l.bounds) == 0 {
		return false
	}
	from, to := l.sampleAt(h.start), l.sampleAt(node)
	best, most := l.bounds[0], float32(0)
	for _, b := range l.bounds {
		if gain := float32(b.sign) * (to[b.column] - from[b.column]); gain > most {
			best, most = b, gain
		}
	}
	if float64(best.sign*(best.costs[node]-best.costs[h.start])) < h.estimate(node)+n.typicalWeight {
		return false
	}
	h.add(best)
	return true
}

func (h *heuristic) straight(node int32) float64 {
	return float64(h.costPerLength * h.points[node].Dist(h.points[h.start]))
}

func (h *heuristic) estimate(node int32) float64 {
	var most int64
	for i := range h.bounds[:h.active] {
		most = max(most, h.bounds[i].at(node))
	}
	if h.costPerLength > 0 {
		most = max(most, int64(math.Float64bits(h.straight(node))))
	}
	return math.Float64frombits(uint64(most))
}
