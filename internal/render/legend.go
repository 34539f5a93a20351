package render

import (
	"fmt"
	"image"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/sketch"
	"github.com/throng-sim/throng/internal/text"
)

// Sizes in pens.
const (
	legendWidth  = 236
	legendMargin = 18
	legendRow    = 22
)

const mostIslandRows = 4

var (
	panelColor = sketch.Color{0x15, 0x1b, 0x27}
	brightText = sketch.Color{0xe4, 0xe9, 0xf2}
	dimText    = sketch.Color{0x8d, 0x98, 0xad}
	hintText   = sketch.Color{0xff, 0xa3, 0xab}
)

// A legend is the panel beside the stage, written from the top down.
type legend struct {
	*painter
	left, right, baseline float32
}

// A symbol draws a legend's sample around a point.
type symbol func(at pixel)

// beginLegend paints the panel and its heading.
func (p *painter) beginLegend() *legend {
	panel := p.canvas.Rect
	panel.Min.X = p.stage().Max.X
	p.canvas.clip = panel
	p.canvas.fill(panel, panelColor)

	margin := legendMargin * p.pen
	l := &legend{p, float32(panel.Min.X) + margin, float32(panel.Max.X) - margin, 34 * p.pen}
	p.canvas.text(p.fonts.title, l.nextLine(legendRow), shorten(p.fonts.title, p.options.Title, l.right-l.left), brightText)
	p.canvas.text(p.fonts.body, l.nextLine(1.6*legendRow), fmt.Sprintf("frame %d, %.2f s", p.run.Number(), float64(p.run.Frame())/p.scene.FPS), dimText)
	return l
}

func (p *painter) paintLegend(view frameView, hints []string) {
	l := p.beginLegend()
	l.listParticles(view)
	if p.occupancy != nil {
		l.nextLine(legendRow / 2)
		l.listOccupancy()
	}
	for _, line := range wrap(p.fonts.body, strings.Join(hints, " "), l.right-l.left) {
		p.canvas.text(p.fonts.body, l.nextLine(0.85*legendRow), line, hintText)
	}
	l.nextLine(legendRow / 2)
	l.listMarks(view)
	l.nextLine(legendRow / 2)
	l.listGround()
}

func (l *legend) listParticles(view frameView) {
	for _, t := range sketch.Tallies(view.counts) {
		sample := l.dot(sketch.StatusColor(t.Status))
		switch {
		case t.Count == 0 && t.Status > throng.Arrived:
			continue
		case sketch.Stuck(t.Status):
			sample = func(at pixel) { l.cross(at, 4.5*l.pen, t.Status) }
		case view.asDensity:
			sample = l.dot(densityRamp.at(0.6))
		}
		l.row(sample, strings.ReplaceAll(t.Status.String(), "_", " "), t.Count)
	}
	l.rowIfAny(func(pixel) {}, "removed", l.run.Added()-l.run.Engine.Len()-view.counts.Unborn)
	if view.asDensity {
		l.scale(densityRamp, "few", fmt.Sprintf("%g particles a pixel", l.densest))
	}
}

func (l *legend) listMarks(view frameView) {
	paths := "paths"
	if view.paths.Sampled {
		paths = "sample of paths"
	}
	if view.pathsAreOld {
		paths = "paths at frame 0"
	}
	if l.scene.Display.ShowPaths && l.occupancy == nil {
		l.row(l.dash(l.pathColor), paths, len(view.paths.Ends))
	}
	if l.hasOwnTargets() && len(view.paths.Ends) > 0 {
		l.row(func(at pixel) { l.target(at, 3*l.pen) }, "their ends", len(view.paths.Ends))
	}
	l.rowIfAny(func(at pixel) { l.target(at, 6*l.pen) }, "targets", len(view.marks.Targets))
	l.rowIfAny(l.dash(sketch.ExitColor), "exit lines", len(view.marks.Exits))
	l.rowIfAny(l.dash(sketch.GateColor), "checkpoints", len(view.marks.Labels)-view.marks.Counters)
	l.rowIfAny(l.dash(sketch.CounterColor), "counters", view.marks.Counters)
	l.rowIfAny(l.dash(sketch.WallColor), "walls", len(view.marks.Walls))
}

func (l *legend) listGround() {
	g := l.ground
	l.row(l.dot(sketch.IslandColor(0)), "waypoints", len(g.Points))
	l.row(l.dash(sketch.IslandColor(0)), "edges", len(g.Edges))
	switch {
	case l.options.ByCount:
		l.scale(countRamp, "few entered", text.Grouped(int(l.backdrop.busiest)))
	case l.options.ByCost:
		l.rowIfAny(l.dot(unreachedColor), "with no route", l.backdrop.unreached)
		l.scale(costRamp, "cost 0", fmt.Sprintf("%.4g", l.backdrop.dearest))
	case len(g.Islands) > 1:
		l.nextLine(legendRow / 2)
		l.canvas.text(l.fonts.body, l.nextLine(legendRow), text.Grouped(len(g.Islands))+" islands; waypoints in", dimText)
		for rank, size := range g.Islands[:min(len(g.Islands), mostIslandRows)] {
			l.row(l.dot(sketch.IslandColor(rank)), [mostIslandRows]string{"the largest", "the second", "the third", "the fourth"}[rank], size)
		}
	}
}

// nextLine returns where to write, and moves on by a height in pens.
func (l *legend) nextLine(height float32) pixel {
	at := pixel{l.left, l.baseline}
	l.baseline += height * l.pen
	return at
}

func (l *legend) row(sample symbol, name string, count int) {
	at, face := l.nextLine(legendRow), l.fonts.body
	sample(at.moved(7*l.pen, -5*l.pen))
	l.canvas.text(face, at.moved(24*l.pen, 0), name, brightText)
	l.canvas.text(face, pixel{l.right - measure(face, text.Grouped(count)), at.y}, text.Grouped(count), dimText)
}

func (l *legend) rowIfAny(sample symbol, name string, count int) {
	if count > 0 {
		l.row(sample, name, count)
	}
}

func (l *legend) scale(colors ramp, low, high string) {
	bar := l.nextLine(0.8 * legendRow)
	for x := l.left; x < l.right; x++ {
		l.canvas.fill(image.Rect(int(x), int(bar.y-7*l.pen), int(x)+1, int(bar.y+2*l.pen)), colors.at((x-l.left)/(l.right-l.left)))
	}
	at, face := l.nextLine(legendRow), l.fonts.small
	l.canvas.text(face, at, low, dimText)
	l.canvas.text(face, pixel{l.right - measure(face, high), at.y}, high, dimText)
}

func (l *legend) dot(color sketch.Color) symbol {
	return func(at pixel) { l.canvas.disc(at, 4.5*l.pen, l.canvas.ink(color, 1)) }
}

func (l *legend) dash(color sketch.Color) symbol {
	return func(at pixel) {
		l.canvas.line(at.moved(-6*l.pen, 0), at.moved(6*l.pen, 0), 2.4*l.pen, l.canvas.ink(color, 1))
	}
}
