package itinerary

import (
	"slices"

	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// A large batch of routes costs far less for each than searching for them one at a time, but
// has a cost of its own. People leave their stops a few at a time, so those are searched for
// singly until that has cost about as much as a batch. All who are dwelling then get their
// next routes at once.
const (
	singlesPerBatch = 1000
	smallestBatch   = 20_000
	// routesPerSingle is about how many routes of a batch cost as much as one search.
	routesPerSingle = 32
)

// Wake has the next update route those who leave by the end of a step, and reports whether
// there are any. With ahead, it may also route the others who are dwelling.
func (p *Planner) Wake(clock *particle.Clock, ahead bool) bool {
	before := len(p.due)
	for time, h, ok := p.departures.Take(clock); ok; time, h, ok = p.departures.Take(clock) {
		// A timer is not taken back when an itinerary is dropped, so it may be an old one.
		row, exists := p.particles.Row(h)
		if !exists || !p.motion.Dwells(row) || p.plans.Rows[row].leave != time {
			continue
		}
		if p.due = append(p.due, h); !p.motion.Wake(row) {
			p.aim(row)
			p.singles++
		}
	}
	// Routes that changes to the scene have spoiled since the last batch put off the next.
	if p.spoiled += p.motion.TakeSpoiled(); ahead && p.singles >= singlesPerBatch+p.spoiled/routesPerSingle {
		p.planAhead()
	}
	return len(p.due) > before
}

func (p *Planner) planAhead() {
	p.singles, p.spoiled = 0, 0
	count := 0
	for row := range p.motion.Unplanned() {
		if !p.plans.Rows[row].stops[0].ToGoal {
			count++
		}
	}
	if count < smallestBatch {
		return
	}
	for row := range p.motion.Unplanned() {
		if !p.plans.Rows[row].stops[0].ToGoal {
			p.aim(row)
			p.motion.PlanAhead(row)
		}
	}
}

// Depart sets going those who were woken and whose time has come, once the others have
// moved through the step. Each catches up from the very moment that it left, or
// from the earliest time given.
func (p *Planner) Depart(earliest float64) {
	p.due = slices.DeleteFunc(p.due, func(h soa.Handle) bool {
		row, exists := p.particles.Row(h)
		if !exists || len(p.Left(row)) == 0 {
			return true
		}
		leave := p.plans.Rows[row].leave
		if !p.particles.Clock.Reached(leave) {
			return false // it was woken for a longer step, which was cancelled
		}
		p.motion.SetOff(row, max(leave, earliest))
		return true
	})
}

func (p *Planner) isDue(row int) bool { return slices.Contains(p.due, p.particles.Handle(row)) }
