package state

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/throng-sim/throng/internal/fault"
)

// An object is what a pointer or a slice refers to.
type object struct {
	at    unsafe.Pointer
	count int // of a slice's elements; -1 for a pointer
	shape *shape
}

// A reference is a varint: nil, an object that follows, or the number of an earlier one
// plus firstNumber.
const (
	nilReference = iota
	newObject
	firstNumber
)

// compound writes or reads a value that is not just its bytes.
func (c *Codec) compound(s *shape, at unsafe.Pointer) {
	switch s.kind {
	case reflect.Int: // of 32 bits
		wide := int64(*(*int)(at))
		Value(c, &wide)
		if c.Require(int64(int(wide)) == wide, "a number needs 64 bits"); c.Loading() {
			*(*int)(at) = int(wide)
		}
	case reflect.String:
		if text := c.text(*(*string)(at)); c.Loading() {
			*(*string)(at) = text
		}
	case reflect.Array:
		c.walkAll(s.elem, at, s.Len())
	case reflect.Pointer:
		c.pointer(s.elem, (*unsafe.Pointer)(at))
	case reflect.Slice:
		c.slice(s, at)
	case reflect.Map:
		c.entries(s, s.value(at))
	case reflect.Interface:
		c.concrete(s.value(at))
	default:
		c.Check(cannotSave(s.Type))
	}
}

func cannotSave(t reflect.Type) error {
	return fault.Invalid.Errorf("the state holds a %v, which cannot be saved: do without the feature that uses it", t)
}

// refer writes a reference to an object, and reports whether its content must follow.
func (c *Codec) refer(o object) bool {
	number, known := c.numbers[o]
	switch {
	case o.at == nil:
		c.count(nilReference)
	case known:
		c.count(firstNumber + number)
	default:
		c.numbers[o] = len(c.numbers)
		c.count(newObject)
	}
	return o.at != nil && !known
}

// resolve reads a reference. Unless the object is new, it returns it.
func (c *Codec) resolve(s *shape, isPointer bool) (o object, isNew bool) {
	reference := c.count(0)
	if reference >= firstNumber {
		c.Require(reference-firstNumber < len(c.objects), "it refers to something that it does not hold")
		o = c.objects[reference-firstNumber]
		c.Require(o.shape == s && (o.count < 0) == isPointer, "it refers to something of another type")
	}
	return o, reference == newObject
}

// pointer reads into the object that a pointer has already, if any: the constructors have
// tied those to each other and to the workers.
func (c *Codec) pointer(s *shape, p *unsafe.Pointer) {
	if !c.Loading() {
		if c.refer(object{*p, -1, s}) {
			c.walk(s, *p)
		}
		return
	}
	o, isNew := c.resolve(s, true)
	if !isNew {
		*p = o.at
		return
	}
	if _, taken := c.numbers[object{*p, -1, s}]; taken || *p == nil {
		c.afford(1, s.size, 0)
		*p = reflect.New(s.Type).UnsafePointer()
	}
	o = object{*p, -1, s}
	c.objects, c.numbers[o] = append(c.objects, o), len(c.objects)
	c.walk(s, *p)
}

func (c *Codec) slice(s *shape, at unsafe.Pointer) {
	h, isBytes := (*sliceHeader)(at), s.elem.kind == reflect.Uint8
	switch {
	case !c.Loading() && h.data != nil && (h.len == 0 || isBytes): // these have no number, since routes are so many
		c.count(newObject)
	case !c.Loading():
		if !c.refer(object{h.data, h.len, s.elem}) {
			return
		}
	default:
		if o, isNew := c.resolve(s.elem, false); !isNew {
			*h = sliceHeader{o.at, o.count, o.count}
			return
		}
	}
	if count := c.count(h.len); c.Loading() {
		if count > 0 {
			c.afford(count, s.elem.size, c.layoutOf(s.elem).least)
		}
		if s.value(at).Set(reflect.MakeSlice(s.Type, count, count)); count > 0 && !isBytes {
			c.objects = append(c.objects, object{h.data, count, s.elem})
		}
	}
	if h.len > 0 {
		c.walkAll(s.elem, h.data, h.len)
	}
}

// entries writes or reads a map: 0 if it is nil, or else its length plus one, and then its
// keys and values in turn.
func (c *Codec) entries(s *shape, m reflect.Value) {
	count := m.Len() + 1
	if m.IsNil() {
		count = 0
	}
	count = c.count(count)
	key, value := reflect.New(s.key.Type).Elem(), reflect.New(s.elem.Type).Elem()
	pair := func() {
		c.walk(s.key, key.Addr().UnsafePointer())
		c.walk(s.elem, value.Addr().UnsafePointer())
	}
	if !c.Loading() {
		for _, e := range sortedEntries(m) {
			key.Set(e.key)
			value.Set(e.value)
			pair()
		}
		return
	}
	if m.SetZero(); count > 0 {
		c.afford(count-1, s.key.size+s.elem.size, 1)
		m.Set(reflect.MakeMap(s.Type))
	}
	for range count - 1 {
		key.SetZero()
		value.SetZero()
		pair()
		m.SetMapIndex(key, value)
	}
}

type entry struct {
	key, value reflect.Value
	text       string
}

// sortedEntries orders a map by its printed keys, so that one state gives one file.
func sortedEntries(m reflect.Value) (all []entry) {
	for key, value := range m.Seq2() {
		all = append(all, entry{key, value, fmt.Sprint(key)})
	}
	slices.SortFunc(all, func(a, b entry) int { return cmp.Compare(a.text, b.text) })
	return all
}

// concrete writes or reads an interface: the name that Concrete gave its type, and a pointer.
func (c *Codec) concrete(v reflect.Value) {
	var name string
	var p unsafe.Pointer
	if !c.Loading() && !v.IsNil() {
		for known, t := range concreteTypes {
			if t == v.Elem().Type() {
				name, p = known, v.Elem().UnsafePointer()
			}
		}
		if name == "" {
			c.Check(cannotSave(v.Elem().Type()))
		}
	}
	if name = c.text(name); name == "" {
		return
	}
	t := concreteTypes[name]
	c.Require(t != nil && t.AssignableTo(v.Type()), "it names an unknown type")
	if c.pointer(shapeOf(t.Elem()), &p); c.Loading() {
		v.Set(reflect.NewAt(t.Elem(), p))
	}
}
