package command_test

import (
	"strings"
	"testing"

	"github.com/throng-sim/throng/internal/command"
	"github.com/throng-sim/throng/scene"
)

func expectText(t *testing.T, got, want string) {
	if t.Helper(); !strings.Contains(got, want) {
		t.Errorf("%q is not in\n%s", want, got)
	}
}

func TestLabelsAndDegreesComeBackInTheOutput(t *testing.T) {
	s := setUp(t).file("scene.toml", `coordinates = "lonlat"
fps = 1
frames = 20
graph = { points = [[-122.3, 37.8], [-122.299, 37.8]], channels.id = [-1, -2] }
particles = { points = [[-122.3, 37.8]], channels.id = ["=Ann"] }
target = { points = [[-122.299, 37.8]], channels.id = ["the shop"] }
travel.speed = 10
output.channels = ["target"]
`)
	expectText(t, s.run(command.RunOptions{}), "20,'=Ann,-122.299,37.8,0,0,0,0,-122.299,37.8,0,100,true,arrived,the shop\n")
	expectText(t, s.run(command.RunOptions{NoOutput: true, Arrivals: "-"}), ",'=Ann,the shop\n")
	routes := s.call(func(c *command.Console, loaded *scene.Scene) error { return command.Routes(t.Context(), c, loaded, "") })
	expectText(t, routes, "'=Ann,ok,the shop,88.07")
	expectText(t, routes, ",-1 -2\n")

	// A cache is in local metres, with the labels beside the numbers.
	s.run(command.RunOptions{Output: s.path("crowd.usda")})
	expectText(t, s.read("crowd.usda"), "(88.07")
	expectText(t, s.read("crowd.usda"), `"=Ann"`)
}

func TestEdgeCountsInAllAndByPeriod(t *testing.T) {
	s := setUp(t, "graph.connect_radius=", "graph.edges=[[0, 1], [1, 2], [1, 2]]", "graph.edge_channels.toll=[1, 5, 2]", "graph.cost_channel=toll",
		"graph.one_way=true", "particles={ points = [[0, 0], [0, 0]], channels.start = [0, 0.9] }")
	expectText(t, s.run(command.RunOptions{NoOutput: true, EdgeCounts: "-"}),
		"graph,from,to,entered,edge\nmain,0,1,2,0\nmain,1,2,0,1\nmain,1,2,2,2\n")
	expectText(t, s.run(command.RunOptions{NoOutput: true, EdgeCounts: "-", Period: 1.5}),
		"graph,from,to,entered,edge,start\nmain,0,1,2,0,0\nmain,1,2,1,2,0\nmain,1,2,1,2,1.5\n")
}

func TestArrivalsGainAStopColumn(t *testing.T) {
	s := setUp(t, `target={ mode = "stops", stops = "day.csv" }`).file("day.csv", "particle,x,y,dwell\n0,10,0,0.5\n0,0,0,\n")
	expectText(t, s.run(command.RunOptions{NoOutput: true, Arrivals: "-"}), "time,id,target,stop\n1,0,,0\n2.5,0,,1\n")
}
