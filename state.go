package throng

import (
	"math"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// A State is all that is known of a particle at one moment.
type State struct {
	ID         int64
	Kind, Goal int
	Status     Status
	Arrived    bool

	Position Vec
	// Velocity includes the motion of a graph that carries the particle. It is otherwise
	// zero for a particle that stands, and always for one that has just been placed.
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
func (e *Engine) Len() int { return e.particles.Live() }

// Positions are the particles' positions by row, as offsets from Origin.
type Positions struct {
	Origin  Vec
	X, Y, Z []float32
}

// At returns the position in a row.
func (p Positions) At(row int) Vec {
	return geom.Widen(soa.Point{X: p.X[row], Y: p.Y[row], Z: p.Z[row]}).Add(p.Origin)
}

// Positions returns the engine's own columns, to be read until its next change.
func (e *Engine) Positions() Positions {
	p, n := &e.particles.Legs.Position, e.Len()
	return Positions{e.world.Origin, p.X.Rows[:n:n], p.Y.Rows[:n:n], p.Z.Rows[:n:n]}
}

// IDs returns the engine's own column of ids, to be read until its next change.
func (e *Engine) IDs() []int64 { return e.particles.IDs()[:e.Len():e.Len()] }

// Handle returns the handle of the particle in a row, or a stale one if there is no such row.
func (e *Engine) Handle(row int) Handle {
	if row < 0 || row >= e.Len() {
		return Handle{}
	}
	return e.particles.Handle(row)
}

// Row returns a particle's row, or false if it is removed or not yet born.
func (e *Engine) Row(h Handle) (row int, exists bool) {
	row, exists = e.particles.Row(h)
	return row, exists && row < e.Len()
}

// State returns a particle's state.
func (e *Engine) State(h Handle) (State, error) {
	row, err := e.row(h)
	if err != nil {
		return State{}, err
	}
	p := e.particles
	c, at := p.Cursors.Rows[row], e.motion.PathPoint(row)
	s := State{
		ID: p.ID(row), Kind: int(p.Kinds.At(row)), Goal: e.itineraries.Goal(row),
		Status: e.status(row), Arrived: c.Flags.Has(particle.Arrived),
		Position: e.world.Global(p.Legs.Position.At(row)), PathPoint: e.world.Global(at),
	}
	if c.Phase == particle.Unplaced {
		return s, nil
	}
	s.Velocity, s.Heading = e.velocity(row), geom.Widen(p.Legs.Stride.At(row)).Unit()
	if e.steering.On() {
		s.PathPoint = e.world.Global(e.steering.PathPoint(row))
	} else if p.Marks.Rows[row]&particle.Pushed != 0 {
		s.PathPoint = e.world.Global(e.motion.OnSurface(c, at))
	}
	travelled := math.Max(p.Travelled(row, p.Clock.To), 0)
	switch {
	case e.motion.Dwells(row):
		s.PathPercent = 100
	case c.Flags.Has(particle.NoPath):
	case c.Phase == particle.AtEnd:
		s.PathPercent = 100
	case travelled > 0 && c.Field != 0:
		s.PathPercent = 100 * travelled / (travelled + e.motion.Remaining(row, at))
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
	switch p := e.particles; {
	case p.Cursors.Rows[row].Phase == particle.Unplaced || p.Marks.Rows[row]&particle.Resting != 0,
		e.settings.Path.MoveToPath == StayOffPath || !e.settings.Enabled:
		return Vec{}
	case e.steering.On():
		return geom.Widen(e.steering.Velocity(row)).Add(e.motion.GroundVelocity(row)) // even a zero clears a negative zero
	}
	return e.motion.Velocity(row).Add(e.motion.GroundVelocity(row))
}
