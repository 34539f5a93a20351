package read

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/paulmach/osm"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/throng-sim/throng/internal/label"
)

func sample(t testing.TB, name string) string {
	content, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestOpenStreetMapInEveryForm(t *testing.T) {
	plain := sample(t, "village.osm")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(plain, "UTF-8", "UTF-16", 1))
	latin, _ := charmap.ISO8859_1.NewEncoder().String(strings.Replace(plain, "UTF-8", "ISO-8859-1", 1))
	edited := strings.Replace(plain, "</osm>", `<way id="9" action="delete"><nd ref="1"/><nd ref="5"/><tag k="highway" v="path"/></way></osm>`, 1)
	pbf := sample(t, "village.osm.pbf")
	for _, file := range []string{plain, packed(plain), wide, latin, edited, pbf, packed(pbf), sample(t, "sparse.osm.pbf"), sample(t, "village.osm.bz2")} {
		labels := label.NewSet(0)
		d := mustParse(t, "map", file, Options{Labels: labels, Wanted: []string{"name", "lanes", "way_id"}})
		expect(t, `"-7" [1 2 3 4] true`, labels.Shown(d.IDs[0]), d.IDs[1:], d.Degrees)
		expect(t, "[{-0.001 0.001 0} {0 0 0} {0.001 0 0} {0.001 0.001 0} {0 0.001 0}] [[1 2] [2 3] [3 4] [4 0] [0 1]]", d.Points, d.Edges)
		expect(t, "Bäckerweg [0 0 2 0 0] [10 10 11 12 12] [highway]",
			d.EdgeColumns.Find("name").Text[1], d.EdgeColumns.Find("lanes").Values(), d.EdgeColumns.Find("way_id").Values(), d.Streets.Unread)
	}
}

func TestWaysGoByTheirTags(t *testing.T) {
	const closed = Unsaid
	for spelled, want := range map[string][2]Direction{ // on foot, and by car
		"highway=residential":                            {BothWays, BothWays},
		"highway=residential oneway=yes":                 {BothWays, Forwards},
		"highway=residential oneway=-1":                  {BothWays, Backwards},
		"highway=primary junction=roundabout":            {BothWays, Forwards},
		"highway=primary oneway=reversible":              {BothWays, closed},
		"highway=motorway":                               {closed, Forwards},
		"highway=motorway oneway=no":                     {closed, BothWays},
		"highway=steps access=yes oneway:foot=yes":       {Forwards, closed},
		"highway=cycleway":                               {closed, closed},
		"highway=cycleway foot=designated":               {BothWays, closed},
		"highway=service access=private":                 {closed, closed},
		"highway=service access=no foot=yes":             {BothWays, closed},
		"highway=service vehicle=no motorcar=permissive": {BothWays, BothWays},
		"highway=construction foot=yes":                  {closed, closed},
	} {
		var tags osm.Tags
		for pair := range strings.FieldsSeq(spelled) {
			key, value, _ := strings.Cut(pair, "=")
			tags = append(tags, osm.Tag{Key: key, Value: value})
		}
		for i, ways := range []Ways{Walk, Drive} {
			if got, open := ways.direction(tags); open != (want[i] != closed) || open && got != want[i] {
				t.Errorf("%s, ways %d: direction %d, open %v", spelled, ways, got, open)
			}
		}
	}
}

func TestBadOpenStreetMap(t *testing.T) {
	plain := sample(t, "village.osm")
	cutOff, _, _ := strings.Cut(plain, `<way id="12"`)
	holed := strings.Replace(plain, `<node id="2"`, `<node id="22"`, 1)
	expectFaults(t, "a.osm", []badFile{
		{cutOff, 12, "cut short"},
		{holed, 0, "way 10 has node 2, which is missing"},
		{strings.Replace(plain, `lat="0" `, "", 1), 0, "node 1 has no valid lon and lat"},
		{strings.Replace(plain, "</osm>", "<remark>runtime error: Query timed out</remark></osm>", 1), 0, "timed out"},
		{strings.ReplaceAll(plain, "highway", "railway"), 0, "no streets"},
		{packed("<osm><way>" + strings.Repeat(" ", 2*longestElement)), 0, "limit of 16 MiB"},
		{sample(t, "village.osm.bz2")[:200], 0, "bzip2 data is cut short"},
	})
	expect(t, "3", len(mustParse(t, "a.osm", holed, Options{SkipMissing: true}).Edges))
	_, err := parse("a.osm", plain, Options{Limit: Limit{4, "waypoints"}}, points)
	expectFault(t, err, 0, "limit of 4 waypoints")

	// A cut between two blocks leaves a valid file, and here loses only the relation or all ways.
	pbf := sample(t, "village.osm.pbf")
	for size := 20; size < len(pbf); size++ {
		if d, err := parse("a.pbf", pbf[:size], Options{}, points); err == nil && (len(d.Edges) != 5 || pbf[size+6:size+13] != "OSMData") {
			t.Errorf("the first %d bytes were taken for the file", size)
		}
	}
}

func collection(features ...string) string {
	return `{"type": "FeatureCollection", "features": [` + strings.Join(features, ",") + "]}"
}

func feature(kind, coordinates, properties string) string {
	return fmt.Sprintf(`{"type": "Feature", "properties": %s, "geometry": {"type": %q, "coordinates": %s}}`, properties, kind, coordinates)
}

