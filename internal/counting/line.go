package counting

import (
	"math"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/spatial"
)

// A line is a counter in the ground plane, with Z for height.
type line struct {
	a, b   spatial.Vec
	height float64
}

func widen(p crowd.Point) spatial.Vec {
	return spatial.Vec{X: float64(p.X), Y: float64(p.Y), Z: float64(p.Height)}
}

// side is positive when p is to the left of the line, seen from above.
func (l *line) side(p spatial.Vec) float64 {
	return float64((l.b.X-l.a.X)*(p.Y-l.a.Y)) - float64((l.b.Y-l.a.Y)*(p.X-l.a.X))
}

// along returns how far p is from the line's start to its end, from 0 to 1 if it is abreast.
func (l *line) along(p spatial.Vec) float64 {
	way := l.b.Sub(l.a)
	way.Z = 0
	return p.Sub(l.a).Dot(way) / way.Dot(way)
}

func (l *line) atHeight(p spatial.Vec, along float64) bool {
	return l.height == 0 || math.Abs(p.Z-l.a.Lerp(l.b, along).Z) < l.height
}

// directionFrom returns the direction of a crossing that starts on a side. A point on the
// line counts as being to its right, so that a stop there is not two crossings.
func directionFrom(side float64) int {
	if side > 0 {
		return 1
	}
	return -1
}

// crossedBy returns the share of a straight move at which it crosses, and its direction, or 0.
func (l *line) crossedBy(from, to spatial.Vec) (share float64, direction int) {
	start, end := l.side(from), l.side(to)
	if start > 0 == (end > 0) {
		return 0, 0
	}
	share = start / (start - end)
	at := from.Lerp(to, share)
	if along := l.along(at); along >= 0 && along <= 1 && l.atHeight(at, along) {
		return share, directionFrom(start)
	}
	return 0, 0
}

// within reports whether a disc touches the line, give or take rounding.
func (l *line) within(p spatial.Vec, radius float32) bool {
	along := min(max(l.along(p), 0), 1)
	offset := p.Sub(l.a.Lerp(l.b, along))
	offset.Z = 0
	return offset.Len() <= float64(float64(radius)*1.01)+float64(l.a.Dist(l.b)*1e-5) && l.atHeight(p, along)
}

const maskSide = 64

// A mask marks the cells of a coarse grid that lie within one cell of a line. It rules out
// most particles at once, however many lines there are.
type mask struct {
	rows          [maskSide]uint64
	x, y          float32 // the grid's corner
	cell, perCell float32
}

// layOut brings the lines into the world's present coordinates, and masks them.
func (c *Counters) layOut() {
	c.lines = c.lines[:0]
	lo, hi := spatial.Vec{X: math.Inf(1), Y: math.Inf(1)}, spatial.Vec{X: math.Inf(-1), Y: math.Inf(-1)}
	for _, counter := range c.List {
		ground := func(end int) spatial.Vec { return widen(c.world.Up.Ground(c.world.Local(counter.Line[end]))) }
		l := line{ground(0), ground(1), counter.Height}
		lo.X, lo.Y, hi.X, hi.Y = min(lo.X, l.a.X, l.b.X), min(lo.Y, l.a.Y, l.b.Y), max(hi.X, l.a.X, l.b.X), max(hi.Y, l.a.Y, l.b.Y)
		c.lines = append(c.lines, l)
	}
	// Two cells lie outside the lines on each side. Cells of an edge's length are
	// seldom crossed in one step.
	cell := max(max(hi.X-lo.X, hi.Y-lo.Y)/(maskSide-5), c.world.MeanEdge(), math.SmallestNonzeroFloat32)
	m := &c.nearby
	*m = mask{x: float32(lo.X - float64(2*cell)), y: float32(lo.Y - float64(2*cell)), cell: float32(cell), perCell: float32(1 / cell)}
	for _, l := range c.lines {
		left, right := m.index(min(l.a.X, l.b.X)-cell, m.x), m.index(max(l.a.X, l.b.X)+cell, m.x)
		for y := m.index(min(l.a.Y, l.b.Y)-cell, m.y); y <= m.index(max(l.a.Y, l.b.Y)+cell, m.y); y++ {
			m.rows[y] |= (2<<(right-left) - 1) << left
		}
	}
}

func (m *mask) index(at float64, corner float32) int {
	return int(min(max((at-float64(corner))/float64(m.cell), 0), maskSide-1))
}

// rulesOut reports whether a move is short, and starts far from every line.
func (m *mask) rulesOut(from, to crowd.Point) bool {
	if dx, dy := to.X-from.X, to.Y-from.Y; 2*(float32(dx*dx)+float32(dy*dy)) > m.cell*m.cell {
		return false
	}
	x, y := (from.X-m.x)*m.perCell, (from.Y-m.y)*m.perCell
	return !(x >= 0 && x < maskSide && y >= 0 && y < maskSide) || m.rows[int(y)]>>int(x)&1 == 0
}
