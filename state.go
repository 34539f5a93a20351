package throng

import (
	"fmt"
	"math"

	"github.com/throng-sim/throng/soa"
)

// A Status says what a particle is doing. More may be added.
type Status uint8

// The statuses.
const (
	Moving  Status = iota
	Arrived        // it is at its target
	NoPath         // it has no route, and stays where it is
	Partial        // it has come as near its target as it can
	Waiting        // for its start, its route, or to be unlocked
	Crowded        // it has stopped in the crowd at its target
)

var statusNames = [...]string{"moving", "arrived", "no_path", "partial", "waiting", "crowded"}

// String returns the status as the output files spell it.
func (s Status) String() string {
	if int(s) >= len(statusNames) {
		return fmt.Sprintf("Status(%d)", uint8(s))
	}
	return statusNames[s]
}

func (e *Engine) status(row int) Status {
	switch c := e.cursor.Rows[row]; {
	case c.flags&arrived != 0 && e.avoiding() && e.avoider.steer.Rows[row].crowded:
		return Crowded
	case c.flags&arrived != 0:
		return Arrived
	case c.flags&locked != 0:
		return Waiting
	case c.flags&noPath != 0:
		return NoPath
	case c.flags&early != 0 || c.phase == unplaced || c.flags&searching != 0 && c.rate == 0:
		return Waiting
	case c.flags&partial != 0 && c.phase == atEnd && (!e.trails() || e.body.Rows[row].gap == soa.Point{}):
		return Partial
	}
	return Moving
}

// A State is all that is known of a particle at one moment.
type State struct {
	ID         int64
	Kind, Goal int
	Status     Status
	Arrived    bool

	Position Vec
	// Velocity is zero for a particle that stands, or has just been placed.
	Velocity Vec
	// Heading is the unit direction of travel, kept through stops. It is zero
	// until the particle has somewhere to go.
	Heading Vec
	// PathPoint is its place on its path. PathPercent is the distance travelled,
	// as a percentage of that and the distance remaining; 0 without a route.
	PathPoint   Vec
	PathPercent float64
}

// Len returns the number of particles that exist. They are in rows 0 to Len()-1,
// in an order that changes when particles are added, born or removed.
func (e *Engine) Len() int { return e.store.Live() }

// Positions are the particles' positions by row, as offsets from Origin.
type Positions struct {
	Origin  Vec
	X, Y, Z []float32
}

// At returns the position in a row.
func (p Positions) At(row int) Vec {
	return widen(soa.Point{X: p.X[row], Y: p.Y[row], Z: p.Z[row]}).Add(p.Origin)
}

// Positions returns the engine's own columns, to be read until its next change.
func (e *Engine) Positions() Positions {
	p, n := &e.legs.Position, e.Len()
	return Positions{e.world.origin, p.X.Rows[:n:n], p.Y.Rows[:n:n], p.Z.Rows[:n:n]}
}

// IDs returns the engine's own column of ids, to be read until its next change.
func (e *Engine) IDs() []int64 { return e.id.Rows[:e.Len():e.Len()] }

// Handle returns the handle of the particle in a row, or a stale one if there is no such row.
func (e *Engine) Handle(row int) Handle {
	if row < 0 || row >= e.Len() {
		return Handle{}
	}
	return e.store.Handle(row)
}

// Row returns a particle's row, or false if it is removed or not yet born.
func (e *Engine) Row(h Handle) (row int, exists bool) {
	row, exists = e.store.Row(h)
	return row, exists && row < e.Len()
}

// Status returns a particle's status, far more cheaply than State does.
func (e *Engine) Status(h Handle) (Status, error) {
	row, err := e.row(h)
	if err != nil {
		return 0, err
	}
	return e.status(row), nil
}

// State returns a particle's state.
func (e *Engine) State(h Handle) (State, error) {
	row, err := e.row(h)
	if err != nil {
		return State{}, err
	}
	c, at := e.cursor.Rows[row], e.pathPoint(row)
	s := State{
		ID: e.id.Rows[row], Kind: int(e.kind.At(row)), Goal: int(e.goal.At(row)),
		Status: e.status(row), Arrived: c.flags&arrived != 0,
		Position: e.world.global(e.legs.Position.At(row)), PathPoint: e.world.global(at),
	}
	if c.phase == unplaced {
		return s, nil
	}
	s.Velocity, s.Heading = e.velocity(row), widen(e.legs.Stride.At(row)).Unit()
	if steer := e.avoider.steer.At(row); e.avoiding() && c.phase == atEnd {
		s.PathPoint = e.world.global(e.legs.End.At(row))
	} else if e.avoiding() && c.rate > 0 && steer.surveyed {
		s.PathPoint = e.world.global(nearestOnLeg(steer.from, e.legs.End.At(row), at))
	}
	travelled := math.Max(e.travelled(row, e.clock.to), 0)
	switch {
	case c.flags&noPath != 0:
	case c.phase == atEnd:
		s.PathPercent = 100
	case travelled > 0 && c.plan != 0:
		s.PathPercent = 100 * travelled / (travelled + e.remaining(row, at))
	}
	return s, nil
}

// AppendVelocities appends every particle's velocity to dst, by row.
func (e *Engine) AppendVelocities(dst []Vec) []Vec {
	for row := range e.Len() {
		dst = append(dst, e.velocity(row))
	}
	return dst
}

func (e *Engine) velocity(row int) Vec {
	switch c := e.cursor.Rows[row]; {
	case c.phase == unplaced || e.marks.Rows[row]&resting != 0 || e.settings.Path.MoveToPath == StayOffPath || !e.settings.Enabled:
		return Vec{}
	case e.avoiding():
		return widen(e.crowdVelocity(row)).Add(Vec{})
	case e.trails() && e.clock.end > e.clock.start:
		return widen(e.body.Rows[row].moved).Scale(1 / (e.clock.end - e.clock.start))
	case c.rate == 0:
		return Vec{}
	}
	_, speed, _ := e.settings.Travel.piece(e.clock.end)
	return widen(e.legs.Stride.At(row)).Scale(speed).Add(Vec{}) // adding zero clears a negative zero
}

// Counts holds how many particles have each status.
type Counts struct {
	Moving, Arrived, NoPath, Partial, Waiting, Crowded int
	// Locked are among the Waiting. Unborn are in no other count.
	Locked, Unborn int
	// Searching is true while routes are out of date: a change awaits the next
	// Step or Update, or a search budget has left work to do.
	Searching bool
}

// Done reports whether no particle will move unless something changes. One whose
// speed is 0 is still Moving, and so not done: lock it instead.
func (c Counts) Done() bool { return c.Moving+c.Waiting-c.Locked+c.Unborn == 0 && !c.Searching }

// Counts counts the particles by status.
func (e *Engine) Counts() Counts {
	var by [len(statusNames)]int
	held := 0
	for row, c := range e.cursor.Rows[:e.Len()] {
		if c.plain() {
			by[Moving]++
			continue
		}
		by[e.status(row)]++
		if c.flags&(locked|arrived) == locked {
			held++
		}
	}
	outdated := e.searching() || e.dirty && e.Len() > 0
	return Counts{by[Moving], by[Arrived], by[NoPath], by[Partial], by[Waiting], by[Crowded], held, e.store.Len() - e.Len(), outdated}
}
