package throng

import (
	"slices"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/soa"
)

// A race is the engine's course. Each leg is tested once, as it is laid, and is
// cut short where it triggers a checkpoint, so a frame's travel tests nothing.
type race struct {
	course *course.Course
	track  *course.Track
}

// A racer is the progress of a particle's path point.
type racer struct {
	course.Progress
	trigger int32 // the checkpoint at the end of a split leg
}

// An Event is a particle's passing a visible checkpoint.
type Event struct {
	course.Event
	ID     int64
	Handle Handle
}

// Events returns those of the last Step or Update, by time and then id. The slice
// is valid until the next.
func (e *Engine) Events() []Event { return e.events }

// SetCourse tracks every particle along a course, or along none if c is nil. Each
// call begins the race anew. Set the graphs first if checkpoints stand on waypoints.
func (e *Engine) SetCourse(c *course.Course) error {
	var next *race
	if c != nil {
		next = &race{course: c.Clone()}
	}
	track, err := next.compile(e.world, e.settings.Up)
	if err = firstError(e.checkOpen(), checkCheckpoints(c), err); err != nil {
		return err
	}
	e.race = next
	e.dropPlans()
	if next == nil {
		for row, c := range e.cursor.Rows {
			if c.flags&split != 0 {
				e.halt(row)
			}
		}
		return nil
	}
	e.racer.Attach(&e.store)
	e.trailer.Attach(&e.store)
	for row := range e.racer.Rows {
		e.beginRace(row, e.clock.end)
	}
	e.setTrack(track)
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
	return firstError(c.Validate(), checkPoints("checkpoint", positions))
}

// Track returns the course as it is raced, or nil. Its positions are rounded as
// the particles' are.
func (e *Engine) Track() *course.Track {
	if e.race == nil {
		return nil
	}
	return e.race.track
}

// compile rounds the checkpoints as the store does, so that a route which ends on
// a gate's plane is not left just short of it.
func (r *race) compile(w *world, up Axis) (*course.Track, error) {
	if r == nil {
		return nil, nil
	}
	rounded := r.course.Clone()
	for i := range rounded.Checkpoints {
		c := &rounded.Checkpoints[i]
		c.Position = w.rounded(c.Position)
	}
	return rounded.Compile(func(graph string, id int64) (at Vec, radius float64, hasRadius, found bool) {
		layer := w.layerIndex(graph)
		if graph == "" && len(w.layers) > 0 {
			layer = 0
		}
		node := w.node(layer, id)
		if node == none {
			return Vec{}, 0, false, false
		}
		radii := w.layers[layer].channels["radius"]
		radius = valueOr(radii, int(node-w.first[layer]), 0)
		return w.rounded(w.graph.Points[node]), radius, radii != nil && radius >= 0, true
	}, up.Vec())
}

// setTrack has every leg tested again, if a checkpoint has moved.
func (e *Engine) setTrack(track *course.Track) {
	if track == nil || e.race.track != nil && slices.EqualFunc(track.Checkpoints(), e.race.track.Checkpoints(),
		func(a, b course.Checkpoint) bool { return a.Position == b.Position && a.Radius == b.Radius }) {
		return
	}
	e.race.track = track
	for row := range e.store.Live() {
		e.halt(row)
	}
	e.outdateSquads()
}

// halt parks a particle until the next update.
func (e *Engine) halt(row int) {
	e.mileage.Rows[row] = e.travelled(row, e.clock.to)
	if c := &e.cursor.Rows[row]; c.rate != 0 {
		e.legs.Park(row, e.pathPoint(row))
		c.rate, c.flags = 0, c.flags&^split
	}
	e.replan(row)
}

func (e *Engine) beginRace(row int, time float64) {
	e.racer.Rows[row].Progress, e.trailer.Rows[row] = course.Begin(time), course.Begin(time)
}

// setOff starts a particle's first split.
func (m *mover) setOff(time float64) {
	if m.e.race != nil && m.e.racer.Rows[m.row].Last() < 0 {
		m.e.beginRace(m.row, time)
	}
}

// centre returns a checkpoint's position, if there is such a checkpoint.
func (r *race) centre(checkpoint int32) (Vec, bool) {
	if r == nil || int(checkpoint) >= len(r.track.Checkpoints()) {
		return Vec{}, false
	}
	return r.track.Checkpoints()[checkpoint].Position, true
}

// crossing returns the share of a leg at which it triggers one checkpoint.
func (r *race) crossing(w *world, checkpoint int, from, to soa.Point) (at float64, hit bool) {
	return r.track.Checkpoints()[checkpoint].Crossing(course.Move{From: w.global(from), To: w.global(to)})
}

func (e *Engine) probe(progress course.Progress, from, to soa.Point) (checkpoint int, at float64, hit bool) {
	return e.race.track.Probe(progress, e.world.global(from), e.world.global(to))
}

// divertRacers takes the turns that trigger a checkpoint out of the quick lane.
func (e *Engine) divertRacers(rows []int32, turns []soa.Turn) {
	var progress [cornerBatch]course.Progress
	for i, row := range rows {
		progress[i] = e.racer.Rows[row].Progress
	}
	for i, row := range rows {
		if _, _, hit := e.probe(progress[i], e.legs.End.At(int(row)), turns[i].End); hit {
			turns[i].Rate = 0
		}
	}
}

// cutAtCheckpoint returns where the present leg ends, or triggers a checkpoint first.
func (m *mover) cutAtCheckpoint(end soa.Point) soa.Point {
	e, r := m.e, &m.e.racer.Rows[m.row]
	checkpoint, at, hit := e.probe(r.Progress, m.at, end)
	if !hit {
		return end
	}
	here := e.world.global(m.at)
	e.race.track.Moved(&r.Progress, here, here)
	r.trigger, m.flags = int32(checkpoint), m.flags|split
	return along(m.at, end, at)
}

// circlesInGate reports whether a lap has come round to a gate without leaving
// its sphere, so that crossing it can never count.
func (m *mover) circlesInGate(end soa.Point) bool {
	if !m.gated || m.flags&split != 0 {
		return false
	}
	_, crosses := m.e.race.crossing(m.e.world, int(m.target), m.at, end)
	return crosses
}

// passCheckpoint passes the checkpoint at the end of a leg, and reports whether
// the particle goes on.
func (m *mover) passCheckpoint() bool {
	e, r := m.e, &m.e.racer.Rows[m.row]
	checkpoint := r.trigger
	if m.flags&split == 0 {
		if checkpoint = m.target; int(checkpoint) == r.Last() {
			m.strand() // a lap that never leaves one sphere
			return false
		}
	}
	m.flags, m.gated = m.flags&^split, false
	if e.trails() {
		e.race.track.Pass(&r.Progress, int(checkpoint), m.time())
	} else {
		e.pass(m.worker, m.row, &r.Progress, int(checkpoint), m.time())
		e.trailer.Rows[m.row] = r.Progress
	}
	switch {
	case !m.racing():
		return true
	case r.Finished():
		m.to = e.atlas.waypoint(m.cursor)
		m.finish()
		return false
	}
	m.replan()
	return true
}

func (e *Engine) pass(w *worker, row int, progress *course.Progress, checkpoint int, time float64) {
	if event, visible := e.race.track.Pass(progress, checkpoint, time); visible {
		w.events = append(w.events, Event{event, e.id.Rows[row], e.store.Handle(row)})
	}
}
