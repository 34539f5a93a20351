package render

import (
	"context"
	"image"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/hint"
	"github.com/throng-sim/throng/internal/sketch"
	"github.com/throng-sim/throng/scene"
)

const (
	mostPaths   = 1500
	mostCorners = 1_000_000
)

// A painter draws the frames of one run.
type painter struct {
	options   Options
	scene     *scene.Scene
	run       *scene.Run
	space     sketch.Space
	pathColor sketch.Color

	canvas *canvas
	pen    float32 // the usual line's width in pixels, which grows with the picture
	fonts  fonts
	camera *camera
	snap   bool // whether particles are drawn on whole pixels

	ground     *sketch.Ground
	adviser    hint.Adviser
	backdrop   backdrop
	particles  []sketch.Particle
	population int // at the start, born or not, so that an animation keeps one style
	firstPaths sketch.Paths
	summary    Summary
	occupancy  *occupancy // nil unless it is shown in place of the particles
	watch      func()     // if not nil, called after each step
	densest    float32    // particles a pixel at the top of the density scale
}

func newPainter(ctx context.Context, s *scene.Scene, o Options) (*painter, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	if o.ByCount {
		s = new(*s)
		s.Settings.CountEdges, s.Display.ShowPaths = true, false
	}
	p := &painter{options: o, scene: s, canvas: newCanvas(o.Width, o.Height), pathColor: sketch.Flatten(s.Display.PathColor)}
	p.pen = max(min(float32(o.Width)/1280, float32(o.Height)/560), 0.8)
	var err error
	if p.fonts, err = newFonts(p.pen); err != nil {
		return nil, err
	}
	if p.run, err = s.Start(ctx); err != nil {
		return nil, err
	}
	p.space, p.population = sketch.NewSpace(p.run.Engine), s.Count()
	p.adviser = hint.Adviser{Words: hint.SceneKeys, Scene: s, Space: p.space}
	return p, nil
}

// paintFrame simulates up to a frame, and draws it.
func (p *painter) paintFrame(ctx context.Context, frame int) error {
	if err := p.simulate(ctx, frame); err != nil {
		return err
	}
	return p.paint(ctx)
}

func (p *painter) simulate(ctx context.Context, frame int) error {
	for p.run.Frame() < frame {
		if err := p.run.Next(ctx); err != nil {
			return err
		}
		if p.watch != nil {
			p.watch()
		}
		if p.options.Stepped != nil {
			p.options.Stepped(p.run.Frame())
		}
	}
	return nil
}

func (p *painter) tracePaths(counts throng.Counts) sketch.Paths {
	if !p.scene.Display.ShowPaths || p.occupancy != nil {
		return sketch.Paths{}
	}
	return sketch.TracePaths(p.run.Engine, counts, p.space, mostPaths, mostCorners)
}

// paint draws the present frame on the canvas, from the bottom layer up.
func (p *painter) paint(ctx context.Context) error {
	e := p.run.Engine
	if !p.ground.Shows(e) {
		p.ground = sketch.NewGround(e, p.space)
	}
	p.particles = sketch.AppendParticles(p.particles[:0], e, p.space, e.Len())
	counts := e.Counts()
	view := frameView{marks: sketch.NewMarks(e, p.run.Goals, p.space), paths: p.tracePaths(counts), counts: counts}
	if len(view.paths.Ends) == 0 && len(p.firstPaths.Ends) > 0 {
		view.paths, view.pathsAreOld = p.firstPaths, true
	}
	if p.camera == nil {
		p.camera = p.aim(view.marks)
	}
	p.canvas.clip = p.stage()
	if err := p.paintBackdrop(ctx); err != nil {
		return err
	}
	if p.occupancy != nil {
		p.paintOccupancy()
	}
	p.paintStrokes(view.marks.Walls)
	p.paintStrokes(p.ground.Doors(p.run).Strokes)
	if view.asDensity = p.occupancy == nil && p.tooManyForDots(); view.asDensity {
		p.paintDensity()
	}
	p.paintPaths(view.paths)
	p.paintStrokes(view.marks.Gates)
	p.paintStrokes(view.marks.Exits)
	if !view.asDensity && p.occupancy == nil {
		p.paintParticles()
	}
	p.paintStuck(view.counts.NoPath + view.counts.Partial)
	p.paintTargets(view.marks.Targets)
	p.paintLabels(view.marks.Labels)
	hints, err := p.adviser.Hints(ctx, p.run, p.ground, view.counts)
	if p.hasLegend() {
		p.paintTicks()
		p.paintLegend(view, hints)
	}
	p.summary = Summary{p.summary.Pictures + 1, p.run.Number(), len(p.ground.Islands), view.counts, hints}
	return err
}

// A frameView is what one picture shows besides the ground and the particles.
type frameView struct {
	marks                  sketch.Marks
	paths                  sketch.Paths
	counts                 throng.Counts
	pathsAreOld, asDensity bool
}

// hasLegend is false for a picture too small to hold one.
func (p *painter) hasLegend() bool {
	return p.options.Legend && p.options.Width >= 400 && p.options.Height >= 200
}

// stage is the part of the picture that the legend leaves to the scene.
func (p *painter) stage() image.Rectangle {
	stage := p.canvas.Rect
	if p.hasLegend() {
		stage.Max.X -= int(legendWidth * p.pen)
	}
	return stage
}

// keyColors are those that an animation's palette must hold, even if they come late.
func (p *painter) keyColors() []sketch.Color {
	colors := []sketch.Color{p.pathColor, sketch.TargetColor, sketch.GateColor, sketch.IslandColor(0), sketch.IslandColor(1)}
	for _, t := range sketch.Tallies(throng.Counts{}) {
		colors = append(colors, sketch.StatusColor(t.Status))
	}
	return append(colors, densityRamp...)
}
