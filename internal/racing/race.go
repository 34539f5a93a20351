// Package racing keeps each particle's progress along the engine's course, and the
// events of passing checkpoints. It moves nobody.
//
// A particle has two records of progress. That of its path point decides its route.
// That of its shown position gives the events and the standings. They differ only for
// a particle that trails behind its path point.
package racing

import (
	"slices"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// none stands for no checkpoint or node.
const none = spatial.None

// A Race is the engine's course, if it has one, and everybody's progress along it.
type Race struct {
	// Track is nil without a course.
	Track *course.Track
	// Path and Shown are attached when a course is first set.
	Path  soa.Column[PathProgress]
	Shown soa.Column[course.Progress]

	course    *course.Course
	world     *world.World
	particles *particle.Table
	logs      []eventLog // by worker
}

// PathProgress is the progress of a particle's path point.
type PathProgress struct {
	course.Progress
	// Trigger is the checkpoint at the end of a leg that is Split.
	Trigger int32
}

// An Event is a particle's passing a visible checkpoint.
type Event struct {
	course.Event
	ID     int64
	Handle soa.Handle
}

type eventLog struct {
	events []Event
	passed []course.Event // scratch
	_      [64]byte       // keeps two workers off one cache line
}

// New returns a race with no course.
func New(w *world.World, particles *particle.Table, workers int) *Race {
	return &Race{world: w, particles: particles, logs: make([]eventLog, workers)}
}

// On reports whether there is a course.
func (r *Race) On() bool { return r.Track != nil }

// Course returns the course as the host gave it, or nil.
func (r *Race) Course() *course.Course { return r.course }

// Compile makes a track of a course, which may be nil, on graphs that need not be in
// use yet. It rounds the checkpoints as the store rounds positions, so that a route
// which ends on a gate's plane is not left just short of it.
func Compile(c *course.Course, g *world.Graphs, up spatial.Vec) (*course.Track, error) {
	if c == nil {
		return nil, nil
	}
	rounded := c.Clone()
	for i := range rounded.Checkpoints {
		rounded.Checkpoints[i].Position = g.Rounded(rounded.Checkpoints[i].Position)
	}
	return rounded.Compile(func(graph string, id int64) (at spatial.Vec, radius float64, hasRadius, found bool) {
		layer := g.LayerIndex(graph)
		if graph == "" && !g.Empty() {
			layer = 0
		}
		node := g.Node(layer, id)
		if node == none {
			return spatial.Vec{}, 0, false, false
		}
		radii := g.Layers[layer].Channels["radius"]
		radius = slice.At(radii, int(node-g.First[layer]), 0)
		return g.Rounded(g.Graph.Points[node]), radius, radii != nil && radius >= 0, true
	}, up)
}

// Restart takes over a course and its track, or nil for both, and begins the race anew.
func (r *Race) Restart(c *course.Course, track *course.Track) {
	if r.course, r.Track = c, track; track == nil {
		return
	}
	r.Path.Attach(&r.particles.Store)
	r.Shown.Attach(&r.particles.Store)
	for row := range r.Path.Rows {
		r.Begin(row, r.particles.Clock.End)
	}
}

// SetTrack takes the same course compiled again, and reports whether a checkpoint has moved.
func (r *Race) SetTrack(track *course.Track) (moved bool) {
	moved = track != nil && !slices.EqualFunc(track.Checkpoints(), r.Track.Checkpoints(),
		func(a, b course.Checkpoint) bool { return a.Position == b.Position && a.Radius == b.Radius })
	r.Track = track
	return moved
}

// Begin starts a particle's race at a time.
func (r *Race) Begin(row int, time float64) {
	r.Path.Rows[row].Progress, r.Shown.Rows[row] = course.Begin(time), course.Begin(time)
}

// SetOff times a particle's first split from the moment that it begins to move.
func (r *Race) SetOff(row int, time float64) {
	if r.On() && r.Path.Rows[row].Last() < 0 {
		r.Begin(row, time)
	}
}

// Centre returns a checkpoint's position, if there is such a checkpoint.
func (r *Race) Centre(checkpoint int32) (spatial.Vec, bool) {
	if !r.On() || int(checkpoint) >= len(r.Track.Checkpoints()) {
		return spatial.Vec{}, false
	}
	return r.Track.Checkpoints()[checkpoint].Position, true
}

// Crossing returns the share of a straight move at which it triggers one checkpoint,
// whether or not that is the checkpoint's turn.
func (r *Race) Crossing(checkpoint int, from, to soa.Point) (at float64, hit bool) {
	return r.Track.Checkpoints()[checkpoint].Crossing(r.move(from, to))
}

// Probe returns the first checkpoint in turn that a straight move triggers, and where.
func (r *Race) Probe(progress course.Progress, from, to soa.Point) (checkpoint int, at float64, hit bool) {
	return r.Track.Probe(progress, r.world.Global(from), r.world.Global(to))
}

// ProbeGates is Probe for gates alone, and counts one whose sphere has not been left since
// the last lap. Routes know nothing of that rule, so a racer would otherwise circle for ever.
func (r *Race) ProbeGates(progress course.Progress, from, to soa.Point) (checkpoint int, at float64, hit bool) {
	if progress.Finished() {
		return 0, 0, false
	}
	for _, next := range r.Track.Next(progress.Last()) {
		if r.Track.Checkpoints()[next].Normal == nil {
			continue
		}
		if share, crosses := r.Crossing(next, from, to); crosses && (!hit || share < at) {
			checkpoint, at, hit = next, share, true
		}
	}
	return checkpoint, at, hit
}

func (r *Race) move(from, to soa.Point) course.Move {
	return course.Move{From: r.world.Global(from), To: r.world.Global(to)}
}

// Pass records that a particle's path point has passed a checkpoint. Unless the
// particle trails, so has its shown position.
func (r *Race) Pass(worker, row, checkpoint int, time float64, trails bool) {
	progress := &r.Path.Rows[row].Progress
	event, visible := r.Track.Pass(progress, checkpoint, time)
	if trails {
		return
	}
	if r.Shown.Rows[row] = *progress; visible {
		r.log(worker, row, event)
	}
}

func (r *Race) log(worker, row int, event course.Event) {
	l := &r.logs[worker]
	l.events = append(l.events, Event{event, r.particles.ID(row), r.particles.Handle(row)})
}

// MergeLogs must be called between two passes over the particles that may both note events.
// A particle may change workers between them, and its events must stay in order.
func (r *Race) MergeLogs() {
	first := &r.logs[0]
	for i := 1; i < len(r.logs); i++ {
		first.events = append(first.events, r.logs[i].events...)
		r.logs[i].events = r.logs[i].events[:0]
	}
}

// TakeEvents hands over the events since the last call. Each particle's are in order.
func (r *Race) TakeEvents(take func(Event)) {
	for i := range r.logs {
		l := &r.logs[i]
		for _, event := range l.events {
			take(event)
		}
		l.events = l.events[:0]
	}
}
