package course

import (
	"math"

	"github.com/throng-sim/throng/spatial"
)

const circleSides = 32

// A DrawMode says how much a checkpoint stands out.
type DrawMode uint8

// The draw modes.
const (
	DrawNormal      DrawMode = iota
	DrawHighlighted          // lighter, with lines twice as wide
	DrawFaded                // a quarter as opaque
)

// A Color has straight alpha, and converts to the standard color.NRGBA.
type Color struct{ R, G, B, A uint8 }

// A Style is the caller's part of a [Drawing].
type Style struct {
	Mode  DrawMode
	Color Color  // zero means amber
	Text  string // added to the label
}

// A Line is a straight stroke in world space.
type Line struct{ From, To spatial.Vec }

// A Drawing shows a checkpoint as lines and text, for any renderer.
type Drawing struct {
	Sphere []Line // three circles, the level one first
	Normal []Line // an arrow; empty without a normal
	Gate   []Line // the padded width and two posts; empty without a normal

	Label   string
	LabelAt spatial.Vec

	Color Color
	Width float64 // of the lines, as a multiple of the renderer's usual
}

// Draw returns the checkpoint's debug drawing. A zero up means z.
func (c *Checkpoint) Draw(up spatial.Vec, style Style) Drawing {
	rest := restFrame(up)
	d := Drawing{Label: c.Label(), LabelAt: c.Position.Add(rest.up.Scale(c.Radius))}
	d.Color, d.Width = style.pen()
	if style.Text != "" {
		d.Label += " " + style.Text
	}
	axes := rest
	if c.Normal != nil {
		facing := rest.facing(direction(*c.Normal))
		axes = facing.standingOn(rest.up)

		tip := c.Position.Add(facing.forward.Scale(c.Radius))
		neck, barb := c.Position.Lerp(tip, 0.75), facing.right.Scale(c.Radius/8)
		d.Normal = []Line{{c.Position, tip}, {tip, neck.Add(barb)}, {tip, neck.Sub(barb)}}

		gate, post := c.Gate(up), facing.up.Scale(c.Radius/2)
		d.Gate = []Line{{gate.Left, gate.Right}, {gate.Left, gate.Left.Add(post)}, {gate.Right, gate.Right.Add(post)}}
	}
	for _, plane := range [][2]spatial.Vec{{axes.right, axes.forward}, {axes.right, axes.up}, {axes.forward, axes.up}} {
		d.Sphere = appendCircle(d.Sphere, c.Position, plane[0].Scale(c.Radius), plane[1].Scale(c.Radius))
	}
	return d
}

func (s Style) pen() (color Color, width float64) {
	if color = s.Color; color == (Color{}) {
		color = Color{R: 255, G: 176, A: 255}
	}
	switch s.Mode {
	case DrawHighlighted:
		lighten := func(level uint8) uint8 { return level + (255-level)/3 }
		return Color{lighten(color.R), lighten(color.G), lighten(color.B), 255}, 2
	case DrawFaded:
		color.A /= 4
	}
	return color, 1
}

func appendCircle(lines []Line, centre, u, v spatial.Vec) []Line {
	corner := func(i int) spatial.Vec {
		sin, cos := math.Sincos(2 * math.Pi * float64(i%circleSides) / circleSides)
		return centre.Add(u.Scale(cos)).Add(v.Scale(sin))
	}
	for i := range circleSides {
		lines = append(lines, Line{corner(i), corner(i + 1)})
	}
	return lines
}