func TestGeoJSONLinesAreJoinedAtSharedPoints(t *testing.T) {
	high := feature("LineString", "[[0, 0], [1, 0], [1, 0], [2, 0, 55]]", `{"toll": "3", "oneway": true}`)
	side := feature("MultiLineString", "[[[1, 0], [1, 1]], [[5, 5], [6, 6]]]", "null")
	for _, file := range []string{collection(high, side), high + "\n" + side + "\n", "\ufeff" + collection(high, side)} {
		d := mustParse(t, "a.json", file, Options{})
		expect(t, "6 [[0 1] [1 2] [1 3] [4 5]] [0 0 1 1] true []", len(d.Points), d.Edges, d.Streets.Lines, d.Degrees, d.Warnings)
		expect(t, "[3 3 0 0] [true true  ]", d.EdgeColumns.Find("toll").Values(), d.EdgeColumns.Find("oneway").Text)
	}
	projected := strings.Replace(collection(high, feature("Polygon", "[[[0,0],[1,0],[1,1],[0,0]]]", "{}")), `"features"`,
		`"crs": {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32610"}}, "features"`, 1)
	d := mustParse(t, "a.json", projected, Options{})
	expect(t, "false true", d.Degrees, strings.Contains(d.Warnings[0], "not lines are left out: 1"))
}

func TestGeoJSONPoints(t *testing.T) {
	labels := label.NewSet(0)
	d := mustParse(t, "a.geojson", collection(
		feature("Point", "[1, 2]", `{"id": 7.0, "Pace": 2, "goal": "shops"}`),
		feature("Point", "[3, 4]", `{"id": "node/5", "Pace": null}`),
	), Options{SkipEdges: true, Labels: labels, Columns: map[string]string{"speed_scale": "pace"}})
	expect(t, `[{1 2 0} {3 4 0}] 7 "node/5"`, d.Points, d.IDs[0], labels.Shown(d.IDs[1]))
	expect(t, "[2 1] [shops ]", d.Columns.Find("speed_scale").Values(), d.Columns.Find("goal").Text)
}

func TestBadGeoJSON(t *testing.T) {
	whole := collection(feature("LineString", "[[0, 0], [1, 0]]", "{}"))
	for size := 1; size < len(whole); size++ {
		_, err := parse("a.geojson", whole[:size], Options{}, points)
		expectFault(t, err, 0, "cut short")
	}
	expectFaults(t, "a.geojson", []badFile{
		{collection(feature("LineString", "[[0, 0], [1]]", "{}")), 0, "feature 1 has a position without two numbers"},
		{collection(feature("LineString", `[["0", "0"]]`, "{}")), 0, "feature 1 is not valid"},
		{collection(feature("Polygon", "[[[0,0],[1,0],[1,1],[0,0]]]", "{}")), 0, "no geometry that is of use"},
		{collection(feature("Point", "[0, 0]", `{"id": 1}`), feature("Point", "[0, 0]", "{}")), 0, "only some of the points"},
	})
}

func TestGeoJSONOverTheLimitIsRefusedInLittleMemory(t *testing.T) {
	file := strings.Repeat(packed(strings.Repeat(feature("LineString", "[[0, 0], [ -1, 0]]", "{}")+"\n", 1000)), 101)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := parse("a.geojson.gz", file, Options{Limit: Limit{200_000, "waypoints"}}, points)
	runtime.ReadMemStats(&after)
	expectFault(t, err, 0, "limit of 200000 waypoints")
	expect(t, "true", after.TotalAlloc-before.TotalAlloc < 2<<20)
}

func FuzzStreets(f *testing.F) {
	fuzz(f, "a.geojson", sample(f, "village.osm"), sample(f, "sparse.osm.pbf"),
		collection(feature("LineString", "[[0, 0], [1, 0]]", `{"a": 1}`), feature("MultiPoint", "[[0, 0]]", `{"id": "b"}`)),
		`{"type": "GeometryCollection", "geometries": [null, {"type": "Point", "coordinates": [1, 2]}]}`)
}

func TestShapes(t *testing.T) {
	for cell, want := range map[string]string{
		"LINESTRING (0 0, 1.5 -2)":                 "[{0 0 0} {1.5 -2 0}] false <nil>",
		"srid=4326;LineString Z(0 0 1,1 2 3)":      "[{0 0 1} {1 2 3}] true <nil>",
		"LINESTRING M (0 0 9, 1 2 9)":              "[{0 0 0} {1 2 0}] false <nil>",
		"MULTILINESTRING ((0 0, 1 0), (1 0, 1 1))": "[{0 0 0} {1 0 0} {1 0 0} {1 1 0}] false <nil>",
		"LINESTRING EMPTY":                         "[] false <nil>",
		"MULTILINESTRING ((0 0, 1 0), (5 0, 1 1))": "do not follow on",
		"LINESTRING (0 0, 1 2, 3":                  "cut short",
		"LINESTRING (0 0, nan 2)":                  "finite numbers",
		"POINT (0 0)":                              "not a WKT line",
	} {
		points, heights, err := Shape(cell)
		if got := fmt.Sprintln(points, heights, err); !strings.Contains(got, want) {
			t.Errorf("%s gives %s", cell, got)
		}
	}
}
