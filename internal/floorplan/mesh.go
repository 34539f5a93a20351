package floorplan

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// FromMesh returns the floor of a mesh. Each face lists three or more rows of
// points, either way round. Faces steeper than 60 degrees, such as walls and the
// risers of stairs, are left out.
func FromMesh(points []Vec, faces [][]int32, o Options) (*Floor, error) {
	f, err := newFloor(o)
	if err != nil {
		return nil, err
	}
	if len(faces) == 0 {
		return nil, errors.New("the mesh has no faces: export the walkable surface, and not only its points or lines")
	}
	var sides []segment
	var ring []Vec
	for i, rows := range faces {
		ring = ring[:0]
		for _, row := range rows {
			if row < 0 || int(row) >= len(points) {
				return nil, fmt.Errorf("face %d has the corner %d, but there are %d points, counted from 0", i, row, len(points))
			}
			if err := checkPoint(points[row]); err != nil {
				return nil, err
			}
			ring = append(ring, points[row])
		}
		own, err := f.addMeshFace(ring)
		if err != nil {
			return nil, fmt.Errorf("face %d of %d: %w", i+1, len(faces), err)
		}
		sides = append(sides, own...)
	}
	return f.finish(unshared(sides))
}

// addMeshFace returns the sides of the faces that it adds.
func (f *Floor) addMeshFace(ring []Vec) (sides []segment, err error) {
	var normal Vec
	fan := make([][3]Vec, 0, 2)
	for i := 2; i < len(ring); i++ {
		a, b, c := f.inward(ring[0]), f.inward(ring[i-1]), f.inward(ring[i])
		fan, normal = append(fan, [3]Vec{a, b, c}), normal.Add(b.Sub(a).Cross(c.Sub(a)))
	}
	if flat(normal).Len() > steepest*math.Abs(normal.Z) {
		return nil, nil
	}
	// A fan of triangles folds over itself in a face that is not convex.
	if slices.ContainsFunc(fan, func(t [3]Vec) bool { return signedArea(t[:])*normal.Z < 0 }) {
		return f.addPolygon(Polygon{ring})
	}
	for _, t := range fan {
		if f.addFace(t[0], t[1], t[2]) {
			added := &f.faces[len(f.faces)-1]
			sides = append(sides, added.side(0), added.side(1), added.side(2))
		}
	}
	return sides, nil
}

// unshared drops the sides that have a face on both hands, and repeats.
func unshared(sides []segment) []segment {
	unseen := make(map[segment]bool, len(sides))
	for _, s := range sides {
		unseen[s] = true
	}
	return slices.DeleteFunc(sides, func(s segment) bool {
		_, shared := unseen[segment{s.b, s.a}]
		first := unseen[s]
		unseen[s] = false
		return shared || !first
	})
}
