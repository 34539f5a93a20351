package throng

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
)

// With avoidance the odometer stands still, and the position columns are the
// state. Each step, every particle prefers the way to its leg's end, the crowd
// moves them all, and each then sees where it has got to.

// An avoider is the engine's side of a crowd.
type avoider struct {
	crowd     *crowd.Crowd // nil without avoidance
	particles crowd.Particles
	busyExits map[int32]float64 // the time of the last arrival, by target key
	blind     blindSpots
	before    []soa.Point // the positions before the step, for a course

	// The present step.
	dt            float64
	speed, stride float32 // the common speed, and the distance that it covers
	radius        float32 // of a particle that has none of its own
	threeEdges    float32 // of mean length
	checked       uint64  // a bit for each group of rows that is due a check

	vx, vy   soa.Column[float32]
	steer    soa.Column[steer]
	sidestep soa.Column[crowd.Sidestep]
	arrival  soa.Column[crowd.Arrival]

	preferShard, reviewShard func(worker, shard int)
}

const (
	steerShard    = 1024 // rows
	busyFor       = 2    // seconds after an arrival that an exit counts as busy
	checkInterval = 0.25 // seconds between checks that a particle is still on its way
)

// checks reports whether it is a row's turn to be checked. Turns go round 64 groups.
func (a *avoider) checks(row int) bool { return a.checked>>(row>>4&63)&1 != 0 }

// groupsDue returns a bit for each group whose turn comes in a step.
func groupsDue(c *clock) uint64 {
	first, last := math.Floor(c.start*(64/checkInterval)), math.Floor(c.end*(64/checkInterval))
	return bits.RotateLeft64(1<<int(min(last-first, 64))-1, int(math.Mod(first, 64)))
}

func (e *Engine) avoiding() bool { return e.avoider.crowd != nil }

// setAvoidance follows the settings, which have been checked.
func (e *Engine) setAvoidance(old Settings) error {
	a, s := &e.avoider, &e.settings
	was, is := e.avoiding(), s.Avoidance != nil && s.Path.MoveToPath != StayOffPath
	if was && old.Avoidance.Crowded.Enabled && (!is || !s.Avoidance.Crowded.Enabled) {
		for row := range e.store.Live() {
			if a.steer.Rows[row].crowded {
				e.clearReached(row)
			}
		}
	}
	if was != is {
		for row := range e.store.Live() {
			e.halt(row)
			e.forgetCrowd(row)
			e.show(row, e.pathPoint(row))
		}
	}
	if was != is || is && (s.Up != old.Up || s.Avoidance.Height != old.Avoidance.Height) {
		e.wallsChanged = true
	}
	if !is {
		a.crowd = nil
		return nil
	}
	a.radius = float32(s.Avoidance.Radius)
	a.vx.Attach(&e.store)
	a.vy.Attach(&e.store)
	a.steer.Attach(&e.store)
	a.sidestep.Attach(&e.store)
	if s.Avoidance.Crowded.Enabled {
		a.arrival.Attach(&e.store)
	}
	if was {
		return a.crowd.SetSettings(*s.Avoidance)
	}
	a.preferShard, a.reviewShard = e.sharded(e.prefer), e.sharded(e.review)
	a.busyExits = map[int32]float64{}
	var err error
	a.crowd, err = crowd.New(*s.Avoidance, e.pool, e.kernel)
	return err
}

func (e *Engine) sharded(work func(w *worker, lo, hi int)) func(worker, shard int) {
	return func(worker, shard int) {
		lo, hi := scheduler.Span(e.store.Live(), steerShard, shard)
		work(e.workers[worker], lo, hi)
	}
}

// moveCrowd takes the place of the odometer's travel for one step.
func (e *Engine) moveCrowd(ctx context.Context) error {
	a, c := &e.avoider, &e.clock
	a.dt = min(c.end-c.start, maxScale)
	covered := c.to - c.from
	c.to, c.setBack = c.from, 0
	if float32(a.dt) == 0 {
		return nil
	}
	a.speed, a.stride, a.checked = float32(min(covered/a.dt, maxScale)), float32(covered), groupsDue(c)
	if len(e.world.layers) > 0 {
		a.threeEdges = float32(3 * e.world.meanEdge())
	}
	e.lendColumns()
	a.crowd.SetWalls(e.wallIndex)
	shards := scheduler.Shards(e.store.Live(), steerShard)
	if err := e.pool.Run(ctx, shards, a.preferShard); err != nil {
		return err
	}
	if err := a.crowd.Step(ctx, &a.particles, a.dt); err != nil {
		return err
	}
	defer e.noteBusyExits()
	return e.pool.Run(ctx, shards, a.reviewShard)
}

