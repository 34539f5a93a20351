// Package slice has the operations on columns that the standard library lacks.
package slice

import (
	"bytes"
	"iter"
	"slices"
)

// Resize returns n values of no certain content, in old's memory if that is large enough.
func Resize[S ~[]T, T any](old S, n int) S { return slices.Grow(old[:0], n)[:n] }

// At returns a row of an optional column, or otherwise if the column is empty.
func At[T any](column []T, row int, otherwise T) T {
	if len(column) == 0 {
		return otherwise
	}
	return column[row]
}

// Matches yields the rows from lo up to hi at which a column has a value. It
// skips the others with a SIMD search, so a sparse column costs little.
func Matches(column []byte, value byte, lo, hi int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := lo; row < hi; row++ {
			if column[row] != value {
				skip := bytes.IndexByte(column[row:hi], value)
				if skip < 0 {
					return
				}
				row += skip
			}
			if !yield(row) {
				return
			}
		}
	}
}
