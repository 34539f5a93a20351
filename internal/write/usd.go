package write

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng-sim/throng/internal/text"
)

type usdEncoder struct {
	out     buffer
	spools  *spools // nil for a single frame
	options *Options
	codes   codebooks

	attributes  []usdAttribute
	translation [3]float64 // of the prim, where float points would lose detail
	placed      bool
	first, last int64
}

func (e *usdEncoder) frame(s sheet) error {
	fields := s.fields
	if e.last = s.number; !e.placed && s.rows > 0 {
		e.place(fields)
	}
	if e.options.BlenderTypes {
		e.codes.learn(fields)
	}
	if e.attributes == nil {
		if err := e.start(fields); err != nil {
			return err
		}
	}
	for i := range e.attributes {
		a := &e.attributes[i]
		if err := a.checkFit(&fields[a.parts[0]]); err != nil {
			return err
		}
		out := &a.samples
		if e.spools == nil {
			out = &e.out
			e.open(out, a)
		}
		e.sample(out, a, s)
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
	types := usdTypes
	if e.options.BlenderTypes {
		types = usdBlenderTypes
	}
	e.first, e.attributes = e.last, usdAttributes(fields, types)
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
	if !slices.ContainsFunc(e.attributes, func(a usdAttribute) bool { return a.name == "widths" }) {
		e.out.bytes = fmt.Appendf(e.out.bytes, "    float[] widths = [%v] (interpolation = \"constant\")\n", float32(e.options.Width))
	}
}

// open declares an attribute, and begins its samples.
func (e *usdEncoder) open(out *buffer, a *usdAttribute) {
	if strings.HasPrefix(a.name, "primvars:") {
		out.bytes = fmt.Appendf(out.bytes, `    %s[] %s (interpolation = "vertex"`, a.typeName, a.name)
		if a.coded != nil {
			e.addLegend(out, a.coded)
		}
		out.add(")\n")
	}
	out.bytes = fmt.Appendf(out.bytes, "    %s[] %s.timeSamples = {\n", a.typeName, a.name)
}

func (e *usdEncoder) addLegend(out *buffer, f *field) {
	out.add("; customData = { string[] names = [")
	for code, name := range e.codes.legend(f) {
		if code > 0 {
			out.add(", ")
		}
		usdString(out, name)
		out.spill()
	}
	out.add("] }")
}

func (e *usdEncoder) sample(out *buffer, a *usdAttribute, s sheet) {
	fields := s.fields
	out.bytes = fmt.Appendf(out.bytes, "        %d: [", e.last)
	defer out.add("],\n")
	if a.name == "extent" {
		e.addExtent(out, a, s)
		return
	}
	for row := 0; row < s.rows && out.err == nil; row++ {
		if row > 0 {
			out.add(", ")
		}
		switch f := &fields[a.parts[0]]; {
		case a.coded != nil && f.kind == statuses:
			out.addInt(int64(f.codes[row]))
		case a.coded != nil:
			out.addInt(int64(e.codes.of(f.name).code(f.texts[row])))
		case len(a.parts) == 1:
			usdValue(out, f, row)
		default:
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
			e.open(&e.out, &a)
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
