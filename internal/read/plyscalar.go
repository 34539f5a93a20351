package read

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// A scalar is a type of number in a PLY file.
type scalar uint8

const (
	plyInt8 scalar = iota + 1
	plyUint8
	plyInt16
	plyUint16
	plyInt32
	plyUint32
	plyInt64
	plyUint64
	plyFloat32
	plyFloat64
)

var scalarNames = map[string]scalar{
	"char": plyInt8, "int8": plyInt8, "uchar": plyUint8, "uint8": plyUint8,
	"short": plyInt16, "int16": plyInt16, "ushort": plyUint16, "uint16": plyUint16,
	"int": plyInt32, "int32": plyInt32, "uint": plyUint32, "uint32": plyUint32,
	"int64": plyInt64, "uint64": plyUint64,
	"float": plyFloat32, "float32": plyFloat32, "double": plyFloat64, "float64": plyFloat64,
}

func (t scalar) size() int { return [...]int{0, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8}[t] }

// narrowValues is a vertex channel in the file's own type, little-endian. A scan
// has many that nobody uses, and as float64 they would take up to 8 times the room.
type narrowValues struct {
	file string
	plyField
	records []byte // the part of each vertex that holds its channels
	stride  int
}

// widened returns a column with its numbers as float64.
func (c Column) widened() Column {
	if n := c.narrow; n != nil {
		c.values, c.narrow = make([]float64, c.Len()), nil
		widen(c.values, n.records[min(n.offset, len(n.records)):], n.stride, n.scalar)
		if bad := firstNotFinite(c.values); bad >= 0 {
			c.fault = notFinite(n.file, 0, c.Name, "vertex", bad, c.values[bad])
		}
	}
	return c
}

// swapBytes reverses the bytes of n values that lie stride bytes apart.
func swapBytes(block []byte, n, stride int, t scalar) {
	le, be := binary.LittleEndian, binary.BigEndian
	switch t.size() {
	case 2:
		for at := 0; at < n*stride; at += stride {
			block[at], block[at+1] = block[at+1], block[at]
		}
	case 4:
		for at := 0; at < n*stride; at += stride {
			le.PutUint32(block[at:at+4], be.Uint32(block[at:at+4]))
		}
	case 8:
		for at := 0; at < n*stride; at += stride {
			le.PutUint64(block[at:at+8], be.Uint64(block[at:at+8]))
		}
	}
}

// gather fills dst with pieces of a size that lie stride bytes apart in block.
func gather(dst, block []byte, stride, size int) {
	if size == stride {
		copy(dst, block)
		return
	}
	// Whole words are quicker to move, four at a time. The pieces' last words go first, so that
	// their excess is overwritten. The pieces at the end have no room for that.
	type word = [16]byte
	const wordSize = len(word{})
	reach := (size + wordSize - 1) / wordSize * wordSize
	quick := max(min((len(dst)-reach)/size, (len(block)-reach)/stride), 0) &^ 3
	for part := reach - wordSize; part >= 0 && quick > 0; part -= wordSize {
		to, from := unsafe.Pointer(&dst[part]), unsafe.Pointer(&block[part])
		for range quick / 4 {
			*(*word)(to) = *(*word)(from)
			*(*word)(unsafe.Add(to, size)) = *(*word)(unsafe.Add(from, stride))
			*(*word)(unsafe.Add(to, 2*size)) = *(*word)(unsafe.Add(from, 2*stride))
			*(*word)(unsafe.Add(to, 3*size)) = *(*word)(unsafe.Add(from, 3*stride))
			to, from = unsafe.Add(to, 4*size), unsafe.Add(from, 4*stride)
		}
	}
	for i := quick; i*size < len(dst); i++ {
		copy(dst[i*size:][:size], block[i*stride:][:size])
	}
}

// widen fills dst from little-endian values that lie stride bytes apart.
func widen(dst []float64, block []byte, stride int, t scalar) {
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
	case plyInt32:
		for i := range dst {
			dst[i] = float64(int32(le.Uint32(block[i*stride : i*stride+4])))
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
