package throng

import (
	"cmp"
	"slices"

	"github.com/throng-sim/throng/internal/motion"
	"github.com/throng-sim/throng/internal/racing"
	"github.com/throng-sim/throng/internal/route"
)

// An Arrival records that a particle has reached the end of its path.
type Arrival struct {
	Time   float64
	ID     int64
	Handle Handle
	// Target is the id of the goal's target that it reached, or -1.
	Target int64
	// Stop is how many stops of its itinerary it had reached before this one, or -1 if it has none.
	Stop int
}

// Arrivals returns the arrivals of the last Step or Update, by time and then id. The
// slice is valid until the next.
func (e *Engine) Arrivals() []Arrival { return e.arrivals }

// collect gathers the workers' arrivals and events, and puts them in an order that does
// not depend on who noted them.
func (e *Engine) collect() {
	e.traffic.EndStep()
	e.takeArrivals()
	e.race.TakeEvents(func(event racing.Event) { e.events = append(e.events, Event(event)) })
	slices.SortFunc(e.arrivals, func(a, b Arrival) int { return cmp.Or(byTimeAndID(a.Time, b.Time, a.ID, b.ID), a.Stop-b.Stop) })
	// This sort is stable, since one particle may pass two checkpoints at one moment.
	slices.SortStableFunc(e.events, func(a, b Event) int { return byTimeAndID(a.Time, b.Time, a.ID, b.ID) })
	if !slices.ContainsFunc(e.router.Goals, func(g *route.Goal) bool { return g.RemoveOnArrival }) {
		return
	}
	for _, a := range e.arrivals {
		if row, ok := e.particles.Row(a.Handle); ok && e.motion.Goal(row).RemoveOnArrival && len(e.itineraries.Left(row)) == 0 {
			e.particles.Leave(row)
		}
	}
}

// takeArrivals moves on the itineraries of those who have arrived since the last call.
func (e *Engine) takeArrivals() {
	e.motion.EachArrival(func(a motion.Arrival) {
		stop := -1
		if row, exists := e.particles.Row(a.Handle); exists {
			stop = e.itineraries.Arrive(row, a.Time)
		}
		e.arrivals = append(e.arrivals, Arrival{a.Time, a.ID, a.Handle, a.Target, stop})
	})
	e.motion.ClearArrivals()
}

func byTimeAndID(timeA, timeB float64, idA, idB int64) int {
	switch {
	case timeA < timeB:
		return -1
	case timeA > timeB:
		return 1
	}
	return cmp.Compare(idA, idB)
}
