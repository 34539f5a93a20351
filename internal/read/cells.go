package read

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/throng-sim/throng/internal/text"
)

// spaces is the separator that stands for any run of spaces and tabs.
const spaces = ' '

// separators is in the order to try them: a comma may also be a decimal mark.
var separators = []byte{';', '\t', '|', spaces, ','}

// isBlank reports whether a line has only separators and empty cells.
func isBlank(line []byte) bool {
	for _, c := range line {
		if !isSpace(c) && c != ',' && c != ';' && c != '"' && c != '|' {
			return len(bytes.TrimSpace(line)) == 0
		}
	}
	return true
}

func isComment(line []byte) bool {
	line = skipSpace(line)
	if len(line) > 1 && line[0] == '#' && line[1]-'A' < 26 {
		return !spreadsheetError.Match(line)
	}
	return len(line) > 0 && (line[0] == '#' || line[0] == '%' || bytes.HasPrefix(line, []byte("//")))
}

// spreadsheetError matches a row that starts with a failed formula, such as #DIV/0!.
var spreadsheetError = regexp.MustCompile(`^#(N/A|NV|[A-Z/0]+[!?])([,;|\t ]|$)`)

// split appends a line's cells, trimmed and without their quotes. It reports
// whether the line ends inside quotes, so that the row goes on in the next.
func split(cells [][]byte, line []byte, separator byte) (_ [][]byte, open bool) {
	for more := true; more && len(cells) <= mostColumns; {
		for len(line) > 0 && isSpace(line[0]) && (line[0] != separator || separator == spaces) {
			line = line[1:]
		}
		if separator == spaces && (len(line) == 0 || len(cells) > 0 && isRemark(line)) {
			break
		}
		var quoted, bare []byte
		if len(line) > 0 && line[0] == '"' {
			if quoted, line, open = cutQuoted(line[1:]); open {
				return append(cells, quoted), true
			}
		}
		if separator != spaces {
			bare, line, more = bytes.Cut(line, []byte{separator})
		} else if len(line) > 0 && !isSpace(line[0]) {
			bare, line = cutWord(line)
		}
		if bare = bytes.TrimSpace(bare); len(quoted) == 0 {
			cells = append(cells, bare)
		} else {
			cells = append(cells, append(slices.Clip(quoted), bare...))
		}
	}
	return cells, false
}

// isRemark tells a comment after the cells from a cell such as #ff8000.
func isRemark(rest []byte) bool {
	word, _ := cutWord(rest)
	return string(word) == "#" || string(word) == "//"
}

// cutQuoted reads up to the closing quote. Two quotes stand for one.
func cutQuoted(b []byte) (cell, rest []byte, open bool) {
	end, doubled := 0, false
	for {
		i := bytes.IndexByte(b[end:], '"')
		if i < 0 {
			return b, nil, true
		}
		if end += i; end+1 == len(b) || b[end+1] != '"' {
			break
		}
		end, doubled = end+2, true
	}
	if cell = b[:end]; doubled {
		cell = bytes.ReplaceAll(cell, []byte(`""`), []byte(`"`))
	}
	return cell, b[end+1:], false
}

// trimCells drops the empty cells at the end of a row.
func trimCells(cells [][]byte) [][]byte {
	for len(cells) > 0 && len(cells[len(cells)-1]) == 0 {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// bareNumber removes what spreadsheets put round a number to keep it as text.
func bareNumber(cell []byte) []byte {
	if len(cell) > 3 && cell[0] == '=' && cell[1] == '"' && cell[len(cell)-1] == '"' {
		cell = cell[2 : len(cell)-1]
	}
	return bytes.TrimSpace(bytes.TrimPrefix(cell, []byte("'")))
}

func isNumber(cell []byte) bool {
	_, ok := text.ParseFloat(bareNumber(cell))
	return ok
}

// isNotFinite recognises the spellings of NaN and infinity.
func isNotFinite(cell []byte) bool {
	word := string(bytes.ToLower(bytes.TrimLeft(cell, "+-")))
	return word == "nan" || word == "inf" || word == "infinity" || word == "nan(ind)"
}
