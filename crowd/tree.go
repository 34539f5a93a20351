package crowd

import (
	"math"
	"math/bits"

	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/scheduler"
)

// A tree finds bodies by place. Each leaf is one batch: a run of bodies in the
// grid's order. Box 1 is the root, and box i holds boxes 2i and 2i+1.
type tree struct {
	bodies    []body  // padded to whole leaves
	spots     []spots // for each leaf
	boxes     []box
	count     int // bodies, without the padding
	leaves    int
	firstLeaf int // the box of leaf 0
}

// spots are the positions in a leaf, laid out for the kernels.
type spots struct{ x, y floats }

// A box sums up the bodies below it.
type box struct {
	rect
	low, high float32 // heights
	layers    uint32
	cover     float32 // the sum of squared radii
}

var emptyBox = box{rect: emptyRect, low: math.MaxFloat32, high: -math.MaxFloat32}

// reset makes room for count bodies.
func (t *tree) reset(count int) {
	t.count, t.leaves = count, scheduler.Shards(count, lanes)
	t.firstLeaf = 1 << bits.Len(uint(max(t.leaves, 1)-1))
	t.bodies = slice.Resize(t.bodies, t.leaves*lanes)
	t.spots = slice.Resize(t.spots, t.leaves)
	for i := count; i < len(t.bodies); i++ {
		t.bodies[i] = body{position: vec{2 * farthest, 0}} // out of everyone's range
	}
	t.boxes = slice.Resize(t.boxes, 2*t.firstLeaf)
}

// leaf returns the bodies of a leaf, without padding.
func (t *tree) leaf(leaf int) []body {
	lo, hi := scheduler.Span(t.count, lanes, leaf)
	return t.bodies[lo:hi]
}

// fit computes a leaf's box and spots.
func (t *tree) fit(leaf int) {
	bounds, low, high := emptyRect, emptyBox.low, emptyBox.high
	var layers uint32
	var cover float32
	bodies := t.leaf(leaf)
	for i := range bodies {
		b := &bodies[i]
		bounds.lo = vec{min(bounds.lo.x, b.position.x), min(bounds.lo.y, b.position.y)}
		bounds.hi = vec{max(bounds.hi.x, b.position.x), max(bounds.hi.y, b.position.y)}
		low, high = lesser(b.height, low), greater(b.height, high)
		layers |= b.layer
		cover += float32(b.radius * b.radius)
	}
	to, padded := &t.spots[leaf], (*[lanes]body)(t.bodies[leaf*lanes:])
	for i := range padded {
		to.x[i], to.y[i] = padded[i].position.x, padded[i].position.y
	}
	t.boxes[t.firstLeaf+leaf] = box{bounds, low, high, layers, cover}
}

// finish fits the leaves that lie across the edges of bins, then the boxes above.
func (t *tree) finish(edges []int32) {
	for _, edge := range edges {
		if edge%lanes != 0 {
			t.fit(int(edge) / lanes)
		}
	}
	for i := t.firstLeaf + t.leaves; i < len(t.boxes); i++ {
		t.boxes[i] = emptyBox
	}
	for i := t.firstLeaf - 1; i > 0; i-- {
		a, b := &t.boxes[2*i], &t.boxes[2*i+1]
		t.boxes[i] = box{a.union(b.rect), lesser(a.low, b.low), greater(a.high, b.high), a.layers | b.layers, a.cover + b.cover}
	}
}

// heedAll reports whether each of the bodies heeds the whole tree, or none of it.
func (t *tree) heedAll(bodies []body, floor float32) bool {
	root := &t.boxes[1]
	for i := range bodies {
		if avoids := bodies[i].avoids; root.layers&^avoids != 0 && avoids != 0 {
			return false
		}
	}
	return root.high-root.low <= floor
}

// offFloor returns how far height is outside the box's heights: 0 or less if inside.
func (b *box) offFloor(height float32) float32 { return greater(b.low-height, height-b.high) }
