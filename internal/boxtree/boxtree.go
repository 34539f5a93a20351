// Package boxtree is a bounding volume hierarchy: it finds which of many things lie near a
// place, in time that grows with the logarithm of their number.
package boxtree

import (
	"math"

	"github.com/throng-sim/throng/soa"
)

// A Box is aligned with the axes, and includes its faces.
type Box struct{ lo, hi soa.Point }

// Around returns the least box that holds two points.
func Around(a, b soa.Point) Box { return Box{a, a}.with(Box{b, b}) }

// Grown returns the box with a margin on every side.
func (b Box) Grown(margin float32) Box {
	by := soa.Point{X: margin, Y: margin, Z: margin}
	return Box{b.lo.Sub(by), b.hi.Add(by)}
}

func (b Box) with(o Box) Box {
	return Box{
		soa.Point{X: min(b.lo.X, o.lo.X), Y: min(b.lo.Y, o.lo.Y), Z: min(b.lo.Z, o.lo.Z)},
		soa.Point{X: max(b.hi.X, o.hi.X), Y: max(b.hi.Y, o.hi.Y), Z: max(b.hi.Z, o.hi.Z)},
	}
}

func (b *Box) touches(o *Box) bool {
	return b.lo.X <= o.hi.X && o.lo.X <= b.hi.X && b.lo.Y <= o.hi.Y && o.lo.Y <= b.hi.Y && b.lo.Z <= o.hi.Z && o.lo.Z <= b.hi.Z
}

// square returns the square of the distance to a point.
func (b *Box) square(p soa.Point) float64 {
	x, y, z := twiceGap(b.lo.X, p.X, b.hi.X), twiceGap(b.lo.Y, p.Y, b.hi.Y), twiceGap(b.lo.Z, p.Z, b.hi.Z)
	return (float64(x*x) + float64(y*y) + float64(z*z)) / 4
}

// twiceGap returns twice the distance from a number to a range. It has no branch, since one
// would often be mispredicted.
func twiceGap(lo, at, hi float32) float64 {
	below, above := float64(lo)-float64(at), float64(at)-float64(hi)
	return (below + math.Abs(below)) + (above + math.Abs(above))
}

// A Tree holds items that each lie in a box. The zero Tree is empty. Any number of
// goroutines may search one.
type Tree[T any] struct {
	nodes []node // the root first
	items []T
}

// A node is a leaf of count items from first on or, with a count of 0, has the two nodes
// from first on as its children.
type node struct {
	box          Box
	first, count int32
}

func (t *Tree[T]) leaf(n *node) []T { return t.items[n.first : n.first+n.count] }

// Touching visits, a few at a time, the items whose boxes touch a box, and some others near them.
func (t *Tree[T]) Touching(box Box, visit func([]T)) {
	var room [maxDepth]int32
	for stack := room[:min(len(t.nodes), 1)]; len(stack) > 0; {
		n := &t.nodes[stack[len(stack)-1]]
		switch stack = stack[:len(stack)-1]; {
		case !n.box.touches(&box):
		case n.count > 0:
			visit(t.leaf(n))
		default:
			stack = append(stack, n.first+1, n.first)
		}
	}
}

// Nearest visits items a few at a time, roughly the nearest to a point first. Visit returns the
// square of the least distance that it has found so far, or +Inf. Items whose boxes are no nearer
// than that may be left out.
func (t *Tree[T]) Nearest(at soa.Point, visit func([]T) (least float64)) {
	type branch struct {
		node   int32
		square float64
	}
	var room [maxDepth]branch
	least := math.Inf(1)
	for stack := room[:min(len(t.nodes), 1)]; len(stack) > 0; {
		near := stack[len(stack)-1]
		for stack = stack[:len(stack)-1]; near.square < least; {
			n := &t.nodes[near.node]
			if n.count > 0 {
				least = visit(t.leaf(n))
				break
			}
			far := branch{n.first + 1, t.nodes[n.first+1].box.square(at)}
			if near = (branch{n.first, t.nodes[n.first].box.square(at)}); far.square < near.square {
				near, far = far, near
			}
			stack = append(stack, far)
		}
	}
}
