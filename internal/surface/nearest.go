package surface

import "math"

// A Blend is a place among up to three vertices, as weights that add up to 1.
type Blend struct {
	Vertices [3]int32
	Weights  [3]float64
}

// Between returns the blend at a share of the way from one vertex to another.
func Between(from, to int32, share float64) Blend {
	return Blend{[3]int32{from, to, to}, [3]float64{1 - share, share, 0}}
}

// Vec blends vectors, such as positions or normals.
func (b Blend) Vec(values []Vec) Vec {
	first := values[b.Vertices[0]]
	return first.Add(values[b.Vertices[1]].Sub(first).Scale(b.Weights[1])).Add(values[b.Vertices[2]].Sub(first).Scale(b.Weights[2]))
}

// Number blends numbers. Equal ones give exactly that number, and one that has no weight
// does not count, even if it is NaN.
func (b Blend) Number(values []float64) float64 {
	heaviest := 0
	for i, weight := range b.Weights {
		if weight > b.Weights[heaviest] {
			heaviest = i
		}
	}
	base := values[b.Vertices[heaviest]]
	sum := base
	for i, vertex := range b.Vertices {
		if b.Weights[i] > 0 && values[vertex] != base {
			sum += float64(b.Weights[i] * (values[vertex] - base))
		}
	}
	return sum
}

const (
	// maxWalk is the most triangles that walk crosses. It may go in a circle at a ridge.
	maxWalk = 24
	// lowAbove is how far above a triangle a point may be for walk to take it as the
	// nearest, in multiples of the triangle's least height.
	lowAbove = 0.5
)

// Nearest returns the point of the mesh that is nearest to p, among those that can be
// reached from a vertex by getting ever nearer. So it never jumps a gap, as from one
// finger to the next. The mesh must have the vertex.
func (m *Mesh) Nearest(points []Vec, from int32, p Vec) Blend {
	if b, ok := m.walk(points, m.fan(from)[0], p); ok {
		return b
	}
	return m.descend(points, from, p)
}

// walk crosses from triangle to triangle towards p, and succeeds if it comes to one that
// p lies just above. That is the usual case, and far quicker than descend.
func (m *Mesh) walk(points []Vec, start int32, p Vec) (Blend, bool) {
	for at, last, steps := start, int32(none), 0; steps < maxWalk; steps++ {
		t := &m.triangles[at]
		a := points[t.corners[0]]
		ab, ac, ap := points[t.corners[1]].Sub(a), points[t.corners[2]].Sub(a), p.Sub(a)
		weights, area := barycentric(ab, ac, ap)
		least := 0
		if weights[1] < weights[0] {
			least = 1
		}
		if weights[2] < weights[least] {
			least = 2
		}
		if weights[least] >= 0 {
			above := ap.Sub(ab.Scale(weights[1])).Sub(ac.Scale(weights[2]))
			return Blend{t.corners, weights}, above.Dot(above)*max(ab.Dot(ab), ac.Dot(ac)) <= lowAbove*lowAbove*area
		}
		if next := t.across[least]; next == none || next == last {
			break
		}
		at, last = t.across[least], at
	}
	return Blend{}, false
}

// barycentric returns the weights of the point of a triangle's plane that is nearest to p,
// and the square of twice its area. All are given as offsets from its first corner. The
// weights are negative if it has no area.
func barycentric(ab, ac, ap Vec) (weights [3]float64, area float64) {
	bb, bc, cc, bp, cp := ab.Dot(ab), ab.Dot(ac), ac.Dot(ac), ab.Dot(ap), ac.Dot(ap)
	if area = float64(bb*cc) - float64(bc*bc); !(area > 1e-14*bb*cc) {
		return [3]float64{-1, -1, -1}, 0
	}
	inverse := 1 / area
	b, c := float64((float64(cc*bp)-float64(bc*cp))*inverse), float64((float64(bb*cp)-float64(bc*bp))*inverse)
	return [3]float64{1 - b - c, b, c}, area
}

// descend moves on to the nearest triangle that shares a corner, until none is nearer.
func (m *Mesh) descend(points []Vec, from int32, p Vec) Blend {
	best, least := Between(from, from, 0), math.Inf(1)
	for improved := true; improved; {
		improved = false
		around := best
		for i, vertex := range around.Vertices {
			if around.Weights[i] == 0 {
				continue
			}
			for _, t := range m.fan(vertex) {
				if b, square := nearestOfTriangle(points, m.triangles[t].corners, p); square < least {
					best, least, improved = b, square, true
				}
			}
		}
	}
	return best
}

// nearestOfTriangle returns a triangle's nearest point to p, and the square of its distance.
func nearestOfTriangle(points []Vec, corners [3]int32, p Vec) (best Blend, least float64) {
	squareTo := func(b Blend) float64 {
		gap := b.Vec(points).Sub(p)
		return gap.Dot(gap)
	}
	a := points[corners[0]]
	weights, _ := barycentric(points[corners[1]].Sub(a), points[corners[2]].Sub(a), p.Sub(a))
	if min(weights[0], weights[1], weights[2]) >= 0 {
		return Blend{corners, weights}, squareTo(Blend{corners, weights})
	}
	least = math.Inf(1)
	for corner, weight := range weights {
		if weight < 0 { // so p is beyond the opposite side
			from, to := corners[(corner+1)%3], corners[(corner+2)%3]
			b := Between(from, to, Share(points[from], points[to], p))
			if square := squareTo(b); square < least {
				best, least = b, square
			}
		}
	}
	return best, least
}

// Share returns how far along a segment its nearest point to p is, from 0 to 1.
func Share(from, to, p Vec) float64 {
	way := to.Sub(from)
	if square := way.Dot(way); square > 0 {
		return min(max(p.Sub(from).Dot(way)/square, 0), 1)
	}
	return 1
}
