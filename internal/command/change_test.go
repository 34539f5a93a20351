package command_test

import (
	"fmt"
	"testing"

	"github.com/throng-sim/throng/internal/command"
)

func TestWaypointsComeAndGo(t *testing.T) {
	bridged := setUp(t, "graph.points=[[0, 0], [20, 0]]", "graph.channels.id=[0, 2]",
		"graph.change={ frame = 5, points = "+onAxis(0, 10, 20)+", channels.id = [0, 1, 2] }")
	frames := bridged.frames().neverJumps()
	frames.within("frame", 0, 5).is("x", 0).reads("status", "no_path")
	frames.last().is("x", 20).reads("arrived", "true")
	bridged.parse(bridged.run(command.RunOptions{UntilDone: true})).is("frame", 25)

	for _, joined := range []string{"connect_radius = 11", "edges = [[0, 1], [1, 2], [2, 3]]"} {
		setUp(t, fmt.Sprintf("graph={ points = %s, %s }", onAxis(0, 10, 20, 30), joined), "target.points=[[30, 0]]",
			"graph.change={ frame = 5, points = "+onAxis(0, 10, 30)+", channels.id = [0, 1, 3] }").
			frames().from(6).is("x", 5).is("vx", 0).reads("status", "no_path")
	}

	frames = setUp(t, "graph.change={ frame = 7, points = [[0, 0], [10, 4], [20, 0]] }").frames().neverJumps()
	frames.at(7).is("x", 7).is("y", 0)
	frames.at(12).is("x", 10).is("y", 4)
	frames.last().is("x", 20).is("y", 0).reads("arrived", "true")
}

func TestADoorShutsAndOpens(t *testing.T) {
	for _, door := range []string{"%s = [1]", "%s_edges = [[2, 1]]"} {
		frames := setUp(t, fmt.Sprintf("graph.change=[{ frame = 0, "+door+" }, { frame = 8, "+door+" }]", "close", "open")).frames()
		frames.within("frame", 1, 8).is("x", 0).reads("status", "no_path")
		frames.at(18).is("x", 10)
	}
}

func TestTargetsMoveAndGo(t *testing.T) {
	moved := func(frame int, x float64) table {
		return setUp(t, "frames=40", fmt.Sprintf("target.change={ frame = %d, points = [%s] }", frame, xy(x, 0))).frames().neverJumps()
	}
	turned := moved(14, 0)
	turned.within("frame", 14, 15).is("x", 14, 13).at(15).is("path_percent", 100*15.0/28)
	turned.last().is("x", 0).reads("arrived", "true")

	again := moved(25, 10)
	again.at(22).is("x", 20).reads("arrived", "true")
	again.at(30).is("x", 15).reads("arrived", "false")
	again.last().is("x", 10).reads("arrived", "true")

	gone := setUp(t, heap(1, 10), "target={ points = [[0, 0], [25, 0]], channels.id = [7, 8] }",
		"target.change={ frame = 4, points = [[25, 0]], channels.id = [8] }")
	gone.frames().at(4).is("x", 6)
	gone.frames().at(8).is("x", 10)
	gone.end().is("x", 25)
	gone.arrivals().is("target", 8)
}

func TestARestlessTargetTurnsNobodyBack(t *testing.T) {
	changes := func(first int, y func(i int) float64) string {
		return "target.change=" + list(9, func(i int) string { return fmt.Sprintf("{ frame = %d, position = %s }", first+i, xy(20, y(i))) })
	}
	frames := setUp(t, changes(1, func(i int) float64 { return float64(1-i%2) / 10 })).frames().rises("x").neverJumps()
	frames.at(14).is("x", 14)
	frames.last().is("y", 0.1).reads("arrived", "true")

	setUp(t, "frames=35", "target.points=[[20, 10]]", changes(21, func(i int) float64 { return 10.1 + float64(i)/10 })).
		frames().rises("y").neverJumps().last().is("x", 20).is("y", 10.9).reads("arrived", "true")
}

func TestFileSequences(t *testing.T) {
	frames := setUp(t, "target.file=goal.####.csv").
		file("goal.0001.csv", "x,y\n20,0\n").file("goal.0014.csv", "x,y\n0,0\n").file("goal.7.csv", "of another sequence").frames()
	frames.within("frame", 14, 15).is("x", 14, 13)

	const corners = "v 0 0 0\nv 10 0 0\nv 20 0 0\n"
	frames = setUp(t, `graph={ file = "road##.obj" }`).
		file("road00.obj", corners+"l 1 2\n").file("road03.obj", corners+"l 1 2 3\n").frames()
	frames.at(3).reads("status", "no_path")
	frames.at(13).is("x", 10)
}
