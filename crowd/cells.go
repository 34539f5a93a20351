package crowd

import (
	"math"

	"github.com/throng-sim/throng/internal/geom"
)

// A rect is an upright rectangle in the ground plane.
type rect struct{ lo, hi vec }

var emptyRect = rect{vec{math.MaxFloat32, math.MaxFloat32}, vec{-math.MaxFloat32, -math.MaxFloat32}}

func (r rect) with(p vec) rect { return r.union(rect{p, p}) }

// union uses min and max, which have no branch to mispredict.
func (r rect) union(s rect) rect {
	return rect{vec{min(s.lo.x, r.lo.x), min(s.lo.y, r.lo.y)}, vec{max(s.hi.x, r.hi.x), max(s.hi.y, r.hi.y)}}
}

func (r rect) grown(by float32) rect { return rect{r.lo.sub(vec{by, by}), r.hi.add(vec{by, by})} }

// meets has one branch, since four would each be hard to predict.
func (r *rect) meets(s *rect) bool {
	return bit(r.lo.x <= s.hi.x)&bit(s.lo.x <= r.hi.x)&bit(r.lo.y <= s.hi.y)&bit(s.lo.y <= r.hi.y) != 0
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// side returns the length of the longer side.
func (r rect) side() float32 { return geom.Greater(r.hi.x-r.lo.x, r.hi.y-r.lo.y) }

// nearest returns the squared distance from p to the nearest point of r.
func (r rect) nearest(p vec) float32 {
	return vec{geom.Greater(geom.Greater(r.lo.x-p.x, p.x-r.hi.x), 0), geom.Greater(geom.Greater(r.lo.y-p.y, p.y-r.hi.y), 0)}.square()
}

// furthest returns the squared distance from p to the furthest point of r.
func (r rect) furthest(p vec) float32 {
	return vec{geom.Greater(p.x-r.lo.x, r.hi.x-p.x), geom.Greater(p.y-r.lo.y, r.hi.y-p.y)}.square()
}

const (
	gridBits  = 6
	gridSide  = 1 << gridBits
	gridCells = gridSide * gridSide
)

// A pose is one of the four ways that a Hilbert curve can lie in its square.
type pose uint8

const (
	transposed pose = 1 << iota
	upended
)

// cells are a square grid, numbered along a Hilbert curve so that any run of
// numbers is a compact patch.
type cells struct {
	origin  vec
	perUnit float32 // 0 if the bounds are too small to divide
	merged  uint8   // low bits dropped from the finest grid's numbers
	pose    pose
}

// cellsOver lays at least the wanted number of cells, up to gridCells, over bounds.
func cellsOver(bounds rect, wanted int, pose pose) cells {
	c := cells{origin: bounds.lo, merged: 2 * gridBits, pose: pose}
	for c.merged > 0 && c.count() < wanted {
		c.merged -= 2
	}
	if side := bounds.side(); side > tiny {
		c.perUnit = gridSide / side
	}
	return c
}

func (c *cells) count() int { return gridCells >> c.merged }

// locateGo is the plain twin of the locate kernels.
func locateGo(c *cells, xs, ys []float32, squares []int32) {
	for i := range squares {
		x := min(int32((xs[i]-c.origin.x)*c.perUnit), gridSide-1)
		y := min(int32((ys[i]-c.origin.y)*c.perUnit), gridSide-1)
		squares[i] = y*gridSide + x
	}
}

// tally finds the cell of each position, and how many are in each cell.
func (c *cells) tally(k *kernel, xs, ys []float32, found []int32, counts *cellCounts) {
	rest := wholeBatches(len(found))
	k.locate(c, xs, ys, found[:rest])
	locateGo(c, xs[rest:], ys[rest:], found[rest:])
	clear(counts[:c.count()])
	numbers, merged := &hilbert[c.pose&3], c.merged&15
	for i, square := range found {
		cell := numbers[uint32(square)%gridCells] >> merged % gridCells
		found[i] = int32(cell)
		counts[cell]++
	}
}

// cellCounts have a number for each cell, and one to spare.
type cellCounts [gridCells + 1]int32

// poseIn returns the pose in which a finer curve within a cell joins its neighbours'.
func (c *cells) poseIn(cell int) pose {
	inner := c.pose
	for n := c.count(); n > 1; n, cell = n/4, cell/4 {
		inner ^= [4]pose{transposed, 0, 0, transposed | upended}[cell%4]
	}
	return inner
}

// hilbert holds the number of each cell of the finest grid, by pose and row.
var hilbert = func() (numbers [4][gridCells]uint16) {
	for number := range uint16(gridCells) {
		x, y := 0, 0
		for side, rest := 1, number; side < gridSide; side, rest = 2*side, rest/4 {
			switch rest % 4 {
			case 0:
				x, y = y, x
			case 1:
				y += side
			case 2:
				x, y = x+side, y+side
			case 3:
				x, y = 2*side-1-y, side-1-x
			}
		}
		for turned, cell := range [...]int{y*gridSide + x, x*gridSide + y} {
			numbers[turned][cell], numbers[pose(turned)|upended][gridCells-1-cell] = number, number
		}
	}
	return numbers
}()
