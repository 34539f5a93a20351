package solver

import (
	"math"
	"math/bits"
)

// A tagging is a way of giving seeds costs whose last bits are the seeds' numbers: seed i costs
// a multiple of a grain, plus i units. Both are powers of two. If every weight is a multiple of the
// grain too, then costs below a limit add up without rounding, and keep those bits. The cost of a
// node so says which seed its route leads to, and routes to different seeds never tie.
type tagging struct {
	limit float64 // 2^52 units, so that adding it moves a cost's units to the last place
	mask  uint64  // a grain is mask+1 units
}

// taggingOf returns the tagging that some seeds follow, or false.
func taggingOf(seeds []Seed) (tagging, bool) {
	if len(seeds) < 2 || !(seeds[1].Cost > 0 && seeds[1].Cost < 0x1p900) {
		return tagging{}, false
	}
	// Seed 1 costs an odd number of units, so its lowest bit is the unit.
	fraction, exponent := math.Frexp(seeds[1].Cost)
	lowest := exponent - 53 + bits.TrailingZeros64(uint64(fraction*0x1p53))
	t := tagging{limit: math.Ldexp(1, lowest+52), mask: 1<<bits.Len(uint(len(seeds)-1)) - 1}
	return t, t.fits(seeds)
}

// fits reports whether some seeds follow the tagging.
func (t tagging) fits(seeds []Seed) bool {
	for i, seed := range seeds {
		if cost := seed.Cost; !(cost >= 0 && cost < t.limit) || cost+t.limit-t.limit != cost || t.seedOf(cost) != uint64(i) {
			return false
		}
	}
	return true
}

// seedOf returns the number of the seed that a cost below the limit leads to. For any other cost
// it returns some number up to the mask.
func (t tagging) seedOf(cost float64) uint64 { return math.Float64bits(cost+t.limit) & t.mask }

// addsExactly reports whether every weight from this one up is a multiple of the grain. A
// float32 is a multiple of any power of two that is 2^23 times smaller.
func (t tagging) addsExactly(weight float32) bool {
	return float64(weight) >= t.limit*float64(t.mask+1)*0x1p-29
}

// lightestWeight returns a number that no weight is below.
func (n *Network) lightestWeight() float32 {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.knowsLightest {
		least := math.Float32bits(barred) // weights compare as their bits do, but for the sign of -0
		for _, weight := range n.weights {
			least = min(least, math.Float32bits(weight)&^(1<<31))
		}
		n.lightest, n.knowsLightest = math.Float32frombits(least), true
	}
	return n.lightest
}
