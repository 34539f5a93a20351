package counting

import (
	"math"
	"slices"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/boxtree"
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/spatial"
)

const maskSide = 256

// A lineIndex finds the lines that a move may cross. Its mask rules out most moves at once, and
// its tree serves the rest.
type lineIndex struct {
	lines boxtree.Tree[line]

	// The mask marks the cells of a grid that lie within one cell of a line's box.
	mask          [maskSide][maskSide / 64]uint64
	x, y          float32 // the grid's corner
	cell, perCell float32
}

// layOut brings the lines into the world's present coordinates, and indexes them if that changes any.
func (c *Counters) layOut() {
	same := len(c.lines) == len(c.List)
	c.lines = slice.Resize(c.lines, len(c.List))
	for i, counter := range c.List {
		ground := func(end int) spatial.Vec { return widen(c.world.Up.Ground(c.world.Local(counter.Line[end]))) }
		l := line{ground(0), ground(1), counter.Height, i}
		same, c.lines[i] = same && l == c.lines[i], l
	}
	if !same {
		c.nearby = newLineIndex(c.lines, c.world.MeanEdge()/2) // few particles go so far in one step
	}
}

func newLineIndex(lines []line, leastCell float64) lineIndex {
	lo, hi := spatial.Vec{X: math.Inf(1), Y: math.Inf(1)}, spatial.Vec{X: math.Inf(-1), Y: math.Inf(-1)}
	for _, l := range lines {
		lo.X, lo.Y, hi.X, hi.Y = min(lo.X, l.a.X, l.b.X), min(lo.Y, l.a.Y, l.b.Y), max(hi.X, l.a.X, l.b.X), max(hi.Y, l.a.Y, l.b.Y)
	}
	// Two cells lie outside the lines on each side.
	cell := max(max(hi.X-lo.X, hi.Y-lo.Y)/(maskSide-5), leastCell, math.SmallestNonzeroFloat32)
	x := lineIndex{
		lines: boxtree.New(slices.Clone(lines), func(l *line) boxtree.Box { return flatBox(l.a, l.b).Grown(float32(2 * l.slack())) }),
		x:     float32(lo.X - float64(2*cell)), y: float32(lo.Y - float64(2*cell)), cell: float32(cell), perCell: float32(1 / cell),
	}
	for _, l := range lines {
		left, right := x.cellAt(min(l.a.X, l.b.X)-cell, x.x), x.cellAt(max(l.a.X, l.b.X)+cell, x.x)
		for row := x.cellAt(min(l.a.Y, l.b.Y)-cell, x.y); row <= x.cellAt(max(l.a.Y, l.b.Y)+cell, x.y); row++ {
			for column := left; column <= right; column++ {
				x.mask[row][column/64] |= 1 << (column % 64)
			}
		}
	}
	return x
}

func (x *lineIndex) cellAt(at float64, corner float32) uint {
	return uint(min(max((at-float64(corner))/float64(x.cell), 0), maskSide-1))
}

// rulesOut reports whether a move is short, and starts far from every line.
func (x *lineIndex) rulesOut(from, to crowd.Point) bool {
	if dx, dy := to.X-from.X, to.Y-from.Y; 2*(float32(dx*dx)+float32(dy*dy)) > x.cell*x.cell {
		return false
	}
	column, row := (from.X-x.x)*x.perCell, (from.Y-x.y)*x.perCell
	return !(column >= 0 && column < maskSide && row >= 0 && row < maskSide) || x.mask[int(row)][uint(column)/64]>>(uint(column)%64)&1 == 0
}

// flatBox returns the box of two places in the ground plane, whatever their heights.
func flatBox(a, b spatial.Vec) boxtree.Box {
	a.Z, b.Z = 0, 0
	return boxtree.Around(geom.Narrow(a), geom.Narrow(b))
}
