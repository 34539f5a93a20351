package course

import (
	"math"

	"github.com/throng-sim/throng/spatial"
)

// A Pose is a position and a rotation. Unrotated, a thing has +x on its right:
// it faces +y when up is z, and -z when up is y.
type Pose struct {
	Position spatial.Vec
	Rotation Quat
}

// A Quat is a right-handed rotation, as a unit quaternion. The zero value
// counts as no rotation.
type Quat struct{ X, Y, Z, W float64 }

// Rotate returns v turned by q.
func (q Quat) Rotate(v spatial.Vec) spatial.Vec {
	twice := q.axis().Cross(v).Scale(2)
	return v.Add(twice.Scale(q.W)).Add(q.axis().Cross(twice))
}

func quat(axis spatial.Vec, w float64) Quat { return Quat{axis.X, axis.Y, axis.Z, w} }

func (q Quat) axis() spatial.Vec { return spatial.Vec{X: q.X, Y: q.Y, Z: q.Z} }

func (q Quat) inverse() Quat { return quat(opposite(q.axis()), q.W) }

func (q Quat) orIdentity() Quat {
	if q == (Quat{}) {
		return Quat{W: 1}
	}
	return q
}

func (q Quat) unit() Quat {
	length := math.Sqrt(q.axis().Dot(q.axis()) + float64(q.W*q.W))
	return Quat{q.X / length, q.Y / length, q.Z / length, q.W / length}
}

// after returns the rotation that turns by r and then by q.
func (q Quat) after(r Quat) Quat {
	a, b := q.axis(), r.axis()
	return quat(b.Scale(q.W).Add(a.Scale(r.W)).Add(a.Cross(b)), float64(q.W*r.W)-a.Dot(b))
}

// mirrored returns q as seen in a mirror whose unit normal is across.
func (q Quat) mirrored(across spatial.Vec) Quat {
	return quat(across.Scale(2*q.axis().Dot(across)).Sub(q.axis()), q.W)
}

// A frame is three unit directions at right angles.
type frame struct{ right, forward, up spatial.Vec }

// restFrame returns the frame of an unrotated thing. A zero up means z.
func restFrame(up spatial.Vec) frame {
	if up = direction(up); up == (spatial.Vec{}) {
		up.Z = 1
	}
	forward := direction(up.Cross(spatial.Vec{X: 1}))
	if forward == (spatial.Vec{}) {
		forward.Y = 1
	}
	return frame{forward.Cross(up), forward, up}
}

// facing returns the frame that looks along a unit direction without rolling.
func (f frame) facing(forward spatial.Vec) frame {
	right := direction(forward.Cross(f.up))
	if right == (spatial.Vec{}) {
		right = f.right
	}
	return frame{right, forward, right.Cross(forward)}
}

// standingOn returns f tilted onto ground with the given unit normal. Seen
// from above, it faces the same way as before.
func (f frame) standingOn(normal spatial.Vec) frame {
	forward := direction(normal.Cross(f.right))
	if forward == (spatial.Vec{}) {
		forward = f.forward
	}
	return frame{forward.Cross(normal), forward, normal}
}

// rotationTo returns the rotation that carries f onto g.
func (f frame) rotationTo(g frame) Quat {
	carry := func(v spatial.Vec) spatial.Vec {
		return g.right.Scale(f.right.Dot(v)).Add(g.forward.Scale(f.forward.Dot(v))).Add(g.up.Scale(f.up.Dot(v)))
	}
	x, y, z := carry(spatial.Vec{X: 1}), carry(spatial.Vec{Y: 1}), carry(spatial.Vec{Z: 1})
	// Each form is the answer times one of its parts; take one that is large.
	switch {
	case x.X+y.Y+z.Z > 0:
		return Quat{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + x.X + y.Y + z.Z}.unit()
	case x.X >= y.Y && x.X >= z.Z:
		return Quat{1 + x.X - y.Y - z.Z, x.Y + y.X, z.X + x.Z, y.Z - z.Y}.unit()
	case y.Y >= z.Z:
		return Quat{x.Y + y.X, 1 - x.X + y.Y - z.Z, y.Z + z.Y, z.X - x.Z}.unit()
	default:
		return Quat{z.X + x.Z, y.Z + z.Y, 1 - x.X - y.Y + z.Z, x.Y - y.X}.unit()
	}
}

// direction returns v at unit length, however huge or tiny it is. A vector
// that is already there keeps its bits, so that saving and loading is exact.
func direction(v spatial.Vec) spatial.Vec {
	largest := max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z))
	if largest == 0 || math.Abs(v.Dot(v)-1) < 1e-15 {
		return v
	}
	return spatial.Vec{X: v.X / largest, Y: v.Y / largest, Z: v.Z / largest}.Unit()
}

// opposite returns -v without negative zeros.
func opposite(v spatial.Vec) spatial.Vec { return spatial.Vec{}.Sub(v) }
