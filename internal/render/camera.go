package render

import (
	"math"

	"github.com/throng-sim/throng/internal/sketch"
)

// A pixel is a place in the picture. Whole numbers are the centres of its pixels.
type pixel struct{ x, y float32 }

func (p pixel) moved(dx, dy float32) pixel { return pixel{p.x + dx, p.y + dy} }

// A camera is a parallel projection.
type camera struct {
	right, down [3]float64 // unit directions in the sketch's space
	scale       float64    // pixels in a world unit
	x, y        float64    // the pixel of the space's origin
	plan        bool       // from straight above, with north up
}

func newCamera(turn, tilt float64) *camera {
	sinTurn, cosTurn := math.Sincos(turn * math.Pi / 180)
	sinTilt, cosTilt := math.Sincos(tilt * math.Pi / 180)
	return &camera{
		right: [3]float64{cosTurn, -sinTurn, 0},
		down:  [3]float64{-sinTurn * cosTilt, -cosTurn * cosTilt, -sinTilt},
		scale: 1, plan: turn == 0 && tilt == 0,
	}
}

func (c *camera) project(p sketch.Point) pixel {
	along := func(axis [3]float64) float64 {
		return c.scale * (axis[0]*float64(p[0]) + axis[1]*float64(p[1]) + axis[2]*float64(p[2]))
	}
	return pixel{float32(c.x + along(c.right)), float32(c.y + along(c.down))}
}

func (c *camera) pixels(length float64) float32 { return float32(length * c.scale) }

// aim returns a camera that fits all there is into the stage, as the options say.
func (p *painter) aim(marks sketch.Marks) *camera {
	turn, tilt := p.ground.Box.Angles()
	if p.options.Turn != nil {
		turn = *p.options.Turn
	}
	if p.options.Tilt != nil {
		tilt = *p.options.Tilt
	}
	c, seen := newCamera(turn, tilt), sketch.EmptyBox()
	include := func(point sketch.Point) {
		at := c.project(point)
		seen.Add(sketch.Point{at.x, at.y})
	}
	marks.EachPoint(include)
	for _, point := range p.ground.Points {
		include(point)
	}
	for _, particle := range p.particles {
		include(particle.At)
	}
	middle := pixel{(seen.Lo[0] + seen.Hi[0]) / 2, (seen.Lo[1] + seen.Hi[1]) / 2}
	if p.options.Centre != nil {
		middle = c.project(p.space.Point(*p.options.Centre))
	}

	width, height := float64(p.stage().Dx()), float64(p.stage().Dy())
	margin := min(68*float64(p.pen), width/5, height/5)
	if unitsPerPixel := max(seen.Size(0)/(width-margin), seen.Size(1)/(height-margin)); unitsPerPixel > 0 {
		c.scale = 1 / unitsPerPixel
	}
	c.scale *= p.options.Zoom
	c.x, c.y = width/2-c.scale*float64(middle.x), height/2-c.scale*float64(middle.y)
	return c
}
