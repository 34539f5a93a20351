package write

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng-sim/throng/spatial"
)

// A kind is what a field holds, and so which of its slices is set.
type kind int

const (
	constant kind = iota // the frame's number
	wholes               // ids, where -1 is none
	offsets              // floats from origin
	floats
	numbers
	flags
	statuses
	texts
)

// A field is a column of a frame, in a form that every format can write.
type field struct {
	name  string
	kind  kind
	group string // the vector or quaternion that it is part of
	own   bool   // the user's

	origin  float64
	whole   int64
	wholes  []int64
	floats  []float32
	numbers []float64
	flags   []bool
	codes   []uint8
	texts   []string // for statuses, the name of each code
}

func (f *field) rows() int {
	if f.kind == texts {
		return len(f.texts)
	}
	return len(f.wholes) + len(f.floats) + len(f.numbers) + len(f.flags) + len(f.codes)
}

// emptied returns the field without its rows.
func (f *field) emptied() field {
	empty := field{name: f.name, kind: f.kind, group: f.group, own: f.own, origin: f.origin}
	if f.kind == statuses {
		empty.texts = f.texts
	}
	return empty
}

// vector returns a field for each part of a vector.
func vector(group, prefix string, parts ...[]float32) (fields []field) {
	for i, part := range parts {
		fields = append(fields, field{name: prefix + "xyzw"[i:i+1], group: group, kind: floats, floats: part})
	}
	return fields
}

func point(group, prefix string, origin spatial.Vec, parts [3][]float32) []field {
	fields := vector(group, prefix, parts[:]...)
	for i, start := range [3]float64{origin.X, origin.Y, origin.Z} {
		fields[i].kind, fields[i].origin = offsets, start
	}
	return fields
}

// layOut lays a frame out in the order of the CSV's columns.
func (s *Frames) layOut(f *Frame) (sheet, error) {
	var fields []field
	standard := slices.Concat(
		[]field{{name: "frame", kind: constant, whole: int64(f.Number)}, {name: "id", kind: wholes, wholes: f.IDs}},
		s.place("position", "", f.Origin, f.Position),
		vector("velocity", "v", f.Velocity[:]...),
		s.place("path", "path_", f.Origin, f.PathPoint),
		[]field{
			{name: "path_percent", kind: floats, floats: f.PathPercent},
			{name: "arrived", kind: flags, flags: f.Arrived},
			{name: "status", kind: statuses, codes: f.Status, texts: s.options.Statuses},
		})
	for i, name := range s.options.Channels {
		own := slices.IndexFunc(f.Channels, func(c Channel) bool { return c.Name == name })
		switch {
		case slices.Contains(s.options.Channels[:i], name):
		case own >= 0 && f.Channels[own].Text != nil:
			fields = append(fields, field{name: name, own: true, kind: texts, texts: f.Channels[own].Text})
		case own >= 0:
			fields = append(fields, field{name: name, own: true, kind: numbers, numbers: f.Channels[own].Numbers})
		case name == "heading":
			fields = append(fields, vector(name, "heading_", f.Heading[:]...)...)
		case name == "normal":
			fields = append(fields, vector(name, "normal_", f.Normal[:]...)...)
		case name == "orient":
			s.orient.set(f.Heading, strings.EqualFold(s.options.Up, "y"))
			s.orient.stand(f.Heading, f.Normal, strings.EqualFold(s.options.Up, "y"))
			fields = append(fields, vector(name, "orient_", s.orient[:]...)...)
		case name == "target":
			fields = append(fields, field{name: name, kind: wholes, wholes: f.Target})
		case len(f.IDs) == 0:
			fields = append(fields, field{name: name, own: true, kind: numbers})
		default:
			return sheet{}, fmt.Errorf("the particles have no channel %q to write; use one of their own, or heading, normal, orient or target", name)
		}
	}
	if fields = s.withLabels(s.choose(standard, fields)); s.format == USDA {
		fields = s.withUSDFields(fields, f)
	}
	for _, c := range fields {
		if c.kind != constant && c.rows() != len(f.IDs) {
			return sheet{}, fmt.Errorf("column %s has %d values for %d particles", c.name, c.rows(), len(f.IDs))
		}
	}
	if len(f.Status) > 0 && int(slices.Max(f.Status)) >= len(s.options.Statuses) {
		return sheet{}, fmt.Errorf("status %d has no name", slices.Max(f.Status))
	}
	return sheet{int64(f.Number), len(f.IDs), fields}, nil
}

// uniqueNames returns the fields' names, made fit by clean. Where one of the
// user's is taken, it gets a number.
func uniqueNames(fields []field, clean func(string) string) []string {
	names, taken := make([]string, len(fields)), nameSet{}
	for _, own := range []bool{false, true} {
		for i, f := range fields {
			if f.own == own {
				names[i] = taken.claim(clean(f.name))
			}
		}
	}
	return names
}

// farFromZero reports whether adding the origin in float32 would cost the
// offsets more than a couple of bits, and more than about 4e-6.
func farFromZero(fields []field) bool {
	const near = 64
	var origin float64
	for _, f := range fields {
		origin = max(origin, math.Abs(f.origin))
	}
	if origin <= near {
		return false
	}
	enough := float32(origin / 2)
	for _, f := range fields {
		if f.kind == offsets && slices.ContainsFunc(f.floats, func(v float32) bool { return v >= enough || v <= -enough }) {
			return false
		}
	}
	return true
}
