package crowd

import (
	"math"

	"github.com/throng-sim/throng/internal/geom"
)

// A vec lies in the ground plane. Its methods round every product, which stops
// the compiler fusing them, so that they give the bits that the kernels give.
type vec struct{ x, y float32 }

func (v vec) add(w vec) vec       { return vec{v.x + w.x, v.y + w.y} }
func (v vec) sub(w vec) vec       { return vec{v.x - w.x, v.y - w.y} }
func (v vec) scale(s float32) vec { return vec{float32(v.x * s), float32(v.y * s)} }
func (v vec) dot(w vec) float32   { return float32(v.x*w.x) + float32(v.y*w.y) }
func (v vec) square() float32     { return v.dot(v) }
func (v vec) length() float32     { return sqrt(v.dot(v)) }

// cross is positive when w points to the left of v.
func (v vec) cross(w vec) float32 { return float32(v.x*w.y) - float32(v.y*w.x) }

// left returns v turned a quarter anticlockwise.
func (v vec) left() vec { return vec{-v.y, v.x} }

// unit returns v at length 1, or zero if it is too short to have a direction.
func (v vec) unit() vec {
	if square := v.square(); square > tiny {
		return v.scale(1 / sqrt(square))
	}
	return vec{}
}

// tiny is the squared length below which a vector has no direction.
const tiny = 1e-30

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

func abs(v float32) float32 { return math.Float32frombits(magnitude(v)) }

// magnitude orders values by size, with NaN after infinity.
func magnitude(v float32) uint32 { return math.Float32bits(v) &^ (1 << 31) }

// approach moves value toward goal by at most step.
func approach(value, goal, step float32) float32 {
	return geom.Lesser(geom.Greater(goal, value-step), value+step)
}
