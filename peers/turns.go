package main

import (
	"fmt"
	"math"
)

const million = 1_000_000

// readings are what one side has measured, by name. Times are in seconds, and "peak" is in bytes.
type readings map[string]float64

// A side runs one try of a comparison.
type side func() (readings, error)

// inTurns gives each side so many tries, in turns, so that a slow spell of the machine falls on
// all alike. It returns the least of each side's readings, but the highest peak.
func inTurns(tries int, sides ...side) ([]readings, error) {
	best := make([]readings, len(sides))
	for range tries {
		for i, try := range sides {
			r, err := try()
			if err != nil {
				return nil, err
			}
			for name, before := range best[i] {
				if name == "peak" {
					r[name] = max(r[name], before)
				} else {
					r[name] = min(r[name], before)
				}
			}
			best[i] = r
		}
	}
	return best, nil
}

// agree checks a peer's costs against the first of ours, to the rounding of float32 sums.
func agree[T float32 | float64](peer string, ours []float64, theirs []T) error {
	for i := range theirs {
		if cost := float64(theirs[i]); cost != ours[i] && !(math.Abs(cost-ours[i]) <= 1e-4*min(cost, ours[i])) {
			return fmt.Errorf("answer %d is %v, but %s gives %v", i, ours[i], peer, cost)
		}
	}
	return nil
}
