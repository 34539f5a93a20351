package write

import (
	"io"
	"strings"

	"github.com/throng-sim/throng/internal/text"
)

// A Table writes CSV a cell at a time. It keeps the first error for [Table.Flush].
type Table struct {
	out buffer
	// Labels, if not nil, gives the ids that are not written as numbers.
	Labels Labels
}

// NewTable starts a table with its header.
func NewTable(w io.Writer, header ...string) *Table {
	t := &Table{out: buffer{w: w}}
	for _, name := range header {
		t.Text(name)
	}
	_ = t.EndRow() // kept for Flush
	return t
}

// Empty adds an empty cell.
func (t *Table) Empty() { t.out.bytes = append(t.out.bytes, ',') }

// Int adds a whole number.
func (t *Table) Int(v int64) {
	t.out.addInt(v)
	t.Empty()
}

// Float adds a number in full.
func (t *Table) Float(v float64) { t.out.bytes = append(text.AppendFloat(t.out.bytes, v), ',') }

// Float32 adds a number with only the digits that a float32 holds.
func (t *Table) Float32(v float32) { t.Offset(0, v) }

// Offset adds origin + offset, with only the digits that the offset holds.
func (t *Table) Offset(origin float64, offset float32) {
	t.out.bytes = append(text.AppendOffset(t.out.bytes, origin, offset), ',')
}

// Bool adds true or false.
func (t *Table) Bool(v bool) {
	if v {
		t.out.add("true,")
	} else {
		t.out.add("false,")
	}
}

// Text adds text, in quotes if it needs them, and after an apostrophe if a
// spreadsheet would run it as a formula.
func (t *Table) Text(s string) {
	if isFormula(s) {
		s = "'" + s
	}
	if needsQuotes(s) {
		s = `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
	}
	t.out.add(s)
	t.Empty()
}

func isFormula(s string) bool {
	trimmed := strings.TrimLeft(s, " \t\r\n")
	if trimmed == "" || strings.IndexByte("=+-@", trimmed[0]) < 0 {
		return s != "" && (s[0] == '\t' || s[0] == '\r')
	}
	_, used := text.ScanFloat([]byte(s), '.')
	return used != len(s)
}

// needsQuotes also covers what other readers take for a separator or a comment.
func needsQuotes(s string) bool {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c == ',' || c == '"' || c == ';' {
			return true
		}
	}
	return s != "" && (s[0] == ' ' || s[0] == '#' || s[len(s)-1] == ' ')
}

// EndRow ends a row of at least one cell. It returns the first error so far,
// so that a long loop can stop early.
func (t *Table) EndRow() error {
	if n := len(t.out.bytes); n > 0 {
		t.out.bytes[n-1] = '\n'
	}
	t.out.spill()
	return t.out.err
}

// Flush writes the rows that are held, and returns the first error.
func (t *Table) Flush() error { return t.out.flush() }
