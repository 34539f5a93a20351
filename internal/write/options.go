package write

import (
	"io"

	"github.com/throng-sim/throng/geo"
)

// Options describes a run's output.
type Options struct {
	// FPS and Up ("z" or "y") are the scene's. The defaults are 30 and "z".
	FPS float64
	Up  string
	// Statuses names each value of Frame.Status.
	Statuses []string
	// Columns, if not nil, names the standard columns to write, and gives the order
	// of any of the Channels among them.
	Columns []string
	// Channels lists the extra columns: Frame.Channels, heading, orient, target.
	Channels []string
	// Labels, if not nil, gives the ids that are text or negative. CSV has them in
	// place of the numbers, and the other formats beside them.
	Labels Labels
	// Projection, if not nil, turns a CSV's positions into degrees.
	Projection *geo.Projection
	// Width is the particles' diameter, for USD. The default is 0.5.
	Width float64
	// BlenderTypes keeps USD's primvars to the types that Blender imports.
	BlenderTypes bool
	// Publish puts each file of a sequence in place as soon as it is written.
	Publish bool
	// OneFrame promises a single frame, which makes a PLY file smaller and faster.
	OneFrame bool
	// Inputs lists the files that must not be replaced.
	Inputs []string
	// Stdout takes the CSV if the path is "" or "-".
	Stdout io.Writer
}
