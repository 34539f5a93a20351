package read

import (
	"bytes"
	"cmp"

	"github.com/throng-sim/throng/internal/text"
)

// scanPlain is the fast way through a row of bare numbers, with empty or
// unquoted cells in its channels. It stores nothing unless the whole row is so.
func (t *tableReader) scanPlain(line []byte) bool {
	const surelyExact = 15 // digits in an id
	separator, mark := t.separator, t.decimal.mark
	if mark == separator || t.decimal.doubted || t.labelled {
		return false
	}
	at := 0
	for i, r := range t.roles {
		if i > 0 {
			if at == len(line) || line[at] != separator {
				return false
			}
			at++
		}
		for at < len(line) && line[at] == ' ' {
			at++
		}
		value, used := text.ScanFloat(line[at:], mark)
		switch {
		case r != roleChannel:
			if used == 0 || r >= roleID && (!validID(value) || used > surelyExact) {
				return false
			}
			t.keys[r] = value
		case used > 0 && t.columns[i].Text == nil:
			t.numbers[i], t.texts[i] = value, nil
		default:
			if used = t.scanText(i, line[at:]); used < 0 {
				return false
			}
		}
		at += used
	}
	if len(skipSpace(line[at:])) > 0 {
		return false
	}
	t.addPlainChannels()
	return true
}

// scanText notes a channel's empty or text cell. It returns the cell's length,
// or -1 if it needs care.
func (t *tableReader) scanText(column int, rest []byte) int {
	cell, _, _ := bytes.Cut(rest, []byte{t.separator})
	trimmed := bytes.TrimSpace(cell)
	if t.separator == spaces || len(trimmed) > 0 && (t.columns[column].Text == nil || trimmed[0] == '"' ||
		column == 0 && (isComment(trimmed) || bytes.HasPrefix(trimmed, []byte(text.BOM)))) {
		return -1
	}
	if t.texts[column] = trimmed; trimmed == nil {
		t.texts[column] = []byte{}
	}
	return len(cell)
}

func (t *tableReader) addPlainChannels() {
	for i, r := range t.roles {
		switch c := &t.columns[i]; {
		case r != roleChannel:
		case t.texts[i] == nil:
			c.values = append(c.values, t.numbers[i])
		default:
			t.addCell(c, t.texts[i])
		}
	}
	if t.filled[roleZ] == 0 || t.filled[roleID] == 0 {
		t.filled[roleZ], t.filled[roleID] = cmp.Or(t.filled[roleZ], t.line), cmp.Or(t.filled[roleID], t.line)
	}
}
