package steering

import (
	"context"
	"iter"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/motion"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
)

const (
	shardSize     = 1024 // rows: one run of each group that takes turns to be checked
	busyFor       = 2    // seconds after an arrival that an exit counts as busy
	checkInterval = 0.25 // seconds between checks that a particle is still on its way
	largest       = 1e9  // the longest step and the highest speed that a crowd takes
)

// A step holds the constants and the scratch columns of the step under way.
type step struct {
	view
	seconds    float64 // its length
	threeEdges float32 // of mean length
	checked    uint64  // a bit for each group of rows that is due a check

	kernel  kernel
	shards  []shard // for each worker
	columns crowd.Particles
	before  []soa.Point // the positions before the step, if there is a course or a closed door
}

// checks reports whether it is a row's turn to be checked. Checks are dear, so the rows
// take turns in 64 groups, each made of runs of 16.
func (st *step) checks(row int) bool { return st.checked>>(row>>4&63)&1 != 0 }

// checkedRuns yields the runs of rows in a shard whose turn it is.
func (st *step) checkedRuns(lo, hi int) iter.Seq2[int, int] {
	return func(yield func(lo, hi int) bool) {
		for rest := st.checked; rest != 0; rest &= rest - 1 {
			if first := lo + 16*bits.TrailingZeros64(rest); first >= hi || !yield(first, min(first+16, hi)) {
				return
			}
		}
	}
}

// groupsDue returns a bit for each group whose turn comes in a step.
func groupsDue(c *particle.Clock) uint64 {
	first, last := math.Floor(c.Start*(64/checkInterval)), math.Floor(c.End*(64/checkInterval))
	return bits.RotateLeft64(1<<int(min(last-first, 64))-1, int(math.Mod(first, 64)))
}

// Step moves the crowd through the clock's step.
func (s *Steering) Step(ctx context.Context) error {
	defer s.motion.StartDue() // a crowd has no part steps, so a start waits for the step's end
	st, clock := &s.step, &s.particles.Clock
	st.seconds = min(clock.End-clock.Start, largest)
	covered := clock.HoldOdometer()
	if float32(st.seconds) == 0 {
		return nil
	}
	st.speed, st.stride = float32(min(covered/st.seconds, largest)), float32(covered)
	st.checked, st.threeEdges = groupsDue(clock), float32(3*s.world.MeanEdge())
	if err := s.hangLeaves(); err != nil {
		return err
	}
	s.lendColumns()
	s.fillView()
	s.crowd.SetWalls(s.world.WallIndex())
	shards := scheduler.Shards(s.particles.Live(), shardSize)
	if err := s.pool.Run(ctx, shards, s.preferShard); err != nil {
		return err
	}
	if err := s.crowd.Step(ctx, &st.columns, st.seconds); err != nil {
		return err
	}
	defer s.noteBusyExits()
	defer s.findBlocked()
	return s.pool.Run(ctx, shards, s.afterShard)
}

func (s *Steering) sharded(work func(worker, lo, hi int)) func(worker, shard int) {
	return func(worker, shard int) {
		lo, hi := scheduler.Span(s.particles.Live(), shardSize, shard)
		work(worker, lo, hi)
	}
}

// noteBusyExits follows the step's arrivals. While particles keep leaving by an exit, those
// held up on the way to it are in a queue, and not in a deadlock.
func (s *Steering) noteBusyExits() {
	now := s.particles.Clock.End
	maps.DeleteFunc(s.busyExits, func(_ int32, last float64) bool { return now-last > busyFor })
	s.motion.EachArrival(func(a motion.Arrival) {
		row, ok := s.particles.Row(a.Handle)
		if !ok {
			return
		}
		if s.noteOutlet(row); s.motion.Goal(row).RemoveOnArrival {
			s.busyExits[s.agents.Rows[row].target] = now
		}
	})
}

// lendColumns points the crowd at the live rows, and sizes the columns that
// preferVelocities fills. An optional one that the scene does not need gets no rows.
func (s *Steering) lendColumns() {
	n := s.particles.Live()
	p, at := &s.step.columns, &s.particles.Legs.Position
	p.X, p.Y, p.Height = at.X.Rows[:n], at.Y.Rows[:n], at.Z.Rows[:n]
	if s.world.Up == geom.YUp {
		p.X, p.Y, p.Height = p.Height, p.X, p.Y
	}
	p.VX, p.VY, p.Sidestep = s.vx.Rows[:n], s.vy.Rows[:n], s.sidesteps.Rows[:n]
	p.PreferredX, p.PreferredY, p.MaxSpeed = slice.Resize(p.PreferredX, n), slice.Resize(p.PreferredY, n), slice.Resize(p.MaxSpeed, n)

	rowsIf := func(used bool) int {
		if used {
			return n
		}
		return 0
	}
	s.step.before = slice.Resize(s.step.before, rowsIf(s.race.On() || s.leaves.index != nil))
	removes := slices.ContainsFunc(s.router.Goals, func(g *route.Goal) bool { return g.RemoveOnArrival })
	p.Queueing = slice.Resize(p.Queueing, rowsIf(removes))
	p.Radius = slice.Resize(p.Radius, rowsIf(s.particles.Radii.Attached()))
	kinds := rowsIf(s.particles.Kinds.Attached() || s.kinds[0].Avoids>>s.kinds[0].Layer&1 == 0)
	p.Priority, p.Layer, p.Avoids = slice.Resize(p.Priority, kinds), slice.Resize(p.Layer, kinds), slice.Resize(p.Avoids, kinds)
	settling := rowsIf(s.Settles())
	p.Destination, p.Arrival = slice.Resize(p.Destination, settling), s.settling.Rows[:settling]
}
