package write

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng-sim/throng/internal/text"
)

// A usdAttribute is an array with a sample for each frame. A file lists all of
// one attribute's samples together, so until the end each has a spool.
type usdAttribute struct {
	typeName, name string
	parts          []int // the fields that make up an element
	samples        buffer
	spool          *spool
}

type usdEncoder struct {
	out     buffer
	spools  *spools // nil for a single frame
	options *Options

	attributes  []usdAttribute
	translation [3]float64 // of the prim, where float points would lose detail
	placed      bool
	first, last int64
}

func (e *usdEncoder) frame(fields []field) error {
	e.last = fields[0].whole
	if !e.placed && fields[1].rows() > 0 {
		e.place(fields)
	}
	if e.attributes == nil {
		if err := e.start(fields); err != nil {
			return err
		}
	}
	for i := range e.attributes {
		a := &e.attributes[i]
		out := &a.samples
		if e.spools == nil {
			out = &e.out
			a.open(out)
		}
		e.sample(out, a, fields)
		if e.spools == nil {
			out.add("    }\n")
		}
		if err := out.flush(); err != nil {
			return err
		}
	}
	return nil
}

// place moves the prim to the origin if the first particles are far from zero.
func (e *usdEncoder) place(fields []field) {
	if e.placed = true; farFromZero(fields) {
		x := slices.IndexFunc(fields, func(f field) bool { return f.kind == offsets })
		e.translation = [3]float64{fields[x].origin, fields[x+1].origin, fields[x+2].origin}
	}
}

func (e *usdEncoder) start(fields []field) (err error) {
	e.first, e.attributes = e.last, usdAttributes(fields)
	if e.spools == nil {
		e.writeHeader()
		return nil
	}
	for i := range e.attributes {
		a := &e.attributes[i]
		if a.spool, err = e.spools.create(); err != nil {
			return err
		}
		a.samples.w = a.spool
	}
	return nil
}

// usdAttributes groups the fields, with the points first.
func usdAttributes(fields []field) []usdAttribute {
	attributes := []usdAttribute{{typeName: "point3f", name: "points"}, {typeName: "vector3f", name: "velocities"}, {typeName: "int64", name: "ids"}}
	place := map[string]int{"position": 0, "velocity": 1, "id": 2}
	names := nameSet{}
	for _, own := range []bool{false, true} {
		for i, f := range fields {
			if f.own != own || f.kind == constant {
				continue
			}
			name, typeName := f.name, usdTypes[f.kind]
			if f.group != "" {
				name, typeName = f.group, usdGroupTypes[f.group]
			}
			if _, known := place[name]; own || !known {
				place[name] = len(attributes)
				attributes = append(attributes, usdAttribute{typeName: typeName, name: "primvars:" + names.claim(identifier(name))})
			}
			attributes[place[name]].parts = append(attributes[place[name]].parts, i)
		}
	}
	for i, a := range attributes {
		if a.typeName == "quatf" { // USD writes the real part first
			attributes[i].parts = slices.Concat(a.parts[3:], a.parts[:3])
		}
	}
	return attributes
}

var (
	usdTypes      = map[kind]string{wholes: "int64", floats: "float", numbers: "double", flags: "bool", statuses: "string", texts: "string"}
	usdGroupTypes = map[string]string{"path": "point3f", "heading": "vector3f", "orient": "quatf"}
)

func (e *usdEncoder) writeHeader() {
	up := "Z"
	if strings.EqualFold(e.options.Up, "y") {
		up = "Y"
	}
	e.out.bytes = fmt.Appendf(e.out.bytes, `#usda 1.0
(
    defaultPrim = "particles"
    upAxis = "%s"
    metersPerUnit = 1
    timeCodesPerSecond = %[2]v
    framesPerSecond = %[2]v
    startTimeCode = %d
    endTimeCode = %d
)

def Points "particles"
{
`, up, e.options.FPS, e.first, e.last)
	if t := e.translation; t != [3]float64{} {
		e.out.bytes = fmt.Appendf(e.out.bytes, "    double3 xformOp:translate = (%v, %v, %v)\n", t[0], t[1], t[2])
		e.out.add("    uniform token[] xformOpOrder = [\"xformOp:translate\"]\n")
	}
}

func (a *usdAttribute) open(out *buffer) {
	if strings.HasPrefix(a.name, "primvars:") {
		out.bytes = fmt.Appendf(out.bytes, "    %s[] %s (interpolation = \"vertex\")\n", a.typeName, a.name)
	}
	out.bytes = fmt.Appendf(out.bytes, "    %s[] %s.timeSamples = {\n", a.typeName, a.name)
}

func (e *usdEncoder) sample(out *buffer, a *usdAttribute, fields []field) {
	out.bytes = fmt.Appendf(out.bytes, "        %d: [", e.last)
	for row := 0; row < fields[1].rows() && out.err == nil; row++ {
		if row > 0 {
			out.add(", ")
		}
		if len(a.parts) == 1 {
			usdValue(out, &fields[a.parts[0]], row)
		} else {
			before := "("
			for axis, part := range a.parts {
				f := &fields[part]
				origin := f.origin
				if f.kind == offsets {
					origin -= e.translation[axis]
				}
				out.bytes, before = text.AppendOffset(append(out.bytes, before...), origin, f.floats[row]), ", "
			}
			out.add(")")
		}
		out.spill()
	}
	out.add("],\n")
}

func usdValue(out *buffer, f *field, row int) {
	switch f.kind {
	case wholes:
		out.addInt(f.wholes[row])
	case numbers:
		out.bytes = text.AppendFloat(out.bytes, f.numbers[row])
	case flags:
		if f.flags[row] {
			out.add("1")
		} else {
			out.add("0")
		}
	case statuses:
		usdString(out, f.texts[f.codes[row]])
	case texts:
		usdString(out, f.texts[row])
	default:
		out.bytes = text.AppendOffset(out.bytes, 0, f.floats[row])
	}
}

func usdString(out *buffer, s string) {
	out.add(`"`)
	for _, c := range []byte(strings.ToValidUTF8(s, "\ufffd")) {
		switch {
		case c == '"' || c == '\\':
			out.bytes = append(out.bytes, '\\', c)
		case c < ' ' || c == 0x7f:
			out.bytes = fmt.Appendf(out.bytes, `\%03o`, c)
		default:
			out.bytes = append(out.bytes, c)
		}
	}
	out.add(`"`)
}

func (e *usdEncoder) finish() error {
	if e.spools != nil {
		e.writeHeader()
		for _, a := range e.attributes {
			a.open(&e.out)
			if err := e.out.flush(); err != nil {
				return err
			}
			if err := a.spool.moveTo(e.out.w); err != nil {
				return err
			}
			e.out.add("    }\n")
		}
	}
	e.out.add("}\n")
	return e.out.flush()
}
