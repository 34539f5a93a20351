package text

import (
	"bytes"
	"strings"
)

// A Number is a value with what its spelling says about the decimal mark.
type Number struct {
	// Value takes Mark for the decimal mark.
	Value float64
	// Mark is '.' or ',', or 0 if the spelling suits both.
	Mark byte
	// Doubtful is set if Mark might part thousands instead, as in 1,234.
	Doubtful bool
	// Grouped is set if thousands are surely parted, as in 1,234.5.
	Grouped bool
}

// typography maps the signs and group separators of typeset numbers to ASCII.
var typography = strings.NewReplacer("\u2212", "-", "\u2013", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "\u2019", "'")

// ParseFloat reads a finite number as people write it: with either decimal
// mark, thousands in groups, or a typeset minus. All of b must be the number.
func ParseFloat(b []byte) (Number, bool) {
	if len(b) == 0 || b[0] > '9' && b[0] < 0x80 {
		return Number{}, false
	}
	if bytes.ContainsFunc(b, func(r rune) bool { return r >= 0x80 }) {
		b = []byte(typography.Replace(String(b)))
	}
	for _, mark := range []byte{'.', ','} {
		value, used := ScanFloat(b, mark)
		if used != len(b) || b[used-1] == ',' {
			continue
		}
		if bytes.IndexByte(b, mark) < 0 {
			return Number{Value: value}, true
		}
		_, rest, grouped := ungroup(b)
		return Number{Value: value, Mark: mark, Doubtful: grouped && len(rest) == 0}, true
	}
	return parseGrouped(b)
}

func parseGrouped(b []byte) (Number, bool) {
	whole, rest, grouped := ungroup(b)
	if !grouped {
		return Number{}, false
	}
	var mark byte
	switch separator := b[len(b)-len(rest)-4]; {
	case separator == '.':
		mark = ','
	case separator == ',':
		mark = '.'
	case len(rest) > 0:
		mark = rest[0]
	}
	if len(rest) > 0 && (rest[0] != mark || mark != '.' && mark != ',') {
		return Number{}, false
	}
	value, used := ScanFloat(append(whole, rest...), mark)
	return Number{Value: value, Mark: mark, Grouped: true}, used == len(whole)+len(rest)
}

// ungroup reads the likes of -12,345,678 from the start of b, and returns it
// without separators, and what follows it.
func ungroup(b []byte) (whole, rest []byte, ok bool) {
	digits := func(b []byte) int { return len(b) - len(bytes.TrimLeft(b, "0123456789")) }
	rest = bytes.TrimLeft(b, "+-")
	lead := digits(rest)
	if lead < 1 || lead > 3 || rest[0] == '0' || lead == len(rest) || strings.IndexByte(".,' ", rest[lead]) < 0 {
		return nil, nil, false
	}
	rest = rest[lead:]
	whole = append(whole, b[:len(b)-len(rest)]...)
	for separator := rest[0]; len(rest) > 0 && rest[0] == separator && digits(rest[1:]) == 3; rest = rest[4:] {
		whole, ok = append(whole, rest[1:4]...), true
	}
	return whole, rest, ok
}
