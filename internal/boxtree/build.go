package boxtree

const (
	leafSize = 4  // the most items in a leaf
	maxDepth = 32 // of nearly any tree; a search of a deeper one allocates
)

// New returns a tree of some items, which it takes over and puts in another order.
func New[T any](items []T, boxOf func(*T) Box) Tree[T] {
	if len(items) == 0 {
		return Tree[T]{}
	}
	b := builder[T]{Tree[T]{make([]node, 1, len(items)), items}, make([][3]float32, len(items)), boxOf}
	for i := range items {
		box := boxOf(&items[i])
		b.centres[i] = [3]float32{(box.lo.X + box.hi.X) / 2, (box.lo.Y + box.hi.Y) / 2, (box.lo.Z + box.hi.Z) / 2}
	}
	b.fill(0, 0, len(items), cellOf(b.centres))
	return b.Tree
}

type builder[T any] struct {
	Tree[T]
	centres [][3]float32 // of the items' boxes
	boxOf   func(*T) Box
}

// A cell is a part of space that holds some centres.
type cell struct{ lo, hi [3]float32 }

func cellOf(centres [][3]float32) cell {
	c := cell{centres[0], centres[0]}
	for _, centre := range centres {
		for axis, at := range centre {
			c.lo[axis], c.hi[axis] = min(c.lo[axis], at), max(c.hi[axis], at)
		}
	}
	return c
}

// fill makes a node of the items from first up to end, whose centres lie in a cell, and returns its box.
func (b *builder[T]) fill(index, first, end int, c cell) Box {
	if end-first <= leafSize {
		box := b.boxOf(&b.items[first])
		for i := first + 1; i < end; i++ {
			box = box.with(b.boxOf(&b.items[i]))
		}
		b.nodes[index] = node{box, int32(first), int32(end - first)}
		return box
	}
	middle, low, high := b.halve(first, end, c)
	if middle == first || middle == end { // the cell is larger than it need be
		middle, low, high = b.halve(first, end, cellOf(b.centres[first:end]))
	}
	if middle == first || middle == end { // the centres are all in one place
		middle, low, high = (first+end)/2, c, c
	}
	children := len(b.nodes)
	b.nodes = append(b.nodes, node{}, node{})
	box := b.fill(children, first, middle, low).with(b.fill(children+1, middle, end, high))
	b.nodes[index] = node{box, int32(children), 0}
	return box
}

// halve cuts a cell across its longest side, and moves the items of its low half in front of middle.
func (b *builder[T]) halve(first, end int, c cell) (middle int, low, high cell) {
	axis := 0
	for other := range c.lo {
		if c.hi[other]-c.lo[other] > c.hi[axis]-c.lo[axis] {
			axis = other
		}
	}
	cut := (c.lo[axis] + c.hi[axis]) / 2
	low, high = c, c
	low.hi[axis], high.lo[axis] = cut, cut
	for {
		for first < end && b.centres[first][axis] < cut {
			first++
		}
		for first < end && !(b.centres[end-1][axis] < cut) {
			end--
		}
		if first == end {
			return first, low, high
		}
		b.centres[first], b.centres[end-1] = b.centres[end-1], b.centres[first]
		b.items[first], b.items[end-1] = b.items[end-1], b.items[first]
	}
}
