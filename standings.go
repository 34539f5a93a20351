package throng

import (
	"cmp"
	"errors"
	"slices"

	"github.com/throng-sim/throng/course"
)

var errNoCourse = errors.New("the engine has no course: call SetCourse first")

// A Standing is a particle's place in the race.
type Standing struct {
	course.Standing
	ID     int64
	Handle Handle
}

// Progress returns how far a particle has come along the course.
func (e *Engine) Progress(h Handle) (course.Progress, error) {
	row, err := e.row(h)
	if err == nil && e.race == nil {
		err = errNoCourse
	}
	if err != nil {
		return course.Progress{}, err
	}
	return e.trailer.Rows[row], nil
}

// AppendStandings appends every particle to dst, the leader first. Distances are
// along the route for a particle that the course routes, and otherwise straight.
func (e *Engine) AppendStandings(dst []Standing) []Standing {
	if e.race == nil {
		return dst
	}
	first := len(dst)
	for row := range e.store.Live() {
		progress := e.trailer.Rows[row]
		s := e.race.track.Standing(progress, e.world.global(e.legs.Position.At(row)))
		if w := e.walker(row); w.racing() && w.phase <= onBridge && w.flags&(noPath|stored) == 0 && progress.Last() == e.racer.Rows[row].Last() {
			s.Distance, s.Beyond = w.remaining(e.pathPoint(row)), w.laterStages()
			if next := w.boundFor(); next != none {
				s.Next = next
			}
		}
		dst = append(dst, Standing{s, e.id.Rows[row], e.store.Handle(row)})
	}
	slices.SortFunc(dst[first:], func(a, b Standing) int { return cmp.Or(a.Compare(b.Standing), cmp.Compare(a.ID, b.ID)) })
	return dst
}

// Recover puts particles at the recovery position of the last checkpoint that
// each passed, and routes them on from there. One that has passed none, or has
// finished, stays as it is.
func (e *Engine) Recover(handles []Handle) error {
	if e.race == nil {
		return errNoCourse
	}
	return e.edit(handles, nil, func(_, row int) {
		progress := e.trailer.Rows[row]
		pose, ok := e.race.track.Recovery(progress)
		if !ok || progress.Finished() {
			return
		}
		e.halt(row)
		e.forgetTrip(row)
		e.forgetCrowd(row)
		at, c := e.world.local(pose.Position), &e.cursor.Rows[row]
		*c = cursor{to: none, arc: none, plan: c.plan, flags: c.flags & (early | locked)}
		e.racer.Rows[row].Progress = progress
		e.legs.Park(row, at)
		e.legs.Stride.Set(row, narrow(pose.Rotation.Rotate(e.settings.Up.Vec().Cross(Vec{X: 1}))))
		e.show(row, at)
		e.marks.Rows[row], e.anyMarks = resting, true
	})
}

// UnreachableCheckpoints returns the checkpoints that stuck particles cannot get
// to, as indexes into the track's checkpoints.
func (e *Engine) UnreachableCheckpoints() (checkpoints []int) {
	if e.race == nil {
		return nil
	}
	stuckAfter := map[int]bool{}
	for row, c := range e.cursor.Rows[:e.store.Live()] {
		if last := e.racer.Rows[row].Last(); c.flags&(noPath|partial) != 0 && e.goalOf(row).mode == ModeCourse && !stuckAfter[last] {
			stuckAfter[last], checkpoints = true, append(checkpoints, e.race.track.Next(last)...)
		}
	}
	slices.Sort(checkpoints)
	return slices.Compact(checkpoints)
}

// RoutePoints returns each checkpoint's place on what is left of a particle's
// present route, which in ModeCourse ends at its next checkpoint.
func (e *Engine) RoutePoints(h Handle) ([]course.RoutePoint, error) {
	if e.race == nil {
		return nil, errNoCourse
	}
	path, err := e.AppendPath(nil, h)
	return e.race.track.Locate(path), err
}
