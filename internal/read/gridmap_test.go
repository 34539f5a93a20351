package read

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/throng-sim/throng/spatial"
)

const (
	ringMap     = "type octile\nheight 3\nwidth 4\nmap\n..G.\n.T..\nS...\n"
	twoProblems = "version 1\n0\tmy ring.map\t4\t3\t0\t1\t3\t2\t4.5\n0\tmy ring.map\t4\t3\t2\t2\t0\t0\t4\n"
)

func TestGridMap(t *testing.T) {
	d := mustParse(t, "a.map", ringMap, Options{Walls: true})
	expect(t, "[0 1 2 3 4 6 7 8 9 10 11] {2 1 0} 17 8", d.IDs, d.Points[5], len(d.Edges), len(d.Walls))
	expectFaults(t, "a.map", []badFile{
		{strings.Replace(ringMap, ".T..", ".T.", 1), 6, "3 cells"},
		{strings.Replace(ringMap, "T", "?", 1), 6, `"?"`},
		{strings.Replace(ringMap, "height 3", "height 4", 1), 7, "too short"},
		{strings.Replace(ringMap, "height 3", "height 2", 1), 7, "more rows"},
		{strings.Replace(ringMap, "width 4", "width four", 1), 3, "four"},
	})
}

func TestRandomMapAgainstBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	file, open := "type octile\nheight 20\nwidth 30\nmap\n", map[spatial.Vec]string{}
	for y := range 20 {
		for x := range 30 {
			cell := []string{".", ".", ".", "W", "W", "@"}[r.IntN(6)]
			file += cell
			if cell != "@" {
				open[spatial.Vec{X: float64(x), Y: float64(y)}] = cell
			}
		}
		file += "\n"
	}
	isMove := func(a, b spatial.Vec) bool {
		return a != b && a.Dist(b) < 1.5 && open[b] == open[a] &&
			open[spatial.Vec{X: a.X, Y: b.Y}] == open[a] && open[spatial.Vec{X: b.X, Y: a.Y}] == open[a]
	}
	arcs, sides := 0, 4*len(open)
	for a := range open {
		for b := range open {
			if isMove(a, b) {
				arcs++
			}
			if a.Dist(b) == 1 && open[a] == open[b] {
				sides--
			}
		}
	}
	d := mustParse(t, "a.map", file, Options{Walls: true})
	for _, edge := range d.Edges {
		if arcs -= 2; !isMove(d.Points[edge[0]], d.Points[edge[1]]) {
			t.Fatalf("%v is not a move", edge)
		}
	}
	for _, wall := range d.Walls {
		along := wall[1].Sub(wall[0]).Unit()
		right := spatial.Vec{X: along.Y, Y: -along.X}.Scale(0.5)
		for step := range int(math.Round(wall[0].Dist(wall[1]))) {
			middle := wall[0].Add(along.Scale(float64(step) + 0.5))
			if sides--; open[middle.Add(right)] == "" || open[middle.Sub(right)] == open[middle.Add(right)] {
				t.Fatalf("%v is not where the terrain on its right ends", wall)
			}
		}
	}
	expect(t, "0 0", arcs, sides)
}

func TestScenario(t *testing.T) {
	d := mustParse(t, "a.scen", twoProblems, Options{})
	expect(t, "[{0 1 0} {2 2 0}] [3 0] [2 0]", d.Points, d.Columns.Find("target_x").Values(), d.Columns.Find("target_y").Values())
	expectFaults(t, "a.scen", []badFile{
		{twoProblems + "0 a.map 4 3 1\n", 4, "5 of the 9"},
		{twoProblems + "0 a.map 4 3 1 oops 1 1 1\n", 4, "oops"},
	})
}
