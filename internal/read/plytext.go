package read

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
	"strconv"
)

func newPLYBody(file string, h *plyHeader, r *bufio.Reader) plyBody {
	if h.format != plyASCII {
		return &plyBinary{file: file, r: bufio.NewReaderSize(r, 256<<10), swap: h.format == plyBigEndian}
	}
	lines := newLineReader(file, r)
	lines.number = h.lines
	return &plyText{lines: lines}
}

// plyText reads an ASCII body. A record may run over several lines, but ends with one.
type plyText struct {
	lines  *lineReader
	rest   []byte
	starts []int // the line of each record in the batch
	list   []float64
}

func (t *plyText) line(record int) int { return t.starts[record] }

func (t *plyText) records(e *plyElement, n int, columns [][]float64, visit listVisitor) (err error) {
	t.starts = t.starts[:0]
	for record := range n {
		if t.rest, err = t.lines.content(); err != nil {
			return err
		}
		t.starts = append(t.starts, t.lines.number)
		column := 0
		for i := range e.properties {
			p := &e.properties[i]
			value, err := t.value()
			if err == nil && p.length != 0 {
				if err = t.readList(value); err == nil && visit != nil {
					err = visit(p, t.list, record)
				}
			} else if err == nil {
				columns[column][record] = value
				column++
			}
			if err != nil {
				return err
			}
		}
		if len(skipSpace(t.rest)) > 0 {
			return fault(t.lines.file, t.starts[record], "make the header's counts and properties match the data",
				"the line has the wrong number of values for element %s", shown(e.name))
		}
	}
	return nil
}

func (t *plyText) readList(length float64) error {
	if err := checkListLength(t.lines.file, t.lines.number, length); err != nil {
		return err
	}
	t.list = t.list[:0]
	for range int(length) {
		value, err := t.value()
		if err != nil {
			return err
		}
		t.list = append(t.list, value)
	}
	return nil
}

func checkListLength(file string, line int, length float64) error {
	if length >= 0 && length <= longestLine && length == math.Trunc(length) {
		return nil
	}
	return fault(file, line, copyAgain, "a list has the length %.0f, outside the limit of 0 to 2^20", length)
}

func (t *plyText) value() (_ float64, err error) {
	if len(t.rest) == 0 {
		if t.rest, err = t.lines.content(); err != nil {
			return 0, err
		}
	}
	value, word, rest, ok := cutNumber(t.rest)
	t.rest = rest
	switch {
	case ok && wasRounded(value, word):
		return largestID + 2, nil
	case ok:
		return value, nil
	case isNotFinite(word):
		if value, err := strconv.ParseFloat(string(word), 64); err == nil {
			return value, nil
		}
		return math.NaN(), nil
	}
	return 0, fault(t.lines.file, t.lines.number, "correct it", "%s is not a number", shown(word))
}

func (t *plyText) end() error {
	for {
		line, err := t.lines.content()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if word, _ := cutWord(bytes.Trim(line, "\x00")); isNumber(word) {
			return fault(t.lines.file, t.lines.number, "correct the counts in the header", "there is more data than the header counts")
		}
	}
}
