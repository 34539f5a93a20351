package throng

import (
	"cmp"
	"context"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/racing"
)

var errNoCourse = fault.NotSetUp.Errorf("the engine has no course: call SetCourse first")

// An Event records that a particle has passed a visible checkpoint.
type Event struct {
	course.Event
	ID     int64
	Handle Handle
}

// Events returns the checkpoint events of the last Step or Update, by time and then id. The slice
// is valid until the next.
func (e *Engine) Events() []Event { return e.events }

// SetCourse tracks every particle along a course, or along none if c is nil. Each
// call begins the race anew. Set the graphs first if checkpoints stand on waypoints.
func (e *Engine) SetCourse(c *course.Course) error {
	if c != nil {
		c = c.Clone()
	}
	track, err := racing.Compile(c, e.world.Graphs, e.settings.Up.Vec())
	if err = cmp.Or(e.checkOpen(), fault.Invalid.Wrap(cmp.Or(checkCheckpoints(c), err))); err != nil {
		return err
	}
	if err := checkStreets(e.world.Graphs, e.settings, c != nil); err != nil {
		return err
	}
	e.race.Restart(c, track)
	e.invalidate(change{course: true})
	return nil
}

func checkCheckpoints(c *course.Course) error {
	if c == nil {
		return nil
	}
	positions := make([]Vec, len(c.Checkpoints))
	for i := range positions {
		positions[i] = c.Checkpoints[i].Position
	}
	return cmp.Or(c.Validate(), checkPoints("checkpoint", positions))
}

// Track returns the course as it is raced, or nil. Its positions are rounded as
// the particles' are.
func (e *Engine) Track() *course.Track { return e.race.Track }

// CourseLine returns a polyline of one lap of the course for a kind, made of the cheapest routes
// from each checkpoint to the next, from the start. [course.Track.Locate] finds the checkpoints
// on it.
func (e *Engine) CourseLine(ctx context.Context, kind int) ([]Vec, error) {
	if !e.race.On() {
		return nil, errNoCourse
	}
	profile, err := e.profile(kind)
	if err != nil {
		return nil, err
	}
	return e.router.CourseLine(ctx, profile)
}

// Recover puts particles at the recovery position of the last checkpoint that
// each passed, and routes them on from there. One that has passed none, or has
// finished, stays as it is.
func (e *Engine) Recover(handles []Handle) error {
	if !e.race.On() {
		return errNoCourse
	}
	return e.edit(handles, nil, func(_, row int) {
		if e.motion.Recover(row) {
			e.steering.Forget(row)
		}
	})
}
