package scene

import (
	"strings"
	"testing"
)

const pond = "type octile\nheight 3\nwidth 5\nmap\n.....\n.WWW.\n.....\n"

func TestWaterIsCrossedButNotEntered(t *testing.T) {
	r := start(t, load(t, "graph.file = 'a.map'\nparticles.file = 'a.scen'\ntarget.mode = 'position'",
		"a.map", pond, "a.scen", "version 1\n0 a.map 5 3 1 1 3 1 2\n0 a.map 5 3 0 0 2 1 0\n0 a.map 5 3 0 1 4 1 6\n"), 0)
	var costs []float64
	for row := range 3 {
		route, _ := r.Engine.Route(r.Engine.Handle(row))
		if !route.Found {
			route.Cost = -1
		}
		costs = append(costs, route.Cost)
	}
	expect(t, "costs", costs, []float64{2, -1, 6})
	expect(t, "warnings", r.scene.Warnings, nil)
}

func TestAScenarioForAnotherMapGetsAWarning(t *testing.T) {
	for _, use := range []string{"particles.file = 'a.scen'\ntarget.mode = 'position'", "target.file = 'a.scen'"} {
		s := load(t, "graph.file = 'a.map'\n"+use, "a.map", pond, "a.scen", "version 1\n0 a.map 5 3 0 0 1 0 1\n0 b.map 3 5 0 0 1 0 1\n")
		if len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0], "a.scen, line 3: the scenario is for a map of size 3 by 5, but") {
			t.Errorf("%s: the warnings are %q", use, s.Warnings)
		}
	}
}
