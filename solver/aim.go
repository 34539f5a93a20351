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

// eagerness scales estimates by far less than float32 can show. Of routes that
// tie, as many do on a grid, a search then follows one instead of them all.
const eagerness = 1 + 0x1p-26

// An aim estimates the cost of the way from one node to any other.
type aim struct {
	start  int32
	points []spatial.Vec
	rate   float64 // cost per unit of distance; 0 if the landmarks know better
	active int
	bounds [maxBounds]aimedBound
}

// An aimedBound estimates slope * costs[node] - offset.
type aimedBound struct {
	costs         []float64
	slope, offset float64
}

// at returns the bits of an estimate. They compare as the numbers do, unless both
// are negative, and the maximum of integers takes no branch.
func (b *aimedBound) at(node int32) int64 {
	return int64(math.Float64bits(float64(b.slope*b.costs[uint32(node)]) - b.offset))
}

// point picks the bounds that say most about the way from start to exit: two
// from landmarks behind the start, and two to landmarks beyond the exit.
func (a *aim) point(n *Network, start, exit int32) {
	a.start, a.points, a.rate, a.active = start, n.graph.Points, eagerness*n.leastRate(), 0
	l := &n.landmarks
	if len(l.bounds) == 0 {
		return
	}
	var picks [firstBounds]int
	var gains [firstBounds]float32
	from, to := l.sketchAt(start), l.sketchAt(exit)
	for i, b := range l.bounds {
		gain := float32(b.sign) * (to[b.column] - from[b.column])
		if first := 2 * count(b.sign > 0); gain > gains[first] {
			picks[first+1], gains[first+1] = picks[first], gains[first]
			picks[first], gains[first] = i, gain
		} else if gain > gains[first+1] {
			picks[first+1], gains[first+1] = i, gain
		}
	}
	for _, pick := range picks {
		a.add(l.bounds[pick])
	}
	straight, rate := a.straight(exit), a.rate
	if a.rate = 0; a.estimate(exit) < straight {
		a.rate = rate
	}
}

// add allows for each hop of the landmark's routes having been rounded.
func (a *aim) add(b bound) {
	here, slope := b.costs[a.start], b.sign*eagerness
	slack := float64(float64(len(a.points)) * 0x1p-51 * here)
	a.bounds[a.active] = aimedBound{b.costs, slope, float64(slope*here) + slack}
	a.active++
}

// widen adds the bound that says most about a node, if that is clearly more than
// was known, and reports whether it did.
func (a *aim) widen(n *Network, node int32) bool {
	l := &n.landmarks
	if a.active == maxBounds || len(l.bounds) == 0 {
		return false
	}
	from, to := l.sketchAt(a.start), l.sketchAt(node)
	best, most := l.bounds[0], float32(0)
	for _, b := range l.bounds {
		if gain := float32(b.sign) * (to[b.column] - from[b.column]); gain > most {
			best, most = b, gain
		}
	}
	if float64(best.sign*(best.costs[node]-best.costs[a.start])) < a.estimate(node)+n.typical {
		return false
	}
	a.add(best)
	return true
}

func (a *aim) straight(node int32) float64 {
	return float64(a.rate * a.points[node].Dist(a.points[a.start]))
}

func (a *aim) estimate(node int32) float64 {
	var most int64
	for i := range a.bounds[:a.active] {
		most = max(most, a.bounds[i].at(node))
	}
	if a.rate > 0 {
		most = max(most, int64(math.Float64bits(a.straight(node))))
	}
	return math.Float64frombits(uint64(most))
}
