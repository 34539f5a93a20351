package state

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/throng-sim/throng/internal/fault"
)

// A layout is the order in which one file holds the parts of a type.
type layout struct {
	steps []step
	least uintptr // the fewest bytes that a value takes in the file
}

// A step is some bytes that are the same in memory and in the file, a value that needs
// more work, or a call that is given the address of its struct.
type step struct {
	offset, size uintptr
	shape        *shape
	call         func(*Codec, unsafe.Pointer)
}

func (s step) isBytes() bool { return s.shape == nil && s.call == nil }

// layoutOf returns a type's layout. The first time that a struct is met, the file lists its
// fields.
func (c *Codec) layoutOf(s *shape) *layout {
	if l := c.layouts[s]; l != nil {
		return l
	}
	l := &layout{}
	switch {
	case s.isNumber() && (s.size == 8 || s.kind != reflect.Int && s.kind != reflect.Uint),
		s.kind == reflect.Array && c.layoutOf(s.elem).fills(s.elem):
		l.add(step{size: s.size})
	case s.kind == reflect.Struct:
		c.layOutStruct(l, s)
	default:
		l.add(step{shape: s})
	}
	c.layouts[s] = l
	return l
}

func (c *Codec) layOutStruct(l *layout, s *shape) {
	var last []step
	if s.file != nil {
		last = append(last, step{call: s.runHook})
	}
	for _, f := range c.listFields(s) {
		inner := c.layoutOf(f.shape) // the file lists a former field's structs here too
		if f.adopt != nil {
			read, adopt := formerSteps(f)
			l.add(read)
			last = append(last, adopt)
			continue
		}
		for _, part := range inner.steps {
			part.offset += f.offset
			l.add(part)
		}
	}
	for _, part := range slices.Backward(last) {
		l.add(part)
	}
}

func (s *shape) runHook(c *Codec, at unsafe.Pointer) {
	if c.schema != nil {
		c.schema.noteHook(s, func() { s.file(c, s.boxed(at)) })
		return
	}
	s.file(c, s.boxed(at))
}

func (l *layout) add(next step) {
	if next.shape != nil {
		l.least++
	}
	l.least += next.size
	if n := len(l.steps); n > 0 && next.isBytes() && l.steps[n-1].isBytes() && l.steps[n-1].offset+l.steps[n-1].size == next.offset {
		l.steps[n-1].size += next.size
		return
	}
	l.steps = append(l.steps, next)
}

// fills reports whether a value is the same in the file as in memory, with no padding.
func (l *layout) fills(s *shape) bool {
	return len(l.steps) == 1 && l.steps[0].isBytes() && l.steps[0].size == s.size
}

// listFields writes or reads the names of a struct's fields, and returns them in the file's order.
func (c *Codec) listFields(s *shape) []field {
	own := s.saved()
	count := c.count(len(own))
	if !c.Loading() {
		for _, f := range own {
			c.text(f.label())
		}
		return own
	}
	var listed []field
	own = append(own, s.former...)
	for range count {
		name := c.text("")
		i := slices.IndexFunc(own, func(f field) bool { return f.label() == name })
		if i < 0 {
			c.Check(fault.Invalid.Errorf("the saved state has the field %.80q in %v, which this release does not know: use the Throng that saved it, or a newer one", name, s.Type))
		}
		listed = append(listed, own[i])
		own = slices.Delete(own, i, i+1)
	}
	return listed
}

// maxDepth is far more nesting than any state has, and far less than overflows the stack.
const maxDepth = 1000

func (c *Codec) walk(s *shape, at unsafe.Pointer) { c.walkAll(s, at, 1) }

// walkAll writes or reads so many values that lie side by side.
func (c *Codec) walkAll(s *shape, first unsafe.Pointer, count int) {
	l := c.layoutOf(s)
	if l.fills(s) {
		c.bytes(unsafe.Slice((*byte)(first), uintptr(count)*s.size))
		return
	}
	c.depth++
	c.Require(c.depth < maxDepth, "it is nested too deeply")
	for i := range uintptr(count) {
		for _, part := range l.steps {
			switch at := unsafe.Add(first, i*s.size+part.offset); {
			case part.call != nil:
				part.call(c, at)
			case part.shape != nil:
				c.compound(part.shape, at)
			default:
				c.bytes(unsafe.Slice((*byte)(at), part.size))
			}
		}
	}
	c.depth--
}
