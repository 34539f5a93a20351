package read

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"runtime"
	"slices"
	"unsafe"

	"github.com/viterin/vek"
	"github.com/viterin/vek/vek32"
	"golang.org/x/sys/cpu"

	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/spatial"
)

const (
	// vertexBlock is how many bytes are read at once: few enough to stay in the cache.
	vertexBlock = 128 << 10
	// vertexShard is how many vertices a worker takes: over a huge page of points.
	vertexShard = 128 << 10
)

// vertexBlocks is the fast way through binary vertices that are all of one size.
// Their channels stay as narrow as they are in the file.
type vertexBlocks struct {
	*plyReader
	binary  *plyBinary
	element *plyElement
	stride  int
	keys    [roleID + 1]plyField // an absent one has no type

	// The bytes from a record's first channel to the end of its last are kept.
	kept               []byte
	keptFrom, keptSize int
}

// A plyField is a property's place in a record.
type plyField struct {
	offset int
	scalar
}

func newVertexBlocks(p *plyReader, body *plyBinary, e *plyElement, h *header) *vertexBlocks {
	v := &vertexBlocks{plyReader: p, binary: body, element: e}
	for i, property := range e.properties {
		field := plyField{v.stride, property.value}
		if v.stride += field.size(); h.roles[i] <= roleID {
			v.keys[h.roles[i]] = field
			continue
		}
		if v.keptSize == 0 {
			v.keptFrom = field.offset
		}
		v.keptSize, field.offset = v.stride-v.keptFrom, field.offset-v.keptFrom
		p.data.Columns = append(p.data.Columns, Column{Name: h.names[i], narrow: &narrowValues{file: p.name, plyField: field}})
	}
	v.kept = onHugePages[byte](e.count * int64(v.keptSize))
	for _, c := range p.data.Columns {
		c.narrow.records, c.narrow.stride = v.kept, v.keptSize
	}
	return v
}

// read shares the vertices among the workers, if it can find them in the file.
func (v *vertexBlocks) read() error {
	start, shards := v.element.offset, scheduler.Shards(v.vertices, vertexShard)
	var magic [3]byte
	_, _ = v.bytes.ReadAt(magic[:], 0) // with gzip or a byte order mark, offsets are not the file's
	if shards < 2 || start == 0 || !bytes.EqualFold(magic[:], []byte("ply")) {
		return v.readRows(v.binary.r, new(scratch), 0, v.vertices)
	}
	pool := scheduler.New(min(cmp.Or(v.Workers, runtime.GOMAXPROCS(0)), shards))
	defer pool.Close()
	faults, scratches := make([]error, shards), make([]scratch, pool.Workers())
	err := pool.Run(v.ctx, shards, func(worker, shard int) {
		lo, hi := scheduler.Span(v.vertices, vertexShard, shard)
		r := &fileReader{source: v.source, pass: pass(worker == 0), offset: start + int64(lo)*int64(v.stride)}
		faults[shard] = v.readRows(r, &scratches[worker], lo, hi)
	})
	v.binary.r.Reset(&fileReader{source: v.source, pass: withProgress, offset: start + v.element.count*int64(v.stride)})
	return cmp.Or(err, cmp.Or(faults...))
}

// A scratch is one worker's memory.
type scratch struct {
	block   []byte
	floats  [3 * plyBatch]float32
	columns [3][plyBatch]float64
}

func (v *vertexBlocks) readRows(r io.Reader, s *scratch, lo, hi int) error {
	rows := min(vertexBlock/v.stride, hi-lo)
	s.block = slices.Grow(s.block[:0], rows*v.stride)
	for ; lo < hi; lo += rows {
		records := s.block[:min(rows, hi-lo)*v.stride]
		if _, err := io.ReadFull(r, records); err != nil {
			return v.element.explain(v.name, err)
		}
		if v.binary.swap {
			v.swap(records)
		}
		row := lo
		for batch := range slices.Chunk(records, plyBatch*v.stride) {
			if err := v.store(s, batch, row); err != nil {
				return err
			}
			row += plyBatch
		}
	}
	return nil
}

func (v *vertexBlocks) swap(records []byte) {
	offset := 0
	for _, p := range v.element.properties {
		swapBytes(records[offset:], len(records)/v.stride, v.stride, p.value)
		offset += p.value.size()
	}
}

// store takes up to plyBatch little-endian records.
func (v *vertexBlocks) store(s *scratch, records []byte, row int) error {
	n := len(records) / v.stride
	if points := v.data.Points[row:][:n]; !v.convertAtOnce(s, points, records) {
		for i, axis := range v.keys[:3] {
			if clear(s.columns[i][:n]); axis.scalar != 0 {
				widen(s.columns[i][:n], records[axis.offset:], v.stride, axis.scalar)
			}
		}
		if bad := storePoints(points, s.columns[0][:], s.columns[1][:], s.columns[2][:]); bad >= 0 {
			return v.badPoint(row, bad)
		}
	}
	if v.keptSize > 0 {
		gather(v.kept[row*v.keptSize:][:n*v.keptSize], records[v.keptFrom:], v.stride, v.keptSize)
	}
	if id := v.keys[roleID]; id.scalar != 0 {
		widen(s.columns[0][:n], records[id.offset:], v.stride, id.scalar)
		return v.storeIDs(row, s.columns[0][:n])
	}
	return nil
}

// convertAtOnce fills points with SIMD, where x, y and z are three floats or
// doubles in a row. It reports whether they are, and are surely finite.
func (v *vertexBlocks) convertAtOnce(s *scratch, points []spatial.Vec, records []byte) bool {
	x := v.keys[roleX]
	if cpu.IsBigEndian || x.scalar < plyFloat32 ||
		v.keys[roleY] != (plyField{x.offset + x.size(), x.scalar}) || v.keys[roleZ] != (plyField{x.offset + 2*x.size(), x.scalar}) {
		return false
	}
	coordinates := unsafe.Slice((*float64)(unsafe.Pointer(&points[0])), 3*len(points))
	if x.scalar == plyFloat64 {
		gather(bytesOf(coordinates), records[x.offset:], v.stride, 24)
		return math.Abs(vek.Sum(coordinates)) <= math.MaxFloat64
	}
	floats := s.floats[:len(coordinates)]
	gather(bytesOf(floats), records[x.offset:], v.stride, 12)
	vek.FromFloat32_Into(coordinates, floats)
	return math.Abs(float64(vek32.Sum(floats))) <= math.MaxFloat64
}

func bytesOf[T float32 | float64](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
}
