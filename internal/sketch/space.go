package sketch

import (
	"math"

	"github.com/throng-sim/throng"
)

// A Point is east, north and height from a [Space]'s origin.
type Point [3]float32

// A Space gives every scene the same axes, whichever is up, and keeps the
// detail of map coordinates in float32.
type Space struct {
	Origin throng.Vec
	Up     throng.Axis
}

// NewSpace returns the space around the engine's first graph.
func NewSpace(e *throng.Engine) Space {
	s := Space{Up: e.Settings().Up}
	if graphs := e.Graphs(); len(graphs) > 0 {
		lo, hi := graphs[0].Bounds()
		s.Origin = lo.Lerp(hi, 0.5)
	}
	return s
}

// Point returns where a world position is in the space.
func (s Space) Point(world throng.Vec) Point {
	v := world.Sub(s.Origin)
	if s.Up == throng.YUp {
		return Point{float32(v.X), float32(-v.Z), float32(v.Y)}
	}
	return Point{float32(v.X), float32(v.Y), float32(v.Z)}
}

func (p Point) sub(q Point) throng.Vec {
	return throng.Vec{X: float64(p[0] - q[0]), Y: float64(p[1] - q[1]), Z: float64(p[2] - q[2])}
}

// bits makes a map key, which hashes faster than floats do.
func (p Point) bits() [3]uint32 {
	return [3]uint32{math.Float32bits(p[0]), math.Float32bits(p[1]), math.Float32bits(p[2])}
}

// A Box bounds points.
type Box struct{ Lo, Hi Point }

// EmptyBox returns a box that holds no point yet.
func EmptyBox() Box {
	const far = math.MaxFloat32
	return Box{Point{far, far, far}, Point{-far, -far, -far}}
}

// Add grows the box to hold a point.
func (b *Box) Add(p Point) {
	for axis, v := range p {
		b.Lo[axis], b.Hi[axis] = min(b.Lo[axis], v), max(b.Hi[axis], v)
	}
}

// Size returns the box's extent along an axis.
func (b Box) Size(axis int) float64 { return float64(b.Hi[axis]) - float64(b.Lo[axis]) }

// Angles returns the degrees of turn and tilt that suit what is in the box: a
// plan, unless it is so tall that a plan would hide its shape.
func (b Box) Angles() (turn, tilt float64) {
	if b.Size(2) > 0.3*max(b.Size(0), b.Size(1)) {
		return 25, 55
	}
	return 0, 0
}
