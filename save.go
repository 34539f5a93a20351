package throng

import (
	"cmp"
	"context"
	"io"

	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/state"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/spatial"
)

func init() {
	state.Describe[Engine](state.Rules[*Engine]{Fixed: "settings", Held: "travelLabels", Scratch: "closed stats"})
	state.Describe[Settings](state.Rules[*Settings]{Held: "Workers LabelPhases"})
}

// Save writes the engine's whole state: its settings, graphs, goals and particles, and any
// work that is half done. It changes nothing. docs/saving.md describes the format.
func (e *Engine) Save(w io.Writer) error {
	return state.Save(w, "an engine", func(c *state.Codec) {
		var provided []int
		for i, kind := range e.settings.Kinds {
			if kind.Provider != nil {
				provided = append(provided, i)
			}
		}
		state.Value(c, &provided)
		state.Value(c, e)
	})
}

// Load replaces the engine's state by one that Save wrote. What follows is, bit for bit,
// what would have followed in the engine that was saved, and its handles are good here.
// The engine keeps its own Workers, Kernel and LabelPhases, and its Stats begin again.
//
// A provider is the host's code, and is not in the file. For each kind that had one, this
// engine's settings must have one at the same index. Load asks them nothing.
//
// It reads no further than Save wrote. After an error the engine is as it was.
func (e *Engine) Load(ctx context.Context, r io.Reader) error {
	if err := cmp.Or(e.checkOpen(), ctx.Err()); err != nil {
		return err
	}
	own := DefaultSettings()
	own.Workers, own.Kernel, own.LabelPhases = e.settings.Workers, e.settings.Kernel, e.settings.LabelPhases
	loaded, err := New(own)
	if err != nil {
		return err
	}
	defer loaded.Close() // in the end it holds whichever state is not wanted
	if err := state.Load(r, "an engine", func(c *state.Codec) {
		var provided []int
		c.Give(e.world.Graphs, spatial.Options{Pool: loaded.pool, Kernel: loaded.kernel})
		state.Value(c, &provided)
		state.Value(c, loaded)
		c.Check(cmp.Or(ctx.Err(), loaded.settings.Validate()))
		c.Check(handBackProviders(loaded.settings.Kinds, e.settings.Kinds, provided))
	}); err != nil {
		return err
	}
	*e, *loaded = *loaded, *e
	return nil
}

func handBackProviders(saved, own []Kind, provided []int) error {
	for _, i := range provided {
		if i >= len(own) || own[i].Provider == nil {
			return fault.NotSetUp.Errorf("kind %d (%q) was saved with a provider: set Kinds[%d].Provider in this engine's settings before Load", i, saved[i].Name, i)
		}
		saved[i].Provider = own[i].Provider
	}
	return nil
}

// A Snapshot holds an engine's state in memory, for rolling back. The zero Snapshot is empty.
// Use one again and again, since it keeps its buffers; do not copy it.
type Snapshot struct {
	of     *world.World // tells the engine, and whether that has been loaded since
	memory state.Snapshot
}

// Snapshot copies the engine's state into s, in place of what that held.
func (e *Engine) Snapshot(s *Snapshot) error {
	if err := e.checkOpen(); err != nil {
		return err
	}
	if s == nil {
		return fault.Invalid.Errorf("the snapshot is nil: give the address of a Snapshot")
	}
	s.of = e.world
	state.Take(&s.memory, e, e.pool)
	return nil
}

// Restore puts the engine back as it was at a snapshot, apart from its Stats. Snapshots may be
// restored in any order, and any number of times. The handles of that moment are good again;
// forget those that were given out later, since they will be given out again.
func (e *Engine) Restore(s *Snapshot) error {
	switch {
	case e.closed:
		return ErrClosed
	case s == nil || s.of == nil:
		return fault.Invalid.Errorf("the snapshot is empty: fill it with Engine.Snapshot first")
	case s.of != e.world:
		return fault.Invalid.Errorf("the snapshot is of another engine, or from before a Load: use Save and Load to move a state")
	}
	s.memory.Restore(e.pool)
	return nil
}
