package render

import (
	"iter"
	"math"
	"strconv"

	"github.com/throng-sim/throng"
)

// paintTicks writes world coordinates along the bottom and the left of a plan.
func (p *painter) paintTicks() {
	if !p.camera.plan {
		return
	}
	c, face := p.canvas, p.fonts.small
	width, height := float32(c.clip.Dx()), float32(c.clip.Dy())
	step, length := roundStep(110*float64(p.pen)/p.camera.scale), 5*p.pen

	across := ruler{"x", p.space.Origin.X, p.camera.x, p.camera.scale}
	for x, label := range across.ticks(60*p.pen, width-40*p.pen, step) {
		c.line(pixel{x, height}, pixel{x, height - length}, 1, c.ink(dimText, 1))
		c.haloText(face, pixel{x - measure(face, label)/2, height - 2*length}, label, dimText)
	}
	down := ruler{"y", p.space.Origin.Y, p.camera.y, -p.camera.scale}
	if p.space.Up == throng.YUp {
		down = ruler{"z", p.space.Origin.Z, p.camera.y, p.camera.scale}
	}
	for y, label := range down.ticks(14*p.pen, height-30*p.pen, step) {
		c.line(pixel{0, y}, pixel{length, y}, 1, c.ink(dimText, 1))
		c.haloText(face, pixel{1.8 * length, y + 4*p.pen}, label, dimText)
	}
}

// A ruler maps one world axis to the picture.
type ruler struct {
	axis          string
	world, pixel  float64 // one place, in both
	pixelsPerUnit float64
}

// ticks yields the multiples of step between two pixels. The first names the axis.
func (r ruler) ticks(from, to float32, step float64) iter.Seq2[float32, string] {
	worldAt := func(pixel float32) float64 { return r.world + (float64(pixel)-r.pixel)/r.pixelsPerUnit }
	lo, hi := min(worldAt(from), worldAt(to)), max(worldAt(from), worldAt(to))
	decimals := max(0, -int(math.Floor(math.Log10(step))))
	return func(yield func(float32, string) bool) {
		prefix := r.axis + " "
		for i := range int((hi-lo)/step) + 1 {
			value := (math.Ceil(lo/step) + float64(i)) * step
			at := float32(r.pixel + (value-r.world)*r.pixelsPerUnit)
			if value > hi || !yield(at, prefix+strconv.FormatFloat(value, 'f', decimals, 64)) {
				return
			}
			prefix = ""
		}
	}
}

// roundStep returns the least of 1, 2 or 5 times a power of ten that is at least v.
func roundStep(v float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(v))))
	for _, times := range []float64{1, 2, 5} {
		if times*unit >= v {
			return times * unit
		}
	}
	return 10 * unit
}
