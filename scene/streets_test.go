package scene

import (
	"math"
	"strings"
	"testing"

	"github.com/throng-sim/throng"
)

// triangle has a short side from 1 to 2, and a way round by 3.
const (
	triangleNodes = "id,x,y\n1,0,0\n2,10,0\n3,5,5\n"
	triangle      = "particles.points = [[0, 0]]\ntarget.points = [[10, 0]]\n[graph]\nfile = 'nodes.csv'\nedges = 'links.csv'\n"
)

// firstRoute returns the first particle's route, and its waypoints as they were given.
func firstRoute(t *testing.T, s *Scene) (throng.Route, string) {
	t.Helper()
	e := start(t, s, 0).Engine
	route, err := e.Route(e.Handle(0))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, id := range route.Waypoints {
		names = append(names, s.Labels.Text(id))
	}
	return route, strings.Join(names, " ")
}

func expectNear(t *testing.T, what string, got, want, within float64) {
	if t.Helper(); !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, not %v", what, got, want)
	}
}

func expectWarning(t *testing.T, s *Scene, words string) {
	t.Helper()
	if got := strings.Join(s.Warnings, "\n"); (got == "") != (words == "") || !strings.Contains(got, words) {
		t.Errorf("the warnings are %q, and should have %q", got, words)
	}
}

func TestColumnsGainAMeaningOnlyByAKey(t *testing.T) {
	for _, c := range []struct{ keys, links, route, warning string }{
		{"", "from,to,oneway\n2,1,yes\n1,3,no\n3,2,no", "1 2", `direction_channel = "oneway"`},
		{"direction_channel = 'oneway'", "from,to,oneway\n2,1,yes\n1,3,no\n3,2,no", "1 3 2", ""},
		{"direction_channel = 'type'", "Source;Target;Type\n2;1;Directed\n3;1;Undirected\n3;2;Directed", "1 3 2", ""},
		{"one_way = false", "from,to,oneway\n2,1,yes", "1 2", ""},
		{"one_way = true", "from,to,oneway\n2,1,no\n1,3,yes\n3,2,yes", "1 3 2", "direction_channel"},
		{"one_way = true", "from,to,oneway\n2,1,no\n1,2,no\n3,2,yes", "1 2", ""},
		{"", "from,to,directed\n1,2,-1\n1,3,0\n3,2,2", "1 3 2", ""},
		{"", "from,to,directed\n2,1,", "1 2", "wholly empty"},
		{"", "u,v,length\n1,2,50\n1,3,7.07\n3,2,7.07", "1 2", `cost_channel = "length"`},
		{"", "u,v,length\n1,2,10\n1,3,7.07\n3,2,7.07", "1 2", ""},
		{"cost_channel = 'length'", "u,v,length\n1,2,50\n1,3,7.07\n3,2,7.07", "1 3 2", ""},
		{"cost_channel = 'length'", "u,v\n1,2", "1 2", "falls back"},
		{"cost_channel = 'length'", "u,v,length\n1,2,NaN\n1,3,7.07\n3,2,7.07", "1 2", "empty for 1 of the 3"},
	} {
		s := load(t, triangle+c.keys, "nodes.csv", triangleNodes, "links.csv", c.links)
		_, route := firstRoute(t, s)
		expect(t, c.links, route, c.route)
		expectWarning(t, s, c.warning)
	}
}

func TestLabelsNameWaypointsEverywhere(t *testing.T) {
	files := []string{"nodes.csv", "id,x,y\nA,0,0\n-2,10,0\nC,5,5\n", "links.csv", "from,to\nA,-2\nA,C\nC,-2\n"}
	s := load(t, triangle+"[[graph.change]]\nframe = 0\nclose_edges = [['A', -2]]", files...)
	_, route := firstRoute(t, s)
	expect(t, "the route", route, "A -2")
	if e := start(t, s, 30).Engine; e.Positions().Y[0] < 0.5 {
		t.Error("the closed edge was taken")
	}
	files[3] = "from,to\nA,D\n"
	if _, err := Load(t.Context(), write(t, triangle, files...), Options{}); err == nil || !strings.Contains(err.Error(), `line 2: an edge ends at the id "D"`) {
		t.Error(err)
	}
}

