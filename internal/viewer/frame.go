package viewer

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/sketch"
)

// The most that one frame carries. Beyond these the page says that it draws a sample.
const (
	mostParticles = 250_000
	mostPaths     = 400
	mostCorners   = 60_000
	mostWaypoints = 2_000_000
	mostEdges     = 4_000_000
)

// A header describes a frame: its length as a uint32, its JSON, and then the
// arrays, all little-endian. page/link.js reads it; the form is private to the two.
type header struct {
	Session string `json:"session"`
	Version int    `json:"version"`
	State   state  `json:"state"`

	Targets      []sketch.Target `json:"targets"`
	Labels       []sketch.Label  `json:"labels"`
	Paths        int             `json:"paths"`
	PathsSampled bool            `json:"pathsSampled"`
	Colors       coloring        `json:"colors"`
	Standings    []racer         `json:"standings"`
	Picked       *pick           `json:"picked"`
	Closed       int             `json:"closed"` // edges

	// Ground is nil if the page has the present one.
	Ground *groundHeader `json:"ground"`
	Arrays []array       `json:"arrays"`
}

type groundHeader struct {
	Version int        `json:"version"`
	Title   string     `json:"title"`
	Origin  [3]float64 `json:"origin"`
	YUp     bool       `json:"yUp"`
	Spacing float64    `json:"spacing"`
	Turn    float64    `json:"turn"`
	Tilt    float64    `json:"tilt"`
	// FacesOnly says to draw the floors without their waypoints.
	FacesOnly bool `json:"facesOnly"`

	StatusColors map[string]sketch.Color `json:"statusColors"`
	ClosedColor  sketch.Color            `json:"closedColor"`
	Colors       coloring                `json:"colors"`
	// OwnEdges is set if the first graph has edges without a radius.
	OwnEdges bool `json:"ownEdges"`
}

type array struct {
	Name  string `json:"name"`
	Bytes int    `json:"bytes"`
}

// A frame is what a page needs to draw one moment.
type frame struct {
	header
	particles []sketch.Particle
	values    []float64 // for each of those, what it is coloured by
	spacing   float64
	body      []byte
}

// A view is what one page has, and what it asks for.
type view struct {
	ground    int // the version that it has
	particles int // the most that it can draw
	// colors and groundColors are "" to leave the choice to the viewer.
	colors, groundColors string
	picked               int64 // a particle's id, or -1
}

// readFrame describes the present to a page.
func (v *Viewer) readFrame(ctx context.Context, f *frame, page view) (err error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	f.header, f.body = header{Session: v.session, Version: v.version}, f.body[:0]
	e := v.run.Engine
	counts := e.Counts()
	if f.State, err = v.readState(ctx, counts); err != nil {
		return err
	}
	marks := sketch.NewMarks(e, v.run.Goals, v.space)
	f.Targets, f.Labels = marks.Targets, marks.Labels
	if page.ground != v.groundVersion {
		v.addGround(f, marks.Walls, page.groundColors)
	}

	var paths sketch.Paths
	if v.showPaths {
		paths = sketch.TracePaths(e, counts, v.space, mostPaths, mostCorners)
	}
	f.Paths, f.PathsSampled = len(paths.Ends), paths.Sampled
	var pickedPath []sketch.Stroke
	if page.picked >= 0 {
		f.Picked, pickedPath = v.describe(page.picked)
	}
	doors := v.ground.Doors(v.run)
	f.addStrokes("strokes", slices.Concat(paths.Strokes(v.pathColor), marks.Gates, marks.Exits, doors.Strokes, pickedPath))
	f.Standings, f.Closed, f.spacing = v.racers(), len(doors.Edges), v.ground.Spacing

	f.particles = sketch.AppendParticles(f.particles[:0], e, v.space, min(page.particles, mostParticles))
	v.readValues(f, page.colors)
	return nil
}

func (v *Viewer) addGround(f *frame, walls []sketch.Stroke, colorBy string) {
	g := v.ground
	f.Ground = &groundHeader{
		Version: v.groundVersion, Title: v.options.Title, Origin: triple(v.space.Origin), YUp: v.space.Up == throng.YUp,
		Spacing: g.Spacing, StatusColors: map[string]sketch.Color{}, ClosedColor: sketch.ClosedColor,
		OwnEdges: v.run.Graphs[0].Edges != nil,
	}
	var colors []sketch.Color
	colors, f.Ground.Colors = v.groundColors(colorBy)
	f.Ground.FacesOnly = g.FacesOnly && slices.Equal(colors, g.Colors)
	f.Ground.Turn, f.Ground.Tilt = g.Box.Angles()
	for _, t := range sketch.Tallies(throng.Counts{}) {
		f.Ground.StatusColors[t.Status.String()] = sketch.StatusColor(t.Status)
	}

	stride := 1 + (len(g.Points)-1)/mostWaypoints
	for i := 0; i < len(g.Points); i += stride {
		f.addDot(g.Points[i], 0, colors[i], 1)
	}
	f.endArray("waypoints")
	if stride == 1 && len(g.Edges) <= mostEdges {
		for _, edge := range g.Edges {
			f.body = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(f.body, edge[0]), edge[1])
		}
	}
	f.endArray("edges")
	for _, face := range g.Faces {
		for _, corner := range face.Corners {
			f.addDot(corner, 0, face.Color, 1)
		}
	}
	f.endArray("faces")
	f.addStrokes("walls", walls)
}

// addParticles keeps the stuck ones apart, to be drawn larger, on top and always in
// the colour of their status. Their ids follow, for a click to find.
func (f *frame) addParticles() {
	colorOf := f.palette()
	var ids []byte
	for _, name := range []string{"particles", "stuck"} {
		for i, p := range f.particles {
			switch stuck := sketch.Stuck(p.Status); {
			case stuck != (name == "stuck"):
				continue
			case stuck:
				f.addDot(p.At, p.Radius, sketch.StatusColor(p.Status), 1)
			default:
				f.addDot(p.At, p.Radius, colorOf(i), 1)
			}
			ids = binary.LittleEndian.AppendUint64(ids, uint64(p.ID))
		}
		f.endArray(name)
	}
	f.body = append(f.body, ids...)
	f.endArray("ids")
}

// A stroke is a point and then a dot, whose size is the stroke's width.
func (f *frame) addStrokes(name string, strokes []sketch.Stroke) {
	for _, s := range strokes {
		f.addFloats(s.From[:]...)
		f.addDot(s.To, s.Width, s.Color, s.Opacity)
	}
	f.endArray(name)
}

func (f *frame) addDot(at sketch.Point, size float32, color sketch.Color, opacity float32) {
	f.addFloats(at[0], at[1], at[2], size)
	f.body = append(f.body, color[0], color[1], color[2], uint8(255*opacity))
}

func (f *frame) addFloats(values ...float32) {
	for _, value := range values {
		f.body = binary.LittleEndian.AppendUint32(f.body, math.Float32bits(value))
	}
}

// endArray names all that was added since the last array.
func (f *frame) endArray(name string) {
	bytes := len(f.body)
	for _, earlier := range f.Arrays {
		bytes -= earlier.Bytes
	}
	f.Arrays = append(f.Arrays, array{name, bytes})
}

// finish does the work that need not hold up the engine. It returns what goes
// before the body, padded so that the arrays are aligned.
func (f *frame) finish() ([]byte, error) {
	f.addParticles()
	text, err := json.Marshal(f.header)
	text = append(text, "   "[:-len(text)&3]...)
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(text))), text...), err
}
