package write

import (
	"cmp"
	"fmt"
	"slices"
)

// A sheet is a frame laid out in the columns that are to be written.
type sheet struct {
	number int64
	rows   int
	fields []field
}

// emptied returns a frame with the same columns, and no rows.
func (s sheet) emptied(number int64) sheet {
	empty := sheet{number: number, fields: make([]field, len(s.fields))}
	for i, f := range s.fields {
		empty.fields[i] = f.emptied()
		empty.fields[i].whole = number
	}
	return empty
}

// choose returns the standard fields that Options.Columns names and all the extra
// ones, in its order. Those that it does not name come last.
func (s *Frames) choose(standard, extra []field) []field {
	columns := s.options.Columns
	if columns == nil {
		return append(standard, extra...)
	}
	if !s.perFrame && !s.options.OneFrame && !slices.Contains(columns, "frame") {
		columns = append([]string{"frame"}, columns...) // nothing else would part one frame from the next
	}
	rank := func(f field) int {
		if i := slices.Index(columns, f.name); i >= 0 {
			return i
		}
		if i := slices.Index(columns, f.group); i >= 0 {
			return i
		}
		return len(columns)
	}
	chosen := append(slices.DeleteFunc(standard, func(f field) bool { return !slices.Contains(columns, f.name) }), extra...)
	if s.format != USDA { // its attributes have no order, but the parts of a vector do
		slices.SortStableFunc(chosen, func(a, b field) int { return cmp.Compare(rank(a), rank(b)) })
	}
	return chosen
}

// checkUSDColumns refuses columns that leave out the points, or part of a vector.
func checkUSDColumns(columns []string) error {
	for _, prefix := range []string{"", "v", "path_"} {
		parts := []string{prefix + "x", prefix + "y", prefix + "z"}
		missing := slices.DeleteFunc(slices.Clone(parts), func(name string) bool { return slices.Contains(columns, name) })
		if columns != nil && len(missing) > 0 && (prefix == "" || len(missing) < len(parts)) {
			return fmt.Errorf("USD needs the position, and all parts of a vector; add %q to output.columns", missing[0])
		}
	}
	return nil
}
