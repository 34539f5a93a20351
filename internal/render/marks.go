package render

import (
	"image"
	"math"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/sketch"
)

// paintPaths gives each pixel the strongest stroke over it, so that joints and
// crossings do not show as beads.
func (p *painter) paintPaths(paths sketch.Paths) {
	if len(paths.Ends) == 0 {
		return
	}
	c, width := p.canvas, p.canvas.Rect.Dx()
	opacity := make([]float32, width*p.canvas.Rect.Dy())
	for _, s := range paths.Strokes(p.pathColor) {
		c.line(p.camera.project(s.From), p.camera.project(s.To), s.Width*p.pen, func(x, y int, coverage float32) {
			opacity[y*width+x] = max(opacity[y*width+x], coverage*s.Opacity)
		})
	}
	for i, o := range opacity {
		if o > 0 {
			c.blend(i%width, i/width, p.pathColor, o)
		}
	}
	if p.hasOwnTargets() {
		radius := p.pen * clamp(25/float32(math.Sqrt(float64(len(paths.Ends)))), 2, 6)
		for _, end := range paths.Ends {
			c.ring(p.camera.project(end), radius, radius/3, c.ink(sketch.TargetColor, 0.8))
		}
	}
}

// hasOwnTargets reports whether particles head for places that no goal lists.
func (p *painter) hasOwnTargets() bool {
	return len(p.scene.Particles.Targets) > 0 &&
		slices.ContainsFunc(p.run.Goals, func(g throng.Goal) bool { return g.Mode == throng.ModePosition })
}

func (p *painter) paintStrokes(strokes []sketch.Stroke) {
	for _, s := range strokes {
		p.canvas.line(p.camera.project(s.From), p.camera.project(s.To), s.Width*p.pen, p.canvas.ink(s.Color, s.Opacity))
	}
}

func (p *painter) paintTargets(targets []sketch.Target) {
	size := p.pen * clamp(60/float32(math.Sqrt(float64(len(targets)))), 2, 7)
	for _, t := range targets {
		at := p.camera.project(t.At)
		if reach := p.camera.pixels(t.Radius); reach > size {
			p.canvas.ring(at, reach, p.pen, p.canvas.ink(sketch.TargetColor, 0.5))
		}
		p.target(at, size)
	}
}

// target is a ring, so that those who have arrived show through it.
func (p *painter) target(at pixel, radius float32) {
	p.canvas.ring(at, radius, radius*0.65, p.canvas.ink(sketch.Background, 0.8))
	p.canvas.ring(at, radius, radius*0.3, p.canvas.ink(sketch.TargetColor, 1))
}

// paintLabels leaves out a label that would cover an earlier one.
func (p *painter) paintLabels(labels []sketch.Label) {
	var taken []image.Rectangle
	for _, l := range labels {
		// From above, the top of a sphere is in the middle of its outline.
		anchor := p.camera.project(l.At).moved(0, -p.camera.pixels(l.Radius*(1+p.camera.down[2])))
		if !(anchor.x >= 0 && anchor.y >= 0 && anchor.x < float32(p.canvas.clip.Max.X) && anchor.y < float32(p.canvas.clip.Max.Y)) {
			continue
		}
		text := shorten(p.fonts.body, l.Text, 200*p.pen)
		width := measure(p.fonts.body, text)
		at := pixel{clamp(anchor.x-width/2, 2, float32(p.canvas.clip.Max.X)-width-2), max(anchor.y-7*p.pen, 14*p.pen)}
		box := image.Rect(int(at.x), int(at.y-12*p.pen), int(at.x+width), int(at.y+3*p.pen))
		if !slices.ContainsFunc(taken, box.Overlaps) {
			taken = append(taken, box)
			p.canvas.haloText(p.fonts.body, at, text, sketch.GateColor.Mix(sketch.TargetColor, 0.5))
		}
	}
}
