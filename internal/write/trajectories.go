package write

import (
	"io"

	"github.com/throng-sim/throng/internal/text"
)

// Trajectories writes the text form that PedPy reads: a header that gives the frame rate and
// the unit, and then a line for each particle and frame.
type Trajectories struct{ out buffer }

// NewTrajectories starts a file whose frames are numbered at a rate, in frames a second.
func NewTrajectories(w io.Writer, rate float64) *Trajectories {
	t := &Trajectories{buffer{w: w}}
	t.out.add("# framerate: ")
	t.out.bytes = text.AppendFloat(t.out.bytes, rate)
	t.out.add(" fps\n# id frame x/m y/m z/m\n")
	return t
}

// Add writes one position, which is origin + offset with z up. It returns the first error so far.
func (t *Trajectories) Add(id int64, frame int, origin [3]float64, offset [3]float32) error {
	t.out.addInt(id)
	t.out.add("\t")
	t.out.addInt(int64(frame))
	for axis := range origin {
		t.out.bytes = text.AppendOffset(append(t.out.bytes, '\t'), origin[axis], offset[axis])
	}
	t.out.add("\n")
	t.out.spill()
	return t.out.err
}

// Flush writes the lines that are held, and returns the first error.
func (t *Trajectories) Flush() error { return t.out.flush() }
