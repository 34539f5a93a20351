package throng

import (
	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/soa"
)

// columns holds everything about each particle.
type columns struct {
	legs    soa.Legs
	cursor  soa.Column[cursor]
	id      soa.Column[int64]
	target  soa.Column[int32]   // the key of its target, once known; in a race, a checkpoint
	mileage soa.Column[float64] // distance travelled, less rate × the whole odometer
	pending soa.Column[byte]    // 1 if the next update must plan its route again
	marks   soa.Column[marks]
	zone    soa.Column[byte] // as of when it was last set going

	// These take no memory until a scene uses them.
	kind, goal    soa.Column[uint16]
	scale, radius soa.Column[float32] // a radius of 0 is the avoidance's own
	trip          soa.Column[trip]
	body          soa.Column[body]
	racer         soa.Column[racer]
	trailer       soa.Column[course.Progress]
}

func (e *Engine) attachColumns() {
	e.scale.Default = 1
	e.pending.Default = 1
	e.trip.Default = trip{exit: none, wanted: none, home: none}
	e.legs.Attach(&e.store)
	e.cursor.Attach(&e.store)
	e.id.Attach(&e.store)
	e.target.Attach(&e.store)
	e.mileage.Attach(&e.store)
	e.pending.Attach(&e.store)
	e.marks.Attach(&e.store)
	e.zone.Attach(&e.store)
}

// setOptional sets a row of a column, attaching it for the first value that needs it.
func setOptional[T comparable](c *soa.Column[T], s *soa.Store, row int, value T) {
	if value != c.At(row) {
		c.Attach(s)
		c.Rows[row] = value
	}
}

// A cursor says what a particle's leg leads to. It is all that a corner reads
// besides the leg, and four fit in a cache line.
type cursor struct {
	// to is the atlas point at the leg's end. On the bridge and at the end it is
	// the exit, and before placing, the nearest waypoint. It may be none.
	to int32
	// arc is the edge being travelled, or the last one; none off the graph.
	arc int32
	// rate is distance per unit of the odometer, and 0 while parked.
	rate  float32
	plan  uint16
	phase phase
	flags flags
}

type phase uint8

const (
	toWaypoint phase = iota
	onBridge
	atEnd
	unplaced // it has never had a route
)

type flags uint8

const (
	noPath    flags = 1 << iota
	early           // its start time has not come
	locked          // the host holds it still
	searching       // a new route is being looked for
	partial         // its route ends short of the target
	stored          // it follows its trip's route, and no field
	split           // its leg is cut short at a checkpoint
	arrived
)

// marks last until the next step.
type marks uint8

const (
	resting marks = 1 << iota // placed, and not moved since
	pushed                    // shown away from its path point
	leaves                    // it has arrived, and is to be removed
)

// unplace parks a particle that has no route. Its stride, which is idle, keeps
// the part of its position that a float32 cannot, for finding the exact entry.
func (e *Engine) unplace(row int, at Vec) {
	c := &e.cursor.Rows[row]
	*c = cursor{to: none, arc: none, phase: unplaced, flags: c.flags & (early | locked)}
	p := e.world.local(at)
	e.legs.Park(row, p)
	e.legs.Stride.Set(row, narrow(at.Sub(e.world.origin).Sub(widen(p))))
	e.show(row, p)
}

// exactOffset returns an unplaced particle's position from the origin.
func (e *Engine) exactOffset(row int) Vec {
	return widen(e.legs.End.At(row)).Add(widen(e.legs.Stride.At(row)))
}

// show puts a particle and its path point at p.
func (e *Engine) show(row int, p soa.Point) {
	e.legs.Position.Set(row, p)
	if e.body.Attached() {
		e.body.Rows[row] = body{path: p, shown: p}
	}
}

// pathPoint returns the point that a particle's route goes on from, between steps.
func (e *Engine) pathPoint(row int) soa.Point {
	switch {
	case e.avoiding():
	case e.body.Attached():
		return e.body.Rows[row].path
	case e.marks.Rows[row]&pushed != 0:
		return e.legs.At(row, float32(e.clock.to))
	}
	return e.legs.Position.At(row)
}

// travelled returns the distance that a particle has covered at a reading of the odometer.
func (e *Engine) travelled(row int, odometer float64) float64 {
	return e.mileage.Rows[row] + float64(float64(e.cursor.Rows[row].rate)*(e.clock.base+odometer))
}

// replan has the next update look at a particle's route and speed.
func (e *Engine) replan(row int) {
	e.pending.Rows[row], e.anyPending, e.dirty = 1, true, true
	e.newcomers = e.newcomers || e.cursor.Rows[row].phase == unplaced
}

func (e *Engine) replanAll() {
	for row := range e.pending.Rows {
		e.replan(row)
	}
}

// replanGoal leaves other goals' particles alone: with turn costs, a needless new
// plan could turn one round.
func (e *Engine) replanGoal(g *goal) {
	for row := range e.pending.Rows {
		if e.goalOf(row) == g {
			e.replan(row)
		}
	}
}
