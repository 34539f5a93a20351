package render

import (
	"fmt"
	"math"

	"github.com/throng-sim/throng/internal/sketch"
)

const (
	samplesPerSec = 2
	cellInRadii   = 4 // the side of a cell in a crowd: a sample weighs about 3 by 3 cells
	mostCells     = 400
)

var occupancyRamp = ramp{{0x1b, 0x2a, 0x55}, {0x27, 0x8c, 0x96}, {0x9c, 0xd0, 0x5c}, {0xff, 0xc8, 0x3c}, {0xf0, 0x3c, 0x3c}}

// An occupancy is the density of particles over a run, on a grid that is laid over a plan.
type occupancy struct {
	cell          float32 // in pixels
	area          float32 // of a cell, in world units
	columns, rows int

	now, spread, sum, peak []float32 // particles in each cell
	samples                int
	top                    float32 // the density at the end of the scale
}

func (p *painter) newOccupancy() *occupancy {
	stage := p.stage()
	cell := float32(max(stage.Dx(), stage.Dy())) / mostCells
	if a := p.scene.Settings.Avoidance; a != nil {
		cell = max(cell, p.camera.pixels(cellInRadii*a.Radius))
	} else {
		cell = max(cell, p.camera.pixels(p.ground.Spacing))
	}
	side := cell / p.camera.pixels(1)
	o := &occupancy{cell: cell, area: side * side, columns: int(float32(stage.Dx())/cell) + 4, rows: int(float32(stage.Dy())/cell) + 4}
	for _, grid := range []*[]float32{&o.now, &o.spread, &o.sum, &o.peak} {
		*grid = make([]float32, o.columns*o.rows)
	}
	return o
}

// around calls visit with the four cells nearest to a pixel, and the share of each.
func (o *occupancy) around(at pixel, visit func(cell int, share float32)) {
	x, y := at.x/o.cell+1, at.y/o.cell+1
	if !(x >= 0 && y >= 0 && x < float32(o.columns-1) && y < float32(o.rows-1)) {
		return
	}
	right, below, cell := x-float32(int(x)), y-float32(int(y)), int(y)*o.columns+int(x)
	visit(cell, (1-right)*(1-below))
	visit(cell+1, right*(1-below))
	visit(cell+o.columns, (1-right)*below)
	visit(cell+o.columns+1, right*below)
}

// sample takes in the present frame, if it has particles.
func (p *painter) sample() {
	o, at := p.occupancy, p.run.Engine.Positions()
	if len(at.X) == 0 {
		return
	}
	clear(o.now)
	for row := range at.X {
		o.around(p.camera.project(p.space.Point(at.At(row))), func(cell int, share float32) { o.now[cell] += share })
	}
	// A cell holds only a person or two, so a peak would be chance unless it were smoothed.
	blur(o.spread, o.now, 1)
	blur(o.now, o.spread, o.columns)
	for i, count := range o.now {
		o.sum[i], o.peak[i] = o.sum[i]+count, max(o.peak[i], count)
	}
	o.samples++
}

func blur(to, from []float32, step int) {
	for i := step; i < len(from)-step; i++ {
		to[i] = (from[i-step] + 4*from[i] + from[i+step]) / 6
	}
}

func (p *painter) paintOccupancy() {
	o, counts, scale := p.occupancy, p.occupancy.peak, 1/p.occupancy.area
	if p.options.Show == MeanDensity {
		counts, scale = o.sum, scale/float32(max(o.samples, 1))
	}
	var highest float32
	for _, count := range counts {
		highest = max(highest, count*scale)
	}
	if highest == 0 {
		return
	}
	unit := math.Pow10(int(math.Floor(math.Log10(float64(highest)))))
	o.top = float32(math.Ceil(float64(highest)/unit) * unit)
	for y := range p.canvas.clip.Dy() {
		for x := range p.canvas.clip.Dx() {
			var level float32
			o.around(pixel{float32(x), float32(y)}, func(cell int, share float32) { level += share * counts[cell] * scale / o.top })
			if level > 0 {
				p.canvas.blend(x, y, occupancyRamp.at(level), min(25*level, 1))
			}
		}
	}
}

func (l *legend) listOccupancy() {
	what := "peak"
	if l.options.Show == MeanDensity {
		what = "mean"
	}
	l.canvas.text(l.fonts.body, l.nextLine(legendRow), what+" density, to a square unit", brightText)
	l.scale(occupancyRamp, "0", fmt.Sprintf("%.3g", l.occupancy.top))
}

// sampleEvery returns the frames between two samples of the density.
func (p *painter) sampleEvery() int { return int(max(math.Round(p.scene.FPS/samplesPerSec), 1)) }

// watchDensity aims the camera at frame 0, and samples the run from then on.
func (p *painter) watchDensity() {
	e := p.run.Engine
	p.options.Tilt = new(0.0)
	p.ground, p.particles = sketch.NewGround(e, p.space), sketch.AppendParticles(p.particles[:0], e, p.space, e.Len())
	p.camera = p.aim(sketch.NewMarks(e, p.run.Goals, p.space))
	p.occupancy = p.newOccupancy()
	p.watch = func() {
		if p.run.Frame()%p.sampleEvery() == 0 {
			p.sample()
		}
	}
	p.watch()
}
