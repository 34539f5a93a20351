package mixed

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/soa"
)

// These operations are done to the twin alone. It must go on agreeing with the engine, whose
// run is unbroken.

// reload replaces the twin by a new engine, loaded with its own state or with the engine's.
func (t *trial) reload() {
	from := pick(t.dice, t.engine, t.twin)
	t.logf("the twin is loaded from the state of the one with %d workers", from.Workers())
	t.loadTwin(from)
}

func (t *trial) loadTwin(from player) {
	var file bytes.Buffer
	t.must(from.Save(&file))
	blank := throng.DefaultSettings()
	blank.Workers, blank.Kernel, blank.Kinds = 1, soa.Kernels()[0], t.settings.Kinds // which hand back the providers
	loaded, err := throng.New(blank)
	t.must(err)
	t.twin.Close()
	t.twin.Engine, t.moments = loaded, nil
	t.must(loaded.Load(context.Background(), &file))
}

// A moment is a snapshot of the twin, and what came of running on from it.
type moment struct {
	snapshot throng.Snapshot
	sequel   string
}

// rollBack takes a snapshot, and comes back to it after a visit to each earlier one.
func (t *trial) rollBack() {
	t.logf("the twin is rolled back")
	now := &moment{}
	if len(t.moments) == 3 {
		now, t.moments = t.moments[0], t.moments[1:] // its buffers are used again
	}
	t.must(t.twin.Snapshot(&now.snapshot))
	now.sequel = t.runOn()
	t.moments = append(t.moments, now)
	for _, i := range t.Perm(len(t.moments)) {
		t.must(t.twin.Restore(&t.moments[i].snapshot))
		if sequel := t.runOn(); sequel != t.moments[i].sequel {
			t.doing = "a rollback repeats itself"
			t.failf("snapshot %d of %d went on to\n%s\nand now to\n%s", i, len(t.moments), t.moments[i].sequel, sequel)
		}
	}
	t.must(t.twin.Restore(&now.snapshot))
}

// runOn edits and steps the twin in a way that depends on its state alone, and describes it.
func (t *trial) runOn() string {
	var text strings.Builder
	e := t.twin
	for step := range 4 {
		switch id, at := e.Graphs()[0].Waypoint(step % e.Graphs()[0].Len()); step {
		case 1:
			t.must(e.SetWaypointsOpen(0, false, id))
		case 2:
			t.must(e.Add(throng.Particles{Positions: []vec{at, at}}, nil))
			if e.Len() > 0 {
				t.must(e.Remove([]throng.Handle{e.Handle(0)}))
			}
		}
		t.must(e.Step(context.Background(), 0.4))
		fmt.Fprintln(&text, e.Positions(), e.IDs(), e.Arrivals(), e.Events(), e.Counts())
	}
	return text.String()
}
