package state

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// A Schema lists every field that a file can hold, for the tests that keep old files readable.
//
// It is a writer. Save to it, and it notes the types of the values that are passed to the codec,
// and of all that they can lead to, whether or not this state has any. What a File hook passes is
// known only by running it, so save states until each hook has run.
type Schema struct {
	lines  map[string]bool
	seen   map[*shape]bool
	ran    map[string]bool // for each type that has a File hook, by family
	faults []error

	// Who is passing values to the codec, and how many so far.
	passer string
	passed int
}

// NewSchema returns an empty schema.
func NewSchema() *Schema {
	return &Schema{lines: map[string]bool{}, seen: map[*shape]bool{}, ran: map[string]bool{}}
}

// Write drops the file's bytes.
func (sc *Schema) Write(data []byte) (int, error) { return len(data), nil }

// noteHook runs a File hook, and lists the values that it passes under its struct's name.
func (sc *Schema) noteHook(s *shape, hook func()) {
	passer, passed := sc.passer, sc.passed
	sc.passer, sc.passed, sc.ran[family(s.Type)] = shortName(s), 0, true
	hook()
	sc.passer, sc.passed = passer, passed
}

func (sc *Schema) noteValue(s *shape) {
	sc.passed++
	sc.add(fmt.Sprintf("%s+%d", sc.passer, sc.passed), s)
}

// add lists one field or value, and the structs that it leads to.
func (sc *Schema) add(where string, s *shape) {
	sc.lines[where+" "+s.spelled(shortName)] = true
	sc.visit(where, s)
}

func (sc *Schema) visit(where string, s *shape) {
	if s == nil {
		return
	}
	switch s.kind {
	case reflect.Func, reflect.Chan, reflect.UnsafePointer, reflect.Uintptr:
		sc.failf("%s cannot be saved: give it a role in its package's state.go", where)
	case reflect.Interface:
		for name, t := range concreteTypes {
			if t.AssignableTo(s.Type) {
				sc.add(fmt.Sprintf("%s(%q)", where, name), shapeOf(t))
			}
		}
	case reflect.Struct:
		if s.Name() == "" {
			sc.addFields(where, s)
		} else if !sc.seen[s] {
			sc.seen[s] = true
			sc.addFields(shortName(s), s)
		}
	default:
		sc.visit(where, s.key)
		sc.visit(where, s.elem)
	}
}

func (sc *Schema) addFields(name string, s *shape) {
	labels := map[string]bool{}
	for _, f := range slices.Concat(s.saved(), s.former) {
		if labels[f.label()] {
			sc.failf("a file cannot tell %s.%s from its former self: give it another name", name, f.name)
		}
		labels[f.label()] = true
		sc.add(name+"."+f.name, f.shape)
	}
	for ruled := range s.roles {
		if !slices.ContainsFunc(s.fields, func(f field) bool { return f.name == ruled }) {
			sc.failf("%s has a rule for %s, and no such field", name, ruled)
		}
	}
}

func (sc *Schema) failf(format string, args ...any) {
	sc.faults = append(sc.faults, fmt.Errorf(format, args...))
}

var importPath = regexp.MustCompile(`[\w./-]*/`)

// shortName names a struct as its package's users would.
func shortName(s *shape) string {
	if s.Name() == "" {
		return "struct"
	}
	return importPath.ReplaceAllString(s.String(), "")
}

// Check compares the schema with its listings, which are files named by a pattern such as
// "testdata/states/%d.txt". It must equal that of this Version, which rewrite replaces, and
// have every line of those before.
func (sc *Schema) Check(pattern string, rewrite bool) error {
	for s := range sc.seen {
		if s.file != nil && !sc.ran[family(s.Type)] {
			sc.failf("the File hook of %s has not run, so its values are unknown: save a state that has one", shortName(s))
		}
	}
	if len(sc.faults) > 0 {
		return errors.Join(sc.faults...)
	}
	lines := slices.Sorted(maps.Keys(sc.lines))
	if rewrite {
		if err := os.WriteFile(fmt.Sprintf(pattern, Version), []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
			return err
		}
	}
	for version := 1; version <= Version; version++ {
		path := fmt.Sprintf(pattern, version)
		text, err := os.ReadFile(path)
		if err != nil {
			return fmt.Errorf("%w: to write it, run\n\t%s", err, rewriteCommand)
		}
		listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
		if lost := onlyIn(listed, lines); lost != "" {
			return fmt.Errorf(lostAdvice, path, lost, version, rewriteCommand)
		}
		if added := onlyIn(lines, listed); added != "" && version == Version {
			return fmt.Errorf(addedAdvice, path, added, version, rewriteCommand)
		}
	}
	return nil
}

func onlyIn(lines, others []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) }), "\n\t")
}

const (
	rewriteCommand = "go test . ./internal/command -run KeptStates -keep-state"

	lostAdvice = `these fields of %s have been renamed, removed or retyped, so files that hold them no longer open:
	%s
If version %d has been released, read each with state.Former, and see that state.Version is above the last release's.
A type that has only been renamed or moved may be renamed in the listings. Then run
	%s`

	addedAdvice = `these fields are saved, and are not in %s:
	%s
If version %d has been released, raise state.Version, and see that each field is right when an older file leaves it unset.
Then run
	%s`
)
