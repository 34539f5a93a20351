package command_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/command"
)

// street stages discs of radius 0.5 that walk on a line of waypoints from -5 to 5.
func street(t *testing.T, changes ...string) *stage {
	line := list(11, func(i int) string { return xy(float64(i-5), 0) })
	return setUp(t, append([]string{
		"fps=30", "frames=450", stroll, "path.move_to_path=walk", "avoidance.radius=0.5", capped(line, 1.1, 6), "target.points=[[5, 0]]",
	}, changes...)...)
}

// across is the changes that send particles to the far side of the origin.
func across(points ...throng.Vec) []string {
	column := func(of func(throng.Vec) float64) string {
		return list(len(points), func(i int) string { return fmt.Sprint(of(points[i])) })
	}
	return []string{
		`target={ mode = "position" }`,
		"particles.points=" + list(len(points), func(i int) string { return fmt.Sprintf("[%v, %v, %v]", points[i].X, points[i].Y, points[i].Z) }),
		"particles.channels.target_x=" + column(func(p throng.Vec) float64 { return -p.X }),
		"particles.channels.target_y=" + column(func(p throng.Vec) float64 { return -p.Y }),
		"particles.channels.target_z=" + column(func(p throng.Vec) float64 { return p.Z }),
	}
}

func ring(count int, radius, phase float64) (points []throng.Vec) {
	for i := range count {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + phase) / float64(count))
		points = append(points, throng.Vec{X: radius * cos, Y: radius * sin})
	}
	return points
}

func TestTwoParticlesPassEachOther(t *testing.T) {
	street(t, across(throng.Vec{X: -5}, throng.Vec{X: 5})...).frames().keepsApart(0.979).last().reads("arrived", "true")

	together := street(t, heap(2, -5), "frames=240").frames()
	together.from(60).keepsApart(0.979).last().within("x", -3, 5).count(2)

	locked := street(t, "particles={ points = [[-5, 0], [0, 0]], channels.locked = [false, true] }").frames().keepsApart(0.979)
	locked.of(1).is("x", 0).is("y", 0)
	locked.of(0).last().reads("arrived", "true")
}

func TestFloorsAreApart(t *testing.T) {
	storeys := list(22, func(i int) string { return fmt.Sprintf("[%d, 0, %d]", i/2-5, i%2*3) })
	street(t, append(across(throng.Vec{X: -5}, throng.Vec{X: 5, Z: 3}), "graph.points="+storeys, "frames=150")...).
		frames().near("y", 0.05, 0).last().near("x", 0.05, 0)
}

func TestACircleIsCrossed(t *testing.T) {
	s := street(t, append(across(ring(60, 20, 0)...), "graph.points=[[0, 0]]", "frames=3600")...)
	s.parse(s.run(command.RunOptions{Every: 3, UntilDone: true})).keepsApart(0.949).last().count(60).reads("arrived", "true")
}

func TestARoomEmptiesThroughItsDoor(t *testing.T) {
	const inside = 12 * 13
	floor := list(inside+9, func(i int) string {
		if i >= inside {
			return xy(float64(i-inside), 0)
		}
		return xy(float64(-1-i%12), float64(i/12-6))
	})
	people := list(50, func(i int) string { return xy(-2-0.8*float64(i/10), 0.8*float64(i%10)-3.5) })
	for _, walls := range []string{"[[[0, -0.6], [0, -7], [-13, -7], [-13, 7], [0, 7], [0, 0.6]]]", "room.obj"} {
		s := street(t, capped(floor, 1.2, 4), "particles.points="+people, "frames=2700", "travel.speed=1.3",
			`target={ points = [[8, 0]], on_arrival = "remove" }`, "avoidance.radius=", "avoidance.walls="+walls).
			file("room.obj", "v 0 .6 0\nv 0 7 0\nv -13 7 0\nv -13 -7 0\nv 0 -7 0\nv 0 -.6 0\nl 1 2 3 4 5 6\n")
		frames := s.parse(s.run(command.RunOptions{Every: 1, UntilDone: true, Arrivals: s.path("out.csv")}))
		frames.within("x", -0.1, 0.1).near("y", 0.451, 0)
		frames.within("x", -20, 5).keepsApart(0.449)
		s.parse(s.read("out.csv")).count(50)
	}
}

func TestACrowdSettles(t *testing.T) {
	var people []throng.Vec
	for i := range 5 {
		people = append(people, ring(40, 12+1.8*float64(i), float64(i)/2)...)
	}
	field := list(121, func(i int) string { return xy(float64(i%11*4-20), float64(i/11*4-20)) })
	s := street(t, across(people...)[1], capped(field, 5.7, 8), "target.points=[[0, 0]]", "frames=1800", "avoidance.crowded={}")
	frames := s.parse(s.run(command.RunOptions{Every: 1, From: 1740}))
	longest := func(all []throng.Vec) float64 {
		return slices.MaxFunc(all, func(a, b throng.Vec) int { return int(math.Copysign(1, a.Len()-b.Len())) }).Len()
	}
	if speed := longest(frames.vectors("vx", "vy", "vz")); speed > 0.05 {
		t.Errorf("one still moves at %v", speed)
	}
	last := frames.last().count(200).reads("arrived", "true").keepsApart(0.899)
	if furthest := longest(last.vectors("x", "y", "z")); furthest > 10 { // 60% cover makes it 9.13
		t.Errorf("one stopped %v from the target", furthest)
	}
}
