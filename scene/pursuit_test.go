package scene_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/throng-sim/throng/scene"
)

func TestASceneChasesAndFlees(t *testing.T) {
	path := filepath.Join(t.TempDir(), "hunt.toml")
	if err := os.WriteFile(path, []byte(`
[graph]
points = [[0, 0], [2, 0], [4, 0], [6, 0], [8, 0], [10, 0]]
[particles]
points = [[2, 0], [0, 0], [4, 0]]
channels = { id = ["fox", "hound", "hare"], goal = [0, 1, 2], locked = [true, false, false] }
[[target]]
[[target]]
follow = "fox"
[[target]]
mode = "flee"
follow = ["fox", "wolf"]
safe_distance = 5
`), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := scene.Load(t.Context(), path, scene.Options{})
	if err != nil || len(s.Warnings) != 1 {
		t.Fatalf("%v; want one warning, of the wolf: %+v", err, s)
	}
	run, err := s.Start(t.Context())
	for err == nil && run.Frame() < s.Frames {
		err = run.Next(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	defer run.Close()
	if at := run.Engine.Positions(); at.At(1).X != 2 || at.At(2).X != 8 {
		t.Errorf("the hound is at %v, and the hare at %v", at.At(1), at.At(2))
	}
}
