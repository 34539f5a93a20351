package document

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/throng-sim/throng/internal/text"
)

// A Schema gives the keys of each table, separated by spaces, under the table's
// dotted name. The top table's name is "". Every table also has "enabled", and
// the tables within it. A table that is not listed may have any keys.
type Schema map[string]string

// Keys returns all the keys of a table.
func (s Schema) Keys(name string) []string {
	keys := append(strings.Fields(s[name]), "enabled")
	for _, other := range slices.Sorted(maps.Keys(s)) {
		if last := other[strings.LastIndex(other, ".")+1:]; last != "" && join(name, last) == other {
			keys = append(keys, last)
		}
	}
	return keys
}

func (s Schema) has(name string) bool {
	_, ok := s[name]
	return ok
}

func join(name, key string) string {
	if name == "" {
		return key
	}
	return name + "." + key
}

// respell gives the schema's spelling of the words that have two.
var respell = strings.NewReplacer("neighbor", "neighbour", "colour", "color").Replace

// CheckKeys returns an error for the first key that is not in the schema. It
// must come before any value is read or set, since it settles the spellings.
func (d *Document) CheckKeys() error {
	d.checkKeys(&d.root, "")
	return d.err
}

func (d *Document) checkKeys(n *node, name string) {
	if n.kind == list {
		for i := 0; i < len(n.items) && d.err == nil; i++ {
			d.checkKeys(&n.items[i], name)
		}
	}
	if n.kind != table {
		return
	}
	known := d.schema.Keys(name)
	for i := 0; i < len(n.keys) && d.err == nil; i++ {
		item, typed, key := &n.items[i], n.keys[i], respell(n.keys[i])
		switch {
		case !slices.Contains(known, key):
			d.Fail(d.errorAt(item.at, "%s", d.schema.unknown(name, typed)))
		case key != typed && n.find(key) != nil:
			d.Fail(d.errorAt(item.at, "%q and %q are one key; keep one", typed, key))
		case key != typed:
			delete(n.index, typed)
			n.keys[i], n.index[key] = key, i
		}
		if inner := join(name, key); d.schema.has(inner) {
			d.checkKeys(item, inner)
		}
	}
}

// unknown words the fault of a key that a table does not have.
func (s Schema) unknown(name, key string) string {
	cause := fmt.Sprintf("unknown key %q", shorten(key))
	if name != "" {
		cause += " in [" + name + "]"
	}
	nearest, likely := text.Nearest(shorten(respell(key)), s.Keys(name))
	var homes []string
	for _, other := range slices.Sorted(maps.Keys(s)) {
		switch {
		case !slices.Contains(s.Keys(other), respell(key)):
		case other == "":
			homes = append(homes, "at the top of the file, above every table")
		case s.has(join(other, key)):
			homes = append(homes, "in the header ["+join(other, key)+"]")
		default:
			homes = append(homes, "in ["+other+"]")
		}
	}
	switch {
	case len(homes) > 0:
		return fmt.Sprintf("%s; it belongs %s (the nearest key here is %q)", cause, strings.Join(homes, " or "), nearest)
	case likely:
		return fmt.Sprintf("%s; did you mean %q?", cause, nearest)
	}
	return fmt.Sprintf("%s; the nearest is %q, of %s", cause, nearest, strings.Join(s.Keys(name), ", "))
}
