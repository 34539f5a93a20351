package course

import (
	"fmt"

	"github.com/throng-sim/throng/spatial"
)

// Terrain is the ground that decorations stand on.
type Terrain interface {
	// Raycast returns the first point of ground on the straight way between
	// two points, and the surface's normal there.
	Raycast(from, to spatial.Vec) (point, normal spatial.Vec, hit bool)
}

// A Mesh is a [Terrain] of two-sided triangles. A ray tests every triangle,
// which suits placing decorations once, not casting rays in every frame.
type Mesh struct {
	triangles [][3]spatial.Vec
}

// NewMesh copies triangles, each given as three indexes into vertices.
func NewMesh(vertices []spatial.Vec, triangles [][3]int) (*Mesh, error) {
	m := &Mesh{make([][3]spatial.Vec, len(triangles))}
	for i, corners := range triangles {
		for j, v := range corners {
			if v < 0 || v >= len(vertices) {
				return nil, fmt.Errorf("triangle %d names vertex %d, but there are %d; count them from 0", i, v, len(vertices))
			}
			if !vertices[v].Finite() {
				return nil, fmt.Errorf("vertex %d is not finite; give three ordinary numbers", v)
			}
			m.triangles[i][j] = vertices[v]
		}
	}
	return m, nil
}

// Raycast implements [Terrain] with the test of Möller and Trumbore (1997).
// The normal has unit length and faces the ray.
func (m *Mesh) Raycast(from, to spatial.Vec) (point, normal spatial.Vec, hit bool) {
	const seam = 1e-9 // triangles overlap by this share, so that no ray slips between two
	ray, nearest := to.Sub(from), 1.0
	for _, corners := range m.triangles {
		side1, side2, offset := corners[1].Sub(corners[0]), corners[2].Sub(corners[0]), from.Sub(corners[0])
		face, sweep := side1.Cross(side2), offset.Cross(ray)
		facing := -ray.Dot(face)
		if facing == 0 {
			continue
		}
		u, v, at := side2.Dot(sweep)/facing, -side1.Dot(sweep)/facing, offset.Dot(face)/facing
		if u >= -seam && v >= -seam && u+v <= 1+seam && at >= 0 && at <= nearest {
			if facing < 0 {
				face = opposite(face)
			}
			nearest, point, normal, hit = at, from.Lerp(to, at), direction(face), true
		}
	}
	return point, normal, hit
}
