// Package floorplan turns walkable ground into waypoints, edges and walls, and answers
// questions about places on it. Package floor is the part of it that hosts see.
package floorplan

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/throng-sim/throng/spatial"
)

// A Vec is a position, in world units.
type Vec = spatial.Vec

// Options say how to read a floor's geometry. floor.Options explains the fields.
type Options struct {
	YUp            bool
	Step, Headroom float64
}

// DefaultHeadroom is in metres.
const DefaultHeadroom = 2

// A Floor is ground that can be walked on.
//
// Inside the package, X and Y lie in the ground plane and Z is the height,
// whichever axis the caller has up.
type Floor struct {
	options Options
	faces   []face
	faceAt  buckets
	rim     []segment // each has the floor on its left
	rimAt   buckets
	bounds  box
	area    float64
	// seam is the width below which a crack between two faces is only rounding.
	seam float64
	// layered is set if a ramp or a step stands in the middle of another face. A walk
	// must then look for it at short intervals, and not only where a face ends.
	layered bool
}

const (
	maxCoordinate = 1e15
	// seamShare is the seam as a share of the floor's longer side.
	seamShare = 1e-6
)

func newFloor(o Options) (*Floor, error) {
	o.Headroom = cmp.Or(o.Headroom, DefaultHeadroom)
	o.Step = cmp.Or(o.Step, 0.15*o.Headroom)
	if !(o.Step > 0 && o.Step < o.Headroom && o.Headroom <= maxCoordinate) {
		return nil, fmt.Errorf("the floor's step is %v and its headroom %v: use a step above 0 and below the headroom", o.Step, o.Headroom)
	}
	return &Floor{options: o, bounds: emptyBox}, nil
}

// finish indexes the faces, and finds the rim among their sides.
func (f *Floor) finish(sides []segment) (*Floor, error) {
	if len(f.faces) == 0 {
		return nil, errors.New(`the floor has no ground that is level enough to walk on: check which axis is up`)
	}
	for i := range f.faces {
		f.bounds = f.bounds.with(f.faces[i].corners[:]...)
		f.area += f.faces[i].area()
	}
	f.seam = f.bounds.side() * seamShare
	f.faceAt = newBuckets(f.bounds, len(f.faces), func(i int) box { return emptyBox.with(f.faces[i].corners[:]...).grown(f.seam) })
	f.rim = f.findRim(sides)
	f.rimAt = newBuckets(f.bounds, len(f.rim), func(i int) box { return emptyBox.with(f.rim[i].a, f.rim[i].b) })
	return f, nil
}

// inward turns a caller's point so that Z is its height.
func (f *Floor) inward(p Vec) Vec {
	if f.options.YUp {
		return Vec{X: p.Z, Y: p.X, Z: p.Y}
	}
	return p
}

// outward undoes inward.
func (f *Floor) outward(p Vec) Vec {
	if f.options.YUp {
		return Vec{X: p.Y, Y: p.Z, Z: p.X}
	}
	return p
}

// place writes a point for a message, in the caller's axes.
func (f *Floor) place(p Vec) string {
	if p = f.outward(p); p.Z == 0 {
		return fmt.Sprintf("(%.9g, %.9g)", p.X, p.Y)
	}
	return fmt.Sprintf("(%.9g, %.9g, %.9g)", p.X, p.Y, p.Z)
}

func checkPoint(p Vec) error {
	if !(max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)) <= maxCoordinate) {
		return fmt.Errorf("a corner is at (%v, %v, %v): use finite coordinates, within 1e15 of zero", p.X, p.Y, p.Z)
	}
	return nil
}

// Options returns the options that the floor was made with, defaults filled in.
func (f *Floor) Options() Options { return f.options }

// Level reports whether the whole floor is at one height.
func (f *Floor) Level() bool { return f.bounds.hi.Z-f.bounds.lo.Z <= f.seam }

// Rim returns the segments at which the floor ends. Seen from above, each has
// the floor on its left.
func (f *Floor) Rim() [][2]Vec {
	rim := make([][2]Vec, len(f.rim))
	for i, s := range f.rim {
		rim[i] = [2]Vec{f.outward(s.a), f.outward(s.b)}
	}
	return rim
}

// Triangles returns triangles that cover the floor. They overlap where the
// pieces that it was made of do.
func (f *Floor) Triangles() [][3]Vec {
	triangles := make([][3]Vec, len(f.faces))
	for i := range f.faces {
		for k, corner := range f.faces[i].corners {
			triangles[i][k] = f.outward(corner)
		}
	}
	return triangles
}
