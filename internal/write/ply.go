package write

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

const plyStart = "ply\nformat binary_little_endian 1.0\ncomment Written by Throng\n"

// A plyType is the type of a property. Only those that every reader knows are used.
type plyType string

const (
	plyByte   plyType = "uchar"
	plyInt    plyType = "int"
	plyFloat  plyType = "float"
	plyDouble plyType = "double"
)

func (t plyType) size() int {
	switch t {
	case plyByte:
		return 1
	case plyDouble:
		return 8
	}
	return 4
}

type plyEncoder struct {
	w      io.Writer
	spools *spools // nil for a single frame
	codes  codebooks
	yIsUp  bool

	spool  *spool
	fields []field // the first frame's, for their names and kinds
	types  []plyType
	rows   int
	block  []byte
}

func (e *plyEncoder) frame(s sheet) (err error) {
	fields := s.fields
	e.rows += s.rows
	e.codes.learn(fields)
	if e.fields == nil {
		e.fields, e.types = fields, plyTypes(fields, e.spools != nil)
		if e.spools == nil {
			err = e.writeHeader()
		} else {
			e.spool, err = e.spools.create()
		}
	}
	switch {
	case err != nil:
		return err
	case e.spool != nil:
		return e.writeRecords(e.spool, s)
	}
	return e.writeRecords(e.w, s)
}

func (e *plyEncoder) finish() error {
	if e.spool == nil {
		return nil
	}
	if err := e.writeHeader(); err != nil {
		return err
	}
	return e.spool.moveTo(e.w)
}

// plyTypes picks the smallest types that lose nothing, even in frames to come.
func plyTypes(fields []field, moreToCome bool) []plyType {
	far := moreToCome || farFromZero(fields)
	types := make([]plyType, len(fields))
	for i, f := range fields {
		switch {
		case f.kind == offsets && far,
			f.kind == wholes && (moreToCome || !fitInt32(f.wholes)),
			f.kind == numbers && (moreToCome || !fitFloat32(f.numbers)):
			types[i] = plyDouble
		case f.kind == constant, f.kind == wholes, f.kind == texts:
			types[i] = plyInt
		case f.kind == flags, f.kind == statuses:
			types[i] = plyByte
		default:
			types[i] = plyFloat
		}
	}
	return types
}

func fitInt32(values []int64) bool {
	return !slices.ContainsFunc(values, func(v int64) bool { return v > math.MaxInt32 })
}

func fitFloat32(values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return float64(float32(v)) != v })
}

func (e *plyEncoder) writeHeader() error {
	out := buffer{w: e.w, bytes: []byte(plyStart)}
	if e.yIsUp {
		out.add("comment up y\n")
	}
	names := uniqueNames(e.fields, identifier)
	for i, f := range e.fields {
		for code, text := range e.codes.legend(&f) {
			out.bytes = fmt.Appendf(out.bytes, "comment %s %d %s\n", names[i], code, plyComment(text))
			out.spill()
		}
	}
	out.bytes = fmt.Appendf(out.bytes, "element vertex %d\n", e.rows)
	for i, name := range names {
		out.bytes = fmt.Appendf(out.bytes, "property %s %s\n", e.types[i], name)
	}
	out.add("end_header\n")
	return out.flush()
}

// plyComment quotes text as one short line of ASCII. Some readers have a small
// line buffer, and some look for the end of the header anywhere.
func plyComment(text string) string {
	const longest = 900
	quoted := strings.ReplaceAll(strconv.QuoteToASCII(text), "end_header", `end\x5fheader`)
	if letters := []rune(text); len(quoted) > longest {
		return plyComment(string(letters[:min(len(letters)*3/4, longest)-3]) + "...")
	}
	return quoted
}
