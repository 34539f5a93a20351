package scene

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng-sim/throng"
)

func TestLoadGraphTakesTheKeysOfAGraphTable(t *testing.T) {
	t.Chdir(filepath.Dir(write(t, "", "nodes.csv", "id,x,y,risk\n7,0,0,1\n9,3,4,2\n", "links.csv", "from,to,toll\n7,9,8\n", "none.csv", "x,y\n")))
	g, walls, err := LoadGraph(t.Context(), "nodes.csv", Options{
		Set: []string{"graph.edges=links.csv", "graph.one_way=true", "graph.cost_channel=toll"}, Channels: []string{"risk"},
	})
	expect(t, "error", err, nil)
	expect(t, "edges", g.Edges, []throng.Edge{{From: 7, To: 9, OneWay: true}})
	expect(t, "channels", [][]float64{g.Channels["risk"], g.EdgeChannels["toll"]}, [][]float64{{1, 2}, {8}})
	expect(t, "walls", walls, nil)

	if _, _, err := LoadGraph(t.Context(), "missing.csv", Options{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	if _, _, err := LoadGraph(t.Context(), "none.csv", Options{}); err == nil || !strings.HasPrefix(err.Error(), "none.csv: there are no waypoints") {
		t.Errorf("a file without points gave %v", err)
	}
}

func TestInvalidTOMLWithOneMeaningLoadsWithAWarning(t *testing.T) {
	s := load(t, "travel = { speed = 2 }\ntravel.speed_var = 5\n"+line)
	if len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0], "line 2: this is not valid TOML") || s.Settings.Travel.Speed != 2 {
		t.Errorf("the speed is %v, and the warnings are %q", s.Settings.Travel.Speed, s.Warnings)
	}
}
