package throng

import (
	"testing"

	"github.com/throng-sim/throng/internal/state"
)

// A new field is saved and rolled back with no more ado, unless it is such as a function.
func TestEveryFieldCanBeSavedOrHasARole(t *testing.T) {
	if _, err := state.Inventory[Engine](); err != nil {
		t.Error(err)
	} else if l, _ := state.Inventory[Engine](); testing.Verbose() {
		t.Log(l)
	}
}
