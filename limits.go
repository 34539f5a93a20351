package throng

import (
	"cmp"
	"fmt"
	"math"
)

// The most that an engine holds.
const (
	MaxGraphs    = 32
	MaxWaypoints = 50_000_000  // in all graphs together
	MaxEdges     = 250_000_000 // in all graphs together
	MaxParticles = 100_000_000
	MaxID        = 1 << 53 // up to here a float64 holds every whole number
)

const (
	maxWorkers    = 1024
	maxSamples    = 64
	maxNeighbours = 64
	maxIndex      = math.MaxUint16 // of kinds, goals and plans
	maxCoordinate = 1e15           // squares must fit in a float32
	maxScale      = 1e9            // of speed
	minRate       = 1e-12          // below it, the time for a leg may not fit in a float32
)

func firstError(errs ...error) error { return cmp.Or(errs...) }

func inRange(name string, value, lo, hi float64) error {
	if value >= lo && value <= hi {
		return nil
	}
	return fmt.Errorf("%s is %v: use a number from %v to %v", name, value, lo, hi)
}

func allInRange(name string, values []float64, lo, hi float64) error {
	for i, value := range values {
		if !(value >= lo && value <= hi) {
			return inRange(fmt.Sprintf("%s in row %d", name, i), value, lo, hi)
		}
	}
	return nil
}

func checkPoints(what string, points []Vec) error {
	for i, p := range points {
		if !(math.Abs(p.X) <= maxCoordinate && math.Abs(p.Y) <= maxCoordinate && math.Abs(p.Z) <= maxCoordinate) {
			return fmt.Errorf("the %s in row %d is at (%v, %v, %v): use finite coordinates, within %v of zero",
				what, i, p.X, p.Y, p.Z, maxCoordinate)
		}
	}
	return nil
}

// checkLength accepts one value for each of count things, or none.
func checkLength[T any](name string, values []T, count int, things string) error {
	if len(values) == 0 {
		return nil
	}
	return checkExactLength(name, values, count, things)
}

func checkExactLength[T any](name string, values []T, count int, things string) error {
	if len(values) == count {
		return nil
	}
	return fmt.Errorf("%s has %d values for %d %s: give one for each", name, len(values), count, things)
}

func checkIndexes(what string, count int, indexes ...int) error {
	for _, index := range indexes {
		if index < 0 || index >= count {
			return fmt.Errorf("there is no %s %d: there are %d, counted from 0", what, index, count)
		}
	}
	return nil
}

// valueOr returns a row of an optional column.
func valueOr[T any](values []T, row int, otherwise T) T {
	if len(values) == 0 {
		return otherwise
	}
	return values[row]
}
