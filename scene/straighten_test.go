package scene

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/throng-sim/throng"
)

func TestStraightenedPathsOnAGridMapAreShorterAndEnterNoBlockedCell(t *testing.T) {
	const side = 40
	random, rows := rand.New(rand.NewPCG(1, 1)), make([]string, side)
	for y := range rows {
		for x := range side {
			if x < side-1 && random.IntN(9) == 0 {
				rows[y] += "@"
			} else {
				rows[y] += "."
			}
		}
	}
	grid := "type octile\nheight 40\nwidth 40\nmap\n" + strings.Join(rows, "\n")
	const text = "graph.file = 'a.map'\nparticles = { count = 200, scatter = 'ground' }\ntarget.points = [[39, 7]]\npath.move_to_path = 'walk'\n"
	plain, straight := start(t, load(t, text, "a.map", grid), 0).Engine, start(t, load(t, text+"path.straighten = true", "a.map", grid), 0).Engine
	var before, after float64
	for row := range plain.Len() {
		along, _ := plain.Route(plain.Handle(row))
		across, _ := straight.Route(straight.Handle(row))
		if before, after = before+along.Length, after+across.Length; across.Found != along.Found || across.Length > along.Length+1e-4 {
			t.Errorf("row %d has the route %+v, and straightened %+v", row, along, across)
		}
		path, _ := straight.AppendPath([]throng.Vec{}, straight.Handle(row))
		for i := 1; i < len(path); i++ {
			for share := 0.0; share < 1; share += 0.002 {
				if p := path[i-1].Lerp(path[i], share); rows[int(math.Round(p.Y))][int(math.Round(p.X))] == '@' {
					t.Fatalf("the path %v enters a blocked cell at %v", path, p)
				}
			}
		}
	}
	if after > 0.96*before {
		t.Errorf("the paths are %v long in all, and %v without straightening", after, before)
	}
}

func TestStraightenWithoutWallsGetsAWarning(t *testing.T) {
	if s := load(t, line+"[path]\nstraighten = true"); len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0], "no effect without walls") {
		t.Errorf("the warnings are %q", s.Warnings)
	}
	expect(t, "warnings", load(t, line+"[path]\nstraighten = true\nwalls = [[[0, 5], [20, 5]]]").Warnings, nil)
}
