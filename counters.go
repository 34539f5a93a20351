package throng

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/throng-sim/throng/internal/counting"
	"github.com/throng-sim/throng/internal/fault"
)

// A Counter is a line that notes each particle that crosses it, and hinders none.
type Counter struct {
	Name string
	Line [2]Vec
	// Height is how far above or below the line a particle still counts. With 0, those on
	// every storey do.
	Height float64
}

// A Crossing records that a particle has crossed a counter's line.
//
// A particle is taken to move straight through a step. With avoidance, one that is jostled
// to and fro on the line crosses once, until it is a radius clear of it. One that an exit
// removes as it touches the line has crossed it too.
type Crossing struct {
	Time   float64
	ID     int64
	Handle Handle
	// Counter is an index into those that SetCounters was given.
	Counter int
	// Direction is 1 from the left of the line to its right, seen from above and facing
	// from its first end to its second, and -1 the other way.
	Direction int
	Position  Vec
}

// Validate reports whether the counter can be used in a world with the given up axis.
func (c Counter) Validate(up Axis) error {
	if err := cmp.Or(checkPoints("end", c.Line[:]), inRange("its height", c.Height, 0, maxCoordinate)); err != nil {
		return fmt.Errorf("counter %q: %w", c.Name, err)
	}
	if c.Line[1].Sub(c.Line[0]).Cross(up.Vec()) == (Vec{}) {
		return fault.Invalid.Errorf("counter %q has both ends at one place on the ground: move one, so that it lies across the way", c.Name)
	}
	return nil
}

// SetCounters replaces the counters. Without any, a step pays nothing for them.
func (e *Engine) SetCounters(counters []Counter) error {
	if e.closed {
		return ErrClosed
	}
	list := make([]counting.Counter, len(counters))
	for i, c := range counters {
		if err := c.Validate(e.settings.Up); err != nil {
			return err
		}
		list[i] = counting.Counter(c)
	}
	if !slices.Equal(list, e.counters.List) {
		e.counters.Set(list)
		e.crossings = e.crossings[:0]
	}
	return nil
}

// Counters returns a copy of the counters.
func (e *Engine) Counters() []Counter {
	var counters []Counter
	for _, c := range e.counters.List {
		counters = append(counters, Counter(c))
	}
	return counters
}

// Crossings returns the crossings of the last Step, by time and then id. The slice is valid
// until the next.
func (e *Engine) Crossings() []Crossing { return e.crossings }

// count ends a step by finding its crossings.
func (e *Engine) count() error {
	return e.counters.End(e.travelLabels, e.steering.Radius, func(c counting.Crossing) { e.crossings = append(e.crossings, Crossing(c)) })
}
