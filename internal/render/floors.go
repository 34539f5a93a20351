package render

import "github.com/throng-sim/throng/internal/sketch"

// paintFaces fills the floors. The faces' sides are not smoothed, which would show their
// seams; the rim is drawn over the outer ones.
func (p *painter) paintFaces(faces []sketch.Face) {
	for _, f := range faces {
		a, b, c := p.camera.project(f.Corners[0]), p.camera.project(f.Corners[1]), p.camera.project(f.Corners[2])
		p.canvas.triangle(a, b, c, p.canvas.ink(f.Color, 1))
	}
}

func (c *canvas) triangle(p, q, r pixel, put ink) {
	top, bottom := span(min(p.y, q.y, r.y), max(p.y, q.y, r.y), c.clip.Min.Y, c.clip.Max.Y)
	for y := top; y < bottom; y++ {
		lo, hi := max(p.x, q.x, r.x), min(p.x, q.x, r.x)
		for _, side := range [...][2]pixel{{p, q}, {q, r}, {r, p}} {
			if a, b := side[0], side[1]; a.y != b.y && (a.y-float32(y))*(b.y-float32(y)) <= 0 {
				x := a.x + (b.x-a.x)*(float32(y)-a.y)/(b.y-a.y)
				lo, hi = min(lo, x), max(hi, x)
			}
		}
		const overlap = 0.01 // of a pixel, so that rounding leaves no crack between two faces
		left, right := span(lo-overlap, hi+overlap, c.clip.Min.X, c.clip.Max.X)
		for x := left; x < right; x++ {
			put(x, y, 1)
		}
	}
}
