package floorplan

import (
	"cmp"
	"math"
	"slices"
)

// weldSeams is the distance, in seams, within which two ends of the rim are one corner.
const weldSeams = 16

// findRim returns the parts of the sides beyond which there is no more floor.
func (f *Floor) findRim(sides []segment) (rim []segment) {
	for _, s := range sides {
		if s.length() == 0 {
			continue
		}
		from := 0.0
		for _, part := range append(f.continued(s), span{1, 1}) {
			if part.from > from {
				rim = append(rim, segment{s.at(from), s.at(part.from)})
			}
			from = max(from, part.to)
		}
	}
	return f.weld(rim)
}

// continued returns, in order, the parts of a side that have a face just beyond
// them, within a step of their height.
func (f *Floor) continued(s segment) (parts []span) {
	out, step := leftOf(s.direction()).Scale(-f.seam), f.options.Step+f.seam
	beyond := segment{s.a.Add(out), s.b.Add(out)}
	for i := range f.faceAt.near(emptyBox.with(beyond.a, beyond.b)) {
		t := &f.faces[i]
		riseA, riseB := t.height(s.a)-s.a.Z, t.height(s.b)-s.b.Z
		part := t.clip(beyond, 0).where(step-riseA, step-riseB).where(step+riseA, step+riseB)
		if part.from >= part.to {
			continue
		}
		parts = append(parts, part)
		f.layered = f.layered || !f.Level() && t.holds(s.at((part.from+part.to)/2), -weldSeams*f.seam)
	}
	slices.SortFunc(parts, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	return parts
}

// weld joins the ends that cutting has left a little apart, and drops the
// segments that then have no length.
func (f *Floor) weld(rim []segment) []segment {
	reach := weldSeams * f.seam
	end := func(i int) *Vec {
		if i%2 == 0 {
			return &rim[i/2].a
		}
		return &rim[i/2].b
	}
	ends := newBuckets(f.bounds, 2*len(rim), func(i int) box { return emptyBox.with(*end(i)).grown(reach) })
	for i := range 2 * len(rim) {
		for _, earlier := range ends.at(*end(i)) {
			if p := *end(int(earlier)); int(earlier) < i && p.Dist(*end(i)) <= reach {
				*end(i) = p
				break
			}
		}
	}
	return slices.DeleteFunc(rim, func(s segment) bool { return s.length() == 0 })
}

// nearestRim returns the point of the rim that is nearest to p on its storey, and
// its distance along the ground. It looks no further than reach.
func (f *Floor) nearestRim(p Vec, reach float64) (nearest Vec, distance float64) {
	distance = reach
	for i := range f.rimAt.near(emptyBox.with(p).grown(reach)) {
		q := f.rim[i].nearest(p)
		if d := flat(q.Sub(p)).Len(); d < distance && f.inHeadroom(p, q) {
			nearest, distance = q, d
		}
	}
	return nearest, distance
}

func (f *Floor) inHeadroom(p, q Vec) bool { return math.Abs(p.Z-q.Z) < f.options.Headroom-f.seam }

// grazes reports whether a line between two points that are clear of the rim
// crosses it, or passes nearer than a clearance to one of its corners.
func (f *Floor) grazes(line segment, clearance float64) bool {
	for i := range f.rimAt.near(emptyBox.with(line.a, line.b).grown(clearance)) {
		s := f.rim[i]
		if at, crosses := s.crossing(line, 0); crosses && f.inHeadroom(at, line.nearest(at)) {
			return true
		}
		for _, corner := range [...]Vec{s.a, s.b} {
			if p := line.nearest(corner); flat(p.Sub(corner)).Len() < clearance && f.inHeadroom(p, corner) {
				return true
			}
		}
	}
	return false
}

// Room returns the distance along the ground from a point to the rim of its
// storey, or limit if that is less.
func (f *Floor) Room(p Vec, limit float64) float64 {
	_, distance := f.nearestRim(f.inward(p), limit)
	return distance
}

// Margin returns the least distance from the rim that keeps a point on its own
// side of it when both are rounded to float32.
func (f *Floor) Margin() float64 { return 2 * weldSeams * f.seam }
