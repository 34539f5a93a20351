package scene

import (
	"context"
	"fmt"
	"image/color"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/geo"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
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

// Display says how to draw a scene. It never changes the simulation.
type Display struct {
	ShowPaths bool
	PathColor color.NRGBA
}

// Load reads a scene file and its data files, apart from the later frames of a
// sequence. An error names the file and the line, and says what is wrong and how to correct it.
func Load(ctx context.Context, path string, o Options) (*Scene, error) {
	doc, err := document.Read(path, schema)
	if err != nil {
		return nil, err
	}
	return decode(ctx, doc, path, o)
}

// A loader fills in a scene from its document, which keeps the first fault.
type loader struct {
	*Scene
	doc     *document.Document
	root    document.Value
	options Options
	uses    []channelUse
	// own holds the particles' columns.
	own read.Columns
	// ahead holds a file that was read before its turn, by the key that names it.
	ahead map[document.Value]group
	// checkpoints holds the table of each of the course's, unless they are from a file.
	checkpoints []document.Value
	// scenarios holds the groups that were read from Moving AI scenarios.
	scenarios []group
	// keepWalls asks for a map's walls even without avoidance.
	keepWalls bool
}

func decode(ctx context.Context, doc *document.Document, path string, o Options) (*Scene, error) {
	l := newLoader(doc, path, o)
	if err := l.load(ctx); err != nil {
		return nil, err
	}
	l.origin = newOrigin(l.root, l.Inputs[1:])
	return l.Scene, nil
}

func newLoader(doc *document.Document, path string, o Options) *loader {
	return &loader{Scene: &Scene{Path: path, Inputs: []string{path}, Shard: o.Shard, Labels: newLabels()}, doc: doc, root: doc.Root(), options: o}
}

func (l *loader) load(ctx context.Context) error {
	doc, o := l.doc, l.options
	// A later version's keys should not be called unknown.
	if version := l.root.Key("version"); version.Number(1) != 1 {
		version.Want("1, the only version that this program reads")
	}
	doc.Fail(doc.CheckKeys())
	for _, change := range o.Set {
		doc.Fail(doc.Set(l.withMainGraph(change)))
	}
	// The quick parts come first, so that a slip is found before a long read.
	l.loadClock()
	l.loadSettings()
	l.loadDisplay()
	l.loadCoordinates(ctx)
	l.loadCourse()
	l.loadCounters()
	l.loadWalls(ctx)
	l.loadGoals(ctx)
	l.loadParticles(ctx)
	l.loadStops(ctx)
	l.loadGraphs(ctx)
	l.loadOutput()
	l.loadAttach()
	l.checkAnchors()
	l.checkFollowed()
	l.checkExits()
	l.checkStraighten()
	l.warnOfPlaces()
	if doc.Err() != nil {
		return l.Labels.restore(doc.Err())
	}
	for _, problems := range l.scenarios {
		l.checkScenario(problems)
	}
	if err := doc.Invalid(); err != nil {
		l.Warnings = append(l.Warnings, fmt.Sprintf("%v; Throng reads it, but mend it for other programs", err))
	}
	l.Settings.Workers, l.Settings.Kernel = o.Workers, o.Kernel
	return nil
}

func (l *loader) failed() bool { return l.doc.Err() != nil }

func (l *loader) warn(about document.Value, format string, args ...any) {
	if warning := about.Errorf(format, args...).Error(); !slices.Contains(l.Warnings, warning) {
		l.Warnings = append(l.Warnings, warning)
	}
}

func (l *loader) loadClock() {
	fps := l.root.Key("fps")
	if l.FPS = fps.Number(30); l.FPS < 1e-9 || l.FPS > 1e9 {
		fps.Want("a number of frames a second above 0, such as 30")
	}
	l.Frames = l.root.Key("frames").Int(300, 0, math.MaxInt32)
	l.startFrame = l.root.Key("start_frame").Int(0, 0, math.MaxInt32-l.Frames)
}

// file returns the path that a value names, which is relative to the scene.
func (l *loader) file(v document.Value) string {
	name := v.Text("")
	if name == "" {
		v.Want("the name of a file")
	} else if strings.ContainsFunc(name, unicode.IsControl) {
		v.Fail(`in "double quotes" a \ starts an escape, which spoils the path %q; write it with /, or in 'single quotes'`, name)
	}
	// A scene from Windows may part its folders with backslashes.
	if path := l.beside(name); !strings.Contains(name, `\`) || exists(path) {
		return path
	}
	return l.beside(strings.ReplaceAll(name, `\`, "/"))
}

func (l *loader) beside(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	// filepath.Join would resolve ".." wrongly after a symbolic link.
	folder, _ := filepath.Split(l.Path)
	return folder + name
}

func (l *loader) loadDisplay() {
	t := l.root.Table("display")
	l.Display.ShowPaths = t.Key("show_paths").Bool(t.Given() || !l.root.Key("display").Given())
	l.Display.PathColor = colorOf(t.Key("path_color"))
}

func colorOf(v document.Value) color.NRGBA {
	digits := strings.TrimPrefix(v.Text("#ffb000"), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	var c []byte
	if _, err := fmt.Sscanf(digits, "%x", &c); err != nil || len(c) != 4 || len(digits) != 8 {
		v.Want(`a colour such as "#ffb000"`)
		return color.NRGBA{}
	}
	return color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]}
}
