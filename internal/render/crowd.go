package render

import (
	"math"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/sketch"
)

const (
	mostDots    = 30_000
	mostCrosses = 300
	visibleDisc = 1.2 // the least radius in pixels at which a disc is drawn true to size
)

var densityRamp = ramp{{0x16, 0x34, 0x70}, {0x1f, 0x6f, 0xc8}, {0x48, 0xc4, 0xf8}, {0xf0, 0xfc, 0xff}}

func (p *painter) tooManyForDots() bool {
	if a := p.scene.Settings.Avoidance; a != nil && p.camera.pixels(a.Radius) >= visibleDisc {
		return false
	}
	return p.inView() > mostDots
}

// inView guesses how many particles the stage holds.
func (p *painter) inView() float64 {
	return float64(p.population) / max(p.options.Zoom*p.options.Zoom, 1)
}

func (p *painter) paintParticles() {
	c := p.canvas
	dot := p.pen * clamp(14/float32(math.Pow(p.inView(), 0.27)), 1, 4.5)
	for _, particle := range p.particles {
		at, radius := p.camera.project(particle.At), p.camera.pixels(float64(particle.Radius))
		switch {
		case radius < visibleDisc && sketch.Stuck(particle.Status):
			radius = dot / 2
		case radius == 0:
			radius = dot
		case radius < visibleDisc:
			radius = visibleDisc
		}
		if p.snap {
			at = pixel{float32(math.Round(float64(at.x))), float32(math.Round(float64(at.y)))}
		}
		// A dark rim parts a particle from its neighbours and its path.
		if radius > 2 {
			c.disc(at, radius+0.3, c.ink(sketch.Background, 0.8))
			radius -= 0.5
		}
		c.disc(at, radius, c.ink(sketch.StatusColor(particle.Status), 1))
	}
}

// paintStuck crosses out particles that cannot reach their target. Where they
// are thick it marks one in each small cell, so that their island shows through.
func (p *painter) paintStuck(count int) {
	arm := p.pen * clamp(45/float32(math.Sqrt(float64(count))), 2, 4.5)
	cell := max(3*arm, 10*p.pen)
	marked := map[[2]int]bool{}
	for _, particle := range p.particles {
		if !sketch.Stuck(particle.Status) {
			continue
		}
		at := p.camera.project(particle.At)
		if key := [2]int{int(at.x / cell), int(at.y / cell)}; count <= mostCrosses || !marked[key] {
			marked[key] = true
			p.cross(at, arm, particle.Status)
		}
	}
}

func (p *painter) cross(at pixel, arm float32, status throng.Status) {
	stroke := func(width float32, color sketch.Color) {
		p.canvas.line(at.moved(-arm, -arm), at.moved(arm, arm), width*arm, p.canvas.ink(color, 1))
		p.canvas.line(at.moved(-arm, arm), at.moved(arm, -arm), width*arm, p.canvas.ink(color, 1))
	}
	stroke(1.1, sketch.Background)
	stroke(0.65, sketch.StatusColor(status))
}

// paintDensity shades each pixel by its particles, on a logarithmic scale that
// the first picture sets.
func (p *painter) paintDensity() {
	width, height := p.canvas.clip.Dx(), p.canvas.clip.Dy()
	density := make([]float32, width*height)
	for _, particle := range p.particles {
		at := p.camera.project(particle.At)
		if sketch.Stuck(particle.Status) || !(at.x >= 0 && at.y >= 0 && at.x < float32(width-1) && at.y < float32(height-1)) {
			continue
		}
		x, y := int(at.x), int(at.y)
		right, below, i := at.x-float32(x), at.y-float32(y), y*width+x
		density[i] += (1 - right) * (1 - below)
		density[i+1] += right * (1 - below)
		density[i+width] += (1 - right) * below
		density[i+width+1] += right * below
	}
	if p.densest == 0 {
		p.densest = scaleTop(density)
	}
	const decades = 2.5
	for i, d := range density {
		if d > 0 {
			level := 1 + float32(math.Log10(float64(d/p.densest)))/decades
			p.canvas.blend(i%width, i/width, densityRamp.at(level), clamp(0.45+2*level, 0, 1)*min(4*d, 1))
		}
	}
}

// scaleTop returns a round density well above the mean of the pixels in use,
// which leaves room for streams to gather.
func scaleTop(density []float32) float32 {
	total, used := 0.0, 1.0
	for _, d := range density {
		if d > 0 {
			total, used = total+float64(d), used+1
		}
	}
	return float32(roundStep(max(12*total/used, 2)))
}
