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
// more work, or a hook.
type step struct {
	offset, size uintptr
	shape        *shape // nil for bytes
	hook         bool
}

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
		for _, f := range c.listFields(s) {
			for _, part := range c.layoutOf(f.shape).steps {
				part.offset += f.offset
				l.add(part)
			}
		}
		if s.file != nil {
			l.add(step{shape: s, hook: true})
		}
	default:
		l.add(step{shape: s})
	}
	c.layouts[s] = l
	return l
}

func (l *layout) add(next step) {
	if next.shape != nil && !next.hook {
		l.least++
	}
	l.least += next.size
	if n := len(l.steps); n > 0 && next.shape == nil && l.steps[n-1].shape == nil && l.steps[n-1].offset+l.steps[n-1].size == next.offset {
		l.steps[n-1].size += next.size
		return
	}
	l.steps = append(l.steps, next)
}

// fills reports whether a value is the same in the file as in memory, with no padding.
func (l *layout) fills(s *shape) bool { return len(l.steps) == 1 && l.steps[0] == step{size: s.size} }

// listFields writes or reads the names of a struct's fields, and returns them in the file's order.
func (c *Codec) listFields(s *shape) []field {
	own := slices.DeleteFunc(slices.Clone(s.fields), func(f field) bool { return !f.role.inFile() })
	label := func(f field) string { return f.name + " " + f.signature() }
	count := c.count(len(own))
	if !c.Loading() {
		for _, f := range own {
			c.text(label(f))
		}
		return own
	}
	var listed []field
	for range count {
		name := c.text("")
		i := slices.IndexFunc(own, func(f field) bool { return label(f) == name })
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
			case part.shape == nil:
				c.bytes(unsafe.Slice((*byte)(at), part.size))
			case part.hook:
				part.shape.file(c, part.shape.boxed(at))
			default:
				c.compound(part.shape, at)
			}
		}
	}
	c.depth--
}
