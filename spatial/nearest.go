package spatial

import "math"

// Nearest returns the node nearest p among those that accept allows, with ties
// to the earlier row. A nil accept allows all. It returns None if there is no
// such node or p is not finite. It slows with the nearer nodes that are refused.
func (g *Grid) Nearest(p Vec, accept func(node int32) bool) int32 {
	if len(g.points) == 0 || !p.Finite() {
		return None
	}
	q := query{at: p, square: beyondAnyDist, node: None}
	if !g.scanCells(&q, g.cells.width, accept) && !g.scanCloser(&q, accept) {
		if g.oriented != nil {
			q.rotated, q.margin = g.oriented.rotate(p), g.oriented.margin(p)
		}
		g.descend(&q, 0, accept)
	}
	return q.node
}

// A query is a position, and the nearest node so far.
type query struct {
	at     Vec
	square sqDist
	node   int32

	rotated Vec     // its position along the oriented boxes' axes, if any
	margin  float64 // their rounding margin there
}

// beats reports whether a point at this distance, in the row at the pointer,
// would be a better answer. Only a tie pays for reading rows.
func (g *Grid) beats(q *query, distance sqDist, row *int32) bool {
	return distance < q.square || distance == q.square && *row < g.rows[q.node]
}

func (g *Grid) offer(q *query, distance sqDist, node int32, accept func(node int32) bool) {
	if g.beats(q, distance, &g.rows[node]) && (accept == nil || accept(node)) {
		q.square, q.node = distance, node
	}
}

// scanCloser tries the points as near as the answer so far, if they are few,
// and reports whether it did.
func (g *Grid) scanCloser(q *query, accept func(node int32) bool) bool {
	return q.square < squared(3*g.cells.width) && g.scanCells(q, widened(q.square.root()), accept)
}

// scanCells tries the points within reach, and reports whether that settles it.
func (g *Grid) scanCells(q *query, reach float64, accept func(node int32) bool) bool {
	var runs [maxScanLines]run
	lines, slots := g.cells.cover(&runs, &box{q.at, q.at}, reach)
	if slots > longestRun {
		return false
	}
	for _, r := range lines {
		for _, s := range g.cells.slots[r.lo:r.hi] {
			if distance := sqDistance(q.at, g.points[s.number]); distance <= q.square {
				g.offer(q, distance, s.number, accept)
			}
		}
	}
	return q.square <= squared(reach)
}

func (g *Grid) descend(q *query, at int32, accept func(node int32) bool) {
	b := &g.tree[at]
	for b.second != 0 {
		near, far := at+1, at+b.second
		toNear, toFar := g.tree[near].nearest(q.at), g.tree[far].nearest(q.at)
		if g.oriented != nil {
			toNear, toFar = q.tighten(toNear, &g.oriented.boxes[near]), q.tighten(toFar, &g.oriented.boxes[far])
		}
		if toFar < toNear {
			near, far, toNear, toFar = far, near, toFar, toNear
		}
		if g.beats(q, toNear, &g.tree[near].firstRow) {
			g.descend(q, near, accept)
		}
		if at, b = far, &g.tree[far]; !g.beats(q, toFar, &b.firstRow) {
			return
		}
	}
	for i, p := range g.points[b.first:b.end] {
		if distance, node := sqDistance(q.at, p), b.first+int32(i); distance <= q.square {
			g.offer(q, distance, node, accept)
		}
	}
}

// tighten raises the least distance to a subtree to the distance to its oriented box.
func (q *query) tighten(least sqDist, oriented *box) sqDist {
	if s := math.Float64frombits(uint64(oriented.nearest(q.rotated))) - q.margin; s > 0 {
		return max(least, sqDist(math.Float64bits(s)))
	}
	return least
}
