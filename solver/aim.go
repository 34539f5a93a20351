package solver

import (
	"math"

	"github.com/throng-sim/throng/spatial"
)

// activeBounds is how many landmark bounds a search consults at each node. More
// would save few scans, and each costs a cache miss.
const activeBounds = 4

// eagerness scales estimates by far less than float32 can show. Of routes that
// tie, as many do on a grid, a search then follows one instead of them all.
const eagerness = 1 + 0x1p-26

// An aim estimates the cost of the way from one node to any other.
type aim struct {
	node   int32
	points []spatial.Vec
	rate   float64 // cost per unit of distance; 0 if the landmarks know better
	active int
	bounds [activeBounds]aimedBound
}

// An aimedBound estimates sign * costs[node] - offset.
type aimedBound struct {
	bound
	offset float64
}

func (b *aimedBound) at(node int32) float64 { return float64(b.sign*b.costs[node]) - b.offset }

// aimFrom picks the bounds that say most about the way from start to exit.
func (n *Network) aimFrom(start, exit int32) aim {
	a := aim{node: start, points: n.graph.Points, rate: n.leastRate()}
	// Each hop of a landmark's route may have been rounded.
	slack := float64(len(a.points)) * 0x1p-51
	var best [activeBounds]float64
	for _, b := range n.landmarks.bounds {
		here := b.costs[start]
		candidate := aimedBound{b, float64(b.sign*here) + float64(slack*here)}
		value := candidate.at(exit)
		if value <= best[activeBounds-1] {
			continue
		}
		i := activeBounds - 1
		for ; i > 0 && value > best[i-1]; i-- {
			best[i], a.bounds[i] = best[i-1], a.bounds[i-1]
		}
		best[i], a.bounds[i] = value, candidate
		a.active = min(a.active+1, activeBounds)
	}
	if best[0] > a.straight(exit) {
		a.rate = 0
	}
	return a
}

func (a *aim) straight(node int32) float64 {
	return float64(a.rate * a.points[node].Dist(a.points[a.node]))
}

func (a *aim) estimate(node int32) float64 {
	// Numbers compare as their bits do, unless both are negative, and the
	// maximum of integers takes no branch.
	var most int64
	if a.rate > 0 {
		most = int64(math.Float64bits(a.straight(node)))
	}
	for i := range a.bounds[:a.active] {
		most = max(most, int64(math.Float64bits(a.bounds[i].at(node))))
	}
	return float64(math.Float64frombits(uint64(most)) * eagerness)
}

// LowerBound returns a cost that no route between two nodes is below.
func (n *Network) LowerBound(from, to int32) float64 {
	return n.leastRate() * n.graph.Points[from].Dist(n.graph.Points[to])
}

// leastRate returns a cost per unit of length that no arc is below.
func (n *Network) leastRate() float64 {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.rate < 0 {
		n.rate = math.MaxFloat32
		for arc := range int32(len(n.weights)) {
			if rate := n.rateOf(arc); rate < n.rate {
				n.rate = rate
			}
		}
	}
	return n.rate
}

// rateOf allows for the arc's length having been rounded down to float32.
func (n *Network) rateOf(arc int32) float64 {
	length := float64(n.graph.Length[arc])
	if length == 0 {
		return math.Inf(1)
	}
	return float64(n.weights[arc]) / (length * (1 + 0x1p-23))
}
