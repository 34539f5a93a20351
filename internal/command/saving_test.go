package command

import (
	"flag"
	"testing"

	"github.com/throng-sim/throng/internal/state"
)

var keepState = flag.Bool("keep-state", false, "rewrite this version's listing in testdata/states")

func TestKeptStatesListEveryFieldOfASummary(t *testing.T) {
	schema := state.NewSchema()
	if err := state.Save(schema, "a summary", new(performance).tallies); err != nil {
		t.Fatal(err)
	}
	if err := schema.Check("testdata/states/%d.txt", *keepState); err != nil {
		t.Error(err)
	}
}
