package read

import (
	"bufio"
	"bytes"
	"io"
	"slices"
)

// plyBinary reads a binary body.
type plyBinary struct {
	file string
	r    *bufio.Reader
	swap bool // from big-endian
	held []byte
	list []float64
}

func (b *plyBinary) line(int) int { return 0 }

// take returns the next n bytes, which the caller may change.
func (b *plyBinary) take(n int) ([]byte, error) {
	if n > b.r.Size() {
		b.held = slices.Grow(b.held[:0], n)[:n]
		_, err := io.ReadFull(b.r, b.held)
		return b.held, err
	}
	taken, err := b.r.Peek(n)
	_, _ = b.r.Discard(len(taken)) // already buffered
	return taken, err
}

func (b *plyBinary) records(e *plyElement, n int, columns [][]float64, visit listVisitor) error {
	if len(columns) < len(e.properties) {
		return b.unevenRecords(e, n, columns, visit)
	}
	stride := 0
	for _, p := range e.properties {
		stride += p.value.size()
	}
	block, err := b.take(n * stride)
	if err != nil {
		return err
	}
	for i, p := range e.properties {
		b.decode(columns[i], block, stride, p.value)
		block = block[p.value.size():]
	}
	return nil
}

// unevenRecords reads records with lists, whose sizes differ.
func (b *plyBinary) unevenRecords(e *plyElement, n int, columns [][]float64, visit listVisitor) (err error) {
	for record := range n {
		column := 0
		for i := range e.properties {
			if p := &e.properties[i]; p.length == 0 {
				err = b.values(columns[column][record:record+1], p.value)
				column++
			} else if err = b.readList(p); err == nil && visit != nil {
				err = visit(p, b.list, record)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *plyBinary) readList(p *plyProperty) error {
	var length [1]float64
	if err := b.values(length[:], p.length); err != nil {
		return err
	}
	if err := checkListLength(b.file, 0, length[0]); err != nil {
		return err
	}
	b.list = slices.Grow(b.list[:0], int(length[0]))[:int(length[0])]
	return b.values(b.list, p.value)
}

func (b *plyBinary) values(dst []float64, t scalar) error {
	block, err := b.take(len(dst) * t.size())
	if err == nil {
		b.decode(dst, block, t.size(), t)
	}
	return err
}

func (b *plyBinary) decode(dst []float64, block []byte, stride int, t scalar) {
	if b.swap {
		swapBytes(block, len(dst), stride, t)
	}
	widen(dst, block, stride, t)
}

// end allows a line end or padding after the data, and lets gzip check its sum.
func (b *plyBinary) end() error {
	const mostPadding = 4096
	rest, err := io.ReadAll(io.LimitReader(b.r, mostPadding))
	if err == nil && (len(rest) == mostPadding || len(bytes.Trim(rest, "\x00\r\n \x1a")) > 0) {
		return fault(b.file, 0, "correct the header's counts and properties, or "+copyAgain, "there is more data than the header counts")
	}
	return err
}
