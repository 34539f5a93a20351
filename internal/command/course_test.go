package command_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/throng-sim/throng/course"
)

// checkpoints is a change that lays a course of checkpoints named a, b, c...
func checkpoints(keys ...string) string {
	return "course.checkpoint=" + list(len(keys), func(i int) string { return fmt.Sprintf(`{ name = "%c", %s }`, 'a'+i, keys[i]) })
}

func sphere(x float64) string { return "radius = 1, position = " + xy(x, 0) }

func TestAGateCountsOnlyForwards(t *testing.T) {
	const gate = "position = [7, 0], radius = 2, normal = "
	setUp(t, checkpoints(gate+"[3, 0]")).events().count(1).is("time", 0.7)
	backwards := setUp(t, checkpoints(gate+"[-1, 0]"))
	backwards.events().count(0)
	backwards.end().reads("arrived", "true")
}

func TestFastParticlesMissNothing(t *testing.T) {
	setUp(t, bend, "target.points=[[10, 10]]", "travel.speed=150", checkpoints(sphere(10))).events().count(1).is("time", 0.06)
	setUp(t, "travel.speed=100", checkpoints(sphere(3), sphere(7))).events().reads("checkpoint", "a", "b").is("time", 0.02, 0.06)
}

func TestCheckpointsCountInTurn(t *testing.T) {
	s := setUp(t, checkpoints(sphere(15), sphere(5)))
	s.events().count(1).reads("checkpoint", "a")
	s.says(`1. particle 0 on lap 1, 15 from "b"`)

	s.options.Set = append(s.options.Set, "course.reverse=true", "target.on_arrival=remove")
	s.events().reads("checkpoint", "b", "a")
	s.says("1. particle 0 finished at 1.400 s")
}

func TestACheckpointOnAWaypoint(t *testing.T) {
	setUp(t, "graph.channels.radius=[1, 2, 1]", checkpoints("waypoint = 1, radius_scale = 1.5", "waypoint = 99, "+sphere(18))).
		events().is("time", 0.7, 1.7)
}

func TestSplitsAndHiddenCheckpoints(t *testing.T) {
	const split = ", use_as_split = true"
	events := setUp(t, checkpoints(sphere(4)+split, sphere(8)+", visible = false", sphere(12), sphere(18)+split)).events()
	events.reads("checkpoint", "a", "c", "d").is("time", 0.3, 1.1, 1.7)
	events.within("time", 0, 1).is("split", 0.3)
	events.within("time", 1, 1.5).reads("split", "")
	events.within("time", 1.5, 2).is("split", 1.4)
}

func TestABranchTakesTheCheaperSide(t *testing.T) {
	s := fork(t, `target={ mode = "course" }`, `course.segments=[["a", "b", "d"], [0, 2, 3]]`,
		checkpoints(sphere(0), "waypoint = 2, radius = 1", "waypoint = 1, radius = 1", sphere(8), sphere(50)))
	s.events().reads("checkpoint", "a", "c", "d")
	s.says(`checkpoint "e" is unreachable`)
}

func TestTwoLapsOfACircuit(t *testing.T) {
	const corners, radius, speed = 600, 400.0, 50.0
	on := func(corner int, scale float64) (x, y float64) {
		sin, cos := math.Sincos(2 * math.Pi * float64(corner) / corners)
		return scale * cos, scale * sin
	}
	var track strings.Builder
	for corner := range corners {
		x, y := on(corner, radius)
		fmt.Fprintf(&track, "%v,%v\n", x, y)
	}
	gate := func(corner int) string {
		return fmt.Sprintf("radius = 6, position = %s, normal = %s", xy(on(corner, radius)), xy(on(corner+corners/4, 1)))
	}
	s := setUp(t, `graph={ file = "ring.csv", connect_radius = 6 }`, heap(1, radius), `target={ mode = "course" }`, "frames=1100",
		"travel.speed=50", "course={ closed = true, laps = 2 }", checkpoints(gate(12), gate(212), gate(412))).file("ring.csv", "# x_m,y_m\n"+track.String())

	side := 2 * radius * math.Sin(math.Pi/corners) / speed
	var times []float64
	for passed := range 7 {
		times = append(times, side*float64(12+200*passed))
	}
	s.events().near("time", 0.01, times...).is("lap", 1, 1, 1, 1, 2, 2, 2)
	s.end().reads("arrived", "true")
}

func TestACourseFromAFile(t *testing.T) {
	s := setUp(t, "course.file=stage.race.json")
	var race course.Course
	race.Add(course.Checkpoint{Name: "only", Radius: 2})
	race.Checkpoints[0].Position.X = 12
	s.must(race.Save(s.path("stage.race.json")))
	s.events().reads("checkpoint", "only").is("time", 1)
}
