package hub

import (
	"context"

	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/soa"
)

// An update holds, for each side, the least cost between each two nodes of a cell's
// boundary by way of the cell and those below it. It is a packed lower triangle.
type update [2][]uint32

// A front is one worker's dense matrices of the costs between the nodes of a cell's
// front. Entry (i, j) is used only if j < i. On the up side it is the cost from the
// i-th node to the j-th, and on the down side from the j-th to the i-th.
type front struct {
	metric *Metric
	cell   *cell
	size   int
	// rows holds all the rows' first width entries, then all their next, and so on.
	rows   [2][]row
	place  []int32 // in the front, by depth
	index  []int32 // 0, 1, 2 and so on
	column []uint32
}

// part returns the entries of row i from column j on, which is a multiple of width.
func (f *front) part(side, i, j int) *row { return &f.rows[side][j/width*f.size+i] }

func (f *front) entry(side, i, j int) *uint32 { return &f.part(side, i, j)[uint(j)%width] }

// assemble fills the matrices with a cell's own edges and its children's updates.
func (f *front) assemble(m *Metric, index int32, updates []update) {
	if f.metric == nil {
		f.metric, f.place, f.index, f.column = m, make([]int32, m.height), count(m.widest), make([]uint32, m.widest)
	}
	c := &m.cells[index]
	f.cell, f.size = c, len(c.front)
	for i, depth := range c.front {
		f.place[depth] = int32(i)
	}
	for side := range m.sides {
		f.rows[side] = slice.Resize(f.rows[side], frontRows(f.size))
		for j := 0; j < f.size; j += width {
			for i := j; i < f.size; i++ {
				*f.part(side, i, j) = farRow
			}
		}
		f.addEdges(side)
		for child := index + 1; child < c.after; child = m.cells[child].after {
			f.addUpdate(side, &m.cells[child], updates[child][side])
			updates[child][side] = nil
		}
	}
}

// frontRows returns the rows in the matrix of a front of so many nodes.
func frontRows(size int) int { return (size + width - 1) / width * size }

func (f *front) addEdges(side int) {
	m, c := f.metric, f.cell
	for i := range c.size {
		for _, a := range m.arcsOf(c.lo + i) {
			if a.head < c.lo+i {
				entry := f.entry(side, c.boundary()+int(i), int(f.place[a.depth]))
				*entry = min(*entry, m.rounded(&a, side))
			}
		}
	}
}

func (f *front) addUpdate(side int, child *cell, costs []uint32) {
	offsets := f.column[:child.boundary()] // of each of the child's columns, in entries
	for i := range offsets {
		place := int(f.place[child.front[i]])
		offsets[i] = uint32(place/width*f.size*width + place%width)
		rows := f.rows[side][place:]
		for j, cost := range costs[triangle(i):][:i] {
			entry := &rows[offsets[j]/width][offsets[j]%width]
			*entry = min(*entry, cost)
		}
	}
}

// eliminate lowers each entry to the cost by way of any deeper node of the cell. It
// gives up if ctx ends.
func (f *front) eliminate(ctx context.Context, kernel soa.Kernel) {
	sides := f.metric.sides
	for i := f.size - 2; i > 0 && (i%width != 0 || ctx.Err() == nil); i-- {
		deeper := max(i+1, f.cell.boundary())
		column := f.column[:f.size-deeper]
		for side := range sides {
			across := f.rows[sides-1-side][i/width*f.size+deeper:]
			for k := range column {
				column[k] = across[k][uint(i)%width]
			}
			for j := 0; j < i; j += width {
				dst := f.part(side, i, j)
				relax(kernel, dst, dst, f.rows[side][j/width*f.size+deeper:], f.index, column)
			}
		}
	}
}

// store keeps the cell's own rows as shortcuts, and returns those of its boundary.
func (f *front) store() (u update) {
	c := f.cell
	for side := range f.metric.sides {
		u[side] = make([]uint32, triangle(c.boundary()))
		for i := range f.size {
			var dst []uint32
			if own := i - c.boundary(); own >= 0 {
				dst = f.metric.shortcuts[side][c.shortcuts(own):]
			} else {
				dst = u[side][triangle(i):]
			}
			for j := 0; j < i; j += width {
				copy(dst[j:i], f.part(side, i, j)[:])
			}
		}
	}
	return u
}
