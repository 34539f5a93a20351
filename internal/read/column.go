package read

import (
	"slices"
	"strings"
)

// A Column is a named value for each point or edge: numbers, or text if any
// cell is not a number.
type Column struct {
	// Name is spelled as in the file.
	Name string
	// Text holds the cells of a text column, and is otherwise nil.
	Text []string
	// Empty marks the empty cells. It is nil if there are none.
	Empty []bool

	// alias is the name that the column would have without its header, if scenes may still use that.
	alias  string
	values []float64
	narrow *narrowValues // in place of values
	fault  *Error        // about the first cell that is not a finite number
}

// NewColumn returns a column of numbers.
func NewColumn(name string, values []float64) Column { return Column{Name: name, values: values} }

// Len returns the number of rows.
func (c *Column) Len() int {
	if c.narrow != nil {
		return len(c.narrow.records) / c.narrow.stride
	}
	return len(c.values) + len(c.Text)
}

// Values returns the numbers, or nil for text, and may have to convert them all.
// An empty cell is 0, or 1 in speed_scale. Prefer Numbers, which reports NaN and stray text.
func (c *Column) Values() []float64 { return c.widened().values }

// IsEmpty reports whether the file has no value in a row.
func (c *Column) IsEmpty(row int) bool { return c.Empty != nil && c.Empty[row] }

// Numbers returns the column as finite numbers, with true and yes as 1 and
// false and no as 0. Its error names the first cell that is anything else.
func (c *Column) Numbers() ([]float64, error) {
	wide := c.widened()
	if wide.fault != nil {
		return nil, wide.fault
	}
	return wide.numbers(), nil
}

func (c *Column) numbers() []float64 {
	if c.Text == nil {
		return c.values
	}
	values := make([]float64, len(c.Text))
	for row, cell := range c.Text {
		if cell == "" {
			values[row] = c.blank()
		} else if truth, _ := parseTruth(cell); truth {
			values[row] = 1
		}
	}
	return values
}

func parseTruth(cell string) (truth, ok bool) {
	if len(cell) > len("falsch") {
		return false, false
	}
	switch strings.ToLower(cell) {
	case "1", "true", "t", "yes", "y", "wahr", "vrai":
		return true, true
	case "0", "false", "f", "no", "n", "falsch", "faux":
		return false, true
	}
	return false, false
}

// blank returns the value of an empty cell.
func (c *Column) blank() float64 {
	if strings.EqualFold(c.Name, "speed_scale") {
		return 1
	}
	return 0
}

// addEmpty appends an empty cell. Empty is short until pad is called.
func (c *Column) addEmpty() {
	row := c.Len()
	c.Empty = append(append(c.Empty, make([]bool, row-len(c.Empty))...), true)
	if c.Text != nil {
		c.Text = append(c.Text, "")
	} else {
		c.values = append(c.values, c.blank())
	}
}

// pad adds empty cells up to the final length.
func (c *Column) pad(rows int) {
	for c.Len() < rows {
		c.addEmpty()
	}
	if c.Empty != nil {
		c.Empty = append(c.Empty, make([]bool, rows-len(c.Empty))...)
	}
}

// Columns is a file's columns in its own order, apart from positions and ids.
type Columns []Column

// Find returns the column of that name, or else one that differs only in
// letter case or in spaces and dashes for underscores, or nil.
func (cs Columns) Find(name string) *Column {
	if i := findName(cs.Names(), name); i >= 0 {
		return &cs[i]
	}
	if i := slices.IndexFunc(cs, func(c Column) bool { return c.alias != "" && c.alias == fold(name) }); i >= 0 {
		return &cs[i]
	}
	return nil
}

// Names returns the columns' names.
func (cs Columns) Names() []string {
	names := make([]string, len(cs))
	for i := range cs {
		names[i] = cs[i].Name
	}
	return names
}

// keep returns the marked rows.
func (cs Columns) keep(marked []bool) Columns {
	cs = slices.Clone(cs)
	for i := range cs {
		c := cs[i].widened()
		c.values, c.Text, c.Empty = keep(c.values, marked), keep(c.Text, marked), keep(c.Empty, marked)
		cs[i] = c
	}
	return cs
}

// Pick returns the given rows, and a blank for row -1.
func (cs Columns) Pick(rows []int) Columns {
	cs = slices.Clone(cs)
	for i := range cs {
		c := cs[i].widened()
		c.values, c.Text, c.Empty = Pick(c.values, rows), Pick(c.Text, rows), Pick(c.Empty, rows)
		cs[i] = c
	}
	return cs
}

// Pick returns the given rows of a slice, and zero for row -1. Nil stays nil.
func Pick[T any](all []T, rows []int) []T {
	if all == nil {
		return nil
	}
	picked := make([]T, len(rows))
	for i, row := range rows {
		if row >= 0 {
			picked[i] = all[row]
		}
	}
	return picked
}

func keep[T any](all []T, marked []bool) []T {
	if all == nil {
		return nil
	}
	count := 0
	for _, wanted := range marked {
		if wanted {
			count++
		}
	}
	kept := make([]T, 0, count)
	for i, v := range all {
		if marked[i] {
			kept = append(kept, v)
		}
	}
	return kept
}
