package scene

import (
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/throng-sim/throng"
)

const yard = "graph.floor = [[[0, 0], [9, 0], [9, 6], [0, 6]], [[3, 2], [3, 4], [6, 4], [6, 2]]]\n"

// failure returns the message of a scene that cannot be loaded or started.
func failure(t *testing.T, text string, files ...string) string {
	t.Helper()
	s, err := Load(t.Context(), write(t, text, files...), Options{})
	if err == nil {
		var r *Run
		if r, err = s.Start(t.Context()); err == nil {
			r.Close()
			return "no error"
		}
	}
	return err.Error()
}

func positions(r *Run) (all []throng.Vec) {
	for row := range r.Engine.Len() {
		state, _ := r.Engine.State(r.Engine.Handle(row))
		all = append(all, state.Position)
	}
	return all
}

func TestEveryFormOfAPlanIsTheSameFloor(t *testing.T) {
	const (
		wkt     = "POLYGON ((0 0, 9 0, 9 6, 0 6, 0 0), (3 2, 3 4, 6 4, 6 2, 3 2))"
		rings   = "[[[0,0],[9,0],[9,6],[0,6],[0,0]],[[3,2],[3,4],[6,4],[6,2],[3,2]]]"
		polygon = `{"type": "Polygon", "coordinates": ` + rings + "}"
	)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(wkt + "\r\n")
	want := load(t, yard).Graphs[0]
	for _, plan := range []string{
		wkt, wide, "\uFEFF" + strings.ToLower(wkt), "SRID=25832;" + wkt, "GEOMETRYCOLLECTION (" + wkt + ")\n", wkt + "\nPOINT (1 1)\n",
		"MULTIPOLYGON(\r\n\t((0  0,9 0,9 6,0 6,0 0),\r\n\t(3 2 , 3 4,6 4,6 2,3 2 ))\r\n)",
		polygon, `{"type": "MultiPolygon", "coordinates": [` + rings + "]}", `{"type": "Feature", "geometry": ` + polygon + "}",
		`{"type": "FeatureCollection", "features": [{"type": "Feature", "geometry": null}, {"type": "Feature", "geometry": ` + polygon + "}]}",
	} {
		got := load(t, "graph.floor = 'plan'", "plan", plan).Graphs[0]
		expect(t, plan, []any{got.Points, got.Edges}, []any{want.Points, want.Edges})
	}
}

const (
	rampOBJ = "v 0 0 0\nv 4 0 0\nv 8 0 3\nv 0 2 0\nv 4 2 0\nv 8 2 3\nf 1 2 5 4\nf 2 3 6 5\n"
	rampPLY = "ply\nformat ascii 1.0\nelement vertex 6\nproperty float x\nproperty float y\nproperty float z\nelement face 2\n" +
		"property list uchar int vertex_indices\nend_header\n0 0 0\n4 0 0\n8 0 3\n0 2 0\n4 2 0\n8 2 3\n4 0 1 4 3\n4 1 2 5 4\n"
)

func TestMeshesAreScatteredOnByArea(t *testing.T) {
	for _, key := range []string{"floor", "file"} {
		for name, mesh := range map[string]string{"a.obj": rampOBJ, "a.ply": rampPLY} {
			text := "graph." + key + " = '" + name + "'\nparticles = { count = 3000, scatter = 'ground' }\npath.move_to_path = 'walk'"
			onRamp := 0.0
			for _, p := range positions(start(t, load(t, text, name, mesh), 0)) {
				if math.Abs(p.Z-max(0, 0.75*(p.X-4))) > 1e-4 {
					t.Fatalf("%s %s: %v is off the mesh", key, name, p)
				}
				if p.X > 4 {
					onRamp += 1.0 / 3000
				}
			}
			if math.Abs(onRamp-5.0/9) > 0.03 {
				t.Errorf("%s %s: %.3f are on the ramp, want 5/9", key, name, onRamp)
			}
		}
	}
}

