package course_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/spatial"
)

// inBothWorlds runs a test with z up and with y up; at takes right, forward, up.
func inBothWorlds(t *testing.T, test func(t *testing.T, at func(right, forward, up float64) spatial.Vec)) {
	t.Run("z up", func(t *testing.T) { test(t, vec) })
	t.Run("y up", func(t *testing.T) { test(t, func(x, y, z float64) spatial.Vec { return vec(x, z, -y) }) })
}

func TestPaddedGate(t *testing.T) {
	inBothWorlds(t, func(t *testing.T, at func(right, forward, up float64) spatial.Vec) {
		c := &course.Course{Reverse: true}
		c.Add(course.Checkpoint{Radius: 5, Normal: new(at(0, 2, 0)), PadLeft: 1, PadRight: 3})
		gate := c.Checkpoints[0].Gate(at(0, 0, 1))
		want(t, "gate", gate, course.Gate{Centre: at(-1, 0, 0), Left: at(-4, 0, 0), Right: at(2, 0, 0), Width: 6})
		reversed := compile(t, c).Checkpoints()[0].Gate(at(0, 0, 1))
		want(t, "reversed", reversed, course.Gate{Centre: gate.Centre, Left: gate.Right, Right: gate.Left, Width: 6})
		want(t, "triggers in the padding", c.Checkpoints[0].Inside(at(4.5, 0, 0)), true)
	})
}

func TestSidesOnASlope(t *testing.T) {
	inBothWorlds(t, func(t *testing.T, at func(right, forward, up float64) spatial.Vec) {
		// The ground rises by 3 in 4 along the rest frame's forward, which is
		// the gate's left. The gate looks to the rest frame's right, and climbs.
		slope, err := course.NewMesh([]spatial.Vec{at(-8, -8, -6), at(8, -8, -6), at(8, 8, 6), at(-8, 8, 6)}, [][3]int{{0, 1, 2}, {0, 3, 2}})
		must(t, err)
		up, forward, ground := at(0, 0, 1), at(0, 1, 0), at(0, -0.6, 0.8)
		c := course.Checkpoint{Position: up, Radius: 3, Normal: new(at(4, 0, 3))}
		for align, wanted := range map[course.Alignment]struct{ lift, forward, up spatial.Vec }{
			course.AlignTerrain:    {ground, at(1, 0, 0), ground},
			course.AlignCheckpoint: {up, at(0.8, 0, 0.6), at(-0.6, 0, 0.8)},
			course.AlignAbsolute:   {up, forward, up},
		} {
			left, right, _ := c.Sides(up, slope, course.SideOptions{Align: align, Outward: 1, Forward: 2, Lift: 1})
			nearVec(t, "left", left.Position, at(2, 4, 3).Add(wanted.lift))
			nearVec(t, "right", right.Position, at(2, -4, -3).Add(wanted.lift))
			for _, side := range []course.Transform{left, right} {
				nearVec(t, "forward", side.Rotation.Rotate(forward), wanted.forward)
				nearVec(t, "up", side.Rotation.Rotate(up), wanted.up)
				want(t, "scale", side.Scale, vec(1, 1, 1))
			}
		}

		quarterLeft := course.Quat{X: up.X, Y: up.Y, Z: up.Z, W: 1}
		left, right, _ := c.Sides(up, slope, course.SideOptions{Rotation: quarterLeft, Reach: 0.1})
		nearVec(t, "a missed ray", left.Position, at(0, 3, 1))
		nearVec(t, "the right faces in", right.Rotation.Rotate(forward), at(0, 1, 0))
		nearVec(t, "the left faces in", left.Rotation.Rotate(forward), at(0, -1, 0))
	})
}

func TestSidesFaceAnyNormal(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	normals := []spatial.Vec{upZ, vec(0, 0, -1), xy(0, -1)}
	for range 200 {
		normals = append(normals, randomVec(rng, 1).Unit())
	}
	for _, normal := range normals {
		c := course.Checkpoint{Radius: 1, Normal: &normal}
		_, right, _ := c.Sides(upZ, nil, course.SideOptions{Align: course.AlignCheckpoint})
		nearVec(t, "forward", right.Rotation.Rotate(upY), normal)
		nearVec(t, "right", right.Rotation.Rotate(xy(1, 0)), right.Position)
	}
	_, _, ok := (&course.Checkpoint{Radius: 1}).Sides(upZ, nil, course.SideOptions{})
	want(t, "without a normal", ok, false)
}

func TestMeshGivesTheFirstFloor(t *testing.T) {
	floors := []spatial.Vec{vec(0, 0, 1), vec(4, 0, 1), vec(0, 4, 1), vec(0, 0, 2), vec(4, 0, 2), vec(0, 4, 2)}
	mesh, err := course.NewMesh(floors, [][3]int{{3, 4, 5}, {0, 1, 2}})
	must(t, err)
	point, _, _ := mesh.Raycast(vec(1, 2, 5), vec(1, 2, 0))
	nearVec(t, "point", point, vec(1, 2, 2))
	_, _, hit := mesh.Raycast(vec(3, 2, 5), vec(3, 2, 0))
	want(t, "beside it", hit, false)
	_, err = course.NewMesh(floors, [][3]int{{0, 1, 6}})
	wantError(t, err, "vertex 6")
	_, err = course.NewMesh([]spatial.Vec{xy(math.NaN(), 0)}, [][3]int{{}})
	wantError(t, err, "not finite")
}

func TestDraw(t *testing.T) {
	c := course.Checkpoint{Name: "line", Position: xy(5, 0), Radius: 2, Normal: new(xy(0, 9)), PadLeft: 1}
	blue := course.Color{B: 255, A: 200}
	d := c.Draw(upZ, course.Style{Color: blue, Text: "lap 2"})
	want(t, "label", d.Label, "line lap 2")
	want(t, "colour", d.Color, blue)
	want(t, "arrow", d.Normal[0].To, xy(5, 2))
	want(t, "gate", d.Gate[0], course.Line{From: xy(4, 0), To: xy(7, 0)})
	want(t, "strokes", len(d.Sphere), 96)
	for _, line := range d.Sphere {
		near(t, "on the sphere", line.From.Dist(c.Position), 2)
	}
	want(t, "faded", c.Draw(upZ, course.Style{Mode: course.DrawFaded, Color: blue}).Color.A, 50)
	want(t, "highlighted", c.Draw(upZ, course.Style{Mode: course.DrawHighlighted}).Width, 2)
	c.ClearNormal()
	d = c.Draw(upY, course.Style{})
	want(t, "gate and arrow without a normal", len(d.Gate)+len(d.Normal), 0)
	want(t, "label place", d.LabelAt, xy(5, 2))
}
