package throng_test

import (
	"go/build"
	"path"
	"slices"
	"testing"
)

// The compiler refuses only cycles. This also refuses an import that runs against the order in
// docs/architecture.md, and routing that knows of particles.
func TestLayersImportOneWay(t *testing.T) {
	layers := []string{"world", "metric", "route", "particle", "racing", "motion", "steering"}
	for i, layer := range layers {
		pkg, err := build.ImportDir(path.Join("internal", layer), 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, imported := range pkg.Imports {
			if slices.Index(layers, path.Base(imported)) > i {
				t.Errorf("%s imports %s, which is above it", layer, imported)
			}
		}
	}
}
