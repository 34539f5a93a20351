package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/exp/apidiff"
)

const goal = `
type Mode int
const Nearest Mode = 1
type Goal struct { Mode Mode; Radius float64 }
func (Goal) Valid() bool { return true }
`

// module loads a root package, an internal one, and a user of the root's types.
func module(t *testing.T, root, inner string) *apidiff.Module {
	t.Helper()
	folder := t.TempDir()
	err := os.CopyFS(folder, fstest.MapFS{
		"go.mod":              {Data: []byte("module m\ngo 1.26")},
		"m.go":                {Data: []byte("package m\n" + root)},
		"internal/route/r.go": {Data: []byte("package route\n" + inner)},
		"scene/s.go":          {Data: []byte("package scene\nimport \"m\"\nfunc Goals() []m.Goal { return nil }")},
	})
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := loadModule(folder)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func TestTypesBehindAliasesAreStillCompared(t *testing.T) {
	const aliases = "import \"m/internal/route\"\ntype Mode = route.Mode\ntype Goal = route.Goal\nconst Nearest = route.Nearest"
	released := module(t, goal, "")
	for _, c := range []struct{ from, to, want string }{
		{"", "", ""},
		{"Radius float64", "Radius float64; Weight int", ""},
		{"Radius float64", "", "Goal.Radius: removed"},
		{"float64", "float32", "Goal.Radius: changed from float64 to float32"},
		{"Radius float64", "Radius float64; ids []int", "old is comparable, new is not"},
		{"Valid()", "Valid(int)", "Valid: changed"},
		{"= 1", "= 2", "Nearest: value changed"},
	} {
		found := strings.Join(breaks(released, module(t, aliases, strings.Replace(goal, c.from, c.to, 1))), "\n")
		if !strings.Contains(found, c.want) || c.want == "" && found != "" {
			t.Errorf("%q in place of %q gave %q, want %q", c.to, c.from, found, c.want)
		}
	}
}

func TestTheBaselineHoldsTheRelease(t *testing.T) {
	released, err := readBaseline("release", "github.com/throng-sim/throng")
	if err != nil {
		t.Fatal(err)
	}
	empty := &apidiff.Module{Path: released.Path}
	if found := breaks(released, empty); len(found) != 10 {
		t.Errorf("removing the release's 10 packages gave %q", found)
	}
}
