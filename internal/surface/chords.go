package surface

import (
	"cmp"
	"math"
	"slices"
)

// A route along a mesh's edges is a staircase, since each vertex offers few directions. A
// chord is a further edge, to a vertex that a straight line reaches when the triangles
// between are unfolded into a plane. With chords no more than an angle apart, a route is
// at most 1/cos(angle/2) times as long as the straight line.

const (
	// wideGap is the cosine of 20 degrees, the widest angle that is left between chords.
	// That bounds a route on a flat mesh to 1.6% over the straight line.
	wideGap = 0.9396926207859084
	// leastSpan is the least share of its length along the surface that a chord's straight
	// length may be. Particles cover the straight length, and so would hurry over a crease.
	leastSpan = 0.98
	// maxCrossed is the most triangles that a chord crosses.
	maxCrossed = 32
)

// A Chord is a straight way between two vertices, across the faces.
type Chord struct {
	From, To int32 // the lower first
	// Faces are those that it crosses.
	Faces []int32
}

// Chords returns the chords for a pose, in order of their ends.
func (m *Mesh) Chords(points []Vec) []Chord {
	u := unfolding{Mesh: m, points: points}
	for vertex := range int32(len(points)) {
		u.source = vertex
		for _, t := range m.fan(vertex) {
			u.begin(t)
		}
	}
	order := func(a, b Chord) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) }
	slices.SortStableFunc(u.chords, order)
	return slices.Clip(slices.CompactFunc(u.chords, func(a, b Chord) bool { return order(a, b) == 0 }))
}

// An unfolding lays triangles out in a plane, with its source at the origin.
type unfolding struct {
	*Mesh
	points  []Vec
	source  int32
	crossed []int32 // the face of each triangle from the source to the present one
	chords  []Chord
	faces   []int32 // the memory of the chords' lists
}

// A laid vertex has a place in the plane, whose z is 0.
type laid struct {
	vertex int32
	at     Vec
}

// A window is the directions from the source that run anticlockwise from right to left.
type window struct{ right, left Vec }

func (u *unfolding) begin(t int32) {
	one := &u.triangles[t]
	corner := slices.Index(one.corners[:], u.source)
	a, b := one.side(corner)
	right := laid{a, Vec{X: u.points[a].Dist(u.points[u.source])}}
	left, ok := u.lay(b, laid{vertex: u.source}, right)
	u.crossed = append(u.crossed[:0], one.face)
	if inner := one.across[(corner+2)%3]; inner != none && u.triangles[inner].face == one.face {
		u.add(a) // this side is no edge, but a cut that made the face into triangles
	}
	if ok {
		u.cross(t, corner, right, left, window{right.at.Unit(), left.at.Unit()})
	}
}

// lay places a vertex to the left of the side from a to b, and fails if that has no length.
func (u *unfolding) lay(vertex int32, a, b laid) (laid, bool) {
	side, offset := u.points[b.vertex].Sub(u.points[a.vertex]), u.points[vertex].Sub(u.points[a.vertex])
	square, way := side.Dot(side), b.at.Sub(a.at)
	along, out := offset.Dot(side)/square, offset.Cross(side).Len()/square
	return laid{vertex, a.at.Add(way.Scale(along)).Add(Vec{X: -way.Y, Y: way.X}.Scale(out))}, square > 0
}

// cross looks through the side opposite a triangle's corner, if the window is still wide.
func (u *unfolding) cross(from int32, corner int, right, left laid, w window) {
	t := u.triangles[from].across[corner]
	if t == none || w.right.Dot(w.left) >= wideGap || len(u.crossed) == maxCrossed {
		return
	}
	corners := u.triangles[t].corners
	atRight, atLeft := slices.Index(corners[:], right.vertex), slices.Index(corners[:], left.vertex)
	apex, ok := u.lay(corners[3-atRight-atLeft], left, right)
	if !ok {
		return
	}
	u.crossed = append(u.crossed, u.triangles[t].face)
	// A vertex that is all but in line with the window's side would add nothing to it.
	const inLine = 1e-3
	switch toward := apex.at.Unit(); {
	case w.right.Cross(toward).Z <= inLine:
		u.cross(t, atRight, apex, left, w)
	case toward.Cross(w.left).Z <= inLine:
		u.cross(t, atLeft, right, apex, w)
	default:
		if span := u.points[apex.vertex].Dist(u.points[u.source]); span >= leastSpan*apex.at.Len() && span < math.MaxFloat32 {
			u.add(apex.vertex)
		}
		u.cross(t, atLeft, right, apex, window{w.right, toward})
		u.cross(t, atRight, apex, left, window{toward, w.left})
	}
	u.crossed = u.crossed[:len(u.crossed)-1]
}

func (u *unfolding) add(to int32) {
	if cap(u.faces)-len(u.faces) < maxCrossed {
		u.faces = make([]int32, 0, 1<<12)
	}
	faces := slices.Compact(append(u.faces[len(u.faces):], u.crossed...))
	u.faces = u.faces[:len(u.faces)+len(faces)]
	u.chords = append(u.chords, Chord{min(u.source, to), max(u.source, to), slices.Clip(faces)})
}
