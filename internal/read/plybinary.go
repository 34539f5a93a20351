package read

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// plyBinary reads a binary body.
type plyBinary struct {
	file string
	r    *bufio.Reader
	swap bool // from big-endian
	held []byte
	list []float64

	withFloatPoints *plyElement
	block           []byte // the records just read, if they are of one size
	stride          int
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
	b.block, b.stride = block, stride
	for i, p := range e.properties {
		if i >= 3 || e != b.withFloatPoints {
			b.decode(columns[i], block, stride, p.value)
		}
		block = block[p.value.size():]
	}
	return nil
}

// floatPoints is the fast way through vertices that start with little-endian
// floats for x, y and z. It fills points from the records just taken, and
// returns the index of the first that is not finite, or -1.
func (b *plyBinary) floatPoints(points []spatial.Vec) int {
	const exponent = 0x7f800000
	le, block, stride := binary.LittleEndian, b.block, b.stride
	for i := range points {
		record := block[i*stride : i*stride+12]
		x, y, z := le.Uint32(record), le.Uint32(record[4:]), le.Uint32(record[8:])
		points[i] = spatial.Vec{
			X: float64(math.Float32frombits(x)), Y: float64(math.Float32frombits(y)), Z: float64(math.Float32frombits(z)),
		}
		if x&exponent == exponent || y&exponent == exponent || z&exponent == exponent {
			return i
		}
	}
	return -1
}

// leaveFloatPoints makes records leave an element's first three properties to
// floatPoints, if it can read them, and reports whether it can.
func (b *plyBinary) leaveFloatPoints(e *plyElement) bool {
	if b.swap || len(e.scalars()) < len(e.properties) ||
		slices.ContainsFunc(e.properties[:3], func(p plyProperty) bool { return p.value != plyFloat32 }) {
		return false
	}
	b.withFloatPoints = e
	return true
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

// decode fills dst from values that lie stride bytes apart.
func (b *plyBinary) decode(dst []float64, block []byte, stride int, t scalar) {
	for i := 0; b.swap && i < len(dst); i++ {
		slices.Reverse(block[i*stride:][:t.size()])
	}
	le := binary.LittleEndian
	switch t {
	case plyFloat32:
		for i := range dst {
			dst[i] = float64(math.Float32frombits(le.Uint32(block[i*stride : i*stride+4])))
		}
	case plyFloat64:
		for i := range dst {
			dst[i] = math.Float64frombits(le.Uint64(block[i*stride : i*stride+8]))
		}
	case plyUint8:
		for i := range dst {
			dst[i] = float64(block[i*stride])
		}
	default:
		for i := range dst {
			dst[i] = wholeNumber(block[i*stride:], t)
		}
	}
}

func wholeNumber(b []byte, t scalar) float64 {
	le := binary.LittleEndian
	switch t {
	case plyInt8:
		return float64(int8(b[0]))
	case plyInt16:
		return float64(int16(le.Uint16(b)))
	case plyUint16:
		return float64(le.Uint16(b))
	case plyInt32:
		return float64(int32(le.Uint32(b)))
	case plyUint32:
		return float64(le.Uint32(b))
	}
	switch bits := le.Uint64(b); {
	case bits == largestID+1:
		return largestID + 2 // rounding down would make it a valid id
	case t == plyInt64:
		return float64(int64(bits))
	default:
		return float64(bits)
	}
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
