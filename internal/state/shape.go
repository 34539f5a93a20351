package state

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// A shape is a type together with its rules.
type shape struct {
	reflect.Type
	rules
	kind      reflect.Kind
	size      uintptr
	key, elem *shape
	fields    []field
	former    []field
	programs  [whole + 1]func() *program // by depth
}

type field struct {
	*shape
	name   string
	offset uintptr
	role   role
	adopt  func(owner, old unsafe.Pointer) // nil unless it is a former field
}

var shapes struct {
	sync.Mutex
	byType map[reflect.Type]*shape
}

func shapeOf(t reflect.Type) *shape {
	shapes.Lock()
	defer shapes.Unlock()
	if shapes.byType == nil {
		shapes.byType = map[reflect.Type]*shape{}
	}
	return findShape(t)
}

func findShape(t reflect.Type) *shape {
	if s := shapes.byType[t]; s != nil {
		return s
	}
	s := &shape{Type: t, rules: described[family(t)], kind: t.Kind(), size: t.Size()}
	shapes.byType[t] = s
	for d := range s.programs {
		s.programs[d] = sync.OnceValue(func() *program { return newProgram(s, depth(d)) })
	}
	switch s.kind {
	case reflect.Map:
		s.key, s.elem = findShape(t.Key()), findShape(t.Elem())
	case reflect.Array, reflect.Slice, reflect.Pointer:
		s.elem = findShape(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			role, listed := s.roles[f.Name]
			if !listed && (local[f.Type] || f.Name == "_" || strings.HasPrefix(f.Type.PkgPath(), "sync")) {
				role = held
			}
			s.fields = append(s.fields, field{shape: findShape(f.Type), name: f.Name, offset: f.Offset, role: role})
		}
		for _, f := range formerFields[t] {
			s.former = append(s.former, field{shape: findShape(f.of), name: f.name, adopt: f.adopt})
		}
	}
	return s
}

// value returns the value of this shape at an address, even that of an unexported field.
func (s *shape) value(at unsafe.Pointer) reflect.Value { return reflect.NewAt(s.Type, at).Elem() }

// boxed returns an address as the pointer that a hook takes.
func (s *shape) boxed(at unsafe.Pointer) any { return reflect.NewAt(s.Type, at).Interface() }

// isNumber reports whether the shape is a bool, an integer or a float.
func (s *shape) isNumber() bool { return s.kind <= reflect.Float64 && s.kind != reflect.Uintptr }

// spelled writes a shape's type down to the first struct, which it has name say.
func (s *shape) spelled(name func(*shape) string) string {
	switch s.kind {
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", s.Len(), s.elem.spelled(name))
	case reflect.Slice:
		return "[]" + s.elem.spelled(name)
	case reflect.Pointer:
		return "*" + s.elem.spelled(name)
	case reflect.Map:
		return "map[" + s.key.spelled(name) + "]" + s.elem.spelled(name)
	case reflect.Struct:
		return name(s)
	}
	return s.kind.String()
}

// label is what a file calls a field. It names no struct, so that types may be renamed.
func (f field) label() string {
	return f.name + " " + f.spelled(func(*shape) string { return "struct" })
}

// saved returns the fields that are written to a file.
func (s *shape) saved() []field {
	return slices.DeleteFunc(slices.Clone(s.fields), func(f field) bool { return f.role != ordinary && f.role != fixed })
}

// A sliceHeader is how Go holds a slice.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}
