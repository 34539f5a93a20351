package spatial

import "math"

// Nearest returns the node nearest p among those that accept allows, with ties
// to the earlier row. A nil accept allows all. It returns None if there is no
// such node or p is not finite. It slows with the nearer nodes that are refused.
func (g *Grid) Nearest(p Vec, accept func(node int32) bool) int32 {
	if len(g.points) == 0 || !p.Finite() {
		return None
	}
	best := nothingNear
	if !g.scanCells(&best, p, g.cells.width, accept) {
		g.improve(&best, p, accept)
	}
	return best.node
}

// improve turns any answer, or none, into the right one.
func (g *Grid) improve(best *nearest, p Vec, accept func(node int32) bool) {
	if reach := best.square.root(); !(reach < 3*g.cells.width && g.scanCells(best, p, widened(reach), accept)) {
		g.descend(best, 0, p, accept)
	}
}

// scanCells tries the points within reach, and reports whether that settles it.
func (g *Grid) scanCells(best *nearest, p Vec, reach float64, accept func(node int32) bool) bool {
	var runs [maxScanLines]run
	lines, slots := g.cells.cover(&runs, &box{p, p}, reach)
	if slots > longestRun {
		return false
	}
	for _, r := range lines {
		for _, s := range g.cells.slots[r.lo:r.hi] {
			if distance := between(p, g.points[s.number]); distance <= best.square {
				best.offer(distance, s.number, g.rows[s.number], accept)
			}
		}
	}
	return best.square <= squared(reach)
}

// nearest is the best answer so far.
type nearest struct {
	square    square
	node, row int32
}

var nothingNear = nearest{never, None, math.MaxInt32}

func (n *nearest) losesTo(distance square, row int32) bool {
	return distance < n.square || distance == n.square && row < n.row
}

func (n *nearest) offer(distance square, node, row int32, accept func(node int32) bool) {
	if n.losesTo(distance, row) && (accept == nil || accept(node)) {
		*n = nearest{distance, node, row}
	}
}

func (g *Grid) descend(best *nearest, at int32, p Vec, accept func(node int32) bool) {
	b := &g.tree[at]
	if b.second == 0 {
		for i, q := range g.points[b.first:b.end] {
			if distance, node := between(p, q), b.first+int32(i); distance <= best.square {
				best.offer(distance, node, g.rows[node], accept)
			}
		}
		return
	}
	near, far := at+1, at+b.second
	toNear, toFar := g.tree[near].nearest(p), g.tree[far].nearest(p)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if best.losesTo(toNear, g.tree[near].firstRow) {
		g.descend(best, near, p, accept)
	}
	if best.losesTo(toFar, g.tree[far].firstRow) {
		g.descend(best, far, p, accept)
	}
}
