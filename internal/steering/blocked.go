package steering

import (
	"maps"
	"math"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/soa"
)

// A particle is blocked when it has made no progress for a while, and is not in a queue. The
// back of a long queue stands still too, but it is joined, body to body, to a place where
// people get out. In a deadlock they only mill about.

// These times are in seconds.
const (
	blockedAfter  = 15
	slowStride    = 1 // progress that took longer than this is that of a queue
	surveyEvery   = 1
	slowestStride = 2.5 // one who is slow by nature need get no further than it can in this time
)

// These distances are in radii.
const (
	strideLength = 2  // the progress that counts, towards the aim
	sweptAway    = 16 // this far in any direction counts too
	queueCell    = 8  // particles in cells that touch are in one crowd
)

// escapeStrides is how many quick strides in a row take a particle out of a queue.
const escapeStrides = 16

// A headway is a particle's memory of its progress.
type headway struct {
	mark     soa.Point // where it last made progress
	since    float32   // the seconds since then
	queuedIn cell      // where it last made slow progress
	toEscape uint8     // the quick strides that it still needs, or 0 if it is in no queue
	escaped  bool      // since the last survey
	blocked  bool
}

// noteHeadway is called at each of a particle's checks.
func (s *Steering) noteHeadway(row int, a *agent, at soa.Point) {
	h, radius := &s.headways.Rows[row], s.radiusOf(row)
	speed := geom.Lesser(s.step.speed*s.particles.Cursors.Rows[row].Rate, largest)
	moved, ahead := at.Sub(h.mark), a.aim.Sub(at)
	made, stride := moved.Dot(ahead), geom.Lesser(strideLength*radius, slowestStride*speed)
	if speed == 0 || made > 0 && made*made >= float32(stride*stride)*ahead.Dot(ahead) || geom.Length(moved) > sweptAway*radius {
		switch {
		case speed == 0:
			h.toEscape = 0
		case h.since > slowStride:
			h.queuedIn, h.toEscape = s.cellOf(row), escapeStrides
		case h.toEscape > 0:
			h.toEscape, h.escaped = h.toEscape-1, h.toEscape == 1
		}
		h.mark, h.since, h.blocked = at, 0, false
		return
	}
	h.since += float32(max(checkInterval, s.step.seconds))
}

// noteOutlet takes an arrival as an escape from the particle's queue, if it was in one.
func (s *Steering) noteOutlet(row int) {
	if h := &s.headways.Rows[row]; h.toEscape > 0 {
		s.outlets[h.queuedIn] = s.particles.Clock.End
	}
}

// Blocked reports whether a particle that is under way has stalled, and is not in a queue.
func (s *Steering) Blocked(row int) bool {
	return s.On() && s.headways.Rows[row].blocked && s.particles.Cursors.Rows[row].Rate > 0
}

// A cell is a square of the ground.
type cell struct{ x, y int32 }

// queues are the scratch memory of findBlocked.
type queues struct {
	moving map[cell]bool // for each cell with a slow or stalled particle: whether its crowd moves
	open   []cell
}

// findBlocked flood-fills the crowds outward from their outlets.
func (s *Steering) findBlocked() {
	clock, q := &s.particles.Clock, &s.queues
	if math.Floor(clock.Start/surveyEvery) == math.Floor(clock.End/surveyEvery) {
		return
	}
	headways, stalled := s.headways.Rows[:s.particles.Live()], false
	for row := range headways {
		h := &headways[row]
		if h.escaped {
			s.outlets[h.queuedIn], h.escaped = clock.End, false
		}
		stalled = stalled || h.since >= blockedAfter
	}
	maps.DeleteFunc(s.outlets, func(_ cell, last float64) bool { return clock.End-last > blockedAfter })
	if !stalled {
		return
	}
	clear(q.moving)
	for row, h := range headways {
		if h.toEscape > 0 || h.since > slowStride {
			q.moving[s.cellOf(row)] = false
		}
	}
	for outlet := range s.outlets {
		q.open = append(q.open, outlet)
	}
	q.flood()
	for row := range headways {
		h := &headways[row]
		h.blocked = h.since >= blockedAfter && !q.moving[s.cellOf(row)]
	}
}

func (q *queues) flood() {
	for len(q.open) > 0 {
		from := q.open[len(q.open)-1]
		q.open = q.open[:len(q.open)-1]
		for i := range int32(9) {
			next := cell{from.x + i%3 - 1, from.y + i/3 - 1}
			if moving, held := q.moving[next]; held && !moving {
				q.moving[next], q.open = true, append(q.open, next)
			}
		}
	}
}

func (s *Steering) cellOf(row int) cell {
	at, side := s.world.Up.Ground(s.particles.Legs.Position.At(row)), queueCell*s.settings.Radius
	index := func(v float32) int32 { return int32(min(max(math.Floor(float64(v)/side), -1<<30), 1<<30)) }
	return cell{index(at.X), index(at.Y)}
}
