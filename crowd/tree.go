package crowd

import (
	"math"
	"math/bits"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/scheduler"
)

// A tree finds bodies by place. Each leaf is one batch: a run of bodies in the
// grid's order. Box 1 is the root, and box i holds boxes 2i and 2i+1.
type tree struct {
	bodies    []body  // padded to whole leaves
	spots     []spots // for each leaf
	twigs     []twig
	boxes     []box
	count     int // bodies, without the padding
	leaves    int
	firstLeaf int // the box of leaf 0
}

// spots are the positions in a leaf, laid out for the kernels.
type spots struct{ x, y floats }

// leavesPerTwig is also the number of batches that a worker takes at a time.
const leavesPerTwig = lanes

// A twig is the rectangles of a run of leaves, laid out for the kernels.
type twig struct{ loX, loY, hiX, hiY floats }

func (t *twig) get(i uint32) rect { return rect{vec{t.loX[i], t.loY[i]}, vec{t.hiX[i], t.hiY[i]}} }

func (t *tree) setBox(leaf int, to box) {
	twig, i := &t.twigs[leaf/leavesPerTwig], leaf%leavesPerTwig
	twig.loX[i], twig.loY[i], twig.hiX[i], twig.hiY[i] = to.lo.x, to.lo.y, to.hi.x, to.hi.y
	t.boxes[t.firstLeaf+leaf] = to
}

// firstTwig returns the box of twig 0.
func (t *tree) firstTwig() int { return t.firstLeaf / leavesPerTwig }

// A box sums up the bodies below it.
type box struct {
	rect
	low, high float32 // heights
	layers    uint32
	cover     float32 // the sum of squared radii
}

var emptyBox = box{rect: emptyRect, low: math.MaxFloat32, high: -math.MaxFloat32}

// nowhere is the place of padding, out of everyone's range.
var nowhere = vec{2 * farthest, 0}

// reset makes room for count bodies.
func (t *tree) reset(count int) {
	t.count, t.leaves = count, scheduler.Shards(count, lanes)
	t.firstLeaf = 1 << bits.Len(uint(max(t.leaves, leavesPerTwig)-1))
	t.twigs = slice.Resize(t.twigs, t.firstTwig())
	if n := t.leaves * lanes; n > cap(t.bodies) {
		t.bodies = pages.Make[body](n + n/8)
	}
	t.bodies = t.bodies[:t.leaves*lanes]
	t.spots = slice.Resize(t.spots, t.leaves)
	for i := count; i < len(t.bodies); i++ {
		t.bodies[i] = body{position: nowhere}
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
	x, y, height := emptySpan, emptySpan, emptySpan
	var layers uint32
	var cover float32
	bodies, to := t.leaf(leaf), &t.spots[leaf]
	for i := range bodies {
		b := &bodies[i]
		to.x[i%lanes], to.y[i%lanes] = b.position.x, b.position.y
		x, y, height = x.with(b.position.x), y.with(b.position.y), height.with(b.height)
		layers |= b.layer
		cover += float32(b.radius * b.radius)
	}
	for i := len(bodies); i < lanes; i++ {
		to.x[i], to.y[i] = nowhere.x, nowhere.y
	}
	t.setBox(leaf, box{rect{vec{x.low(), y.low()}, vec{x.high(), y.high()}}, height.low(), height.high(), layers, cover})
}

// A span is the least and greatest of some floats. It holds them as integers of the
// same order, whose min and max are quicker and have no branch to mispredict.
type span struct{ lo, hi int32 }

var emptySpan = span{math.MaxInt32, math.MinInt32}

// ordered turns a float's bits into such an integer, or back.
func ordered(bits int32) int32 { return bits ^ int32(uint32(bits>>31)>>1) }

func (s span) with(v float32) span {
	n := ordered(int32(math.Float32bits(v)))
	return span{min(s.lo, n), max(s.hi, n)}
}

func (s span) low() float32  { return math.Float32frombits(uint32(ordered(s.lo))) }
func (s span) high() float32 { return math.Float32frombits(uint32(ordered(s.hi))) }

// finish fits the leaves that lie across the edges of bins, then the boxes above.
func (t *tree) finish(edges []int32) {
	for _, edge := range edges {
		if edge%lanes != 0 {
			t.fit(int(edge) / lanes)
		}
	}
	for leaf := t.leaves; leaf < t.firstLeaf; leaf++ {
		t.setBox(leaf, emptyBox)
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
