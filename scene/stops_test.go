package scene

import (
	"strings"
	"testing"

	"github.com/throng-sim/throng"
)

const outing = line + `[particles]
points = [[0, 0], [0, 0]]
channels.id = ["Ann", -4]
[[target]]
mode = "stops"
stops = "day.csv"
[[target]]
name = "shops"
points = [[20, 0]]
`

func TestStopsAreDealtToTheirParticlesInOrder(t *testing.T) {
	s := load(t, outing, "day.csv", "Particle;X;Y;Goal;Dwell;Leave\n-4;10;0;;2,5;\nAnn;;;Shops;;8:30\n-4;0;0;;;25:00:01\nAnn;1;2;NaN;;90\n")
	expect(t, "the stops", s.Stops, [][]throng.Stop{
		{{Goal: 1, ToGoal: true, Leave: 30600}, {Position: throng.Vec{X: 1, Y: 2}, Leave: 90}},
		{{Position: throng.Vec{X: 10}, Dwell: 2.5}, {Leave: 90001}},
	})
	e := start(t, s, 330).Engine
	expect(t, "the counts after 11 s", e.Counts(), throng.Counts{Moving: 1, Waiting: 1})
}

func TestBadStops(t *testing.T) {
	for row, want := range map[string]string{
		"Bob,0,0,,,":     `line 2: the stop is for particle "Bob", and no particle has that id`,
		"7,0,0,,,":       "particle 7, and no particle",
		"Ann,0,,,,":      "no place",
		"Ann,0,0,shops,": "both a position and a goal",
		"Ann,,,bank,,":   `unknown goal "bank"`,
		"Ann,,,0,,":      `in mode "stops"`,
		"Ann,0,0,,-1,":   "dwell is -1",
		"Ann,0,0,,,noon": "a time such as 8:30",
	} {
		_, err := Load(t.Context(), write(t, outing, "day.csv", "particle,x,y,goal,dwell,leave\n"+row), Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", row, err)
		}
	}
}

func TestShapesAndSpeedsFromColumns(t *testing.T) {
	const keys = triangle + "shape_channel = 'wkt'\nspeed_channel = 'pace'\n"
	s := load(t, keys, "nodes.csv", "id,x,y,z\n1,0,0,0\n2,10,0,5\n3,5,5,0\n",
		"links.csv", "from,to,pace,WKT\n1,2,,\"LINESTRING (10 0, 10 -20, 0 -20, 0 0)\"\n1,3,0.5,\n")
	expect(t, "the shapes", s.Graphs[0].Shapes, [][]throng.Vec{{{Y: -20, Z: 2}, {X: 10, Y: -20, Z: 3}}, nil})
	expect(t, "the speeds", s.Graphs[0].EdgeChannels["pace"], []float64{1, 0.5})
	for row, want := range map[string]string{
		`1,2,0,`:                      "line 2: pace is 0",
		`1,2,1,"LINESTRING (0 0, 10"`: "cut short",
		`1,2,1,"LINESTRING (5e5 4e6, 500009 4e6)"`: "nowhere near",
	} {
		_, err := Load(t.Context(), write(t, keys, "nodes.csv", triangleNodes, "links.csv", "from,to,pace,wkt\n"+row), Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", row, err)
		}
	}
}
