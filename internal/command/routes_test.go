package command_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

const twoIslands = "graph.points=[[0, 0], [10, 0], [20, 0], [100, 0], [110, 0]]"

// onAxis writes points along the x axis.
func onAxis(xs ...float64) string { return list(len(xs), func(i int) string { return xy(xs[i], 0) }) }

func capped(points string, radius float64, neighbours int) string {
	return fmt.Sprintf("graph={ points = %s, connect_radius = %v, max_neighbours = %d }", points, radius, neighbours)
}

func TestTheRadius(t *testing.T) {
	auto := setUp(t, "graph={ points = "+onAxis(0, 1, 5, 7)+" }", "target.points=[[7, 0]]")
	auto.edges().is("length", 1, 4, 2)
	auto.routes().is("cost", 7)
	auto.says("connect_radius 4 (auto)")

	tenths := list(31, func(i int) string { return xy(float64(i)/10, 0) })
	exact := setUp(t, capped(tenths, 0.1, 6), "target.points=[[3, 0]]")
	exact.edges().count(30)
	exact.routes().is("cost", 3)

	setUp(t, "graph.connect_radius=0").edges().count(0)
	setUp(t, "graph.connect_radius=", "graph.edges=[]").edges().count(0)
	setUp(t, "graph.edges=[[0, 2]]").edges().is("length", 10, 20, 10)
}

func TestTheCapOnNeighbours(t *testing.T) {
	wheel := list(6, func(i int) string {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 5)
		radius := float64(min(i, 1)) * (1 + float64(i)/100)
		return xy(radius*cos, radius*sin)
	})
	hub := setUp(t, capped(wheel, 2, 3), "particles.points="+wheel, "target.points=[[0, 0]]")
	hub.edges().within("from", 0, 0).count(3)
	hub.routes().reads("status", "ok")

	clusters := setUp(t, capped(onAxis(0, 1, 2.1, 3.3, 10, 11, 12.1, 13.3), 8, 2))
	clusters.routes().reads("status", "ok")
	clusters.edges().within("length", 5, 100).count(1)

	withOutlier := strings.Replace(onAxis(-2.1, -1, 0, 5, 6, 7.1), "[", "[[2.5, 20], ", 1)
	setUp(t, capped(withOutlier, 21, 2), "target.points=[[5, 0]]").routes().is("cost", 5)

	horseshoe := list(16, func(i int) string { return xy(float64(min(i, 5, 15-i)), float64(min(max(i-5, 0), 5))) })
	bent := setUp(t, capped(horseshoe, 1000, 2), "target.points=[[0, 5]]")
	bent.routes().is("cost", 15)
	bent.edges().within("length", 2.001, 1000).count(0)

	setUp(t, capped(onAxis(0, 1, 2, 3, 3, 3, 3, 4, 5), 1.1, 2), "target.points=[[5, 0]]").routes().is("cost", 5)
}

func TestOneWayEdgesBetweenIDs(t *testing.T) {
	setUp(t, "graph={ points = [[0, 0], [3, 0], [0, 4]], channels.id = [10, 20, 30], edges = [[10, 20], [20, 30], [30, 10]], one_way = true }",
		"particles.points=[[0, 0], [0, 4]]", "target.points=[[3, 0]]").
		routes().is("cost", 3, 7).reads("waypoints", "10 20", "30 10 20")
}

func TestAStreetNetworkInMapCoordinates(t *testing.T) {
	setUp(t, `graph={ file = "nodes.csv", edges = "links.csv", cost_channel = "length" }`,
		"particles.points=[[410000, 4700000], [410300, 4700400]]", "target.points=[[410300, 4700000], [410000, 4700400]]").
		file("nodes.csv", "node_id,x_coord,y_coord,type\n7,410000,4700000,signal\n8,410300,4700000,\n9,410300,4700400,\n5,410000,4700400,\n").
		file("links.csv", "from_node_id,to_node_id,directed,length\n8,7,TRUE,10\n7,5,FALSE,950\n7,5,FALSE,900\n9,8,TRUE,\n9,5,FALSE,500\n").
		routes().is("target", 1, 0).is("cost", 900, 400) // the cheaper repeat; the length for an empty cell
}

