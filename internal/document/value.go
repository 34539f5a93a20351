package document

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-sim/throng/internal/text"
)

// A Value is part of a document, or a key that is absent from it.
type Value struct {
	doc  *Document
	node *node // nil if absent
	name string
	item bool // of the list with that name
	// near is the table that an absent key is missing from.
	near *node
}

// Given reports whether the value is there.
func (v Value) Given() bool { return v.node != nil }

// Name returns the value's dotted key.
func (v Value) Name() string { return v.name }

// IsText reports whether the value is a string.
func (v Value) IsText() bool { return v.is(str) }

// IsList reports whether the value is an array.
func (v Value) IsList() bool { return v.is(list) }

// IsBool reports whether the value is true or false.
func (v Value) IsBool() bool { return v.is(truth) }

func (v Value) is(k kind) bool { return v.node != nil && v.node.kind == k }

// Errorf returns an error that begins with where the value is.
func (v Value) Errorf(format string, args ...any) error {
	n := v.node
	if n == nil {
		n = v.near
	}
	if n == nil || n == &v.doc.root {
		return fmt.Errorf("%s: %w", v.doc.file, fmt.Errorf(format, args...))
	}
	return v.doc.errorAt(n.at, format, args...)
}

// Fail records a fault in the value, unless the document has one already.
func (v Value) Fail(format string, args ...any) {
	if v.doc.err == nil {
		v.doc.err = v.Errorf(format, args...)
	}
}

// Blame records err, if it is not nil, as a fault in the value.
func (v Value) Blame(err error) {
	if err != nil {
		v.Fail("%w", err)
	}
}

// Want records that the value is not what it should be.
func (v Value) Want(what string) {
	switch {
	case v.doc.err != nil:
	case v.item:
		v.Fail("an item of %s is %s; give %s", shorten(v.name), v, what)
	default:
		v.Fail("%s is %s; give %s", shorten(v.name), v, what)
	}
}

// String shows the value for a message.
func (v Value) String() string {
	switch {
	case v.node == nil:
		return "missing"
	case v.is(table):
		return "a table"
	case v.is(list):
		return fmt.Sprintf("a list of %d", v.Len())
	case v.is(str):
		return strconv.Quote(shorten(v.node.text))
	case v.is(truth):
		return strconv.FormatBool(v.node.bits != 0)
	case v.is(whole):
		return strconv.FormatInt(int64(v.node.bits), 10)
	}
	return strconv.FormatFloat(math.Float64frombits(v.node.bits), 'g', -1, 64)
}

// Number returns a finite number, or otherwise if it is absent.
func (v Value) Number(otherwise float64) float64 {
	switch {
	case v.node == nil:
	case v.is(whole):
		return float64(int64(v.node.bits))
	case !v.is(fraction):
		v.wantNumber("a number")
	case math.Abs(math.Float64frombits(v.node.bits)) <= math.MaxFloat64:
		return math.Float64frombits(v.node.bits)
	default:
		v.Want("a finite number")
	}
	return otherwise
}

func (v Value) wantNumber(what string) {
	if v.is(str) {
		if _, err := strconv.ParseFloat(v.node.text, 64); err == nil {
			what += ", without quotes"
		}
	}
	v.Want(what)
}

// Whole returns a whole number from lo to hi, or otherwise if it is absent.
// It may be written as 1e6.
func (v Value) Whole(otherwise, lo, hi int64) int64 {
	if v.node == nil {
		return otherwise
	}
	n, ok := int64(v.node.bits), v.is(whole)
	if f := math.Float64frombits(v.node.bits); v.is(fraction) && f == math.Trunc(f) && math.Abs(f) <= 1<<53 {
		n, ok = int64(f), true
	}
	if !ok || n < lo || n > hi {
		v.wantNumber(fmt.Sprintf("a whole number from %d to %d", lo, hi))
		return otherwise
	}
	return n
}

// Int is Whole for an int.
func (v Value) Int(otherwise, lo, hi int) int {
	return int(v.Whole(int64(otherwise), int64(lo), int64(hi)))
}

// Bool returns true or false, or otherwise if it is absent.
func (v Value) Bool(otherwise bool) bool {
	if v.is(truth) {
		return v.node.bits != 0
	}
	if v.node != nil {
		v.Want("true or false, without quotes")
	}
	return otherwise
}

// Text returns a string, or otherwise if it is absent.
func (v Value) Text(otherwise string) string {
	switch {
	case v.node == nil:
	case v.is(str):
		return v.node.text
	case v.node.at < 0 && v.is(whole): // a shell takes the quotes off
		return v.String()
	default:
		v.Want(`text, in "quotes"`)
	}
	return otherwise
}

// Choice returns the index of a string among the choices, in any letter case.
// The first is the default.
func (v Value) Choice(choices ...string) int {
	if v.node == nil {
		return 0
	}
	what := fmt.Sprintf(`"%s" or %q`, strings.Join(choices[:len(choices)-1], `", "`), choices[len(choices)-1])
	if v.is(str) {
		if i := slices.Index(choices, strings.ToLower(v.node.text)); i >= 0 {
			return i
		}
		if nearest, likely := text.Nearest(shorten(v.node.text), choices); likely {
			what += fmt.Sprintf(" (did you mean %q?)", nearest)
		}
	}
	v.Want(what)
	return 0
}
