package crowd

import (
	"cmp"
	"math"
	"slices"
)

// A piece bounds a stretch of a wall. A long wall has many, since one box round a
// long diagonal would hold most of the map. Tests are always made on the whole
// wall, so the cuts change no result.
type piece struct {
	rect
	wall Wall
}

const (
	pieceLength   = 2   // in wall heights, the only scale that an index knows
	maxPieces     = 256 // of one wall
	piecesPerLeaf = 6
)

// appendPieces cuts up a wall. It puts the ends in order, so that a wall is the
// same whichever way it was drawn.
func appendPieces(pieces []piece, wall Wall, height float32) []piece {
	if comparePoints(wall.A, wall.B) > 0 {
		wall.A, wall.B = wall.B, wall.A
	}
	whole := emptyRect.with(wall.A.ground()).with(wall.B.ground())
	count := math.Ceil(min(float64(whole.side())/float64(height)/pieceLength, maxPieces))
	if count <= 1 {
		return append(pieces, piece{whole, wall})
	}
	from := rect{wall.A.ground(), wall.A.ground()}
	for i := range int(count) {
		cut := wall.A.wide().Lerp(wall.B.wide(), float64(i+1)/count)
		at := vec{float32(cut.X), float32(cut.Y)}
		const rounding = 1.0 / (1 << 22)
		to := rect{at, at}.grown(float32(max(abs(at.x), abs(at.y))*rounding) + float32(whole.side()*rounding))
		pieces, from = append(pieces, piece{from.union(to), wall}), to
	}
	return pieces
}

func comparePoints(a, b Point) int {
	return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y), cmp.Compare(a.Height, b.Height))
}

// A wallNode is part of a persistent bounding volume hierarchy: an edit copies the
// nodes from the root to its leaf, and shares all others with the tree before it.
type wallNode struct {
	rect
	halves *[2]wallNode // nil in a leaf
	pieces []piece      // of a leaf
	count  int          // of the pieces below
}

// newWallNode builds a balanced tree. It reorders the pieces, and keeps them.
func newWallNode(pieces []piece) wallNode {
	if len(pieces) <= piecesPerLeaf {
		leaf := wallNode{rect: emptyRect, pieces: pieces, count: len(pieces)}
		for i := range pieces {
			leaf.rect = leaf.union(pieces[i].rect)
		}
		return leaf
	}
	middles := emptyRect
	for i := range pieces {
		middles = middles.with(pieces[i].lo.add(pieces[i].hi))
	}
	order := func(a, b piece) int { return cmp.Compare(a.lo.y+a.hi.y, b.lo.y+b.hi.y) }
	if middles.side() == middles.hi.x-middles.lo.x {
		order = func(a, b piece) int { return cmp.Compare(a.lo.x+a.hi.x, b.lo.x+b.hi.x) }
	}
	slices.SortFunc(pieces, order)
	half := len(pieces) / 2
	return joinWallNodes(newWallNode(pieces[:half]), newWallNode(pieces[half:]))
}

// joinWallNodes returns the parent of two trees. As in a scapegoat tree, it builds
// them afresh once edits have left one with over three quarters of the pieces.
func joinWallNodes(a, b wallNode) wallNode {
	count := a.count + b.count
	if 4*max(a.count, b.count) > 3*count || count <= piecesPerLeaf {
		return newWallNode(b.appendAll(a.appendAll(make([]piece, 0, count))))
	}
	return wallNode{rect: a.union(b.rect), halves: &[2]wallNode{a, b}, count: count}
}

func (n *wallNode) appendAll(pieces []piece) []piece {
	if n.halves == nil {
		return append(pieces, n.pieces...)
	}
	return n.halves[1].appendAll(n.halves[0].appendAll(pieces))
}

// plus returns the tree with one more piece, in the half that this enlarges less.
func (n *wallNode) plus(p piece) wallNode {
	if n.halves == nil {
		return newWallNode(append(slices.Clip(n.pieces), p))
	}
	a, b := &n.halves[0], &n.halves[1]
	if a.growth(p.rect) > b.growth(p.rect) {
		a, b = b, a
	}
	return joinWallNodes(a.plus(p), *b)
}

// growth returns how much half the perimeter of r grows to take in s.
func (r rect) growth(s rect) float32 {
	both := r.union(s)
	return r.lo.x - both.lo.x + (r.lo.y - both.lo.y) + (both.hi.x - r.hi.x) + (both.hi.y - r.hi.y)
}

// minus returns the tree without one copy of a piece, if it has any.
func (n *wallNode) minus(p piece) (rest wallNode, found bool) {
	if n.union(p.rect) != n.rect {
		return rest, false
	}
	if i := slices.Index(n.pieces, p); i >= 0 {
		return newWallNode(slices.Concat(n.pieces[:i], n.pieces[i+1:])), true
	}
	for i := 0; n.halves != nil && i < 2; i++ {
		if rest, found = n.halves[i].minus(p); found {
			return joinWallNodes(rest, n.halves[1-i]), true
		}
	}
	return rest, false
}

// within appends the pieces whose bounds meet a rectangle.
func (n *wallNode) within(bounds *rect, found []*piece) []*piece {
	for n.halves != nil {
		a, b := &n.halves[0], &n.halves[1]
		switch inA, inB := a.meets(bounds), b.meets(bounds); {
		case inA && inB:
			found, n = a.within(bounds, found), b
		case inA:
			n = a
		case inB:
			n = b
		default:
			return found
		}
	}
	for i := range n.pieces {
		if p := &n.pieces[i]; p.meets(bounds) {
			found = append(found, p)
		}
	}
	return found
}

// blocker returns a wall that blocks a walk that lies within bounds, or nil.
func (n *wallNode) blocker(w *walk, bounds *rect) *Wall {
	for n.halves != nil {
		if bounds.side() > n.side() && w.misses(n.rect) {
			return nil
		}
		a, b := &n.halves[0], &n.halves[1]
		switch inA, inB := a.meets(bounds), b.meets(bounds); {
		case inA && inB:
			if wall := a.blocker(w, bounds); wall != nil {
				return wall
			}
			n = b
		case inB:
			n = b
		case inA:
			n = a
		default:
			return nil
		}
	}
	for i := range n.pieces {
		if p := &n.pieces[i]; p.meets(bounds) && w.blockedBy(&p.wall) {
			return &p.wall
		}
	}
	return nil
}
