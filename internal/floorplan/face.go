package floorplan

import "math"

// A face is a triangle of the floor, anticlockwise from above.
type face struct {
	corners [3]Vec
	inward  [3]Vec // the unit normal of the side that begins at each corner
	slope   Vec    // the rise for a unit along X and along Y
}

// steepest is the most that a walkable face rises for a unit along the ground: about 60 degrees.
const steepest = 1.75

// addFace keeps a triangle that is not too steep to walk on, and reports whether it did.
func (f *Floor) addFace(a, b, c Vec) bool {
	normal := b.Sub(a).Cross(c.Sub(a))
	if normal.Z < 0 {
		b, c = c, b
	}
	t := face{corners: [3]Vec{a, b, c}, slope: Vec{X: -normal.X / normal.Z, Y: -normal.Y / normal.Z}}
	if !(t.slope.Len() <= steepest) {
		return false
	}
	for i := range t.corners {
		t.inward[i] = leftOf(t.side(i).direction())
	}
	f.faces = append(f.faces, t)
	return true
}

func (t *face) side(i int) segment { return segment{t.corners[i], t.corners[(i+1)%3]} }

func (t *face) area() float64 { return signedArea(t.corners[:]) }

// height returns the height of the face's plane at a point.
func (t *face) height(p Vec) float64 { return t.corners[0].Z + t.slope.Dot(p.Sub(t.corners[0])) }

// depth returns how far a point is on the inner side of one of the face's sides.
func (t *face) depth(side int, p Vec) float64 {
	normal, corner := &t.inward[side], &t.corners[side]
	return float64(normal.X*(p.X-corner.X)) + float64(normal.Y*(p.Y-corner.Y))
}

// holds reports whether a point is over the face, or within a margin of its sides.
func (t *face) holds(p Vec, margin float64) bool {
	if t.depth(0, p) < -margin || t.depth(1, p) < -margin || t.depth(2, p) < -margin {
		return false
	}
	// The margins of a sliver's sides meet far beyond its tip.
	a, b, c := &t.corners[0], &t.corners[1], &t.corners[2]
	return p.X >= min(a.X, b.X, c.X)-margin && p.X <= max(a.X, b.X, c.X)+margin &&
		p.Y >= min(a.Y, b.Y, c.Y)-margin && p.Y <= max(a.Y, b.Y, c.Y)+margin
}

// A span is a part of a segment, in shares of its length. It is empty unless from < to.
type span struct{ from, to float64 }

// where narrows a span to where a quantity that runs evenly from a to b is 0 or more.
func (s span) where(a, b float64) span {
	switch {
	case a < 0 && b < 0:
		return span{}
	case a < 0:
		s.from = max(s.from, a/(a-b))
	case b < 0:
		s.to = min(s.to, a/(a-b))
	}
	return s
}

// clip returns the part of a segment that is over the face, or within a margin of its sides.
func (t *face) clip(s segment, margin float64) span {
	part := span{0, 1}
	for i := range t.corners {
		part = part.where(t.depth(i, s.a)+margin, t.depth(i, s.b)+margin)
	}
	return part
}

// locate returns the highest face at a point that is at most a step above it, or nil.
func (f *Floor) locate(p Vec) *face {
	var found *face
	highest := math.Inf(-1)
	for _, i := range f.faceAt.at(p) {
		if t := &f.faces[i]; t.holds(p, f.seam) {
			if height := t.height(p); height > highest+f.seam && height <= p.Z+f.options.Step+f.seam {
				found, highest = t, height
			}
		}
	}
	return found
}

// cramped reports whether another face leaves too little headroom over a point of the floor.
func (f *Floor) cramped(p Vec) bool {
	for _, i := range f.faceAt.at(p) {
		if t := &f.faces[i]; t.holds(p, f.seam) {
			if above := t.height(p) - p.Z; above > f.options.Step+f.seam && above < f.options.Headroom-f.seam {
				return true
			}
		}
	}
	return false
}

// Under returns the point of the floor that is under p, or at most a step above
// it. It returns false if there is none. It allocates nothing.
func (f *Floor) Under(p Vec) (Vec, bool) {
	p = f.inward(p)
	t := f.locate(p)
	if t != nil {
		p.Z = t.height(p)
	}
	return f.outward(p), t != nil
}

// Owns reports whether a point of one of the [Floor.Triangles] can be stood on,
// and counts as that triangle's. Where triangles overlap, only one owns a point.
func (f *Floor) Owns(triangle int, p Vec) bool {
	p = f.inward(p)
	return f.locate(p) == &f.faces[triangle] && !f.cramped(p)
}
