package read

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/throng-sim/throng/internal/text"
)

// parseRow is the careful way through a line. It reports whether that was a row.
func (t *tableReader) parseRow(line []byte) (isRow bool, err error) {
	line = bytes.TrimPrefix(line, []byte(text.BOM))
	if isBlank(line) {
		return false, nil
	}
	if isComment(line) {
		return false, t.checkComment(line)
	}
	cells, err := t.splitRow(line)
	if err != nil || len(cells) == 0 || slices.EqualFunc(cells, t.headerText, bytes.Equal) {
		return false, err
	}
	if err := t.checkWidth(cells); err != nil {
		return false, err
	}
	for i, r := range t.roles {
		var cell []byte
		if i < len(cells) {
			cell = cells[i]
		}
		if r == roleChannel {
			t.addCell(&t.columns[i], cell)
		} else if err := t.parseKey(r, t.names[i], cell); err != nil {
			return false, err
		}
	}
	return true, nil
}

// checkComment refuses to drop what may be a row whose name starts with #.
func (t *tableReader) checkComment(line []byte) error {
	row := sampleLine{text: line}
	if named := t.textIDs && t.roles[0] == roleID || t.roles[0] == roleChannel && t.columns[0].values == nil; !named || !t.fits(row, t.separator) {
		return nil
	}
	name := row.cells(t.separator)[0]
	if rest := bytes.TrimLeft(name, "#/%"); len(rest) == 0 || isSpace(rest[0]) {
		return nil
	}
	return fault(t.name, t.line, "put it in quotes to keep the row, or a space after the mark to skip it",
		"%s could start a row or a comment", shown(name))
}

// splitRow takes in further lines while a quoted cell goes on.
func (t *tableReader) splitRow(line []byte) ([][]byte, error) {
	cells, open := split(t.cells[:0], line, t.separator)
	if open {
		line = bytes.Clone(line)
	}
	for open {
		more, err := t.lines.next()
		if errors.Is(err, io.EOF) || len(line)+len(more) > longestLine {
			return nil, fault(t.name, t.line, `close it, or write "" for a quote inside a cell`,
				"a quote is not closed before the file ends or the row passes the limit of 1 MiB")
		} else if err != nil {
			return nil, err
		}
		line = append(append(line, '\n'), more...)
		if _, _, stillOpen := cutQuoted(more); !stillOpen {
			cells, open = split(cells[:0], line, t.separator)
		}
	}
	t.cells = cells
	return trimCells(cells), nil
}

func (t *tableReader) checkWidth(cells [][]byte) error {
	mend := "remove the extra cells or name their columns"
	switch {
	case len(cells) == len(t.roles), len(cells) < len(t.roles) && t.separator != spaces:
		return nil
	case len(cells) < len(t.roles):
		mend = "fill in the missing cells, or put # before the line if it is not a row"
	case t.separator == ',':
		mend += "; with decimal commas or commas in text, put those cells in quotes or separate with semicolons"
	case t.separator == spaces:
		mend = "put text that has spaces in quotes"
	}
	return fault(t.name, t.line, mend, "%s has %d cells, but the table has %d columns",
		shown(bytes.Join(cells, []byte{t.separator})), len(cells), len(t.roles))
}

// parseKey reads a coordinate or an id.
func (t *tableReader) parseKey(r role, name string, cell []byte) error {
	if optional := r == roleZ || r == roleID; len(cell) == 0 || optional && isNaN(cell) {
		if !optional {
			return fault(t.name, t.line, "fill it in or remove the row", "column %s is empty", shown(name))
		}
		t.keys[r], t.empty[r] = 0, cmp.Or(t.empty[r], t.line)
		return nil
	}
	t.filled[r] = cmp.Or(t.filled[r], t.line)
	if r >= roleID {
		return t.parseID(r, name, cell)
	}
	value, outcome := t.decimal.parse(cell)
	if outcome != aNumber {
		return t.badNumber(name, cell, outcome)
	}
	t.keys[r] = value
	return nil
}

func (t *tableReader) badNumber(name string, cell []byte, outcome verdict) *Error {
	switch {
	case outcome == ambiguous:
		return fault(t.name, t.line, "save the file without thousands separators, and with decimal points or with semicolons between the cells",
			"%s in column %s is ambiguous: its mark may be a decimal mark or a thousands separator", shown(cell), shown(name))
	case isNotFinite(cell):
		return fault(t.name, t.line, "replace NaN and infinite values, or remove their rows",
			"%s in column %s is not a finite number", shown(cell), shown(name))
	}
	return fault(t.name, t.line, "correct it, or put # before the line to skip it", "%s in column %s is not a number", shown(cell), shown(name))
}

// addCell stores a channel's cell, and turns the column into text if need be.
func (t *tableReader) addCell(c *Column, cell []byte) {
	if len(cell) == 0 || isNaN(cell) {
		c.addEmpty()
		return
	}
	if c.Text == nil {
		value, outcome := t.decimal.parse(cell)
		if outcome == aNumber {
			c.values = append(c.values, value)
			return
		}
		t.late = t.late || len(c.values) > len(c.Empty) || slices.Contains(c.Empty, false)
		c.Text, c.values = make([]string, len(c.values), len(c.values)+1), nil
	}
	if last := len(c.Text) - 1; last >= 0 && c.Text[last] == string(cell) {
		c.Text = append(c.Text, c.Text[last])
		return
	}
	word := t.word(cell)
	c.Text = append(c.Text, word)
	if c.fault == nil {
		if _, isTruth := parseTruth(word); !isTruth {
			_, outcome := t.decimal.parse(cell)
			c.fault = t.badNumber(c.Name, cell, outcome)
			if outcome == aNumber {
				c.fault.Cause = shown(cell) + " in column " + shown(c.Name) + " is among true and false"
			}
		}
	}
}

func (t *tableReader) word(cell []byte) string {
	const mostShared = 4096
	word, ok := t.words[string(cell)]
	if !ok {
		if word = text.String(cell); len(t.words) < mostShared {
			t.words[string(cell)] = word
		}
	}
	return word
}
