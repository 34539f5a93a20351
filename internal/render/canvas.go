package render

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/throng-sim/throng/internal/sketch"
)

// A canvas draws smooth lines and discs. It is built for millions of tiny
// shapes, for which a general rasteriser's cost per path would dominate.
type canvas struct {
	*image.RGBA
	clip image.Rectangle
}

func newCanvas(width, height int) *canvas {
	bounds := image.Rect(0, 0, width, height)
	return &canvas{image.NewRGBA(bounds), bounds}
}

// An ink puts down a shape's coverage, above 0 and at most 1, of a pixel.
type ink func(x, y int, coverage float32)

func (c *canvas) ink(color sketch.Color, opacity float32) ink {
	return func(x, y int, coverage float32) { c.blend(x, y, color, coverage*opacity) }
}

func (c *canvas) blend(x, y int, color sketch.Color, opacity float32) {
	under := (*sketch.Color)(c.Pix[y*c.Stride+4*x:])
	*under = under.Mix(color, opacity)
}

func opaque(c sketch.Color) color.RGBA { return color.RGBA{c[0], c[1], c[2], 255} }

func (c *canvas) fill(r image.Rectangle, color sketch.Color) {
	draw.Draw(c.RGBA, r, image.NewUniform(opaque(color)), image.Point{}, draw.Src)
}

// line draws a stroke with round ends.
func (c *canvas) line(a, b pixel, width float32, put ink) {
	faintness, reach := min(width, 1), max(width, 1)/2+0.5
	dx, dy := b.x-a.x, b.y-a.y
	lengthSquared := max(dx*dx+dy*dy, 1e-12)
	top, bottom := span(min(a.y, b.y)-reach, max(a.y, b.y)+reach, c.clip.Min.Y, c.clip.Max.Y)
	for y := top; y < bottom; y++ {
		// Only the part of the line within reach of this row can touch it.
		py, from, to := float32(y)-a.y, float32(0), dx
		if dy*dy > 1 {
			from, to = dx*clamp((py-reach)/dy, 0, 1), dx*clamp((py+reach)/dy, 0, 1)
		}
		left, right := span(a.x+min(from, to)-reach, a.x+max(from, to)+reach, c.clip.Min.X, c.clip.Max.X)
		for x := left; x < right; x++ {
			px := float32(x) - a.x
			t := clamp((px*dx+py*dy)/lengthSquared, 0, 1)
			if coverage := reach - norm(px-t*dx, py-t*dy); coverage > 0 {
				put(x, y, min(coverage, 1)*faintness)
			}
		}
	}
}

func (c *canvas) disc(centre pixel, radius float32, put ink) { c.line(centre, centre, 2*radius, put) }

func (c *canvas) ring(centre pixel, radius, width float32, put ink) {
	reach := width/2 + 0.5
	top, bottom := span(centre.y-radius-reach, centre.y+radius+reach, c.clip.Min.Y, c.clip.Max.Y)
	left, right := span(centre.x-radius-reach, centre.x+radius+reach, c.clip.Min.X, c.clip.Max.X)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			off := norm(float32(x)-centre.x, float32(y)-centre.y) - radius
			if coverage := reach - max(off, -off); coverage > 0 {
				put(x, y, min(coverage, 1))
			}
		}
	}
}

// span returns the whole numbers from lo to hi that lie in first..end, as a half-open range.
func span(lo, hi float32, first, end int) (from, to int) {
	if !(lo < float32(end) && hi >= float32(first)) {
		return 0, 0
	}
	return int(math.Ceil(float64(max(lo, float32(first))))), int(min(hi, float32(end-1))) + 1
}

func norm(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }

func clamp(v, lo, hi float32) float32 {
	switch {
	case v > hi:
		return hi
	case v > lo:
		return v
	}
	return lo
}

// A ramp is a scale of evenly spaced colours.
type ramp []sketch.Color

// at returns the colour at a level from 0 to 1.
func (r ramp) at(level float32) sketch.Color {
	place := clamp(level, 0, 1) * float32(len(r)-1)
	below := min(int(place), len(r)-2)
	return r[below].Mix(r[below+1], place-float32(below))
}
