package throng

import (
	"fmt"

	"github.com/throng-sim/throng/internal/particle"
)

// A Status says what a particle is doing. More may be added.
type Status uint8

// The statuses.
const (
	Moving  Status = iota
	Arrived        // it is at its target
	NoPath         // it has no route, and stays where it is
	Partial        // it has come as near its target as it can
	Waiting        // for its start, its route, its time to leave a stop, or to be unlocked
	Crowded        // it has stopped in the crowd at its target
	Blocked        // with avoidance: it has made no progress for 15 seconds, and is not in a queue that moves
)

var statusNames = [...]string{"moving", "arrived", "no_path", "partial", "waiting", "crowded", "blocked"}

// String returns the status as the output files spell it.
func (s Status) String() string {
	if int(s) >= len(statusNames) {
		return fmt.Sprintf("Status(%d)", uint8(s))
	}
	return statusNames[s]
}

func (e *Engine) status(row int) Status {
	switch c := e.particles.Cursors.Rows[row]; {
	case c.Flags.Has(particle.Arrived) && e.steering.Crowded(row):
		return Crowded
	case c.Flags.Has(particle.Arrived):
		return Arrived
	case c.Flags.Has(particle.Locked) || e.motion.Dwells(row):
		return Waiting
	case c.Flags.Has(particle.NoPath):
		return NoPath
	case c.Flags.Has(particle.Early) || c.Phase == particle.Unplaced || c.Flags.Has(particle.Searching) && c.Rate == 0:
		return Waiting
	case c.Flags.Has(particle.Partial) && c.Phase == particle.AtEnd && e.motion.CaughtUp(row):
		return Partial
	case e.steering.Blocked(row):
		return Blocked
	}
	return Moving
}

// Status returns a particle's status, far more cheaply than State does.
func (e *Engine) Status(h Handle) (Status, error) {
	row, err := e.row(h)
	if err != nil {
		return 0, err
	}
	return e.status(row), nil
}

// Counts holds how many particles have each status.
type Counts struct {
	Moving, Arrived, NoPath, Partial, Waiting, Crowded int
	// Locked particles are also counted in Waiting. Unborn ones are in no other count.
	Locked, Unborn int
	// Searching is true while routes are out of date: a change awaits the next
	// Step or Update, or a search budget has left work to do.
	Searching bool
	// Blocked particles are still trying to move, so they keep Done false.
	Blocked int
}

// Done reports whether no particle will move unless something changes. One whose
// speed is 0 is still Moving, and so not done: lock it instead.
func (c Counts) Done() bool {
	return c.Moving+c.Blocked+c.Waiting-c.Locked+c.Unborn == 0 && !c.Searching
}

// Counts counts the particles by status.
func (e *Engine) Counts() Counts {
	var by [len(statusNames)]int
	held := 0
	for row, c := range e.particles.Cursors.Rows[:e.Len()] {
		if c.Plain() && !e.steering.Blocked(row) {
			by[Moving]++
			continue
		}
		by[e.status(row)]++
		if c.Flags&(particle.Locked|particle.Arrived) == particle.Locked {
			held++
		}
	}
	outdated := e.searching() || e.outOfDate() && e.Len() > 0
	return Counts{by[Moving], by[Arrived], by[NoPath], by[Partial], by[Waiting], by[Crowded], held, e.particles.Len() - e.Len(), outdated, by[Blocked]}
}
