package document

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Set applies a change such as "travel.speed=2", making tables as needed.
//
// An item of a list is picked by its index, as in graph.1.file or graph[1].file,
// and a table also by its name. The only table of a list needs neither. The value
// is TOML, or else plain text. With no value, the key is removed.
func (d *Document) Set(change string) error {
	d.changes = append(d.changes, change)
	at := ^place(len(d.changes) - 1)
	key, typed, ok := strings.Cut(change, "=")
	parts := strings.Split(strings.NewReplacer("[", ".", "]", "").Replace(strings.TrimSpace(key)), ".")
	if !ok || slices.Contains(parts, "") || len(parts) > maxNesting {
		return d.errorAt(at, "write it as key=value, such as travel.speed=2")
	}
	c := cursor{schema: d.schema, at: at, node: &d.root}
	typed = strings.TrimSpace(typed)
	c.removing = typed == ""
	for _, part := range parts {
		if err := c.enter(part); err != nil {
			return d.errorAt(at, "%w", err)
		}
	}
	if c.removing {
		c.parent.remove(c.node)
		return nil
	}
	value, err := d.parseValue(typed, at)
	if err != nil {
		return err
	}
	if *c.node = value; d.schema.has(c.name) {
		d.checkKeys(c.node, c.name)
	}
	return d.err
}

func (d *Document) parseValue(typed string, at place) (node, error) {
	holder, b := newNode(table, at), builder{doc: d, change: at}
	err := b.build([]byte("value = "+typed), &holder)
	switch {
	case err == nil && len(holder.items) == 1:
		return holder.items[0], nil
	case err != nil && strings.ContainsAny(typed[:1], `[{"'`):
		return node{}, err
	}
	return node{kind: str, at: at, body: &body{text: typed}}, nil
}

// A cursor walks down a dotted key.
type cursor struct {
	schema       Schema
	at           place
	removing     bool
	parent, node *node
	name         string // in the schema
}

func (c *cursor) enter(part string) error {
	index, err := strconv.Atoi(part)
	isIndex, listed := err == nil && index >= 0, c.schema.has(c.name)
	isKey := listed && slices.Contains(c.schema.Keys(c.name), respell(part))
	if listed && c.name != "" && c.node.kind == table && (isIndex || !isKey && c.node.named(part)) {
		only := *c.node
		*c.node = newNode(list, only.at)
		c.node.push(only)
	}
	switch {
	case c.node.kind == table:
		return c.enterKey(part, listed, isKey)
	case c.node.kind != list:
		return fmt.Errorf("%s is a single value, with no part %q; set the whole of it", c.name, shorten(part))
	case isIndex:
		return c.enterItem(index)
	case !listed:
		return fmt.Errorf("%s is a list; pick an item by its index, from 0", c.name)
	case isKey && len(c.node.items) > 1:
		return fmt.Errorf("there are %d of [[%s]]; pick one by its name or its index, as in %[2]s.0.%s", len(c.node.items), c.name, part)
	case isKey:
		if err := c.enterItem(0); err != nil {
			return err
		}
		return c.enter(part)
	}
	if index = slices.IndexFunc(c.node.items, func(n node) bool { return n.named(part) }); index < 0 {
		return errors.New(c.schema.unknown(c.name, part))
	}
	return c.enterItem(index)
}

func (n *node) named(name string) bool {
	if n.kind != table {
		return false
	}
	own := n.find("name")
	return own != nil && own.kind == str && own.text == name
}

func (c *cursor) enterKey(key string, listed, known bool) error {
	if listed && !known {
		return errors.New(c.schema.unknown(c.name, key))
	}
	if listed {
		key = respell(key)
	}
	next := c.node.find(key)
	if next == nil {
		if next = new(newNode(table, c.at)); !c.removing {
			next = c.node.add(key, *next)
		}
	}
	c.parent, c.node, c.name = c.node, next, join(c.name, key)
	return nil
}

// enterItem goes to an item of a list, or just past the last to a new one.
func (c *cursor) enterItem(index int) error {
	count := len(c.node.items)
	if index > count || index == count && c.removing {
		return fmt.Errorf("%s has no item %d; it has %d, counted from 0", c.name, index, count)
	}
	if index == count {
		c.node.push(newNode(table, c.at))
	}
	c.parent, c.node = c.node, &c.node.items[index]
	return nil
}
