package write

import (
	"encoding/binary"
	"io"
	"math"
	"slices"
)

// writeRecords fills a block of records a column at a time, while it is in the cache.
func (e *plyEncoder) writeRecords(w io.Writer, s sheet) error {
	const rowsInCache = 256
	stride := 0
	for _, t := range e.types {
		stride += t.size()
	}
	for start, rows := 0, s.rows; start < rows; start += rowsInCache {
		end, at := min(start+rowsInCache, rows), len(e.block)
		e.block = slices.Grow(e.block, (end-start)*stride)[:at+(end-start)*stride]
		for i, t := range e.types {
			e.put(e.block[at:], stride, t, &s.fields[i], start, end)
			at += t.size()
		}
		if len(e.block) >= bufferSize || end == rows {
			if _, err := w.Write(e.block); err != nil {
				return err
			}
			e.block = e.block[:0]
		}
	}
	return nil
}

// put stores a field's rows from start to end, stride bytes apart.
func (e *plyEncoder) put(block []byte, stride int, t plyType, f *field, start, end int) {
	switch f.kind {
	case constant:
		for i := range end - start {
			put32(block, i*stride, uint32(f.whole))
		}
	case wholes:
		putNumbers(block, stride, t, 0, f.wholes[start:end])
	case offsets, floats:
		putNumbers(block, stride, t, f.origin, f.floats[start:end])
	case numbers:
		putNumbers(block, stride, t, 0, f.numbers[start:end])
	case flags:
		for i, set := range f.flags[start:end] {
			var b byte
			if set {
				b = 1
			}
			block[i*stride] = b
		}
	case statuses:
		for i, code := range f.codes[start:end] {
			block[i*stride] = code
		}
	case texts:
		book := e.codes.of(f.name)
		for i, text := range f.texts[start:end] {
			put32(block, i*stride, book.code(text))
		}
	}
}

func putNumbers[T int64 | float32 | float64](block []byte, stride int, t plyType, origin float64, values []T) {
	switch t {
	case plyInt:
		for i, v := range values {
			put32(block, i*stride, uint32(int32(v)))
		}
	case plyFloat:
		for i, v := range values {
			put32(block, i*stride, math.Float32bits(float32(origin+float64(v))))
		}
	default:
		for i, v := range values {
			binary.LittleEndian.PutUint64(block[i*stride:i*stride+8], math.Float64bits(origin+float64(v)))
		}
	}
}

func put32(block []byte, at int, v uint32) { binary.LittleEndian.PutUint32(block[at:at+4], v) }
