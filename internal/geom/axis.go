package geom

import (
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// An Axis is a choice of up direction. The values are those of throng.Axis.
type Axis uint8

// The axes that may point up.
const (
	ZUp Axis = iota
	YUp
)

// Vec returns the axis as a unit vector.
func (a Axis) Vec() spatial.Vec {
	if a == YUp {
		return spatial.Vec{Y: 1}
	}
	return spatial.Vec{Z: 1}
}

// A GroundPoint is a place in the ground plane and a height. It can stand for a crowd.Point,
// which this package cannot name, since package crowd imports it.
type GroundPoint = struct{ X, Y, Height float32 }

// Ground returns a stored point as a place in the ground plane and a height. Both
// frames are right-handed.
func (a Axis) Ground(p soa.Point) GroundPoint {
	if a == YUp {
		return GroundPoint{X: p.Z, Y: p.X, Height: p.Y}
	}
	return GroundPoint{X: p.X, Y: p.Y, Height: p.Z}
}

// Point undoes Ground.
func (a Axis) Point(x, y, height float32) soa.Point {
	if a == YUp {
		return soa.Point{X: y, Y: height, Z: x}
	}
	return soa.Point{X: x, Y: y, Z: height}
}
