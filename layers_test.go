package throng_test

import (
	"errors"
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Packages are named by the last part of their paths.
const (
	basics = "scheduler bitset fault guard ids pages parallel peak slice state "
	// Parts work without an engine.
	parts = basics + "soa spatial solver cost smooth crowd course floor floorplan scatter geo boxtree clearance congestion geom hub surface taut "
	// Files know no engine, and an embedder's build has none of them.
	files = "document label memory read safefile sequence text write "
	// Hosts use an engine through its public API.
	hosts = "scene census command describe hint measure mixed podium render scenario sketch viewer "

	belowMotion = parts + "world metric route particle racing traffic "
)

// mayImport has a row for each group of packages, with all that those may import.
var mayImport = map[string]string{
	basics:                            basics,
	strings.TrimPrefix(parts, basics): parts,
	"world":                           parts,
	"metric particle":                 parts + "world",
	"route":                           parts + "world metric",
	"query":                           parts + "world metric route",
	"racing traffic counting":         parts + "world particle",
	"motion":                          belowMotion,
	"steering itinerary":              belowMotion + "motion",
	"throng":                          belowMotion + "motion steering itinerary query counting",
	files:                             parts + files,
	hosts:                             parts + files + hosts + "throng",
}

func importsAllowed(name string, isCommand bool) (allowed []string) {
	for group, below := range mayImport {
		if isCommand && group == hosts || !isCommand && slices.Contains(strings.Fields(group), name) {
			allowed = strings.Fields(below)
		}
	}
	return allowed
}

// The compiler refuses only cycles. This also refuses an import that runs against the picture in
// docs/architecture.md, such as routing that knows of particles.
func TestLayersImportOneWay(t *testing.T) {
	const module = "github.com/throng-sim/throng"
	err := filepath.WalkDir(".", func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		_, noModule := os.Stat(filepath.Join(folder, "go.mod"))
		if folder != "." && (noModule == nil || entry.Name() == "testdata" || entry.Name()[0] == '.') {
			return fs.SkipDir
		}
		pkg, err := build.ImportDir(folder, 0)
		if _, empty := errors.AsType[*build.NoGoError](err); empty {
			return nil
		}
		allowed := importsAllowed(path.Base(path.Join(module, filepath.ToSlash(folder))), pkg.IsCommand())
		if allowed == nil {
			t.Errorf("%s is in no layer: add it to mayImport, and to docs/architecture.md", folder)
			return err
		}
		for _, imported := range pkg.Imports {
			if strings.HasPrefix(imported, module) && !slices.Contains(allowed, path.Base(imported)) {
				t.Errorf("%s imports %s, which is not below it", folder, imported)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
