package state

import (
	"bytes"
	"io"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

type point struct{ x, y float32 }

// An oldWalker is what an earlier release saved. A walker has renamed, retyped, lost and gained a field.
type oldWalker struct {
	id     int
	pace   float32
	trail  []point
	home   *point
	laps   uint8
	leader *oldWalker
}

type walker struct {
	id     int
	speed  float32
	home   *point
	laps   int64
	leader *walker
	mood   string
}

func init() {
	Former("pace", func(w *walker, old float32) { w.speed = old })
	Former("laps", func(w *walker, old uint8) { w.laps = int64(old) + int64(100*w.id) })
	Former("trail", func(*walker, []point) {})
}

func save[T any](t *testing.T, w io.Writer, value T) {
	t.Helper()
	if err := Save(w, "a test", func(c *Codec) { Value(c, &value) }); err != nil {
		t.Fatal(err)
	}
}

func reload[To, From any](t *testing.T, from From) (to To, err error) {
	t.Helper()
	var file bytes.Buffer
	save(t, &file, from)
	err = Load(&file, "a test", func(c *Codec) { Value(c, &to) })
	return to, err
}

func TestFormerFieldsAreAdopted(t *testing.T) {
	home := &point{3, 4}
	got, err := reload[map[string][]walker](t, map[string][]oldWalker{"all": {
		{1, 1.5, []point{{1, 2}}, home, 7, &oldWalker{id: 3, pace: 9, laps: 1}},
		{2, 2.5, nil, home, 8, nil},
	}})
	want := map[string][]walker{"all": {{1, 1.5, home, 107, &walker{id: 3, speed: 9, laps: 301}, ""}, {2, 2.5, home, 208, nil, ""}}}
	if err != nil || !reflect.DeepEqual(got, want) || got["all"][0].home != got["all"][1].home {
		t.Fatalf("got %+v and %v, want %+v with one home", got, err, want)
	}
	if again, err := reload[map[string][]walker](t, want); err != nil || !reflect.DeepEqual(again, want) {
		t.Errorf("a file of this version gives %+v and %v", again, err)
	}
	if _, err := reload[oldWalker](t, walker{}); err == nil || !strings.Contains(err.Error(), `"speed float32"`) {
		t.Errorf("the earlier release reads a later file with %v, want the unknown field named", err)
	}
}

// Each type here is a later form of the one that is listed. Types of one name in different
// scopes are one type to a schema.
func TestASchemaNamesWhatHasChanged(t *testing.T) {
	pattern := filepath.Join(t.TempDir(), "%d.txt")
	check := func(rewrite bool, want string, saveTo func(*Schema)) {
		t.Helper()
		schema := NewSchema()
		saveTo(schema)
		if err := schema.Check(pattern, rewrite); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	const lost = "no longer open:\n\tstate.leg.due float32\n"
	{
		type leg struct{ due float32 }
		check(true, "", func(s *Schema) { save(t, s, []*leg(nil)) })
		check(false, "", func(s *Schema) { save(t, s, []*leg{{due: 1}}) })
	}
	{
		type leg struct{ end float32 }
		check(false, lost, func(s *Schema) { save(t, s, []*leg{{end: 1}}) })
	}
	{
		type leg struct{ due float64 }
		check(false, lost, func(s *Schema) { save(t, s, []*leg{{due: 1}}) })
	}
	{
		type leg struct{ due float64 }
		Former("due", func(l *leg, old float32) { l.due = float64(old) })
		check(false, "1.txt:\n\tstate.leg.due float64\n", func(s *Schema) { save(t, s, []*leg(nil)) })
	}
	{
		type leg struct{ due func() } //nolint:unused // only its type is read
		check(false, "state.leg.due cannot be saved", func(s *Schema) { save(t, s, []*leg(nil)) })
	}
}