func TestARingIsJoinedInOrder(t *testing.T) {
	const ring = `particles.points = [[0, 0]]
target.points = [[-1, 10.5]]
[graph]
points = [[0, 0], [10, 0], [20, 0], [20, 10], [20, 20], [10, 20], [0, 20], [-1, 10.5]]
`
	expectWarning(t, load(t, ring), "in_order")
	for key, length := range map[string]float64{"in_order = 'closed'": 10.548, "in_order = 'open'": 69.552} {
		s := load(t, ring+key)
		route, _ := firstRoute(t, s)
		expectNear(t, key, route.Length, length, 1e-3)
		expectWarning(t, s, "")
	}
}

func TestDegrees(t *testing.T) {
	const north = `graph = { points = [[10, 60], [10.018, 60], [10, 60.012]], edges = [[0, 1], [0, 2]] }
particles = { points = [[10, 60]], channels = { target_x = [10], target_y = [60.012] } }
`
	const targets = "target.points = [[10.018, 60], [10, 60.012]]\n"
	expectWarning(t, load(t, north+targets), "lonlat")
	route, _ := firstRoute(t, load(t, "coordinates = 'lonlat'\n"+north+targets))
	expectNear(t, "0.018 degrees east", route.Length, 1004.40, 0.02)
	own := load(t, "coordinates = 'lonlat'\norigin = [10.5, 60.3]\ntarget.mode = 'position'\n"+north)
	route, _ = firstRoute(t, own)
	expectNear(t, "0.012 degrees north", route.Length, 1336.95, 0.05)
	expectWarning(t, own, "")
	expectWarning(t, load(t, "coordinates = 'lonlat'\ntarget.points = [[60, 10]]\n"+north), "far from the graph")
}

func TestStreetFiles(t *testing.T) {
	const streets = `{"type": "FeatureCollection", "features": [
{"type": "Feature", "properties": {"highway": "primary", "oneway": "-1", "minutes": 8}, "geometry": {"type": "LineString", "coordinates": [[0, 0], [0.001, 0], [0.004, 0]]}},
{"type": "Feature", "properties": {"highway": "primary", "minutes": 1}, "geometry": {"type": "LineString", "coordinates": [[0.001, 0], [0.001, 0.001]]}}]}`
	const shop = `{"type": "Feature", "id": "shop", "geometry": {"type": "Point", "coordinates": [0.001, 0.001]}}`
	town := func(keys string) *Scene {
		return load(t, "particles.points = [[0, 0]]\ntarget.file = 'shop.geojson'\n[graph]\nfile = 'streets.geojson'\n"+keys,
			"streets.geojson", streets, "shop.geojson", shop)
	}
	s := town("ways = 'walk'")
	route, _ := firstRoute(t, s)
	expectNear(t, "the walk", route.Length, 111.319+110.574, 0.01)
	expect(t, "the target", s.Labels.Text(route.Target), "shop")
	expectWarning(t, s, "")
	expectWarning(t, town(""), "direction_channel")
	route, _ = firstRoute(t, town("ways = 'drive'"))
	expect(t, "a drive against the one-way street", route.Found, false)
	route, _ = firstRoute(t, town("cost_channel = 'minutes'"))
	expectNear(t, "a quarter of one line and all of another", route.Cost, 3, 1e-3)
}

func TestStreetKeysRefuseWhatTheyCannotDo(t *testing.T) {
	for text, want := range map[string]string{
		line + "ways = 'walk'":                                                       "ways is for a file of OpenStreetMap",
		line + "in_order = 'open'\nedges = []":                                       "in_order",
		line + "edges = [[0, 1]]\ndirection_channel = 'oneway'":                      `unknown edge channel "oneway"`,
		"origin = [1, 2]\n" + line:                                                   "origin is for a scene in degrees",
		"coordinates = 'lonlat'\nup = 'y'\n" + line:                                  "y is north",
		"coordinates = 'lonlat'\ngraph.points = [[37.8, -122.3]]":                    "longitude first",
		"coordinates = 'lonlat'\ngraph.points = [[56e4, 418e4]]":                     "give degrees",
		line + "edges = [[0, 1]]\nedge_channels.d = ['up']\ndirection_channel = 'd'": `"up" in column "d" is not a direction`,
	} {
		if _, err := Load(t.Context(), write(t, text), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v", text, err)
		}
	}
}
