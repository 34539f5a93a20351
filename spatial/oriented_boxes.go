package spatial

import (
	"context"
	"math"
	"slices"
)

// orientedBoxes are a second set of bounding boxes for the tree, along a cloud's own
// axes. Only a slanting line or sheet gets them: its axis-aligned boxes are mostly
// empty, so a query off it would find very many of them nearer than any point.
type orientedBoxes struct {
	origin Vec
	axes   [3]Vec
	boxes  []box // by tree node
	extent float64
}

func (t *orientedBoxes) rotate(p Vec) Vec {
	p = p.Sub(t.origin)
	return Vec{p.Dot(t.axes[0]), p.Dot(t.axes[1]), p.Dot(t.axes[2])}
}

// margin is far more than rounding in rotate can change the square of a distance from
// p.
func (t *orientedBoxes) margin(p Vec) float64 {
	reach := p.Dist(t.origin) + t.extent
	return reach * reach * 0x1p-44
}

// fitOrientedBoxes gives the grid oriented boxes if they make a sample's box far
// thinner.
func (g *Grid) fitOrientedBoxes(ctx context.Context) error {
	var sample [32]Vec
	for i := range sample {
		sample[i] = g.sample(i, len(sample))
	}
	t := orientedBoxes{origin: sample[0], axes: ownAxes(sample[:]), extent: g.tree[0].lo.Dist(g.tree[0].hi)}
	aligned := sidesOf(sample[:])
	for i, p := range sample {
		sample[i] = t.rotate(p)
	}
	rotated := sidesOf(sample[:])
	isThin := func(side int) bool { return aligned[side] > aligned[2]/256 && rotated[side] < aligned[side]/16 }
	if len(g.points) < 1024 || !(rotated[2] > 1e-100 && t.extent < 1e100) || !isThin(0) && !isThin(1) {
		return nil
	}
	t.boxes = make([]box, len(g.tree))
	err := g.spans(ctx, len(g.tree), func(lo, hi int) {
		var points [leafSize]Vec
		for at := lo; at < hi; at++ {
			if b := &g.tree[at]; b.second == 0 {
				for i, p := range g.points[b.first:b.end] {
					points[i] = t.rotate(p)
				}
				t.boxes[at] = boundGo(points[:b.end-b.first])
			}
		}
	})
	for at, b := range slices.Backward(g.tree) {
		if b.second != 0 {
			t.boxes[at] = t.boxes[at+1].union(t.boxes[at+int(b.second)])
		}
	}
	g.oriented = &t
	return err
}

// sidesOf returns the sides of the points' box, shortest first.
func sidesOf(points []Vec) [3]float64 {
	b := boundGo(points)
	sides := b.hi.Sub(b.lo).array()
	slices.Sort(sides[:])
	return sides
}

// ownAxes returns orthonormal axes: along the points, across them, and out of their
// plane.
func ownAxes(points []Vec) [3]Vec {
	longest := func(of func(Vec) Vec) (best Vec) {
		for _, p := range points {
			if v := of(p.Sub(points[0])); v.Dot(v) > best.Dot(best) {
				best = v
			}
		}
		return best
	}
	along := longest(func(v Vec) Vec { return v }).Unit()
	out := longest(along.Cross)
	if out.Len() < 1e-6*longest(func(v Vec) Vec { return v }).Len() { // a line lies in any plane
		out = along.Cross(Vec{X: float64(oneIf(math.Abs(along.X) < 0.5)), Y: float64(oneIf(math.Abs(along.X) >= 0.5))})
	}
	across := out.Unit().Cross(along).Unit()
	best := [3]Vec{along, across, along.Cross(across)}
	// The tree cuts along X, Y and Z, so the pieces of a sheet have their edges where
	// those planes meet it. Axes along such an edge may fit them better.
	for _, aligned := range []Vec{{X: 1}, {Y: 1}, {Z: 1}} {
		if edge := best[2].Cross(aligned); edge.Len() > 0.1 {
			edge = edge.Unit()
			if axes := [3]Vec{edge, best[2].Cross(edge), best[2]}; area(points, axes) < area(points, best) {
				best = axes
			}
		}
	}
	return best
}

// area returns that of the points' box along the first two axes.
func area(points []Vec, axes [3]Vec) float64 {
	t, b := orientedBoxes{origin: points[0], axes: axes}, box{}
	for _, p := range points {
		b = b.union(box{t.rotate(p), t.rotate(p)})
	}
	return (b.hi.X - b.lo.X) * (b.hi.Y - b.lo.Y)
}
