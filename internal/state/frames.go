package state

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/throng-sim/throng/internal/fault"
)

// Version is that of the format that is written, and the newest that is read. It rises with
// the first change to a saved field after a release.
const Version = 1

const (
	magic     = "\x89THRONG\n"
	frameSize = 1 << 20 // the most bytes of content in a frame
)

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)

	errCutOff    = fault.Invalid.Errorf("the saved state is cut off: use a whole copy, or an earlier save")
	errNotAState = fault.Invalid.Errorf("this is not a saved state: give a file that Save or --save wrote")
)

func damaged(format string, args ...any) error {
	return fault.Invalid.Errorf("the saved state is damaged (%s): use another copy, or an earlier save", fmt.Sprintf(format, args...))
}

// A FrameWriter writes the header, and cuts what follows into frames with checksums.
type FrameWriter struct {
	w     io.Writer
	frame []byte // its length, and then its content so far
	sum   uint32
	err   error
}

// NewFrameWriter begins a file. Close must end it.
func NewFrameWriter(w io.Writer) *FrameWriter {
	header := binary.LittleEndian.AppendUint32([]byte(magic), Version)
	f := &FrameWriter{w: w, frame: make([]byte, 4), sum: crc32.Checksum(header, castagnoli)}
	_, f.err = w.Write(header)
	return f
}

// Put adds to the content. Close reports any error.
func (f *FrameWriter) Put(data []byte) {
	for len(data) > 0 {
		n := min(len(data), 4+frameSize-len(f.frame))
		if f.frame, data = append(f.frame, data[:n]...), data[n:]; len(f.frame) == 4+frameSize {
			f.flush()
		}
	}
}

func (f *FrameWriter) flush() {
	binary.LittleEndian.PutUint32(f.frame, uint32(len(f.frame)-4))
	f.sum = crc32.Update(f.sum, castagnoli, f.frame)
	if f.frame = binary.LittleEndian.AppendUint32(f.frame, f.sum); f.err == nil {
		_, f.err = f.w.Write(f.frame)
	}
	f.frame = f.frame[:4]
}

// Close writes the rest, and the empty frame that ends a file.
func (f *FrameWriter) Close() error {
	if len(f.frame) > 4 {
		f.flush()
	}
	f.flush()
	return f.err
}

// ReadFrames checks a file, and returns the content of its frames. It reads nothing
// beyond the file's end, and takes memory only for bytes that have come.
func ReadFrames(r io.Reader) (frames [][]byte, err error) {
	header, err := readBytes(r, len(magic)+4)
	if n := min(len(header), len(magic)); string(header[:n]) != magic[:n] {
		return nil, errNotAState
	} else if err != nil {
		return nil, err
	}
	if version := binary.LittleEndian.Uint32(header[len(magic):]); version > Version {
		return nil, fault.Invalid.Errorf("the saved state has version %d, and this release reads up to %d: use a newer Throng", version, Version)
	}
	for sum := crc32.Checksum(header, castagnoli); ; {
		length, err := readBytes(r, 4)
		if err != nil {
			return nil, err
		}
		size := binary.LittleEndian.Uint32(length)
		if size > frameSize {
			return nil, damaged("frame %d is too long", len(frames))
		}
		frame, err := readBytes(r, int(size)+4)
		if err != nil {
			return nil, err
		}
		sum = crc32.Update(crc32.Update(sum, castagnoli, length), castagnoli, frame[:size])
		if sum != binary.LittleEndian.Uint32(frame[size:]) {
			return nil, damaged("frame %d has a wrong checksum", len(frames))
		}
		if size == 0 {
			return frames, nil
		}
		frames = append(frames, frame[:size])
	}
}

func readBytes(r io.Reader, n int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(n)))
	if err == nil && len(data) < n || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errCutOff
	}
	return data, err
}
