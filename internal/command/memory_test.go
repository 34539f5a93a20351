package command

import (
	"runtime"
	"testing"

	"github.com/throng-sim/throng/scene"
)

// If the engine comes to need less, the estimate must follow, or scenes that fit are refused.
func TestTheMemoryEstimateIsLowButNotFarOff(t *testing.T) {
	allocated := func() int64 {
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return int64(m.TotalAlloc)
	}
	for _, change := range []string{
		"seed=1", "path.spread=1", "path={ invert = true }", "target.unreachable=nearest",
		"avoidance.radius=0.001", "course.checkpoint=[{ position = [4, 0], radius = 1 }]",
	} {
		s, err := scene.Load(t.Context(), "../../examples/first.toml", scene.Options{Set: []string{"particles={ count = 1e5, box = [[0, 0], [300, 300]] }", "path.move_to_path=walk", change}, Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		before := allocated()
		r, err := s.Start(t.Context())
		if err == nil {
			err = r.Next(t.Context()) // a crowd takes its memory in its first step
		}
		if err != nil {
			t.Fatal(err)
		}
		taken := allocated() - before
		r.Close()
		_, need := memoryNeed(s, 0)
		if t.Logf("%s: the estimate is %d of %d bytes", change, need, taken); need > taken || need < taken/4 {
			t.Error("want it between a quarter and the whole")
		}
	}
}
