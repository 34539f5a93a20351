package scene

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"
)

// The maps and their optimal lengths are from N. Sturtevant's Moving AI benchmarks.
// They are not part of the project: THRONG_MOVING_AI names a folder that holds some.
func TestPublishedLengthsHoldWithAndWithoutTheIndex(t *testing.T) {
	folder := os.Getenv("THRONG_MOVING_AI")
	problems, _ := filepath.Glob(filepath.Join(folder, "*.map.scen"))
	if folder == "" || len(problems) == 0 {
		t.Skip("set THRONG_MOVING_AI to the whole path of a folder of .map and .map.scen files")
	}
	for _, path := range problems {
		for _, use := range []string{"on", "off"} {
			s := load(t, fmt.Sprintf("route_index = %q\ngraph.file = %q\nparticles.file = %q\ntarget.mode = 'position'\noutput.channels = ['optimal_length']",
				use, path[:len(path)-len(".scen")], path))
			e := start(t, s, 0).Engine
			for row, want := range s.Output[0].Numbers {
				if route, err := e.Route(e.Handle(row)); err != nil || math.Abs(route.Cost-want) > 1e-6*want {
					t.Fatalf("%s, index %s: problem %d costs %v, not %v (%v)", path, use, row, route.Cost, want, err)
				}
			}
			if stats := e.Stats(); stats.Searches == 0 || use == "on" && stats.Indexed < stats.Searches || use == "off" && stats.Indexed > 0 {
				t.Errorf("%s, index %s: it serves %d of %d", path, use, stats.Indexed, stats.Searches)
			}
		}
	}
}