func TestChoosingATarget(t *testing.T) {
	setUp(t, "graph={ points = [[0, 0], [1, 0], [2, 0], [3, 0], [3, 1], [2.9, 1.5], [2, 1.5], [1, 1.5], [0, 1.5]], connect_radius = 1.05 }",
		"particles.points=[[0, 0], [1, 1.5]]", "target.points=[[0, 1.5], [2, 0]]").routes().is("target", 1, 0).is("cost", 2, 1)

	drawn := setUp(t, twoIslands, heap(300, 10), `target={ points = [[0, 0], [20, 0], [100, 0]], selection = "random" }`).routes()
	drawn.reads("status", "ok").spans("target", 0, 1, 0).averages("target", 0.5, 0.13)

	const goals = `target=[{ name = "west", points = [[0, 0]] }, { name = "east", points = [[20, 0]] }]`
	setUp(t, goals, heap(4, 10), `particles.channels.goal=[0, 1, "East", ""]`).end().is("x", 0, 20, 20, 0).reads("arrived", "true")
	setUp(t, goals, heap(1, 10), "target.west.enabled=false").end().is("x", 20)
}

func TestTargetsOfTheirOwn(t *testing.T) {
	s := setUp(t, `target={ mode = "position" }`, "particles.points="+onAxis(0, 20, 10),
		"particles.channels={ target_x = [23, 10, 10], target_y = [4, 0, 0], target_z = [0, 3, 0] }")
	s.routes().is("cost", 25, 13, 0).is("length", 25, 13, 0).reads("waypoints", "0 1 2", "2 1", "1").reads("target", "")
	s.frames().at(0).of(2).is("path_percent", 100).reads("arrived", "true")
	s.end().is("x", 23, 10, 10).is("y", 4, 0, 0).is("z", 0, 3, 0).reads("arrived", "true")

	setUp(t, `target={ mode = "position", position = [20, 0] }`, "particles.file=p.csv").
		file("p.csv", "x,y,target_x,target_y\n0,0,10,1\n0,0,,\n").routes().is("cost", 11, 20)
}

func TestWithoutARoute(t *testing.T) {
	s := setUp(t, twoIslands, offRoad, "target.points=[[110, 0]]")
	s.routes().reads("status", "no_path").reads("cost", "")
	s.frames().is("x", 1).is("y", 2).reads("arrived", "false").reads("status", "no_path")

	s.options.Set = append(s.options.Set, "target.unreachable=nearest")
	s.routes().reads("status", "partial").reads("waypoints", "0 1 2").is("length", 20)
	s.end().is("x", 20).reads("arrived", "false").reads("status", "partial")
}

func TestStuckParticlesAreExplained(t *testing.T) {
	for want, changes := range map[string][]string{
		"2 islands; connect_radius = 80 would": {twoIslands, "target.points=[[110, 0]]"},
		"connect_radius = 10.05 would":         {"graph={ points = [[0, 0], [10, 1]], connect_radius = 2 }"},
		"max_neighbours = 1 keeps them apart":  {"graph.max_neighbours=1"},
		"there are no targets":                 {"target="},
		"target_x and target_y":                {`target={ mode = "position" }`},
		"traversable_tags":                     {"graph.channels.tag=[0, 1, 0]", "kind.traversable_tags=[0]"},
		"one-way edge":                         {"graph.connect_radius=", "graph.edges=[[1, 0], [1, 2]]", "graph.one_way=true"},
		"closed by a [[graph.change]]":         {"graph.change={ frame = 2, close_edges = [[1, 2]] }"},
		`for 1 of them, goal "none" has no`: {
			twoIslands, "target.points=[[110, 0]]", "target.1.name=none", heap(3, 0), "particles.channels.goal=[0, 1, 0]",
		},
		`checkpoint "far" is unreachable`: {
			twoIslands, `target={ mode = "course" }`, `course.checkpoint={ name = "far", position = [110, 0], radius = 1 }`,
		},
	} {
		s := setUp(t, changes...)
		s.end().reads("status", "no_path")
		s.says(want)
		if blamed := strings.Contains(s.said.String(), "islands"); blamed && !strings.ContainsAny(want, `="`) {
			t.Errorf("islands are blamed in place of %s:\n%s", want, &s.said)
		}
	}
}

func TestTheSummaryCountsParticlesFromLaterFiles(t *testing.T) {
	s := setUp(t, "particles={ file = 'p.##.csv' }", "frames=3")
	s.file("p.00.csv", "id,x,y\n1,0,0\n2,0,0\n").file("p.01.csv", "id,x,y\n2,0,0\n3,0,0\n4,0,0\n").end().count(3)
	s.says("4 particles at frame 3")
	s.says("3 moving, 1 removed\n")
}

func (s *stage) says(want string) {
	if s.Helper(); !strings.Contains(s.said.String(), want) {
		s.Errorf("the summary lacks %q:\n%s", want, &s.said)
	}
}
