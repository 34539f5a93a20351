package state

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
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
	programs  [whole + 1]func() *program // by depth
}

type field struct {
	*shape
	name   string
	offset uintptr
	role   role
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
			s.fields = append(s.fields, field{findShape(f.Type), f.Name, f.Offset, role})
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

// signature tells how a shape is laid out in a file, down to the first struct.
func (s *shape) signature() string {
	switch s.kind {
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", s.Len(), s.elem.signature())
	case reflect.Slice:
		return "[]" + s.elem.signature()
	case reflect.Pointer:
		return "*" + s.elem.signature()
	case reflect.Map:
		return "map[" + s.key.signature() + "]" + s.elem.signature()
	}
	return s.kind.String()
}

// A sliceHeader is how Go holds a slice.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// Audit names each field within a T that cannot be saved, and each rule for a field that
// does not exist.
func Audit[T any]() (err error) {
	seen := map[*shape]bool{}
	var visit func(s *shape, where string)
	visit = func(s *shape, where string) {
		if s != nil && (s.kind == reflect.Func || s.kind == reflect.Chan || s.kind == reflect.UnsafePointer || s.kind == reflect.Uintptr) {
			err = errors.Join(err, fmt.Errorf("%s cannot be saved: give it a role in its package's state.go", where))
		}
		if s == nil || seen[s] {
			return
		}
		seen[s] = true
		visit(s.key, where)
		visit(s.elem, where)
		unused := maps.Clone(s.roles)
		name, _, _ := strings.Cut(s.String(), "[")
		for _, f := range s.fields {
			if delete(unused, f.name); f.role.inFile() {
				visit(f.shape, name+"."+f.name)
			}
		}
		for field := range unused {
			err = errors.Join(err, fmt.Errorf("%s has a rule for %s, and no such field", name, field))
		}
	}
	visit(shapeOf(reflect.TypeFor[T]()), "the root")
	return err
}
