package viewer

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/internal/hint"
	"github.com/throng-sim/throng/internal/sketch"
	"github.com/throng-sim/throng/scene"
)

// Options are the caller's part of a [Viewer].
type Options struct {
	Title string
	// Paused holds the scene at frame 0. Otherwise it plays once a page shows it.
	Paused bool
	// PauseAtEnd pauses on the scene's last frame. Otherwise it plays on.
	PauseAtEnd bool
}

// A Viewer is one running scene, which all its pages share.
type Viewer struct {
	options Options
	// session tells a page that another viewer has taken over the port.
	session string
	loaded  scene.Scene // before any control. Those replace its slices, and write into none.

	mu    sync.Mutex   // guards the rest, and the engine
	scene *scene.Scene // as the controls have left it, for a restart
	run   *scene.Run
	race  timekeeper
	turn  cost.Turn // the scene's own, which outlasts a turn weight of 0

	playing, playWhenSeen bool
	showPaths             bool
	pathColor             sketch.Color
	stepTime              time.Duration // smoothed
	failure               string        // why the last step failed

	version int           // counts changes
	changed chan struct{} // closed by the next

	space         sketch.Space
	ground        *sketch.Ground
	tags          []uint8 // by waypoint; nil if all are 0
	walls         []throng.Wall
	groundVersion int
	adviser       hint.Adviser
}

var pageLabels = hint.Words{Speed: "Speed", Radius: "Join distance", Neighbours: "Neighbours"}

// New starts a scene at frame 0. The controls will edit s. Call [Viewer.Close] when done.
func New(ctx context.Context, s *scene.Scene, o Options) (*Viewer, error) {
	run, err := s.Start(ctx)
	if err != nil {
		return nil, err
	}
	v := &Viewer{
		options: o, session: rand.Text(), loaded: *s, scene: s, run: run, turn: cost.DefaultTurn(),
		playWhenSeen: !o.Paused && (!o.PauseAtEnd || s.Frames > 0),
		showPaths:    s.Display.ShowPaths, pathColor: sketch.Flatten(s.Display.PathColor),
		version: 1, changed: make(chan struct{}), space: sketch.NewSpace(run.Engine),
	}
	v.adviser = hint.Adviser{Words: pageLabels, Scene: s, Space: v.space}
	v.race.notice(run)
	if s.Settings.Cost.Turn != nil {
		v.turn = *s.Settings.Cost.Turn
	}
	return v, nil
}

// Close ends the engine's workers.
func (v *Viewer) Close() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.run.Close()
}

// play steps at the scene's rate until ctx ends. A scene that cannot keep up
// runs slowly, with the same steps.
func (v *Viewer) play(ctx context.Context, fps float64) {
	seconds := min(max(1/fps, 1e-4), time.Hour.Seconds())
	ticker := time.NewTicker(time.Duration(seconds * float64(time.Second)))
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			v.mu.Lock()
			if v.playing {
				v.step(ctx)
				v.announce()
			}
			v.mu.Unlock()
		}
	}
}

// step pauses on a failure, such as a broken file in an animation, and keeps it for the page.
func (v *Viewer) step(ctx context.Context) {
	began := time.Now()
	v.note(v.run.Next(ctx))
	if took := time.Since(began); v.stepTime == 0 || !v.playing {
		v.stepTime = took
	} else {
		v.stepTime += (took - v.stepTime) / 8
	}
	if v.options.PauseAtEnd && v.run.Frame() == v.scene.Frames {
		v.playing = false
	}
}

// note takes the outcome of a step or an update.
func (v *Viewer) note(err error) {
	if err != nil {
		v.failure, v.playing = err.Error(), false
		return
	}
	v.failure = ""
	v.race.notice(v.run)
}

func (v *Viewer) restart(ctx context.Context) error {
	run, err := v.scene.Start(ctx)
	if err != nil {
		return err
	}
	v.run.Close()
	v.run, v.race = run, timekeeper{}
	v.note(nil)
	return nil
}

// reset undoes every control, and restarts.
func (v *Viewer) reset(ctx context.Context) error {
	edited := *v.scene
	*v.scene = v.loaded
	if err := v.restart(ctx); err != nil {
		*v.scene = edited
		return err
	}
	v.showPaths, v.pathColor = v.loaded.Display.ShowPaths, sketch.Flatten(v.loaded.Display.PathColor)
	return nil
}

// announce wakes the pages that wait for a change.
func (v *Viewer) announce() {
	v.version++
	close(v.changed)
	v.changed = make(chan struct{})
}

// awaitChange returns once there is a version other than the one that a page has seen.
func (v *Viewer) awaitChange(ctx context.Context, seen int) error {
	v.mu.Lock()
	if v.playWhenSeen {
		v.playing, v.playWhenSeen = true, false
	}
	version, changed := v.version, v.changed
	v.mu.Unlock()
	if version == seen {
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
