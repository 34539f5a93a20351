package throng

import (
	"cmp"
	"slices"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/internal/particle"
)

// A Standing is a particle's place in the race.
type Standing struct {
	course.Standing
	ID     int64
	Handle Handle
}

// Progress returns how far a particle has come along the course.
func (e *Engine) Progress(h Handle) (course.Progress, error) {
	row, err := e.row(h)
	if err == nil && !e.race.On() {
		err = errNoCourse
	}
	if err != nil {
		return course.Progress{}, err
	}
	return e.race.Shown.Rows[row], nil
}

// AppendStandings appends every particle to dst, the leader first. Distances are
// along the route for a particle that the course routes, and otherwise straight.
func (e *Engine) AppendStandings(dst []Standing) []Standing {
	if !e.race.On() {
		return dst
	}
	first := len(dst)
	for row := range e.Len() {
		dst = append(dst, Standing{e.motion.Standing(row), e.particles.ID(row), e.particles.Handle(row)})
	}
	slices.SortFunc(dst[first:], func(a, b Standing) int { return cmp.Or(a.Compare(b.Standing), cmp.Compare(a.ID, b.ID)) })
	return dst
}

// UnreachableCheckpoints returns the checkpoints that stuck particles cannot get
// to, as indexes into the track's checkpoints.
func (e *Engine) UnreachableCheckpoints() (checkpoints []int) {
	if !e.race.On() {
		return nil
	}
	stuckAfter := map[int]bool{}
	for row, c := range e.particles.Cursors.Rows[:e.Len()] {
		if last := e.race.Path.Rows[row].Last(); c.Flags.Has(particle.NoPath|particle.Partial) && e.motion.Racing(row) && !stuckAfter[last] {
			stuckAfter[last], checkpoints = true, append(checkpoints, e.race.Track.Next(last)...)
		}
	}
	slices.Sort(checkpoints)
	return slices.Compact(checkpoints)
}

// RoutePoints returns each checkpoint's place on what is left of a particle's
// present route, which in ModeCourse ends at its next checkpoint.
func (e *Engine) RoutePoints(h Handle) ([]course.RoutePoint, error) {
	if !e.race.On() {
		return nil, errNoCourse
	}
	path, err := e.AppendPath(nil, h)
	return e.race.Track.Locate(path), err
}
