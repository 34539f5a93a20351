package floorplan

import (
	"iter"
	"math"
)

// buckets is a uniform grid that lists, for each cell, the items whose bounds meet it.
type buckets struct {
	origin        Vec
	perUnit       float64 // cells
	columns, rows int
	items         [][]int32
}

// newBuckets makes about one cell for each item, and no fewer than a thousand.
func newBuckets(bounds box, count int, boundsOf func(item int) box) buckets {
	size, cells := bounds.hi.Sub(bounds.lo), float64(max(count, 1024))
	cell := max(math.Sqrt(size.X*size.Y/cells), bounds.side()/cells, math.SmallestNonzeroFloat32)
	b := buckets{origin: bounds.lo, perUnit: 1 / cell, columns: int(size.X/cell) + 1, rows: int(size.Y/cell) + 1}
	b.items = make([][]int32, b.columns*b.rows)
	for item := range count {
		for cell := range b.cells(boundsOf(item)) {
			b.items[cell] = append(b.items[cell], int32(item))
		}
	}
	return b
}

func (b *buckets) cellOf(p Vec) (column, row int) {
	index := func(offset float64, count int) int {
		if cell := offset * b.perUnit; cell > 0 {
			return int(min(cell, float64(count-1)))
		}
		return 0
	}
	return index(p.X-b.origin.X, b.columns), index(p.Y-b.origin.Y, b.rows)
}

func (b *buckets) cells(within box) iter.Seq[int] {
	return func(yield func(int) bool) {
		left, bottom := b.cellOf(within.lo)
		right, top := b.cellOf(within.hi)
		for row := bottom; row <= top; row++ {
			for column := left; column <= right; column++ {
				if !yield(row*b.columns + column) {
					return
				}
			}
		}
	}
}

// at returns the items that may hold a point.
func (b *buckets) at(p Vec) []int32 {
	column, row := b.cellOf(p)
	return b.items[row*b.columns+column]
}

// near yields the items that may meet a box. One that spans several cells comes once for each.
func (b *buckets) near(within box) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for cell := range b.cells(within) {
			for _, item := range b.items[cell] {
				if !yield(item) {
					return
				}
			}
		}
	}
}
