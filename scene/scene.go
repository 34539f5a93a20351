package scene

import (
	"context"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/geo"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/soa"
)

// Options change how a scene is loaded. The zero value takes the file as it is.
type Options struct {
	// Set holds changes to the file's keys, such as "travel.speed=2".
	Set []string
	// Workers and Kernel go into the scene's settings.
	Workers int
	Kernel  soa.Kernel
	// Channels names waypoint and edge channels for the scene's Graphs to hold,
	// besides those that its costs and its course read.
	Channels []string
	// Shard picks a share of the particles.
	Shard Shard
	// Progress, if not nil, is told how many bytes of a data file [Load] has read.
	Progress func(file string, done, total int64)
}

// A Scene is a scene file with its data, as at frame 0. Its fields may be edited
// before each Start, but the graphs and goals must keep their order.
type Scene struct {
	// Path is the scene file. Inputs are that and every file that it reads.
	Path   string
	Inputs []string
	// Warnings tell of keys and data that have no effect.
	Warnings []string

	// Projection is nil unless the scene is in degrees. Every position here and in
	// the engine is then in its local metres.
	Projection *geo.Projection
	Labels     Labels

	FPS      float64
	Frames   int
	Settings throng.Settings
	Graphs   []throng.Graph
	// Goals holds at least one. A goal that has no name has "" in GoalNames.
	Goals     []throng.Goal
	GoalNames []string

	// Particles has no Positions if the particles are scattered.
	Particles throng.Particles
	Scatter   Scatter
	// Stops, if not nil, holds each particle's itinerary, for goals in ModeStops.
	Stops [][]throng.Stop
	// Births, if not nil, spreads the births evenly from one time to another.
	Births *[2]float64
	Shard  Shard
	// DefaultKind and DefaultGoal are for particles without that column: the
	// first tables that are on.
	DefaultKind, DefaultGoal int

	Walls    []throng.Wall
	Counters []throng.Counter
	Course   *course.Course // nil for none

	// Output lists the extra columns of the output.
	Output  []Channel
	Cache   Cache
	Display Display

	startFrame int
	origin     origin

	graphs []*graphSource
	goals  []*animation
	cast   *animation // nil unless the particles come from a sequence
	// ownWalls are the walls that are not part of a grid map.
	ownWalls []throng.Wall
}

// StartFrame returns the number of the scene's first frame in file names, change
// tables and the output. Frames and [Run.Frame] count the steps from there.
func (s *Scene) StartFrame() int { return s.startFrame }

// Load reads a scene file and its data files, apart from the later frames of a
// sequence. An error names the file and the line, and says what is wrong and how to correct it.
func Load(ctx context.Context, path string, o Options) (*Scene, error) {
	doc, err := document.Read(path, schema)
	if err != nil {
		return nil, err
	}
	return decode(ctx, doc, path, o)
}
