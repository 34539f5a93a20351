package read

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-sim/throng/internal/text"
	"github.com/throng-sim/throng/spatial"
)

// longestLabel bounds the memory that a text id takes, in bytes.
const longestLabel = 256

// parseID reads a cell that is not empty as an id or a label.
func (t *tableReader) parseID(r role, name string, cell []byte) error {
	value, outcome := t.decimal.parse(cell)
	isNumber, spelled := outcome == aNumber, text.String(cell)
	_, known := t.Labels.Find(spelled)
	switch {
	case len(cell) > longestLabel, isNaN(cell), spreadsheetError.Match(cell):
	case known, t.textIDs:
		t.keys[r] = float64(t.Labels.Add(spelled))
		return nil
	case outcome == ambiguous:
		return t.badNumber(name, cell, outcome)
	case isNumber && validID(value) && !wasRounded(value, cell):
		t.keys[r] = value
		return nil
	case isNumber && validID(-value) && -value < largestID:
		t.keys[r] = float64(t.Labels.Add(strconv.FormatInt(int64(value), 10)))
		return nil
	case !isNumber && !isNotFinite(cell), len(bytes.Trim(cell, "-0123456789")) == 0:
		t.keys[r], t.sawText = float64(t.Labels.Add(spelled)), true
		return nil
	}
	mend := fmt.Sprintf("an id is a whole number, or text of at most %d bytes", longestLabel)
	if r == roleID {
		mend += keepAsChannel(name)
	}
	return fault(t.name, t.line, mend, "%s in column %s is not an id", shown(cell), shown(name))
}

// wasRounded catches 2^53 + 1, the one whole number that rounds to a valid id.
func wasRounded(id float64, cell []byte) bool {
	return id == largestID && !bytes.Contains(cell, strconv.AppendInt(nil, largestID, 10))
}

// warnOfIDs tells of a first column that has no name to say that it holds ids, and
// looks as if it does. Edges would otherwise join the wrong points without a word.
func (t *tableReader) warnOfIDs(d *Data) {
	switch {
	case d.IDs != nil || len(t.Columns) > 0 && t.roles[0] != roleChannel:
	case t.headerLine == 0 && len(t.roles) >= 3 && t.roles[0] == roleX && startsWithIDs(d.Points):
		d.warn(t.name, `if so, add columns = { id = "1", x = "2", y = "3" }; if not, add the header x,y,z`,
			"there is no header, so the first column is taken for x, but it looks like ids")
	case t.headerLine > 0 && len(t.headerText[0]) == 0 && t.roles[0] == roleChannel &&
		t.columns[0].Name == "column1" && holdsIDs(&t.columns[0]):
		d.warn(t.name, `if so, add columns = { id = "1" }; if not, give it a name`,
			"the first column has no name, so the ids are the rows from 0, but it looks like other ids")
	}
}

// startsWithIDs reports whether x counts up while y and z both vary. It may skip
// numbers only if the other two are not whole, as they would be on a grid.
func startsWithIDs(points []spatial.Vec) bool {
	steady, fractions, yVaries, zVaries := true, false, false, false
	for i, p := range points {
		last := points[max(i-1, 0)]
		if !validID(p.X) || i > 0 && p.X <= last.X {
			return false
		}
		steady = steady && p.X <= last.X+1
		fractions = fractions || p.Y != math.Trunc(p.Y) && p.Z != math.Trunc(p.Z)
		yVaries, zVaries = yVaries || p.Y != last.Y, zVaries || p.Z != last.Z
	}
	return len(points) > 2 && yVaries && zVaries && (steady || fractions)
}

// holdsIDs reports whether a column's cells are all different, and are text or
// whole numbers other than the rows.
func holdsIDs(c *Column) bool {
	if c.Empty != nil || c.Len() == 0 {
		return false
	}
	if c.Text != nil {
		return allDiffer(c.Text)
	}
	isRows := true
	for row, v := range c.values {
		if !validID(math.Abs(v)) {
			return false
		}
		isRows = isRows && v == float64(row)
	}
	return !isRows && allDiffer(c.values)
}

func allDiffer[T string | float64](values []T) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(values)))) == len(values)
}

// isNaN recognises what programs write for a missing number. "Nan" is a name.
func isNaN(cell []byte) bool {
	word := strings.TrimLeft(string(cell[:min(len(cell), 12)]), "+-")
	return word == "NaN" || word == "nan" || word == "NAN" || word == "nan(ind)"
}
