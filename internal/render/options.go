package render

import (
	"fmt"
	"math"

	"github.com/throng-sim/throng"
)

const minSide, maxSide = 64, 8192

// A Subject is what a PNG shows.
type Subject string

// The subjects. All but the first sum up the whole run, and "" is the first.
const (
	Particles   Subject = "particles"
	MeanDensity Subject = "mean-density"
	PeakDensity Subject = "peak-density"
	Arrivals    Subject = "arrivals"
)

// Options say what to show, and how.
type Options struct {
	Show          Subject
	Width, Height int
	Legend        bool
	// Palette keeps a PNG to the colours that a GIF has, which makes it far smaller.
	Palette bool
	Title   string

	// Turn is the degrees by which the scene is turned anticlockwise. Tilt is the
	// degrees from straight above, up to 90. Where nil, they suit the scene.
	Turn, Tilt *float64
	// Zoom is 1 to fit the scene. Centre, if not nil, is the world position in the middle.
	Zoom   float64
	Centre *throng.Vec

	// ByCost colours waypoints by their cost to the closest target of a goal,
	// for a kind, and not by island. Both are indexes.
	ByCost     bool
	Goal, Kind int
	// ByCount colours edges by how many particles have entered them, and draws no paths over that.
	ByCount bool

	// An animation shows every so many frames, from one on. With Every at 0 it
	// has at most 150 pictures, and 25 for each second of the scene.
	Every, From int
	// Stepped, if not nil, is called after each frame is simulated.
	Stepped func(frame int)
}

// Validate returns an error for the first option that is out of range, by its flag.
func (o Options) Validate() error {
	switch {
	case min(o.Width, o.Height) < minSide || max(o.Width, o.Height) > maxSide:
		return fmt.Errorf("--size is %dx%d: each side must be from %d to %d", o.Width, o.Height, minSide, maxSide)
	case o.Turn != nil && !(math.Abs(*o.Turn) <= 360):
		return fmt.Errorf("--turn is %v: it must be from -360 to 360", *o.Turn)
	case o.Tilt != nil && !(*o.Tilt >= 0 && *o.Tilt <= 90):
		return fmt.Errorf("--tilt is %v: it must be from 0 to 90", *o.Tilt)
	case o.Tilt != nil && *o.Tilt != 0 && (o.Show == MeanDensity || o.Show == PeakDensity):
		return fmt.Errorf("--tilt is %v, but density is drawn from straight above: leave it out", *o.Tilt)
	case !(o.Zoom >= 0.01 && o.Zoom <= 10000):
		return fmt.Errorf("--zoom is %v: it must be from 0.01 to 10000", o.Zoom)
	case o.Centre != nil && !(o.Centre.Len() < 1e15):
		return fmt.Errorf("--centre is %v: it must be a position in the scene", *o.Centre)
	case o.Every < 0 || o.From < 0:
		return fmt.Errorf("--every is %d and --from is %d: neither may be negative", o.Every, o.From)
	}
	return nil
}
