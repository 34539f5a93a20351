package write

import "github.com/throng-sim/throng/spatial"

// A Frame is the particles at one moment: columns of one length, in the order
// to be written. Nothing in it is kept after [Frames.Write].
type Frame struct {
	Number int
	// IDs is always needed, and the next columns only if Options.Columns has them.
	// Origin is what Position and PathPoint are offsets from. It may change between frames.
	Origin                        spatial.Vec
	IDs                           []int64
	Position, Velocity, PathPoint [3][]float32
	PathPercent                   []float32
	Arrived                       []bool
	// Status holds indexes into Options.Statuses.
	Status []uint8

	// Widths, if not nil, replaces Options.Width for each particle.
	Widths []float32

	// The rest are needed only if Options.Channels asks for them.

	// Heading holds unit vectors, for "heading" and "orient".
	Heading [3][]float32
	// Normal holds unit vectors, for "normal". If it is given, "orient" stands on them.
	Normal [3][]float32
	// Target holds the targets' ids, or -1 for none, for "target".
	Target []int64
	// Channels holds the user's own values, the same channels in every frame. One
	// named heading, normal, orient or target is written in place of the built-in.
	Channels []Channel
	// Legends list, by column, texts that are to be numbered in that order before any others.
	Legends map[string][]string
}

// A Channel is a user's own value for each particle: Text if that is not nil,
// and otherwise Numbers.
type Channel struct {
	Name    string
	Numbers []float64
	Text    []string
}
