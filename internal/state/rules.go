// Package state writes an engine's state to a file and reads it back, and copies it
// aside in memory for rolling back.
//
// It finds the state by reflection, so that none can be forgotten: every field that can
// be reached from the root is state, unless its package says otherwise with [Describe].
// A field that cannot be saved, such as a function, is an error that names it.
//
// A file names the fields that it holds, so a field that is added later just keeps the
// value that its constructor gives it, and one that is lost is read with [Former]. Tests
// keep a [Schema] of every version. docs/saving.md describes the format.
package state

import (
	"reflect"
	"strings"
)

// Rules say which of a struct's fields are not ordinary state, and what must be done by
// hand. Each list is of field names, with spaces between them.
type Rules[T any] struct {
	// Fixed fields are state that is replaced whole: what they refer to never changes. A
	// snapshot shares that, and does not copy it.
	Fixed string
	// Derived fields are left out of a file. A snapshot copies them, with the contents of
	// their slices and maps, but not what their pointers point to.
	Derived string
	// Held fields are left out of a file, and a snapshot shares what they refer to.
	Held string
	// Scratch fields are left alone: they are empty between steps, or caches that give the
	// same answers whatever they hold.
	Scratch string

	// File runs after the fields have been written or read. It rebuilds what was left out, and
	// may pass more values to the codec. Those have no names, so they can never change.
	File func(*Codec, T)
	// Snapshot may add more to a snapshot.
	Snapshot func(*Snapshot, T)
	// Restoring runs before anything is put back, and Restored after everything has been.
	Restoring, Restored func(T)
}

// A role is how a field is treated.
type role uint8

const (
	ordinary role = iota
	fixed
	derived
	held
	scratch
)

// rules are Rules for any type.
type rules struct {
	roles               map[string]role
	file                func(*Codec, any)
	snapshot            func(*Snapshot, any)
	restoring, restored func(any)
}

// These are filled in as packages are initialized.
var (
	described     = map[string]rules{} // by family
	immutable     = map[reflect.Type]bool{}
	local         = map[reflect.Type]bool{}
	concreteTypes = map[string]reflect.Type{}
)

// Describe gives the rules for the struct S. T is *S or, if S is generic, an interface that
// *S has: the rules then hold for all its instances.
func Describe[S, T any](r Rules[T]) {
	d := rules{roles: map[string]role{}}
	for role, names := range map[role]string{fixed: r.Fixed, derived: r.Derived, held: r.Held, scratch: r.Scratch} {
		for name := range strings.FieldsSeq(names) {
			d.roles[name] = role
		}
	}
	if r.File != nil {
		d.file = func(c *Codec, x any) { r.File(c, x.(T)) }
	}
	if r.Snapshot != nil {
		d.snapshot = func(s *Snapshot, x any) { r.Snapshot(s, x.(T)) }
	}
	if r.Restoring != nil {
		d.restoring = func(x any) { r.Restoring(x.(T)) }
	}
	if r.Restored != nil {
		d.restored = func(x any) { r.Restored(x.(T)) }
	}
	described[family(reflect.TypeFor[S]())] = d
}

// Immutable says that a T never changes once it is made, so that snapshots share it.
func Immutable[T any]() { immutable[reflect.TypeFor[T]()] = true }

// Local says that every field of type T is Held: it belongs to the machine, not to the state.
func Local[T any]() { local[reflect.TypeFor[T]()] = true }

// Concrete lets a *T, which must never change, be saved as the value of an interface.
func Concrete[T any](name string) { concreteTypes[name] = reflect.TypeFor[*T]() }

// family names a type without its type arguments.
func family(t reflect.Type) string {
	name, _, _ := strings.Cut(t.Name(), "[")
	return t.PkgPath() + "." + name
}
