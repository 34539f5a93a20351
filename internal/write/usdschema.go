package write

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/text"
)

// A usdAttribute is an array with a sample for each frame. A file lists all of
// one attribute's samples together, so until the end each has a spool.
type usdAttribute struct {
	typeName, name string
	parts          []int // the fields that make up an element
	// coded is the field whose texts are written as numbers, if any. It has no rows.
	coded   *field
	samples buffer
	spool   *spool
}

var (
	usdTypes = map[kind]string{wholes: "int64", floats: "float", numbers: "double", flags: "bool", statuses: "string", texts: "string"}
	// Blender's importer stops at the first double, int64 or string primvar.
	usdBlenderTypes = map[kind]string{wholes: "int", floats: "float", numbers: "float", flags: "int", statuses: "int", texts: "int"}
	usdGroupTypes   = map[string]string{"path": "point3f", "heading": "vector3f", "normal": "normal3f", "orient": "quatf"}
)

// withUSDFields adds what only USD has.
func (s *Frames) withUSDFields(fields []field, f *Frame) []field {
	if f.Widths != nil {
		fields = append(fields, field{name: "widths", kind: floats, floats: f.Widths})
	}
	id := slices.IndexFunc(fields, func(f field) bool { return f.name == "id" && !f.own })
	switch {
	case !s.options.BlenderTypes:
	case s.options.Labels != nil: // the numbers behind labels are too large for an int
		fields = slices.DeleteFunc(fields, func(f field) bool { return f.kind == wholes && f.name != "id" })
	case id >= 0: // Blender makes attributes only of primvars
		fields = append(fields, field{name: "id", own: true, kind: wholes, wholes: f.IDs})
	}
	return fields
}

// usdAttributes groups the fields, with the points first and their extent last.
func usdAttributes(fields []field, types map[kind]string) []usdAttribute {
	attributes := []usdAttribute{
		{typeName: "point3f", name: "points"}, {typeName: "vector3f", name: "velocities"},
		{typeName: "int64", name: "ids"}, {typeName: "float", name: "widths"},
	}
	place := map[string]int{"position": 0, "velocity": 1, "id": 2, "widths": 3}
	names := nameSet{}
	for _, own := range []bool{false, true} {
		for i, f := range fields {
			if f.own != own || f.kind == constant {
				continue
			}
			name, typeName := f.name, types[f.kind]
			if f.group != "" {
				name, typeName = f.group, usdGroupTypes[f.group]
			}
			if _, known := place[name]; own || !known {
				place[name] = len(attributes)
				attributes = append(attributes, usdAttribute{typeName: typeName, name: "primvars:" + names.claim(identifier(name))})
			}
			a := &attributes[place[name]]
			if a.parts = append(a.parts, i); typeName == "int" && (f.kind == statuses || f.kind == texts) {
				a.coded = new(f.emptied())
			}
		}
	}
	for i, a := range attributes {
		if a.typeName == "quatf" { // USD writes the real part first
			attributes[i].parts = slices.Concat(a.parts[3:], a.parts[:3])
		}
	}
	attributes = append(attributes, usdAttribute{typeName: "float3", name: "extent", parts: attributes[0].parts})
	return slices.DeleteFunc(attributes, func(a usdAttribute) bool { return a.parts == nil })
}

// checkFit fails if a field has a value that an attribute's type cannot hold.
func (a *usdAttribute) checkFit(f *field) error {
	tooLarge := func(v float64) bool { return math.Abs(v) > math.MaxFloat32 }
	if a.typeName == "int" && !fitInt32(f.wholes) || a.typeName == "float" && slices.ContainsFunc(f.numbers, tooLarge) {
		return fmt.Errorf(`column %s has a value too large for Blender's %s; leave it out of [output], or set usd_types = "exact"`, f.name, a.typeName)
	}
	return nil
}

// addExtent adds the two corners of a box that holds every point at its full width.
func (e *usdEncoder) addExtent(out *buffer, a *usdAttribute, s sheet) {
	reach := e.options.Width / 2
	if i := slices.IndexFunc(s.fields, func(f field) bool { return f.name == "widths" && !f.own }); i >= 0 && s.rows > 0 {
		reach = float64(slices.Max(s.fields[i].floats)) / 2
	}
	var corners [2][3][]byte
	for axis, part := range a.parts {
		var lo, hi float64
		if f := &s.fields[part]; s.rows > 0 {
			origin := f.origin - e.translation[axis]
			lo, hi = origin+float64(slices.Min(f.floats))-reach, origin+float64(slices.Max(f.floats))+reach
		}
		corners[0][axis], corners[1][axis] = text.AppendOffset(nil, 0, float32(lo)), text.AppendOffset(nil, 0, float32(hi))
	}
	lo, hi := corners[0], corners[1]
	out.bytes = fmt.Appendf(out.bytes, "(%s, %s, %s), (%s, %s, %s)", lo[0], lo[1], lo[2], hi[0], hi[1], hi[2])
}