// noteBusyExits follows the step's arrivals. While particles keep leaving by an
// exit, those held up on the way to it are in a queue, and not in a deadlock.
func (e *Engine) noteBusyExits() {
	a := &e.avoider
	maps.DeleteFunc(a.busyExits, func(_ int32, last float64) bool { return e.clock.end-last > busyFor })
	for _, w := range e.workers {
		for _, arrival := range w.arrivals {
			if row, ok := e.store.Row(arrival.Handle); ok && e.goalOf(row).remove {
				a.busyExits[a.steer.Rows[row].target] = e.clock.end
			}
		}
	}
}

// lendColumns points the crowd at the live rows, and sizes the columns that prefer fills.
func (e *Engine) lendColumns() {
	a, n := &e.avoider, e.store.Live()
	p, at := &a.particles, &e.legs.Position
	p.X, p.Y, p.Height = at.X.Rows[:n], at.Y.Rows[:n], at.Z.Rows[:n]
	if e.settings.Up == YUp {
		p.X, p.Y, p.Height = p.Height, p.X, p.Y
	}
	p.VX, p.VY, p.Sidestep = a.vx.Rows[:n], a.vy.Rows[:n], a.sidestep.Rows[:n]
	p.PreferredX, p.PreferredY, p.MaxSpeed = sized(p.PreferredX, n), sized(p.PreferredY, n), sized(p.MaxSpeed, n)

	rowsIf := func(used bool) int {
		if used {
			return n
		}
		return 0
	}
	a.before = sized(a.before, rowsIf(e.race != nil))
	p.Queueing = sized(p.Queueing, rowsIf(slices.ContainsFunc(e.goals, func(g *goal) bool { return g.remove })))
	p.Radius = sized(p.Radius, rowsIf(e.radius.Attached()))
	kinds := rowsIf(e.kind.Attached() || e.settings.Kinds[0].Avoids>>e.settings.Kinds[0].Layer&1 == 0)
	p.Priority, p.Layer, p.Avoids = sized(p.Priority, kinds), sized(p.Layer, kinds), sized(p.Avoids, kinds)
	settling := rowsIf(e.settings.Avoidance.Crowded.Enabled)
	p.Destination, p.Arrival = sized(p.Destination, settling), a.arrival.Rows[:settling]
}

// sized returns n values of no certain content, in old memory if it is large enough.
func sized[S ~[]T, T any](old S, n int) S { return slices.Grow(old[:0], n)[:n] }

func (e *Engine) radiusOf(row int) float32 {
	if own := e.radius.At(row); own > 0 {
		return own
	}
	return e.avoider.radius
}

// Radius returns the radius that a particle keeps clear, or 0 without avoidance.
func (e *Engine) Radius(h Handle) (float64, error) {
	row, err := e.row(h)
	if err != nil || e.settings.Avoidance == nil {
		return 0, err
	}
	return float64(cmp.Or(e.radius.At(row), float32(e.settings.Avoidance.Radius))), nil
}

var errNotCrowded = errors.New("crowded destinations are off: enable Settings.Avoidance.Crowded")

// Settling returns how far a particle has got with settling at a crowded destination.
func (e *Engine) Settling(h Handle) (crowd.Arrival, error) {
	row, err := e.row(h)
	if err == nil && (!e.avoiding() || !e.settings.Avoidance.Crowded.Enabled) {
		err = errNotCrowded
	}
	if err != nil {
		return crowd.Arrival{}, err
	}
	return e.avoider.arrival.Rows[row], nil
}

// ClearReached makes travellers again of particles that avoid each other and
// have reached their destination.
func (e *Engine) ClearReached(handles []Handle) error {
	return e.edit(handles, nil, func(_, row int) { e.clearReached(row) })
}

func (e *Engine) clearReached(row int) {
	if c := &e.cursor.Rows[row]; e.avoiding() && c.phase == atEnd {
		c.phase, c.to, c.arc, c.flags = toWaypoint, none, none, c.flags&^(arrived|stored|partial)
		e.forgetCrowd(row)
		e.replan(row)
	}
}

// forgetCrowd gives a particle the crowd state of a new one.
func (e *Engine) forgetCrowd(row int) {
	a := &e.avoider
	if a.steer.Attached() {
		a.vx.Rows[row], a.vy.Rows[row], a.steer.Rows[row], a.sidestep.Rows[row] = 0, 0, steer{}, crowd.Sidestep{}
	}
	if a.arrival.Attached() {
		a.arrival.Rows[row].Clear()
	}
}
