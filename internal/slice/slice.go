// Package slice has the operations on columns that the standard library lacks.
package slice

import "slices"

// Resize returns n values of no certain content, in old's memory if that is large enough.
func Resize[S ~[]T, T any](old S, n int) S { return slices.Grow(old[:0], n)[:n] }

// At returns a row of an optional column, or otherwise if the column is empty.
func At[T any](column []T, row int, otherwise T) T {
	if len(column) == 0 {
		return otherwise
	}
	return column[row]
}
