package mixed

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/soa"
)

// A trial is one sequence under way.
type trial struct {
	dice
	scene
	particles []*particle
	nextID    int64

	// The engine has several workers, and is read after every call. Its twin has
	// one worker and the plain Go kernel, is read only in place until the end,
	// and has its steps cancelled and retried.
	engine, twin player
	moments      []*moment // the twin's snapshots

	oracle *oracle   // of the scene as it is now; nil until it is needed
	past   []*oracle // of the scene at each earlier step or update
	frame  frame     // the last call
	calls  []func() string
	doing  string // the invariant that is being checked
}

// A player is an engine, and the handles that it gave.
type player struct {
	*throng.Engine
	handles map[int64]throng.Handle
}

func (p player) of(particles ...*particle) (handles []throng.Handle) {
	for _, one := range particles {
		handles = append(handles, p.handles[one.id])
	}
	return handles
}

// A frame describes a call to the invariants.
type frame struct {
	updated    bool    // it was a Step or an Update, and no edit
	start, dt  float64 // seconds
	wasCurrent bool    // no routing was left to do before it
	current    bool    // nor after it
	edited     bool    // there was an edit since the Step or Update before it
}

// A fault is a broken invariant, and the calls that led to it.
type fault struct {
	invariant, detail string
	calls             []string
}

// play returns the first fault of a sequence, or nil.
func play(moves []move) (f *fault) {
	t := &trial{scene: newScene(), doing: "calls succeed"}
	t.engine, t.twin = t.newPlayer(3, soa.Auto), t.newPlayer(1, soa.Kernels()[0])
	defer func() {
		t.engine.Close()
		t.twin.Close()
		if cause := recover(); cause != nil {
			if f, _ = cause.(*fault); f == nil {
				f = &fault{invariant: "nothing panics", detail: fmt.Sprintf("%v\n%s", cause, debug.Stack())}
			}
			for _, text := range t.calls {
				f.calls = append(f.calls, text())
			}
		}
	}()
	for _, m := range moves {
		t.dice = dice{rand.New(rand.NewPCG(m.seed, 1))}
		m.operation.do(t)
	}
	t.dice = dice{rand.New(rand.NewPCG(0, 1))}
	t.finish()
	return nil
}

func (t *trial) newPlayer(workers int, kernel soa.Kernel) player {
	settings := t.settings
	settings.Workers, settings.Kernel = workers, kernel
	e, err := throng.New(settings)
	t.must(err)
	return player{e, map[int64]throng.Handle{}}
}

// failf ends the trial with a fault.
func (t *trial) failf(format string, args ...any) {
	panic(&fault{invariant: t.doing, detail: fmt.Sprintf(format, args...)})
}

func (t *trial) must(err error) {
	if err != nil {
		t.failf("%v", err)
	}
}

// logf lists a call. The text is made only for a failure, so the values must not change later.
func (t *trial) logf(format string, args ...any) {
	t.calls = append(t.calls, func() string { return fmt.Sprintf(format, args...) })
}

// edit makes a call on both engines, and checks the invariants. The scene and the
// particles must already say what the call sets.
func (t *trial) edit(call func(e player) error, format string, args ...any) {
	t.logf(format, args...)
	t.must(call(t.engine))
	t.must(call(t.twin))
	t.frame = frame{start: t.engine.Time(), edited: true}
	t.check()
}

// advance steps both engines by dt seconds, or updates them if dt is 0.
func (t *trial) advance(dt float64) {
	call := func(ctx context.Context, e player) error { return e.Step(ctx, dt) }
	if dt == 0 {
		call = func(ctx context.Context, e player) error { return e.Update(ctx) }
		t.logf("Update()")
	} else {
		t.logf("Step(%v)", dt)
	}
	t.frame = frame{
		updated: true, start: t.engine.Time(), dt: dt,
		wasCurrent: !t.engine.Counts().Searching, edited: t.frame.edited && !t.frame.updated,
	}
	t.must(call(context.Background(), t.engine))
	err := context.Canceled
	for tries := 0; errors.Is(err, context.Canceled); tries++ {
		ctx := context.Background()
		if tries < 3 && t.oneIn(2) {
			ctx = cancelledAfter(t.IntN(1 + t.IntN(24)))
		}
		if err = call(ctx, t.twin); err != nil && t.oneIn(16) {
			t.logf("the twin is saved and loaded after a cancelled call")
			t.loadTwin(t.twin)
		}
	}
	t.must(err)
	t.frame.current = !t.engine.Counts().Searching
	if now := t.truth(); len(t.past) == 0 || t.past[len(t.past)-1] != now {
		t.past = append(t.past, now)
	}
	t.check()
}

// A countdown is a context that ends when it has been asked so many times, so
// that a cancellation comes at the same place in every run. It serves one goroutine.
type countdown struct {
	context.Context
	cancel context.CancelFunc
	left   int
}

func cancelledAfter(checks int) context.Context {
	c := &countdown{left: checks}
	c.Context, c.cancel = context.WithCancel(context.Background())
	return c
}

func (c *countdown) tick() {
	if c.left--; c.left < 0 {
		c.cancel()
	}
}

func (c *countdown) Err() error {
	c.tick()
	return c.Context.Err()
}

func (c *countdown) Done() <-chan struct{} {
	c.tick()
	return c.Context.Done()
}
