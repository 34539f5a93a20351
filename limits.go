package throng

import (
	"context"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/parallel"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/scheduler"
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
	maxIndex      = route.MaxIndex // of kinds and goals
	maxCoordinate = 1e15           // squares must fit in a float32
	maxScale      = 1e9            // of speed
)

// countClass returns the class of error for a count that is 0 or too high.
func countClass(count int) *fault.Class {
	if count == 0 {
		return fault.Invalid
	}
	return fault.Limit
}

func inRange(name string, value, lo, hi float64) error {
	if value >= lo && value <= hi {
		return nil
	}
	return fault.Invalid.Errorf("%s is %v: use a number from %v to %v", name, value, lo, hi)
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
			return fault.Invalid.Errorf("the %s in row %d is at (%v, %v, %v): use finite coordinates, within %v of zero",
				what, i, p.X, p.Y, p.Z, maxCoordinate)
		}
	}
	return nil
}

// checkManyPoints is checkPoints on all the workers, for a list that may be long.
func checkManyPoints(pool *scheduler.Pool, what string, points []Vec) error {
	const shard = 1 << 14
	if len(points) <= shard {
		return checkPoints(what, points)
	}
	var faulty atomic.Bool
	// With no context to end it, only a closed pool could fail this.
	_ = parallel.For(context.Background(), pool, len(points), shard, func(_, lo, hi int) {
		if checkPoints(what, points[lo:hi]) != nil {
			faulty.Store(true)
		}
	})
	if faulty.Load() {
		return checkPoints(what, points) // which names the right row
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
	return fault.Invalid.Errorf("%s has %d values for %d %s: give one for each", name, len(values), count, things)
}

func checkIndexes(what string, count int, indexes ...int) error {
	for _, index := range indexes {
		if index < 0 || index >= count {
			return fault.NotFound.Errorf("there is no %s %d: there are %d, counted from 0", what, index, count)
		}
	}
	return nil
}
