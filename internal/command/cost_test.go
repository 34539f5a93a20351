package command_test

import (
	"fmt"
	"math"
	"testing"
)

// fork stages two ways from (0, 0) to (8, 0): 10 long by waypoint 1, and 11.31 by 2.
func fork(t *testing.T, changes ...string) *stage {
	return setUp(t, append([]string{
		"graph={ points = [[0, 0], [4, 3], [4, -4], [8, 0]], connect_radius = 5.7 }", "target.points=[[8, 0]]",
	}, changes...)...)
}

const longWay = 8 * math.Sqrt2

func TestKindsAndTags(t *testing.T) {
	fork(t, "graph.channels.tag=[0, 31, 0, 0]", heap(4, 0), `particles.channels.kind=[0, "dry", 2, 3]`,
		`kind=[{}, { name = "dry", traversable_tags = [0] }, { tag_entry_costs = { 0 = 1000, 31 = 1000 } }, { tag_penalties.31 = 500 }]`).
		routes().is("cost", 10, longWay, 12, 10.5).reads("waypoints", "0 1 3", "0 2 3", "0 1 3", "0 1 3")

	setUp(t, "graph.channels.tag=[1, 0, 0]", "kind.traversable_tags=[0]").routes().reads("waypoints", "1 2")

	setUp(t, "graph={ points = [[0, 0], [5, 0], [10, 0], [0, 6], [5, 6], [10, 6]], connect_radius = 6.1, channels.tag = [0, 0, 0, 1, 1, 1] }",
		`target={ mode = "position", position = [10, 0] }`, "kind.tag_cost_multipliers.1=0.1").
		routes().is("cost", 7.6).reads("waypoints", "0 3 4 5 2")

	stairs := setUp(t, "graph.channels.tag=[0, 1, 1]", "kind.tag_speeds.1=0.5")
	stairs.routes().is("cost", 20)
	stairs.frames().at(10).is("x", 7.5)
	stairs.frames().at(20).is("x", 40.0/3)
}

func TestKindsKeepToTheirGraphs(t *testing.T) {
	s := setUp(t, "graph.name=land", `graph.1={ name = "sea", points = [[0, 3], [20, 3]] }`, "target.points=[[20, 2]]",
		"particles={ points = [[0, 1], [0, 1], [0, 1]], channels.kind = [0, 1, 2] }", `kind=[{ graphs = ["land"] }, { graphs = [1] }, {}]`)
	s.routes().is("cost", 22, 21, 22)

	s.options.Set = append(s.options.Set, "graph.land.enabled=false", "kind.0.graphs=[0, 1]")
	s.routes().is("cost", 21)
}

func TestPenalties(t *testing.T) {
	fork(t, "graph.channels.danger=[9, 2, -50, 0]", "cost.custom.channel=danger").routes().is("cost", longWay).reads("waypoints", "0 2 3")
	fork(t, "graph.channels.penalty=[0, 2, 0, 0]", "cost.custom.enabled=false").routes().is("cost", 10)

	setUp(t, "graph.file=road.csv", "cost.custom={}").
		file("road.csv", "X,Y,Z,Penalty,Tag\n0,0,0,,0\n10,0,0,,7\n20,0,0,1,0\n").routes().is("cost", 21)

	frames := fork(t, "graph.points.4=[-5, 0]", "particles.points=[[-5, 0]]", "cost.custom={}", "graph.channels.penalty=[0, 0, 0, 0, 0]",
		"graph.change={ frame = 2, channels.penalty = [0, 9, 0, 0, 0] }").frames()
	frames.neverJumps().spans("y", -3.7, 0, 0.4).last().is("x", 8).reads("arrived", "true")
}

func TestCurves(t *testing.T) {
	side := func(x float64) string { return list(5, func(i int) string { return xy(x, 200*float64(i)) }) }
	rungs := list(10, func(i int) string { return xy(float64(i/5*100), float64(i%5*200)) })
	for curve, costs := range map[string][]float64{
		"linear":           {100, 125, 150, 175, 200},
		"expo":             {100, 101, 105, 125, 200},
		"inverse_expo":     {200, 125, 105, 101, 100},
		"yoyo":             {100, 150, 200, 150, 100},
		"[[0, 1], [1, 0]]": {200, 175, 150, 125, 100},
	} {
		setUp(t, fmt.Sprintf("graph={ points = %s, connect_radius = 101, channels.w = [0, 0, 0, 0, 0, -50, -25, 0, 25, 50] }", rungs),
			"particles.points="+side(0), "target.points="+side(100), "cost.modifier.channel=w", "cost.modifier.curve="+curve).
			routes().is("cost", costs...)
	}
}

func TestModifiers(t *testing.T) {
	const scores = 15 + 40 + 20 // two local weights, and the dearer toll
	setUp(t, "graph.connect_radius=", "graph.edges=[[0, 1], [1, 2]]", "graph.edge_channels.toll=[3, 9]",
		"graph.channels={ rise = [0, 1, 2], local = [99, -30, 40], level = [7, 7, 7] }", "cost.reference_weight=50",
		`cost.modifier.0={ channel = "rise", local_weight = "local" }`,
		`cost.modifier.1={ source = "edge", channel = "toll", weight = 20 }`,
		`cost.modifier.2={ channel = "level" }`,
		`cost.modifier.3={ channel = "rise", enabled = false }`).routes().is("cost", 20+scores*10/50)

	fork(t, "graph.points.1=[4, 0, 3]", `cost.modifier={ source = "edge", channel = "slope" }`).routes().reads("waypoints", "0 2 3")
}

func TestTurns(t *testing.T) {
	for _, target := range []string{"points = [[12, 4]]", `mode = "position", position = [12, 4]`} {
		fork(t, "graph.points.4=[12, 4]", "cost.turn={}", "target={"+target+"}").
			routes().reads("waypoints", "0 2 3 4").is("cost", 14*math.Sqrt2).is("length", 12*math.Sqrt2)
	}
	setUp(t, "graph={ points = [[0, 0], [5, 0], [11, 8], [5, -5]], edges = [[0, 1], [1, 2], [1, 3]] }", "target.points=[[5, -5]]",
		"cost.turn={ weight = 10, ramp = [[60, 0], [90, 1], [120, 0]] }").routes().reads("waypoints", "0 1 2 1 3").is("cost", 30)
}