func TestGroundIsOpenCellsOrElseEdges(t *testing.T) {
	const rest = "\nparticles = { count = 200, scatter = 'ground' }\npath.move_to_path = 'walk'"
	for _, p := range positions(start(t, load(t, "graph.file = 'a.map'"+rest, "a.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"), 0)) {
		if math.Round(p.X) == 1 && p.Y < 0.5 {
			t.Fatalf("%v is in the blocked cell", p)
		}
	}
	for _, p := range positions(start(t, load(t, "graph = { points = [[0, 0], [5, 0], [5, 5]], edges = [[0, 1], [1, 2]] }"+rest), 0)) {
		if p.Y != 0 && p.X != 5 {
			t.Fatalf("%v is on no edge", p)
		}
	}
}

func TestShardsShareOutTheGroundScatter(t *testing.T) {
	s := load(t, yard+"particles.count = 50\npath.move_to_path = 'walk'")
	whole := positions(start(t, s, 0))
	s.Shard = Shard{2, 2}
	expect(t, "the second half", positions(start(t, s, 0)), whole[25:])
}

func TestFaultsOfFloorsSayWhereAndTheMend(t *testing.T) {
	for _, c := range [][3]string{
		{"graph.floor = [[[0, 0], [8, 8], [8, 0], [0, 8]]]", "", "line 1: the outline crosses itself at (4, 4)"},
		{"graph.floor = [[0, 0], [8, 8], [8, 0]]", "", "the outline and then any holes"},
		{yard + "graph.edges = []", "", "line 2: a floor makes its own edges"},
		{yard + "graph.spacing = 1e-6", "", "use a larger spacing"},
		{yard + "particles.count = 500\n[avoidance]", "", "500 particles of radius 0.25 do not fit on the ground between (0, 0, 0) and (9, 6, 0), which holds 1"},
		{yard + "particles = { count = 5, box = [[4, 2.5], [5, 3]] }", "", "holds no ground"},
		{yard + "target.lines = [[[1, 1], [1, 2]], [[9.5, 1], [9.5, 2]]]", "", "line 2: the exit from (9.5, 1) to (9.5, 2) is outside the floor, 0.5 from its rim; move"},
		{yard + "target.points = [[4, 3]]", "", "the target at (4, 3) is outside the floor"},
		{yard + "target.points = [[1, 1, 5]]", "", "at a height that no storey has"},
		{yard + "target.lines = [[1, 1], [1, 2]]", "", "a line is its two ends"},
		{yard + "path = { straighten = true, smooth = true }", "", "line 2: straighten cannot go with smooth"},
		{"graph.floor = 'plan'", "POLYGON ((0 0, 9 0, 9 6", "the WKT is cut short"},
		{"graph.floor = 'plan'", "POLYGON Z ((0 0 1, 9 0 1, 9 6 1, 0 0 1))", "use a mesh for heights"},
		{"graph.floor = 'plan'", "LINESTRING (0 0, 9 0)", "the file has no polygons"},
		{"graph.floor = 'plan'", "{\n\"type\": }", "line 2: the file is not valid GeoJSON"},
		{"graph.floor = 'plan'", "POLYGON ((7.1 51.2, 7.101 51.2, 7.101 51.201))", "degrees of longitude"},
		{"graph.floor = 'plan'", "x,y\n1,2\n", "not a floor plan"},
		{"graph.floor = 'plan'", "v 0 0 0\nv 1 1 0\nl 1 2\n", "the mesh has no faces"},
	} {
		if got := failure(t, c[0], "plan", c[1]); !strings.Contains(got, c[2]) {
			t.Errorf("%s %s:\n got %s\nwant %s", c[0], c[1], got, c[2])
		}
	}
}

func TestFloorsAreStraightenedUnlessSomethingNeedsEdges(t *testing.T) {
	for keys, want := range map[string]bool{"": true, "path.straighten = false": false, "path.smooth = true": false, "[cost.turn]": false} {
		expect(t, keys, load(t, yard+keys).Settings.Path.Straighten, want)
	}
}

func TestLinesAreNumberedAfterPoints(t *testing.T) {
	g := load(t, yard+"[target]\npoints = [[1, 1]]\nchannels = { id = [7], radius = [2] }\nlines = [[[9, 1], [9, 3]]]").Goals[0]
	expect(t, "ids", g.IDs, []int64{7, 8})
	expect(t, "radii", g.Radii, []float64{2, 0})
}
