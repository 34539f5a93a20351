package scene_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/scene"
)

func TestPedestrianModelBringsItsOwnDefaults(t *testing.T) {
	path := filepath.Join(t.TempDir(), "scene.toml")
	if err := os.WriteFile(path, []byte("[[graph]]\npoints = [[0, 0]]\n[avoidance]\nmodel = \"pedestrian\"\ntime_gap = 0.5\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := scene.Load(t.Context(), path, scene.Options{})
	if err != nil {
		t.Fatal(err)
	}
	want := crowd.PedestrianSettings()
	if want.TimeGap = 0.5; *s.Settings.Avoidance != want {
		t.Errorf("the settings are %+v, want %+v", *s.Settings.Avoidance, want)
	}
}
