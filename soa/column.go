package soa

import (
	"reflect"
	"unsafe"

	"github.com/throng-sim/throng/internal/pages"
)

// A Column holds a value for each row of a Store, and follows the rows as they
// move. It takes no memory until it is attached.
type Column[T any] struct {
	// Rows holds the values. It is nil until Attach, and is replaced when the
	// store grows.
	Rows []T
	// Default is the value of a new row, and of every row before Attach.
	Default T

	attached bool
	used     int // the rows from here on are still zero
}

// Attach makes c a column of s, unless it is one already.
func (c *Column[T]) Attach(s *Store) {
	if c.attached {
		return
	}
	c.attached = true
	c.reserve(s.capacity, len(s.columns))
	c.resize(s.rows)
	s.columns = append(s.columns, c)
}

// Attached reports whether c has memory for its rows.
func (c *Column[T]) Attached() bool { return c.attached }

// At returns a row's value, whether or not c is attached.
func (c *Column[T]) At(row int) T {
	if !c.attached {
		return c.Default
	}
	return c.Rows[row]
}

// column is what a Store needs of a Column.
type column interface {
	reserve(capacity, number int)
	resize(rows int)
	exchange(swaps []swap)
	bytes() int
}

type swap struct{ a, b int32 }

const (
	largeColumn = 1 << 16 // rows
	stagger     = 80      // rows: five cache lines of float32
)

// reserve moves the rows to new memory. Large allocations all start on a page
// boundary, so that a row of each column would compete for one cache set: the
// column's number shifts its start.
func (c *Column[T]) reserve(capacity, number int) {
	skip := 0
	if capacity >= largeColumn {
		skip = number * stagger
	}
	memory := make([]T, skip+capacity)
	pages.Advise(memory)
	c.Rows, c.used = append(memory[skip:skip], c.Rows...), len(c.Rows)
}

func (c *Column[T]) resize(rows int) {
	old, untouched := len(c.Rows), len(c.Rows) == c.used
	c.Rows, c.used = c.Rows[:rows], max(c.used, rows)
	// New memory is best left for the workers to fault in.
	if rows <= old || untouched && reflect.ValueOf(&c.Default).Elem().IsZero() {
		return
	}
	added := c.Rows[old:]
	added[0] = c.Default
	for filled := 1; filled < len(added); {
		filled += copy(added[filled:], added[:min(filled, ShardSize)])
	}
}

func (c *Column[T]) exchange(swaps []swap) {
	rows := c.Rows
	for _, s := range swaps {
		rows[s.a], rows[s.b] = rows[s.b], rows[s.a]
	}
}

func (c *Column[T]) bytes() int { return cap(c.Rows) * int(unsafe.Sizeof(c.Default)) }
