package read

import (
	"slices"
)

// startsRows returns the separator with which a line begins with two numbers, or 0.
func startsRows(line sampleLine) byte {
	for _, separator := range separators {
		if cells := line.cells(separator); len(cells) >= 2 && isNumber(cells[0]) && isNumber(cells[1]) {
			return separator
		}
	}
	return 0
}

// withoutHeader lays out a table in which no line names the wanted columns.
func withoutHeader(s *source, lines []sampleLine, want content) (*layout, error) {
	if len(lines) == 0 {
		return nil, fault(s.name, 0, "give it a header and rows", "the file has only comments and empty lines")
	}
	first, separator := firstRow(lines)
	if first < 0 {
		return unknownHeader(s, lines[0], widestSeparator(lines[0]), want), nil
	}
	width := len(lines[first].cells(separator))
	// A damaged first row must not pass for a title.
	for first > 0 && resemblesRow(lines[first-1].cells(separator), width) {
		first--
	}
	for _, line := range slices.Backward(lines[:first]) {
		if names := line.names(separator); len(names) == width || len(names) > width && separator != spaces {
			return unknownHeader(s, line, separator, want), nil
		}
	}
	cells, _ := split(nil, lines[first].text, separator)
	h := newHeader(make([]string, max(width, len(cells))), s.Columns, want)
	if leading := []role{roleX, roleY, roleZ}; h.lists() == 0 {
		if want == edges {
			leading = []role{roleFrom, roleTo}
		}
		for i, r := range leading[:min(len(leading), len(h.roles))] {
			if h.roles[i] == roleChannel && !h.has(r) {
				h.roles[i], h.names[i] = r, roleNames[r]
			}
		}
	}
	if h.lists()&want == 0 {
		h.unrecognised(want)
	}
	return &layout{header: h, separator: separator, skip: lines[first].number - 1}, nil
}

// firstRow finds the first line that starts with two numbers, or failing that
// has two anywhere. It returns -1 if there is none.
func firstRow(lines []sampleLine) (index int, separator byte) {
	for i, line := range lines {
		if separator := startsRows(line); separator != 0 {
			// Tabs may be mixed with spaces, or doubled to line up columns.
			if separator == '\t' && len(line.cells(spaces)) > len(line.cells('\t')) &&
				!slices.ContainsFunc(line.cells(spaces), func(cell []byte) bool { return !isNumber(cell) }) {
				separator = spaces
			}
			return i, separator
		}
	}
	for i, line := range lines {
		if separator := widestSeparator(line); countNumbers(line.cells(separator)) >= 2 {
			return i, separator
		}
	}
	return -1, 0
}

func countNumbers(cells [][]byte) (n int) {
	for _, cell := range cells {
		if isNumber(cell) || isNotFinite(cell) {
			n++
		}
	}
	return n
}

func resemblesRow(cells [][]byte, width int) bool {
	return len(cells) == width && 2*countNumbers(cells[:min(width, 3)]) >= min(width, 3)
}

// widestSeparator returns the one that gives most cells, or else spaces.
func widestSeparator(line sampleLine) byte {
	widest, most := byte(spaces), 1
	for _, separator := range separators {
		if n := len(line.cells(separator)); n > most && separator != spaces {
			widest, most = separator, n
		}
	}
	return widest
}

// unknownHeader returns a layout whose fault says which names were not recognised.
func unknownHeader(s *source, line sampleLine, separator byte, want content) *layout {
	h := newHeader(line.names(separator), s.Columns, want)
	if other := newHeader(line.names(separator), nil, edges); want == points && other.lists() == edges {
		h.fail("give it as the graph's edges, and a file of points here", "this is a table of edges, with no positions")
	}
	h.unrecognised(want)
	return &layout{header: h, headerLine: line.number}
}
