package crowd

import (
	"math"
	"math/bits"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/scheduler"
)

// A tree finds bodies by place. Each leaf is one batch: a run of bodies in the
// grid's order. Box 1 is the root, and box i holds boxes 2i and 2i+1.
type tree struct {
	bodies    []body    // padded to whole leaves, and followed by the ghosts
	xs, ys    []float32 // their positions again, laid out for the kernels
	slots     []int32   // where each was before its bin was sorted
	twigs     []twig
	boxes     []box
	count     int // bodies, without the padding
	leaves    int
	firstLeaf int // the box of leaf 0
}

// leavesPerTwig is also the number of batches that a worker takes at a time.
const leavesPerTwig = lanes

// A twig is the rectangles of a run of leaves, laid out for the kernels.
type twig struct{ loX, loY, hiX, hiY floats }

func (t *twig) get(i uint32) rect { return rect{vec{t.loX[i], t.loY[i]}, vec{t.hiX[i], t.hiY[i]}} }

// copyToTwig follows a change to a leaf's box.
func (t *tree) copyToTwig(leaf int) {
	twig, i, from := &t.twigs[leaf/leavesPerTwig], uint(leaf)%leavesPerTwig, &t.boxes[t.firstLeaf+leaf]
	twig.loX[i], twig.loY[i], twig.hiX[i], twig.hiY[i] = from.lo.x, from.lo.y, from.hi.x, from.hi.y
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

// reset makes room for count bodies, and for ghosts in the rest of some slots.
func (t *tree) reset(count, slots int) {
	t.count, t.leaves = count, scheduler.Shards(count, lanes)
	t.firstLeaf = 1 << bits.Len(uint(max(t.leaves, leavesPerTwig)-1))
	t.twigs, t.boxes = slice.Resize(t.twigs, t.firstTwig()), slice.Resize(t.boxes, 2*t.firstLeaf)
	if slots > cap(t.bodies) {
		t.bodies = pages.Make[body](slots + slots/8)
	}
	padded := t.leaves * lanes
	t.bodies, t.slots = t.bodies[:slots], slice.Resize(t.slots, count)
	t.xs, t.ys = slice.Resize(t.xs, padded), slice.Resize(t.ys, padded)
	for i := count; i < padded; i++ {
		t.bodies[i], t.xs[i], t.ys[i] = body{position: nowhere}, nowhere.x, nowhere.y
	}
}

// leaf returns the bodies of a leaf, without padding.
func (t *tree) leaf(leaf int) []body {
	lo, hi := scheduler.Span(t.count, lanes, leaf)
	return t.bodies[lo:hi]
}

// fitGo is the plain twin of the fit kernels. It also takes a leaf that is not full.
func fitGo(t *tree, leaf int, to *box) {
	sum, bodies := emptyBox, t.leaf(leaf)
	for i := range bodies {
		b := &bodies[i]
		t.xs[leaf*lanes+i], t.ys[leaf*lanes+i] = b.position.x, b.position.y
		sum.rect, sum.low, sum.high = sum.with(b.position), min(sum.low, b.height), max(sum.high, b.height)
		sum.layers, sum.cover = sum.layers|b.layer, sum.cover+float32(b.radius*b.radius)
	}
	*to = sum
}

// fitLeaves fits the boxes of a run of leaves, and those above that hold no other leaf.
func (t *tree) fitLeaves(lo, hi int, fit func(t *tree, leaf int, to *box)) {
	for leaf := lo; leaf < hi; leaf++ {
		fit(t, leaf, &t.boxes[t.firstLeaf+leaf])
		t.copyToTwig(leaf)
	}
	for lo, hi = (t.firstLeaf+lo+1)/2, (t.firstLeaf+hi)/2; lo < hi; lo, hi = (lo+1)/2, hi/2 {
		for node := lo; node < hi; node++ {
			t.join(node)
		}
	}
}

// join fits a box round the two below it.
func (t *tree) join(node int) {
	a, b, to := &t.boxes[2*node], &t.boxes[2*node+1], &t.boxes[node]
	to.lo.x, to.lo.y, to.hi.x, to.hi.y = min(a.lo.x, b.lo.x), min(a.lo.y, b.lo.y), max(a.hi.x, b.hi.x), max(a.hi.y, b.hi.y)
	to.low, to.high, to.layers, to.cover = min(a.low, b.low), max(a.high, b.high), a.layers|b.layers, a.cover+b.cover
}

// finish fits the boxes that lie in no one bin: the empty ones, and those across the bins' edges.
func (t *tree) finish(edges []int32) {
	for lo, hi := t.firstLeaf+t.leaves, 2*t.firstLeaf; lo < hi; lo, hi = (lo+1)/2, hi/2 {
		for node := lo; node < hi; node++ {
			t.boxes[node] = emptyBox
		}
	}
	for leaf := t.leaves; leaf%leavesPerTwig != 0; leaf++ {
		t.copyToTwig(leaf)
	}
	for _, edge := range edges {
		if leaf := int(edge) / lanes; edge%lanes != 0 {
			t.fitLeaves(leaf, leaf+1, fitGo)
		}
	}
	for level := 1; t.firstLeaf>>level > 0; level++ {
		for _, edge := range edges {
			t.join((t.firstLeaf + min(int(edge)/lanes, t.firstLeaf-1)) >> level)
		}
	}
}

// offFloor returns how far height is outside the box's heights: 0 or less if inside.
func (b *box) offFloor(height float32) float32 { return geom.Greater(b.low-height, height-b.high) }
