package state

import (
	"reflect"
	"unsafe"
)

// A formerField is one that a struct had in an earlier version of the format.
type formerField struct {
	name  string
	of    reflect.Type
	adopt func(owner, old unsafe.Pointer)
}

// formerFields is filled in as packages are initialized.
var formerFields = map[reflect.Type][]formerField{}

// Former lets files be read in which the struct S has a field that it has since lost, or that now
// has another name or type. F is the type that the field had.
//
// For each S in such a file, adopt is given the old value once the other fields have been read,
// and before the File hook. An adopt that does nothing drops the value.
func Former[S, F any](name string, adopt func(owner *S, old F)) {
	t := reflect.TypeFor[S]()
	formerFields[t] = append(formerFields[t], formerField{name, reflect.TypeFor[F](), func(owner, old unsafe.Pointer) {
		adopt((*S)(owner), *(*F)(old))
	}})
}

// formerSteps returns the step that reads a former field and sets it aside, and the step that hands
// it to its struct. The values wait on a stack, so a struct must take its own in reverse.
func formerSteps(f field) (read, adopt step) {
	read.call = func(c *Codec, _ unsafe.Pointer) {
		c.afford(1, f.size, 0)
		old := reflect.New(f.Type).UnsafePointer()
		c.walk(f.shape, old)
		c.setAside = append(c.setAside, old)
	}
	adopt.call = func(c *Codec, owner unsafe.Pointer) {
		last := len(c.setAside) - 1
		f.adopt(owner, c.setAside[last])
		c.setAside = c.setAside[:last]
	}
	return read, adopt
}
