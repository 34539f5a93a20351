package state

import (
	"encoding/binary"
	"errors"
	"io"
	"reflect"
	"runtime"
	"unsafe"

	"github.com/throng-sim/throng/internal/fault"
)

// A Codec either writes values to a file or reads them from one, by the same calls.
type Codec struct {
	out  *FrameWriter // nil while loading
	in   [][]byte
	left int // bytes of in
	// allowance is how much more memory the values that are read may take.
	allowance uint64
	depth     int
	buffer    [binary.MaxVarintLen64]byte

	layouts  map[*shape]*layout
	numbers  map[object]int // of the objects so far; while loading, those that were there before
	objects  []object       // that have been read, by number
	given    []any
	later    []func()
	setAside []unsafe.Pointer // former fields that wait for the rest of their structs
	schema   *Schema          // nil unless that is what is written to
}

// A value may take so many times more memory than file, as an empty slice nearly does.
const memoryPerByte = 32

// A failure carries an error from deep in a walk up to its start.
type failure struct{ error }

// Save writes a file of the values that walk passes to the codec. It begins with what they
// are, such as "an engine".
func Save(w io.Writer, what string, walk func(*Codec)) error {
	c := &Codec{out: NewFrameWriter(w)}
	c.text(what)
	if c.schema, _ = w.(*Schema); c.schema != nil {
		c.schema.passer, c.schema.passed = what, 0
	}
	if err := c.run(walk); err != nil {
		return err
	}
	return c.out.Close()
}

// Load checks a whole file, and then reads it into the values that walk passes to the
// codec. After an error those are of no use.
func Load(r io.Reader, what string, walk func(*Codec)) error {
	frames, err := ReadFrames(r)
	if err != nil {
		return err
	}
	c := &Codec{in: frames}
	for _, frame := range frames {
		c.left += len(frame)
	}
	c.allowance = memoryPerByte*uint64(c.left) + 1<<16
	return c.run(func(c *Codec) {
		if held := c.text(""); held != what {
			c.Check(fault.Invalid.Errorf("this is the state of %.40q, not of %q: an engine's is for Load, and a run's for --resume or Scene.Resume", held, what))
		}
		walk(c)
		c.Require(c.left == 0, "it has bytes left over")
	})
}

func (c *Codec) run(walk func(*Codec)) (err error) {
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		return fault.Invalid.Errorf("saved states need a little-endian processor, such as amd64 or arm64")
	}
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case failure:
			err = caught.error
		case runtime.Error:
			// Rebuilding met a number that is out of range, although the checksums are right.
			if err = damaged("its parts do not fit together: %v", caught); !c.Loading() {
				panic(caught)
			}
		default:
			panic(caught)
		}
	}()
	c.layouts, c.numbers = map[*shape]*layout{}, map[object]int{}
	walk(c)
	for _, do := range c.later {
		do()
	}
	return nil
}

// Loading reports whether values are being read.
func (c *Codec) Loading() bool { return c.out == nil }

// Value writes or reads what a pointer points to. An object that has been passed before,
// by a pointer or as a whole slice, is shared again when it is read.
func Value[T any](c *Codec, value *T) {
	s := shapeOf(reflect.TypeFor[T]())
	if c.schema != nil {
		c.schema.noteValue(s)
	}
	c.walk(s, unsafe.Pointer(value))
}

// Gather is Value for a list that each worker has a part of. The first worker gets all
// of it back, since the number of workers may be another.
func Gather[W, T any](c *Codec, workers []W, part func(*W) *[]T) {
	var all []T
	for i := range workers {
		all = append(all, *part(&workers[i])...)
	}
	if Value(c, &all); c.Loading() {
		*part(&workers[0]) = all
	}
}

// AfterLoad has something done once all values have been read, in the order of the calls.
func (c *Codec) AfterLoad(do func()) {
	if c.Loading() {
		c.later = append(c.later, do)
	}
}

// Give offers things to the hooks that run from now on.
func (c *Codec) Give(things ...any) { c.given = append(c.given, things...) }

// Given returns the first T that was given.
func Given[T any](c *Codec) (none T) {
	for _, thing := range c.given {
		if found, ok := thing.(T); ok {
			return found
		}
	}
	c.Require(false, "its parts are out of order")
	return none
}

// Check ends the walk if there is an error.
func (c *Codec) Check(err error) {
	if err != nil {
		panic(failure{fault.Invalid.Wrap(err)})
	}
}

// Require ends the walk, and calls the file damaged, unless something holds.
func (c *Codec) Require(holds bool, otherwise string) {
	if !holds {
		c.Check(damaged("%s", otherwise))
	}
}

// bytes writes or fills some memory.
func (c *Codec) bytes(data []byte) {
	if !c.Loading() {
		c.out.Put(data)
		return
	}
	c.Require(len(data) <= c.left, "it ends within a value")
	for c.left -= len(data); len(data) > 0; {
		n := copy(data, c.in[0])
		if data, c.in[0] = data[n:], c.in[0][n:]; len(c.in[0]) == 0 {
			c.in[0], c.in = nil, c.in[1:]
		}
	}
}

// count writes a number as a varint and returns it, or reads one.
func (c *Codec) count(n int) int {
	if !c.Loading() {
		c.bytes(binary.AppendUvarint(c.buffer[:0], uint64(n)))
		return n
	}
	read, err := binary.ReadUvarint(byteReader{c})
	c.Require(err == nil && int(read) >= 0 && uint64(int(read)) == read, "a count is too large")
	return int(read)
}

type byteReader struct{ *Codec }

func (r byteReader) ReadByte() (byte, error) {
	if r.left == 0 {
		return 0, errors.New("no bytes are left")
	}
	r.bytes(r.buffer[:1])
	return r.buffer[0], nil
}

func (c *Codec) text(s string) string {
	n := c.count(len(s))
	if !c.Loading() {
		c.bytes([]byte(s))
		return s
	}
	c.afford(n, 1, 1)
	data := make([]byte, n)
	c.bytes(data)
	return string(data)
}

// afford refuses to make values that the rest of the file is too short to hold.
func (c *Codec) afford(count int, inMemory, inFile uintptr) {
	c.Require(count <= c.left/max(int(inFile), 1)+1 && uint64(count)*uint64(inMemory) <= c.allowance, "a list is longer than the file")
	c.allowance -= uint64(count) * uint64(inMemory)
}
