package scene

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
)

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
