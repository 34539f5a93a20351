package crowd

import (
	"errors"
	"fmt"

	"github.com/throng-sim/throng/internal/geom"
)

// A Wall is a segment of no thickness that blocks from both sides. It stands on
// the line from A to B, which may slope.
type Wall struct{ A, B Point }

// Walls are an index of walls. They never change, so any number of goroutines
// and crowds may share them. Nil means no walls.
//
// What they answer, and how a crowd moves among them, depends only on which walls
// there are: not on their order, their direction or the edits that led to them.
type Walls struct {
	root   wallNode
	count  int
	height float32
}

// NewWalls indexes a copy of walls. They stand height tall, as particles do, so
// a wall blocks a particle where their feet are less than height apart.
func NewWalls(walls []Wall, height float64) (*Walls, error) {
	if !positive(float32(height)) {
		return nil, fmt.Errorf("avoidance.height is %v: it must be above 0 and at most %g", height, largest)
	}
	return (&Walls{root: newWallNode(nil), height: float32(height)}).Edit(walls, nil)
}

// Edit returns an index without the walls in remove, and then with those in add.
// It leaves w as it is, and shares most of its memory. Averaged over many edits,
// the time grows with the walls edited, and only as a logarithm with the others.
//
// Each wall in remove must be in w with the very same ends, in either order.
// Of a wall that was added twice, one copy is removed.
func (w *Walls) Edit(add, remove []Wall) (*Walls, error) {
	if w == nil || w.height == 0 {
		return nil, errors.New("these walls have no height yet: start from NewWalls, which may be given no walls")
	}
	edited := Walls{w.root, w.count + len(add) - len(remove), w.height}
	pieces := make([]piece, 0, len(add))
	for i, wall := range remove {
		found := wall.A.valid() && wall.B.valid()
		if found {
			pieces = appendPieces(pieces[:0], wall, w.height)
		}
		for k := 0; found && k < len(pieces); k++ {
			edited.root, found = edited.root.minus(pieces[k])
		}
		if !found {
			return nil, fmt.Errorf("wall %d to remove runs from %v to %v, and there is no such wall: give the ends that it was added with", i, wall.A, wall.B)
		}
	}
	pieces = pieces[:0]
	for i, wall := range add {
		if !wall.A.valid() || !wall.B.valid() {
			return nil, fmt.Errorf("avoidance.walls: wall %d runs from %v to %v: its coordinates must be finite and within %g of the origin", i, wall.A, wall.B, farthest)
		}
		pieces = appendPieces(pieces, wall, w.height)
	}
	if 4*len(pieces) > edited.root.count {
		edited.root = newWallNode(edited.root.appendAll(pieces))
		return &edited, nil
	}
	for _, p := range pieces {
		edited.root = edited.root.plus(p)
	}
	return &edited, nil
}

// Len returns the number of walls.
func (w *Walls) Len() int {
	if w == nil {
		return 0
	}
	return w.count
}

// Clear reports whether a particle can walk straight from a to b without its
// centre meeting a wall, or coming nearer to one than clearance, which may be 0.
// A walk that starts too near a wall, or on it, is clear if it gets no nearer.
// Clear allocates nothing.
func (w *Walls) Clear(a, b Point, clearance float32) bool {
	_, blocked := w.Blocker(a, b, clearance)
	return !blocked
}

// Blocker returns one of the walls that keep a walk from being [Walls.Clear]. Which
// one depends on the order in which they were indexed, and on the edits since.
func (w *Walls) Blocker(a, b Point, clearance float32) (wall Wall, blocked bool) {
	if w == nil {
		return wall, false
	}
	clearance = geom.Greater(clearance, 0)
	walk := newWalk(a, b, clearance, w.height)
	bounds := emptyRect.with(a.ground()).with(b.ground()).grown(clearance)
	if found := w.root.blocker(&walk, &bounds); found != nil {
		return *found, true
	}
	return wall, false
}
