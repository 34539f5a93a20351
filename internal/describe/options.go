// Package describe turns the JSON options and the columns of numbers that other languages give
// into the Go API's structs, and its results into tables of numbers.
//
// An option or a column has the name of a struct's field, in snake case. So a field that is added
// to the Go API needs no more work here, and no change to the C interface.
package describe

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/fault"
)

// choices names the values of the types that have only a few, in order.
var choices = map[reflect.Type][]string{
	reflect.TypeFor[throng.Axis]():       {"z", "y"},
	reflect.TypeFor[throng.Placement]():  {"snap", "walk", "off"},
	reflect.TypeFor[throng.Attachment](): {"waypoint", "edge"},
	reflect.TypeFor[throng.IndexUse]():   {"auto", "on", "off"},
	reflect.TypeFor[throng.Mode]():       {"closest", "random", "position", "course", "stops", "flee"},
	reflect.TypeFor[cost.Source]():       {"vertex", "edge"},
	reflect.TypeFor[crowd.Model]():       {"orca", "pedestrian"},
}

// Options sets the fields that a JSON text names, in what a pointer points to. An empty text names none.
func Options[T any](to *T, text string) error {
	if text == "" {
		return nil
	}
	return assign(reflect.ValueOf(to).Elem(), json.RawMessage(text), "")
}

func assign(v reflect.Value, raw json.RawMessage, path string) error {
	names, isChoice := choices[v.Type()]
	switch {
	case string(raw) == "null":
		// It turns off what may be absent. For a number or a flag it is as if nothing was given.
		if kind := v.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map {
			v.SetZero()
		}
		return nil
	case isChoice:
		var name string
		if json.Unmarshal(raw, &name) != nil || !slices.Contains(names, name) {
			return bad(path, raw, "one of "+strings.Join(names, ", "))
		}
		v.SetUint(uint64(slices.Index(names, name)))
		return nil
	case v.Type() == reflect.TypeFor[throng.Vec]():
		var xyz []float64
		if json.Unmarshal(raw, &xyz) != nil || len(xyz) < 2 || len(xyz) > 3 {
			return bad(path, raw, "a point: [x, y] or [x, y, z]")
		}
		v.Set(reflect.ValueOf(throng.Vec{X: xyz[0], Y: xyz[1], Z: append(xyz, 0)[2]}))
		return nil
	case v.Kind() == reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
			setDefault(v.Elem(), raw)
		}
		return assign(v.Elem(), raw, path)
	case v.Kind() == reflect.Struct:
		return assignFields(v, raw, path)
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		return assignItems(v, raw, path)
	case json.Unmarshal(raw, v.Addr().Interface()) != nil:
		return bad(path, raw, "a value of type "+v.Kind().String())
	}
	return nil
}

func assignFields(v reflect.Value, raw json.RawMessage, path string) error {
	var given map[string]json.RawMessage
	if json.Unmarshal(raw, &given) != nil {
		return bad(path, raw, "an object of named options")
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		full := strings.TrimPrefix(path+"."+name, ".")
		f, err := field(v, name, full)
		if err == nil {
			err = assign(f, given[name], full)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func assignItems(v reflect.Value, raw json.RawMessage, path string) error {
	var items []json.RawMessage
	if json.Unmarshal(raw, &items) != nil || v.Kind() == reflect.Array && len(items) != v.Len() {
		return bad(path, raw, "a list, of the right length")
	}
	if v.Kind() == reflect.Slice {
		v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	}
	for i, item := range items {
		setDefault(v.Index(i), item)
		if err := assign(v.Index(i), item, path); err != nil {
			return err
		}
	}
	return nil
}

// setDefault begins a new value from its type's defaults, where those are not zero.
func setDefault(v reflect.Value, raw json.RawMessage) {
	switch p := v.Addr().Interface().(type) {
	case *throng.Kind:
		*p = throng.DefaultKind()
	case *throng.Congestion:
		*p = throng.DefaultCongestion()
	case *cost.Turn:
		*p = cost.DefaultTurn()
	case *cost.Modifier:
		*p = cost.DefaultModifier()
	case *crowd.Settings:
		var chosen struct{ Model string }
		if *p = crowd.DefaultSettings(); json.Unmarshal(raw, &chosen) == nil && chosen.Model == crowd.Pedestrian.String() {
			*p = crowd.PedestrianSettings()
		}
	}
}

// field returns the exported field of a struct that has a name in snake case.
func field(v reflect.Value, name, path string) (reflect.Value, error) {
	var known []string
	for _, f := range reflect.VisibleFields(v.Type()) {
		if !f.IsExported() || f.Anonymous || f.Type.Kind() == reflect.Interface {
			continue
		}
		if known = append(known, snakeCase(f.Name)); snakeCase(f.Name) == name {
			return v.FieldByIndex(f.Index), nil
		}
	}
	return reflect.Value{}, fault.Invalid.Errorf("unknown name %q: use one of %s", path, strings.Join(known, ", "))
}

// snakeCase turns SpeedVar into speed_var, and IDs into ids.
func snakeCase(name string) string {
	var words []byte
	for i, letter := range []byte(name) {
		if letter <= 'Z' && i > 0 && name[i-1] > 'Z' {
			words = append(words, '_')
		}
		words = append(words, letter)
	}
	return strings.ToLower(string(words))
}

func bad(path string, raw json.RawMessage, want string) error {
	if path == "" {
		path = "the text"
	}
	return fault.Invalid.Errorf("%s is %.60s: give %s", path, raw, want)
}
