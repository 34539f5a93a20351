// Package surface has the geometry of a mesh that particles walk on: its normals, the
// point of it that is nearest to another, and the straight ways across its faces.
//
// A [Mesh] holds only how its vertices are joined. Their positions are passed to each
// call, so one mesh serves every pose.
package surface

import (
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// none stands for no triangle.
const none = spatial.None

// A Vec is a position or a direction.
type Vec = spatial.Vec

// Faces lists polygons by their corners.
type Faces struct {
	corners []int32
	ends    []int32 // of each face's corners
}

// Add appends a face. It drops corners that repeat the one before, as welding leaves
// them, and then the whole face unless three are left.
func (f *Faces) Add(corners []int32) {
	first := len(f.corners)
	for i, corner := range corners {
		if corner != corners[(i+1)%len(corners)] {
			f.corners = append(f.corners, corner)
		}
	}
	if len(f.corners) < first+3 {
		f.corners = f.corners[:first]
		return
	}
	f.ends = append(f.ends, int32(len(f.corners)))
}

// Len returns the number of faces.
func (f *Faces) Len() int { return len(f.ends) }

// At returns a face's corners, which must not be changed.
func (f *Faces) At(face int) []int32 {
	if face == 0 {
		return f.corners[:f.ends[0]]
	}
	return f.corners[f.ends[face-1]:f.ends[face]]
}

// Equal reports whether two lists are the same.
func (f *Faces) Equal(other *Faces) bool {
	return slices.Equal(f.corners, other.corners) && slices.Equal(f.ends, other.ends)
}

// A Mesh is faces, cut into triangles that know their neighbours. It never changes.
type Mesh struct {
	Faces
	triangles []triangle
	// fans lists the triangles at each vertex, from firstOfFan[vertex] on.
	fans, firstOfFan []int32
}

type triangle struct {
	corners [3]int32
	// across holds the triangle beyond the side that is opposite each corner. It is none
	// at the rim, and where more than two triangles meet.
	across [3]int32
	face   int32
}

// side returns the ends of the side that is opposite a corner.
func (t *triangle) side(corner int) (from, to int32) {
	return t.corners[(corner+1)%3], t.corners[(corner+2)%3]
}

// NewMesh cuts faces into triangles that fit the pose of the points.
func NewMesh(faces Faces, points []Vec) *Mesh {
	m := &Mesh{Faces: faces, firstOfFan: make([]int32, len(points)+1)}
	var cut [][3]int32
	for face := range faces.Len() {
		cut = Triangulate(cut[:0], faces.At(face), points)
		for _, corners := range cut {
			m.triangles = append(m.triangles, triangle{corners: corners, face: int32(face)})
			for _, vertex := range corners {
				m.firstOfFan[vertex]++
			}
		}
	}
	for vertex := range points {
		m.firstOfFan[vertex+1] += m.firstOfFan[vertex]
	}
	m.fans = make([]int32, 3*len(m.triangles))
	for t, one := range slices.Backward(m.triangles) {
		for _, vertex := range one.corners {
			m.firstOfFan[vertex]--
			m.fans[m.firstOfFan[vertex]] = int32(t)
		}
	}
	for t := range m.triangles {
		for corner := range 3 {
			m.triangles[t].across[corner] = m.neighbour(int32(t), corner)
		}
	}
	return m
}

func (m *Mesh) fan(vertex int32) []int32 { return m.fans[m.firstOfFan[vertex]:m.firstOfFan[vertex+1]] }

// Has reports whether a vertex is a corner of some face.
func (m *Mesh) Has(vertex int32) bool { return len(m.fan(vertex)) > 0 }

func (m *Mesh) neighbour(t int32, corner int) int32 {
	a, b := m.triangles[t].side(corner)
	if len(m.fan(b)) < len(m.fan(a)) {
		a, b = b, a // the pole of a sphere may have very many
	}
	found := int32(none)
	for _, other := range m.fan(a) {
		if other != t && slices.Contains(m.triangles[other].corners[:], b) {
			if found != none {
				return none
			}
			found = other
		}
	}
	return found
}

// Triangulate appends a face's triangles, found by ear clipping. Those of a convex face
// fan out from its first corner.
func Triangulate(triangles [][3]int32, face []int32, points []Vec) [][3]int32 {
	var room [8]int32
	left, normal := append(room[:0], face...), areaVector(face, points)
	turnsLeft := func(a, b, c int32) float64 {
		return points[b].Sub(points[a]).Cross(points[c].Sub(points[a])).Dot(normal)
	}
	isEar := func(a, b, c int32) bool {
		return turnsLeft(a, b, c) > 0 && !slices.ContainsFunc(left, func(p int32) bool {
			return p != a && p != b && p != c && turnsLeft(a, b, p) >= 0 && turnsLeft(b, c, p) >= 0 && turnsLeft(c, a, p) >= 0
		})
	}
	for n := len(left); n >= 3; n = len(left) {
		tip := 1 // will do for a face with no ear, which has no area or crosses itself
		for i := 1; i <= n && n > 3; i++ {
			if isEar(left[i-1], left[i%n], left[(i+1)%n]) {
				tip = i
				break
			}
		}
		if a, b, c := left[tip-1], left[tip%n], left[(tip+1)%n]; a != b && b != c && c != a {
			triangles = append(triangles, [3]int32{a, b, c})
		}
		left = slices.Delete(left, tip%n, tip%n+1)
	}
	return triangles
}

// areaVector returns a face's normal, at the length of twice its area.
func areaVector(face []int32, points []Vec) (sum Vec) {
	for i := 2; i < len(face); i++ {
		sum = sum.Add(points[face[i-1]].Sub(points[face[0]]).Cross(points[face[i]].Sub(points[face[0]])))
	}
	return sum
}
