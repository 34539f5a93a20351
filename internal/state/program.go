package state

import (
	"reflect"
	"unsafe"
)

// A depth is how far a snapshot goes from a value.
type depth uint8

const (
	shallow  depth = iota // the value's own bytes
	contents              // and those of its slices and maps
	whole                 // and of all that it points to
)

// A program is what a snapshot does for each value of one type.
type program struct {
	spans    []span    // all but the scratch fields
	pointers []uintptr // the words in those that hold an address
	links    []link    // what to go on to
	hooks    []link
}

type span struct{ offset, size uintptr }

type link struct {
	offset uintptr
	shape  *shape
	depth  depth
}

const wordSize = unsafe.Sizeof(uintptr(0))

func newProgram(s *shape, d depth) *program {
	p := &program{}
	p.add(s, 0, d)
	return p
}

func (p *program) add(s *shape, offset uintptr, d depth) {
	switch s.kind {
	case reflect.Struct:
		p.addFields(s, offset, d)
		return
	case reflect.Array:
		for i := range uintptr(s.Len()) {
			p.add(s.elem, offset+i*s.elem.size, d)
		}
		return
	case reflect.Interface:
		p.pointers = append(p.pointers, offset, offset+wordSize)
	case reflect.String, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		p.pointers = append(p.pointers, offset)
	case reflect.Slice, reflect.Map, reflect.Pointer:
		p.pointers = append(p.pointers, offset)
		if s.kind != reflect.Pointer && d >= contents || d == whole && !immutable[s.elem.Type] {
			p.links = append(p.links, link{offset, s, d})
		}
	}
	p.cover(offset, s.size)
}

func (p *program) addFields(s *shape, offset uintptr, d depth) {
	for i, f := range s.fields {
		switch f.role {
		case ordinary:
			p.add(f.shape, offset+f.offset, d)
		case derived:
			p.add(f.shape, offset+f.offset, min(d, contents))
		case fixed, held:
			p.add(f.shape, offset+f.offset, shallow)
		case scratch:
			continue
		}
		end := s.size // the padding is taken too, to keep the spans few
		if i+1 < len(s.fields) {
			end = s.fields[i+1].offset
		}
		p.cover(offset+f.offset+f.size, end-f.offset-f.size)
	}
	if d != shallow && (s.snapshot != nil || s.restoring != nil || s.restored != nil) {
		p.hooks = append(p.hooks, link{offset, s, d})
	}
}

func (p *program) cover(offset, size uintptr) {
	if n := len(p.spans); n > 0 && p.spans[n-1].offset+p.spans[n-1].size == offset {
		p.spans[n-1].size += size
	} else if size > 0 {
		p.spans = append(p.spans, span{offset, size})
	}
}

// isPlain reports whether copying the spans is all that there is to do.
func (p *program) isPlain() bool { return len(p.pointers)+len(p.hooks) == 0 }
