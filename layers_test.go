package throng_test

import (
	"go/build"
	"path"
	"slices"
	"testing"
)

// The compiler refuses only cycles. This also refuses an import that runs against the picture in
// docs/architecture.md, such as routing that knows of particles.
func TestLayersImportOneWay(t *testing.T) {
	below := map[string][]string{"world": nil, "metric": {"world"}, "route": {"world", "metric"}, "particle": {"world"}}
	below["racing"], below["traffic"] = []string{"world", "particle"}, []string{"world", "particle"}
	below["motion"] = []string{"world", "metric", "route", "particle", "racing", "traffic"}
	below["steering"] = slices.Concat(below["motion"], []string{"motion"})
	below["itinerary"] = below["steering"]
	for layer, allowed := range below {
		pkg, err := build.ImportDir(path.Join("internal", layer), 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, imported := range pkg.Imports {
			if _, isLayer := below[path.Base(imported)]; isLayer && !slices.Contains(allowed, path.Base(imported)) {
				t.Errorf("%s imports %s, which is not below it", layer, imported)
			}
		}
	}
}
