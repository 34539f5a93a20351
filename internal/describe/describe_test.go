package describe

import (
	"cmp"
	"encoding"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/course"
)

// A choice that is missing from the table would take a bare number, and refuse the scene's word for it.
func TestEveryChoiceHasNames(t *testing.T) {
	var visit func(reflect.Type)
	visit = func(of reflect.Type) {
		switch of.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Array:
			visit(of.Elem())
		case reflect.Struct:
			for f := range of.Fields() {
				if f.IsExported() {
					visit(f.Type)
				}
			}
		case reflect.Uint8, reflect.Int:
			if of.PkgPath() != "" && choices[of] == nil && !reflect.PointerTo(of).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) {
				t.Errorf("the values of %v have no names", of)
			}
		}
	}
	visit(reflect.TypeFor[struct {
		throng.Settings
		throng.Graph
		throng.Goal
		throng.Particles
		throng.Counter
		course.Course
	}]())
}

func TestNullTurnsOffOnlyWhatMayBeAbsent(t *testing.T) {
	s := throng.DefaultSettings()
	s.Congestion = new(throng.DefaultCongestion())
	err := Options(&s, `{"congestion": null, "enabled": null, "path": null, "travel": {"speed": null}}`)
	if err != nil || !reflect.DeepEqual(s, throng.DefaultSettings()) {
		t.Errorf("got %+v and %v, want the defaults", s, err)
	}
}

func TestAFloorRefusesWhatItWouldIgnore(t *testing.T) {
	const plan = `"name": "hall", "spacing": 2, "polygons": [[[[0, 0], [9, 0], [9, 9]]]]`
	if g, err := (Description{Options: "{" + plan + "}"}).Graph(throng.DefaultSettings()); err != nil || g.Floor == nil || g.Name != "hall" {
		t.Errorf("a plain floor gives %v", err)
	}
	if _, err := (Description{Options: `{"connect_radius": 3, ` + plan + "}"}).Graph(throng.DefaultSettings()); !errors.Is(err, throng.ErrInvalid) {
		t.Errorf("a floor with a radius gives %v", err)
	}
}

func TestAnEdgeThatIsGoneKeepsItsCount(t *testing.T) {
	settings, points := throng.DefaultSettings(), []throng.Vec{{}, {X: 1}, {X: 2}}
	settings.CountEdges = true
	e, err := throng.New(settings)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	var table Table
	if err := cmp.Or(
		e.SetGraphs(t.Context(), throng.NewGraph(points)), e.SetGoal(0, throng.Goal{Targets: points[2:]}),
		e.Add(throng.Particles{Positions: points[:1]}, nil), e.Step(t.Context(), 3),
		e.SetGraphs(t.Context(), throng.NewGraph(points[:2])), table.Read(e, "edge_counts"),
	); err != nil {
		t.Fatal(err)
	}
	rows := slices.Collect(slices.Chunk(table.Values, table.Width))
	if want := []float64{0, 1, 2, -1, 1, 0}; !slices.ContainsFunc(rows, func(row []float64) bool { return slices.Equal(row, want) }) {
		t.Errorf("the rows are %v, and none is %v", rows, want)
	}
}
