package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/throng-sim/throng/internal/text"
)

const (
	maxBytes   = 64 << 20
	maxNesting = 100
)

// A Document is a parsed file, with any changes from the command line.
type Document struct {
	file    string
	source  []byte
	schema  Schema
	changes []string
	root    node
	err     error
}

// Read reads and parses a file of at most 64 MiB, in any common encoding.
func Read(path string, schema Schema) (*Document, error) {
	data, err := readBounded(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s: %w; give the path of a scene file", path, cause.Err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return Parse(path, data, schema)
}

var errTooLarge = errors.New("the file is over 64 MiB, the limit for a scene; move its points to data files")

func readBounded(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > maxBytes {
		return nil, errTooLarge
	}
	size := info.Size()
	if !info.Mode().IsRegular() {
		size = maxBytes + 1 // a pipe has no size, and a growing buffer would take twice the limit
	}
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err = data.ReadFrom(io.LimitReader(file, maxBytes+1)); data.Len() > maxBytes {
		return nil, errTooLarge
	}
	return data.Bytes(), err
}

// Root returns the top table.
func (d *Document) Root() Value { return Value{doc: d, node: &d.root} }

// Err returns the first fault that was found in a value.
func (d *Document) Err() error { return d.err }

// Fail records a fault from elsewhere, unless there is an earlier. It ignores nil.
func (d *Document) Fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

func (d *Document) errorAt(at place, format string, args ...any) error {
	if at < 0 {
		return fmt.Errorf("--set %s: %w", shorten(d.changes[^at]), fmt.Errorf(format, args...))
	}
	if len(d.source) == 0 {
		return fmt.Errorf("%s: %w", d.file, fmt.Errorf(format, args...))
	}
	return fmt.Errorf("%s, line %d: %w", d.file, d.line(at), fmt.Errorf(format, args...))
}

func (d *Document) line(at place) int { return 1 + bytes.Count(d.source[:at], []byte("\n")) }

// shorten makes a user's text fit for a message of one line.
func shorten(s string) string { return printable(s, 60) }

// printable returns at most so many letters of a text, on one line.
func printable(s string, longest int) string {
	letters := bytes.Runes([]byte(text.String([]byte(s[:min(len(s), 4*longest+4)]))))
	for i, letter := range letters {
		if letter < ' ' {
			letters[i] = ' '
		}
	}
	if len(letters) > longest {
		return string(letters[:longest]) + "..."
	}
	return string(letters)
}
