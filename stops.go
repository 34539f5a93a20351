package throng

import (
	"cmp"
	"context"
	"fmt"

	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/itinerary"
)

// A Stop is one place in a particle's itinerary.
type Stop struct {
	// Position is where it is, unless ToGoal: the particle then goes wherever the goal with
	// the index Goal sends it, such as to the closest of its targets.
	Position Vec
	Goal     int
	ToGoal   bool
	// The particle stays for Dwell seconds, and at least until Leave on the engine's clock.
	Dwell, Leave float64
}

// SetStops replaces what is left of each particle's itinerary with one or more stops. Its
// goal must be in ModeStops. One that is under way turns for the first of them at once, and
// one that is at a stop stays out its time there. [Engine.AssignGoal] ends an itinerary.
func (e *Engine) SetStops(handles []Handle, stops [][]Stop) error {
	if err := cmp.Or(e.checkOpen(), e.checkHandles(handles), checkExactLength("stops", stops, len(handles), "handles")); err != nil {
		return err
	}
	total := 0
	for i, h := range handles {
		row, _ := e.particles.Row(h)
		if err := e.checkStops(row, stops[i]); err != nil {
			return fmt.Errorf("particle %d: %w", e.particles.ID(row), err)
		}
		total += len(stops[i])
	}
	kept := make([]itinerary.Stop, 0, total)
	return e.edit(handles, nil, func(i, row int) {
		for _, s := range stops[i] {
			kept = append(kept, itinerary.Stop{At: s.Position, Dwell: s.Dwell, Leave: s.Leave, Goal: uint16(s.Goal), ToGoal: s.ToGoal})
		}
		e.itineraries.Replace(row, kept[len(kept)-len(stops[i]):])
	})
}

func (e *Engine) checkStops(row int, stops []Stop) error {
	if goal := e.itineraries.Goal(row); !e.router.Goals[goal].HasStops {
		return fault.Invalid.Errorf(`its goal, %d, is not in mode "stops": give it one that is`, goal)
	}
	if len(stops) == 0 {
		return fault.Invalid.Errorf("it has no stops: give at least one, or send it to another goal")
	}
	for i, s := range stops {
		err := cmp.Or(inRange("dwell", s.Dwell, 0, maxCoordinate), inRange("leave", s.Leave, -maxCoordinate, maxCoordinate))
		if !s.ToGoal {
			err = cmp.Or(err, checkPoints("position", []Vec{s.Position}))
		} else if err = cmp.Or(err, checkIndexes("goal", e.GoalCount(), s.Goal)); err == nil {
			if g := e.router.Goals[s.Goal]; g.HasStops || g.Raced {
				err = fault.Invalid.Errorf(`goal %d is in mode "stops" or "course": name one that has targets`, s.Goal)
			}
		}
		if err != nil {
			return fmt.Errorf("stop %d: %w", i, err)
		}
	}
	return nil
}

// AppendStops appends to dst the stops that a particle has not yet reached.
func (e *Engine) AppendStops(dst []Stop, h Handle) ([]Stop, error) {
	row, err := e.row(h)
	if err != nil {
		return dst, err
	}
	for _, s := range e.itineraries.Left(row) {
		dst = append(dst, Stop{s.At, int(s.Goal), s.ToGoal, s.Dwell, s.Leave})
	}
	return dst, nil
}

// followItineraries ends a step or an update that began at a time: it has those who have reached a stop dwell
// there, and sets off those whose time has come. A short stay may begin and end in one step,
// and so need a route at once. Under a search budget, that waits for the next step.
func (e *Engine) followItineraries(ctx context.Context, start float64) error {
	for e.itineraries.On() {
		e.itineraries.Depart(start)
		e.takeArrivals()
		if e.settings.SearchBudget > 0 || !e.itineraries.Wake(&e.particles.Clock, false) {
			break
		}
		if err := e.update(context.WithoutCancel(ctx)); err != nil {
			return err
		}
	}
	return nil
}

var errInvertedStops = fault.Invalid.Errorf(`invert cannot go with mode "stops": list the stops in the other order`)
