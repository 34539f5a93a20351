package read

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"regexp"

	"github.com/throng-sim/throng/internal/label"
)

// longestPipe bounds an input that must be held in memory to be read twice.
const longestPipe = 256 << 20

// A source is an open file that can be read from its start any number of times.
type source struct {
	Options
	ctx      context.Context
	name     string
	bytes    io.ReaderAt
	size     int64
	packed   bool // with gzip or bzip2
	bzip2    bool
	reported int64
	close    func()
}

func open(ctx context.Context, path string, options Options) (*source, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, systemFault(path, err)
	}
	info, err := file.Stat()
	if err == nil && info.Mode().IsRegular() {
		s := newSource(ctx, path, file, info.Size(), options)
		s.close = func() { file.Close() }
		return s, nil
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { file.Close() })()
	held, err := io.ReadAll(io.LimitReader(file, longestPipe+1))
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, systemFault(path, err)
	case len(held) > longestPipe:
		return nil, fault(path, 0, "save it to a file first", "the input is over the limit of 256 MiB for a pipe")
	}
	return newSource(ctx, path, bytes.NewReader(held), int64(len(held)), options), nil
}

var bzip2Start = regexp.MustCompile(`^BZh[1-9]1AY&SY`)

func newSource(ctx context.Context, name string, content io.ReaderAt, size int64, options Options) *source {
	if options.Limit == (Limit{}) {
		options.Limit = MostWaypoints
	}
	if options.Labels == nil {
		options.Labels = label.NewSet(0)
	}
	var magic [10]byte
	_, _ = content.ReadAt(magic[:], 0) // a failure shows again in the first stream
	isBzip2 := bzip2Start.Match(magic[:])
	return &source{
		Options: options, ctx: ctx, name: name, bytes: content, size: size,
		packed: isBzip2 || [2]byte(magic[:]) == [2]byte{0x1f, 0x8b}, bzip2: isBzip2, close: func() {},
	}
}

func systemFault(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return &Error{File: path, Cause: err.Error(), Mend: "check the path, and that it names a file you may read", wrapped: err}
}

// A pass says whether reading counts as progress.
type pass bool

const (
	quietly      pass = false
	withProgress pass = true
)

// stream returns the file's bytes, unpacked. Its errors are ready for the user.
func (s *source) stream(p pass) io.Reader {
	var r io.Reader = &fileReader{source: s, pass: p}
	if s.packed {
		r = &unpacker{source: s, packed: bufio.NewReaderSize(r, 32<<10)}
	}
	return r
}

// holds reports whether the file, unpacked, is at least size bytes long.
func (s *source) holds(size int64) (bool, error) {
	const bestRatio = 1032 // of deflate
	if !s.packed || !s.bzip2 && size > s.size*bestRatio {
		return size <= s.size, nil
	}
	_, err := io.CopyN(io.Discard, s.stream(quietly), size)
	if errors.Is(err, io.EOF) {
		return false, nil
	}
	return err == nil, err
}

type fileReader struct {
	*source
	pass   pass
	offset int64
}

func (r *fileReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := r.bytes.ReadAt(p, r.offset)
	r.offset += int64(n)
	if r.pass == withProgress && r.Progress != nil && r.offset > r.reported {
		r.reported = r.offset
		r.Progress(r.offset, r.size)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = systemFault(r.name, err)
	}
	return n, err
}

type unpacker struct {
	*source
	packed   io.Reader
	unpacked io.Reader
}

func (r *unpacker) Read(p []byte) (n int, err error) {
	method := "gzip"
	if r.bzip2 {
		method = "bzip2"
	}
	if r.unpacked == nil && r.bzip2 {
		r.unpacked = bzip2.NewReader(r.packed)
	} else if r.unpacked == nil {
		var opened *gzip.Reader
		if opened, err = gzip.NewReader(r.packed); err == nil {
			r.unpacked = opened
		}
	}
	if err == nil {
		n, err = r.unpacked.Read(p)
	}
	switch {
	case r.ctx.Err() != nil:
		return n, r.ctx.Err()
	case err == nil, errors.Is(err, io.EOF):
		return n, err
	}
	return n, fault(r.name, 0, copyAgain, "the %s data is cut short or damaged (%v)", method, err)
}
