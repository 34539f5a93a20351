package throng

import (
	"testing"

	"github.com/throng-sim/throng/internal/state"
)

// A new field is saved and rolled back as it is, unless it is such as a function. That needs a
// role in its package's rules: see internal/state.
func TestEveryFieldCanBeSavedOrHasARole(t *testing.T) {
	if err := state.Audit[Engine](); err != nil {
		t.Error(err)
	}
}
