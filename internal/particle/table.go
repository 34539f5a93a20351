// Package particle holds what every particle has, whatever it is doing: its row, id,
// cursor and leg, and the clock that moves them. The layers above attach columns of
// their own to the same store.
package particle

import (
	"iter"
	"math"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// none stands for no point or arc.
const none = spatial.None

// A Table has a row for each particle. It must not be copied.
type Table struct {
	soa.Store
	Legs    soa.Legs
	Cursors soa.Column[Cursor]
	// Targets holds the key of each particle's target, once that is known; in a race,
	// a checkpoint.
	Targets soa.Column[int32]
	// Mileage is the distance travelled, less the cursor's rate times the whole
	// odometer. In that form it changes only when the rate does.
	Mileage soa.Column[float64]
	// Pending is 1 where the next update must plan the route again.
	Pending soa.Column[byte]
	Marks   soa.Column[Marks]

	// These take no memory until a scene uses them. A radius of 0 is the crowd's own.
	Kinds, Goals  soa.Column[uint16]
	Scales, Radii soa.Column[float32]

	// AnyPending is false only if no live row is pending, and Newcomers only if none
	// of those is Unplaced.
	AnyPending, Newcomers bool
	// AnyMarks is false only if no row has marks that the next step must clear.
	AnyMarks bool

	Clock Clock
	// Seed picks every random draw, together with the particle's id.
	Seed uint64

	ids            idIndex
	births, starts slice.Heap[timer]
	scratch        []soa.Handle
	leaving        []soa.Handle
}

// New returns an empty table.
func New() *Table {
	t := &Table{}
	t.Scales.Default = 1
	t.Pending.Default = 1
	t.Legs.Attach(&t.Store)
	t.Cursors.Attach(&t.Store)
	t.Targets.Attach(&t.Store)
	t.Mileage.Attach(&t.Store)
	t.Pending.Attach(&t.Store)
	t.Marks.Attach(&t.Store)
	return t
}

// SetOptional sets a row of a column, and attaches it for the first value that needs it.
func SetOptional[T comparable](t *Table, c *soa.Column[T], row int, value T) {
	if value != c.At(row) {
		c.Attach(&t.Store)
		c.Rows[row] = value
	}
}

// Marks last until the next step.
type Marks uint8

// The marks.
const (
	Resting Marks = 1 << iota // it was placed, and has not moved since
	Pushed                    // it is shown away from its path point, by the host or on a mesh
	Leaves                    // it has arrived, and is to be removed
)

// ClearMarks ends the marks of the last step.
func (t *Table) ClearMarks() {
	if t.AnyMarks {
		clear(t.Marks.Rows)
		t.AnyMarks = false
	}
}

// Replan has the next update look at a particle's route and speed.
func (t *Table) Replan(row int) {
	t.Pending.Rows[row], t.AnyPending = 1, true
	t.Newcomers = t.Newcomers || t.Cursors.Rows[row].Phase == Unplaced
}

// ReplanAll is Replan for every row.
func (t *Table) ReplanAll() {
	for row := range t.Pending.Rows {
		t.Replan(row)
	}
}

// PendingRows yields the pending rows from lo up to hi.
func (t *Table) PendingRows(lo, hi int) iter.Seq[int] {
	return slice.Matches(t.Pending.Rows, 1, lo, hi)
}

// RowsOfGoal yields the rows, live or not, that have a goal.
func (t *Table) RowsOfGoal(goal int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := range t.Len() {
			if int(t.Goals.At(row)) == goal && !yield(row) {
				return
			}
		}
	}
}

// Unplace parks a particle that has no route at an offset from the world's origin.
// Its stride, which is idle, keeps the part of the offset that a float32 cannot, so
// that the entry is found from the exact position.
func (t *Table) Unplace(row int, offset spatial.Vec) soa.Point {
	c := &t.Cursors.Rows[row]
	*c = Cursor{To: none, Arc: none, Phase: Unplaced, Flags: c.Flags & (Early | Locked)}
	p := geom.Narrow(offset)
	t.Legs.Park(row, p)
	t.Legs.Stride.Set(row, geom.Narrow(offset.Sub(geom.Widen(p))))
	return p
}

// ExactOffset returns the offset that an Unplaced particle was given.
func (t *Table) ExactOffset(row int) spatial.Vec {
	return geom.Widen(t.Legs.End.At(row)).Add(geom.Widen(t.Legs.Stride.At(row)))
}

// ListNewcomers writes a position for each pending row from lo up to hi: the origin plus its
// ExactOffset if it is Unplaced and has no entry, or else one with a NaN, which has no nearest waypoint.
func (t *Table) ListNewcomers(dst []spatial.Vec, origin spatial.Vec, lo, hi int) {
	pending, cursors := t.Pending.Rows[lo:hi], t.Cursors.Rows[lo:hi]
	x, y, z := t.Legs.End.X.Rows[lo:hi], t.Legs.End.Y.Rows[lo:hi], t.Legs.End.Z.Rows[lo:hi]
	restX, restY, restZ := t.Legs.Stride.X.Rows[lo:hi], t.Legs.Stride.Y.Rows[lo:hi], t.Legs.Stride.Z.Rows[lo:hi]
	for i := range slice.Matches(pending, 1, 0, len(pending)) {
		at := &dst[0]
		at.X = float64(x[i]) + float64(restX[i]) + origin.X
		at.Y = float64(y[i]) + float64(restY[i]) + origin.Y
		at.Z = float64(z[i]) + float64(restZ[i]) + origin.Z
		if c := &cursors[i]; c.Phase != Unplaced || c.To != none {
			at.X = math.NaN()
		}
		dst = dst[1:]
	}
}

// Travelled returns the distance that a particle has covered at a reading of the odometer.
func (t *Table) Travelled(row int, odometer float64) float64 {
	return t.Mileage.Rows[row] + float64(float64(t.Cursors.Rows[row].Rate)*(t.Clock.Base+odometer))
}
