package document

import (
	"cmp"
	"iter"
	"slices"
)

// Key returns a key of a table, which may be absent. So may the table.
func (v Value) Key(key string) Value {
	inner := Value{doc: v.doc, name: join(v.name, key), near: cmp.Or(v.node, v.near)}
	if v.is(table) {
		inner.node = v.node.find(key)
	} else if v.node != nil {
		v.Want("one table, headed [" + v.name + "]")
	}
	return inner
}

// Pairs yields a table's keys and values in the file's order.
func (v Value) Pairs() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if !v.is(table) {
			if v.node != nil {
				v.Want("a table, such as { name = value }")
			}
			return
		}
		for _, key := range v.node.keys {
			if v.doc.err != nil || !yield(key, v.Key(key)) {
				return
			}
		}
	}
}

// On reports whether a table is there, and does not say enabled = false.
func (v Value) On() bool { return v.node != nil && v.Key("enabled").Bool(true) }

// Table returns the table at a key. One that is turned off is absent.
func (v Value) Table(key string) Value {
	inner := v.Key(key)
	if inner.Len() == 1 && inner.Item(0).is(table) {
		inner = inner.Item(0)
	}
	if !inner.On() {
		inner.node = nil
	}
	return inner
}

// Tables returns the [[tables]] or the one [table] at a key, on or off.
func (v Value) Tables(key string) []Value {
	inner := v.Key(key)
	if inner.is(table) {
		return []Value{inner}
	}
	if inner.node != nil && (!inner.IsList() || inner.Len() > 0 && !inner.Item(0).is(table)) {
		inner.Want("a table, headed [[" + inner.name + "]]")
		return nil
	}
	tables := make([]Value, inner.Len())
	for i := range tables {
		tables[i] = inner.Item(i)
	}
	return tables
}

// Exclude refuses a table that has more than one of the keys. One that is set from
// the command line takes the place of those in the file.
func (v Value) Exclude(keys ...string) {
	isSet := func(key string) bool { return v.Key(key).Given() && v.Key(key).node.at < 0 }
	anySet, first := slices.ContainsFunc(keys, isSet), ""
	for _, key := range keys {
		switch inner := v.Key(key); {
		case !inner.Given():
		case anySet && !isSet(key):
			v.node.remove(inner.node)
		case first != "":
			inner.Fail("[%s] has both %s and %s; keep one", v.name, first, key)
		default:
			first = key
		}
	}
}

// Len returns the length of a list, and 0 for anything else.
func (v Value) Len() int {
	if !v.is(list) {
		return 0
	}
	return len(v.node.items)
}

// Item returns an item of a list. The index must be below Len.
func (v Value) Item(index int) Value {
	return Value{doc: v.doc, node: &v.node.items[index], name: v.name, item: true}
}

// Items yields the items of a list, until the document has a fault.
func (v Value) Items() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		if v.node != nil && !v.is(list) {
			v.Want("a list, in [brackets]")
		}
		for i := range v.Len() {
			if v.doc.err != nil || !yield(i, v.Item(i)) {
				return
			}
		}
	}
}

// Plain returns the value in the types that encoding/json writes.
func (v Value) Plain() any {
	switch v.node.kind {
	case table:
		pairs := map[string]any{}
		for key, value := range v.Pairs() {
			pairs[key] = value.Plain()
		}
		return pairs
	case list:
		items := make([]any, v.Len())
		for i, item := range v.Items() {
			items[i] = item.Plain()
		}
		return items
	case str:
		return v.node.text
	case truth:
		return v.Bool(false)
	case whole:
		return int64(v.node.bits)
	}
	return v.Number(0)
}
