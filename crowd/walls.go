package crowd

import (
	"cmp"
	"fmt"
	"slices"
)

// A Wall is a segment of no thickness that blocks from both sides. It stands on
// the line from A to B, which may slope.
type Wall struct{ A, B Point }

func (w *Wall) bounds() rect { return emptyRect.with(w.A.ground()).with(w.B.ground()) }

// Walls are an index of walls. They never change, so any number of goroutines
// and crowds may share them. Nil means no walls.
type Walls struct {
	walls  []Wall
	bounds []rect     // of each wall
	nodes  []wallNode // depth first
	height float32
}

// A wallNode bounds a part of the walls. Only a leaf lists them.
type wallNode struct {
	rect
	after    int32 // the first node that is not below this one
	from, to int32
}

const wallsPerLeaf = 4

// NewWalls indexes a copy of walls. They stand height tall, as particles do, so
// a wall blocks a particle where their feet are less than height apart.
func NewWalls(walls []Wall, height float64) (*Walls, error) {
	if !positive(float32(height)) {
		return nil, fmt.Errorf("avoidance.height is %v: it must be above 0 and at most %g", height, largest)
	}
	for i, wall := range walls {
		if !wall.A.valid() || !wall.B.valid() {
			return nil, fmt.Errorf("avoidance.walls: wall %d runs from %v to %v: its coordinates must be finite and within %g of the origin", i, wall.A, wall.B, farthest)
		}
	}
	w := &Walls{walls: slices.Clone(walls), height: float32(height)}
	if len(walls) > 0 {
		w.index(0, len(walls))
	}
	for i := range w.walls {
		w.bounds = append(w.bounds, w.walls[i].bounds())
	}
	return w, nil
}

// Len returns the number of walls.
func (w *Walls) Len() int {
	if w == nil {
		return 0
	}
	return len(w.walls)
}

// index adds the nodes for a run of walls, halving it across its longer side.
func (w *Walls) index(from, to int) {
	walls, bounds, middles := w.walls[from:to], emptyRect, emptyRect
	for i := range walls {
		bounds = bounds.union(walls[i].bounds())
		middles = middles.with(walls[i].A.ground().add(walls[i].B.ground()))
	}
	node := len(w.nodes)
	w.nodes = append(w.nodes, wallNode{rect: bounds})
	if len(walls) <= wallsPerLeaf {
		w.nodes[node].from, w.nodes[node].to = int32(from), int32(to)
	} else {
		order := func(a, b Wall) int { return cmp.Compare(a.A.Y+a.B.Y, b.A.Y+b.B.Y) }
		if middles.side() == middles.hi.x-middles.lo.x {
			order = func(a, b Wall) int { return cmp.Compare(a.A.X+a.B.X, b.A.X+b.B.X) }
		}
		slices.SortFunc(walls, order)
		w.index(from, (from+to)/2)
		w.index((from+to)/2, to)
	}
	w.nodes[node].after = int32(len(w.nodes))
}

// Clear reports whether a particle can walk straight from a to b without its
// centre meeting a wall, or coming nearer to one than clearance, which may be 0.
// A walk that starts too near a wall, or on it, is clear if it gets no nearer.
// Clear allocates nothing.
func (w *Walls) Clear(a, b Point, clearance float32) bool {
	if w == nil {
		return true
	}
	clearance = greater(clearance, 0)
	walk := newWalk(a, b, clearance, w.height)
	bounds := emptyRect.with(a.ground()).with(b.ground()).grown(clearance)
	for i := 0; i < len(w.nodes); {
		node := &w.nodes[i]
		if !node.meets(&bounds) || bounds.side() > node.side() && walk.misses(node.rect) {
			i = int(node.after)
			continue
		}
		for k := node.from; k < node.to; k++ {
			if w.bounds[k].meets(&bounds) && walk.blockedBy(&w.walls[k]) {
				return false
			}
		}
		i++
	}
	return true
}

// within appends the numbers of the walls whose bounds meet a rectangle.
func (w *Walls) within(bounds rect, found []int32) []int32 {
	for i := 0; i < len(w.nodes); {
		node := &w.nodes[i]
		if !node.meets(&bounds) {
			i = int(node.after)
			continue
		}
		for k := node.from; k < node.to; k++ {
			if w.bounds[k].meets(&bounds) {
				found = append(found, k)
			}
		}
		i++
	}
	return found
}
