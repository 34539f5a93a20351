package surface

// Normals returns each vertex's unit normal, on the side from which its faces' corners run
// anticlockwise. It is zero for a vertex that has no face with an area.
//
// The faces are weighted as in N. Max, "Weights for Computing Vertex Normals from Facet
// Normals" (1999), which is exact for vertices that lie on a sphere.
func (f *Faces) Normals(points []Vec) []Vec {
	normals := make([]Vec, len(points))
	for face := range f.Len() {
		corners := f.At(face)
		facing, before := areaVector(corners, points), corners[len(corners)-1]
		for i, vertex := range corners {
			a, b := points[corners[(i+1)%len(corners)]].Sub(points[vertex]), points[before].Sub(points[vertex])
			if squares := a.Dot(a) * b.Dot(b); squares > 0 {
				normal := a.Cross(b).Scale(1 / squares)
				if normal.Dot(facing) < 0 {
					normal = normal.Scale(-1) // the corner of a concave face
				}
				normals[vertex] = normals[vertex].Add(normal)
			}
			before = vertex
		}
	}
	for vertex, sum := range normals {
		normals[vertex] = sum.Unit()
	}
	return normals
}

// NormalChannels are the waypoint channels that give normals.
var NormalChannels = [3]string{"nx", "ny", "nz"}

// VertexNormals returns unit normals from the channels, and from the faces for a vertex
// that those leave without one. A missing channel counts as zeros. The faces may be nil.
func VertexNormals(points []Vec, channels map[string][]float64, faces *Faces) []Vec {
	normals := make([]Vec, len(points))
	for axis, unit := range [...]Vec{{X: 1}, {Y: 1}, {Z: 1}} {
		for vertex, value := range channels[NormalChannels[axis]] {
			normals[vertex] = normals[vertex].Add(unit.Scale(value))
		}
	}
	var fromFaces []Vec
	for vertex, given := range normals {
		if normals[vertex] = given.Unit(); normals[vertex].Finite() && normals[vertex] != (Vec{}) {
			continue
		}
		if normals[vertex] = (Vec{}); faces != nil {
			if fromFaces == nil {
				fromFaces = faces.Normals(points)
			}
			normals[vertex] = fromFaces[vertex]
		}
	}
	return normals
}

// HasNormals reports whether any of the channels gives normals.
func HasNormals(channels map[string][]float64) bool {
	return channels[NormalChannels[0]] != nil || channels[NormalChannels[1]] != nil || channels[NormalChannels[2]] != nil
}
