package document

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

var tooDeep = fmt.Sprintf("the nesting is over %d levels deep, which is the limit; check the brackets", maxNesting)

// A builder turns the expressions of go-toml's parser into nodes that know their
// places, which its decoder does not keep. It knows none of TOML's rules, and
// fails only where a key would have two values or a limit is passed.
type builder struct {
	doc *Document
	// change, if below 0, is the place of everything that is built.
	change place
	// last is the place of the latest key or value.
	last place
	// depth counts the open brackets.
	depth int
}

func (b *builder) build(source []byte, root *node) error {
	var parser unstable.Parser
	parser.Reset(source)
	current := *root
	for parser.NextExpression() && b.doc.err == nil {
		if e := parser.Expression(); e.Kind == unstable.KeyValue {
			b.keyValue(&current, e)
		} else {
			current = b.header(root, e)
		}
	}
	if fault, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		offset := min(max(cap(source)-cap(fault.Highlight), 0), len(source))
		return b.doc.errorAt(b.place(offset), "%s", explainSyntax(source, offset, fault.Message))
	}
	return b.doc.err
}

func (b *builder) place(offset int) place {
	if b.last = place(offset); b.change < 0 {
		b.last = b.change
	}
	return b.last
}

func (b *builder) fail(format string, args ...any) {
	if b.doc.err == nil { // finding the line takes a pass over the source
		b.doc.err = b.doc.errorAt(b.last, format, args...)
	}
}

// within reports whether so many levels of nesting are allowed, and fails if not.
func (b *builder) within(levels int) bool {
	if levels > maxNesting {
		b.fail("%s", tooDeep)
	}
	return levels <= maxNesting
}

// descend follows all but the last part of a dotted key, and returns that part.
func (b *builder) descend(from *node, parts unstable.Iterator) (parent *node, key string) {
	for dots := 0; parts.Next() && b.within(dots); dots++ {
		key = string(parts.Node().Data)
		at := b.place(int(parts.Node().Raw.Offset))
		if parts.IsLast() {
			break
		}
		next := from.find(key)
		switch {
		case next == nil:
			from = from.add(key, newNode(table, at))
		case next.kind == table:
			from = next
		case next.headed:
			from = &next.items[len(next.items)-1]
		default:
			b.repeated(key, next)
		}
	}
	return from, key
}

func (b *builder) repeated(key string, first *node) {
	if first.at < 0 {
		b.fail("%q is given twice; keep one", shorten(key))
	} else if b.doc.err == nil {
		b.fail("%q is already given on line %d; keep one", shorten(key), b.doc.line(first.at))
	}
}

// header returns the table that a [header] or a [[header]] opens.
func (b *builder) header(root *node, e *unstable.Node) node {
	parent, key := b.descend(root, e.Key())
	old, many := parent.find(key), e.Kind == unstable.ArrayTable
	fresh := newNode(table, b.last)
	switch {
	case old == nil && many:
		old = parent.add(key, newNode(list, b.last))
		old.headed = true
	case old == nil:
		old = parent.add(key, fresh)
	}
	switch {
	case many && old.kind == list && old.headed:
		return *old.push(fresh)
	case !many && old.kind == table && !old.headed:
		old.headed = true
		return *old
	case old.kind == table || old.headed:
		b.fail("the table %q is already begun on line %d; merge the two or, where several are allowed, head each with double brackets",
			shorten(key), b.doc.line(old.at))
	default:
		b.repeated(key, old)
	}
	return fresh
}

func (b *builder) keyValue(into *node, e *unstable.Node) {
	parent, key := b.descend(into, e.Key())
	if old := parent.find(key); old != nil {
		b.repeated(key, old)
		return
	}
	at := b.last
	parent.add(key, b.value(e.Value())).at = at
}

func (b *builder) value(e *unstable.Node) node {
	if e.Kind == unstable.Array || e.Kind == unstable.InlineTable {
		b.depth++
		defer func() { b.depth-- }()
	}
	if !b.within(b.depth) {
		return newNode(table, b.last)
	}
	if e.Kind == unstable.Array {
		return b.list(e)
	}
	if e.Raw.Length > 0 {
		b.place(int(e.Raw.Offset))
	}
	switch e.Kind {
	case unstable.InlineTable:
		n := newNode(table, b.last)
		for pairs := e.Children(); pairs.Next(); {
			b.keyValue(&n, pairs.Node())
		}
		return n
	case unstable.Bool:
		if e.Data[0] == 't' {
			return node{kind: truth, at: b.last, bits: 1}
		}
		return node{kind: truth, at: b.last}
	case unstable.Integer, unstable.Float:
		return b.number(strings.ReplaceAll(string(e.Data), "_", ""), e.Kind == unstable.Integer)
	}
	return node{kind: str, at: b.last, body: &body{text: string(e.Data)}} // dates too
}

func (b *builder) list(e *unstable.Node) node {
	n, count := newNode(list, b.last), 0
	for items := e.Children(); items.Next(); {
		count++
	}
	n.items = make([]node, 0, count)
	for items := e.Children(); items.Next(); {
		n.push(b.value(items.Node()))
	}
	if count > 0 {
		n.at = n.items[0].at // the parser does not say where a list begins
	}
	return n
}

func (b *builder) number(digits string, isWhole bool) node {
	if isWhole {
		if v, err := strconv.ParseInt(digits, 0, 64); err == nil {
			return node{kind: whole, at: b.last, bits: uint64(v)}
		}
	}
	v, err := strconv.ParseFloat(digits, 64)
	if strings.HasSuffix(digits, "nan") {
		v = math.NaN()
	} else if err != nil {
		b.fail("the number %s is too large; use a smaller one", shorten(digits))
	}
	return node{kind: fraction, at: b.last, bits: math.Float64bits(v)}
}
