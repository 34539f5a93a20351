package read

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-sim/throng/internal/text"
)

// A layout is how a table is written, as judged from its first lines.
type layout struct {
	*header
	separator  byte
	decimal    decimalMark
	headerLine int      // 0 if there is none
	headerText [][]byte // its cells, which come again where files were joined
	afterTilde bool     // the header follows "~", as in a TNTP file
	skip       int      // lines before the first row
}

// A sampleLine is one of the first lines of a table that are not blank.
type sampleLine struct {
	number  int
	text    []byte // without a comment's mark
	comment bool
	tilde   bool // the mark was "~", which is one only above the rows
}

func (l sampleLine) cells(separator byte) [][]byte {
	cells, _ := split(nil, l.text, separator)
	return trimCells(cells)
}

func (l sampleLine) names(separator byte) []string {
	var names []string
	for _, cell := range l.cells(separator) {
		name := strings.TrimSpace(text.String(cell))
		switch last := len(names) - 1; {
		case last < 0 && l.comment && separator == spaces && strings.HasSuffix(name, ":"): // "# columns: x y z"
		case last >= 0 && separator == spaces && bracketedUnit.FindString(name) == name && name != "": // "x (m)"
			names[last] += " " + name
		default:
			names = append(names, strings.Trim(name, "'"))
		}
	}
	return names
}

func sampleLines(s *source) (sample []sampleLine, err error) {
	const mostRows, mostComments, mostBytes = 200, 100, 256 << 10
	lines := s.lines(quietly)
	started := false
	for rows, size := 0, 0; rows < mostRows && (size < mostBytes || rows < 3); {
		line, err := lines.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		tilde := !started && bytes.HasPrefix(skipSpace(line), []byte("~"))
		comment := tilde || isComment(line)
		started = started || !comment && countNumbers(sampleLine{text: line}.cells(widestSeparator(sampleLine{text: line}))) >= 2
		if isBlank(line) || comment && (len(line) > mostBytes/8 || rows > 0 && len(sample) > mostRows) {
			continue
		}
		if !comment {
			rows, size = rows+1, size+len(line)
		} else if line = bytes.TrimLeft(line, "#/%~ \t"); rows == 0 && len(sample) == mostComments {
			sample = slices.Delete(sample, mostComments/2, mostComments/2+1) // a header is at either end
		}
		sample = append(sample, sampleLine{lines.number, bytes.Clone(line), comment, tilde})
	}
	return sample, nil
}

func findLayout(s *source, want content) (*layout, error) {
	sample, err := sampleLines(s)
	if err != nil {
		return nil, err
	}
	rows := slices.DeleteFunc(slices.Clone(sample), func(l sampleLine) bool { return l.comment })
	l := findHeader(sample, rows, s.Columns, want)
	if l == nil {
		if l, err = withoutHeader(s, rows, want); err != nil {
			return nil, err
		}
	}
	if err := l.check(s.name, l.headerLine); err != nil {
		return nil, err
	}
	var cells [][][]byte
	for _, row := range rows {
		if row.number < l.headerLine && l.fits(row, l.separator) && len(row.cells(l.separator)) == len(l.roles) {
			return nil, fault(s.name, row.number, "move the header to the top, or put # before this line",
				"a row comes before the header in line %d", l.headerLine)
		}
		if row.number > l.skip {
			cells = append(cells, row.cells(l.separator))
		}
	}
	l.decimal = findDecimalMark(cells, l.roles, l.separator)
	return l, nil
}

// findHeader returns the layout from the line that names the wanted columns.
// Of several such lines before the rows, the last counts.
func findHeader(sample, rows []sampleLine, chosen map[string]string, want content) (found *layout) {
	started := false // after which a comment is only a comment
	for _, line := range sample {
		if !line.comment {
			rows = rows[1:]
			if found != nil && (line.number <= found.skip || found.fits(line, found.separator) || startsRows(line) != 0) {
				break
			}
			started = started || startsRows(line) != 0
		} else if started {
			continue
		}
		if l := asHeader(line, rows, chosen, want); l != nil && (found == nil || l.fitsFirst(rows)) {
			found = l
		}
	}
	return found
}

// asHeader returns the layout with this line for a header, or nil if it is none.
func asHeader(line sampleLine, rows []sampleLine, chosen map[string]string, want content) (doubtful *layout) {
	if !line.comment && startsRows(line) != 0 {
		return nil
	}
	for _, separator := range []byte{';', '\t', ',', '|', spaces} {
		names := line.names(separator)
		h := newHeader(names, chosen, want)
		if h.lists()&want == 0 || !h.named(names) {
			continue
		}
		l := &layout{header: h, headerLine: line.number, headerText: line.cells(separator), skip: line.number, afterTilde: line.tilde}
		if len(rows) > 0 && (l.isUnits(rows[0].cells(separator)) || line.comment && isCount(rows[0])) {
			l.skip, rows = rows[0].number, rows[1:]
		}
		for _, l.separator = range append([]byte{separator}, separators...) {
			if l.fitsFirst(rows) && (l.separator == separator && !line.comment || l.fillsAny(rows)) {
				return l
			}
		}
		// Prose can mention x and y. Anything else is a header over a bad row.
		if prose := line.comment || separator == spaces && h.roles[0] == roleChannel; !prose && doubtful == nil {
			l.separator, doubtful = separator, l
		}
	}
	return doubtful
}

// named reports whether the key columns have names rather than numbers.
func (h *header) named(names []string) bool {
	for i, name := range names {
		if h.roles[i] != roleChannel && isNumber([]byte(name)) {
			return false
		}
	}
	return true
}

// isUnits reports whether a row under the header gives the columns' units.
func (l *layout) isUnits(cells [][]byte) bool {
	x := slices.Index(l.roles, roleX)
	return x >= 0 && x < len(cells) && unitCell.Match(cells[x]) && countNumbers(cells) == 0
}

// isCount reports whether a line under a comment's header gives the number of
// rows, as CloudCompare's may.
func isCount(line sampleLine) bool {
	_, err := strconv.ParseUint(string(bytes.TrimSpace(line.text)), 10, 32)
	return err == nil
}

// fits reports whether a line could be a row under this header.
func (l *layout) fits(line sampleLine, separator byte) bool {
	cells := line.cells(separator)
	for i, r := range l.roles {
		if key := r != roleChannel && r != roleZ && r != roleID; key && (i >= len(cells) || !isNumber(cells[i])) {
			return false
		}
	}
	return len(cells) == len(l.roles) || len(cells) < len(l.roles) && separator != spaces
}

func (l *layout) fitsFirst(rows []sampleLine) bool {
	return len(rows) == 0 || l.fits(rows[0], l.separator)
}

// fillsAny reports whether some row has a cell, if only an empty one, for every column.
func (l *layout) fillsAny(rows []sampleLine) bool {
	return len(rows) == 0 || slices.ContainsFunc(rows, func(row sampleLine) bool {
		cells, _ := split(nil, row.text, l.separator)
		return len(cells) >= len(l.roles)
	})
}
