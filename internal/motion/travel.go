package motion

import (
	"context"

	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
)

// Travel moves every particle through the clock's step.
func (mo *Motion) Travel(ctx context.Context) error {
	mo.StartDue()
	mo.trail = mo.trailing()
	err := mo.pool.Run(ctx, scheduler.Shards(mo.particles.Live(), soa.ShardSize), mo.travelShard)
	mo.steps++
	return err
}

// travel moves one shard of the particles through the step.
func (mo *Motion) travel(worker, shard int) {
	w, p := mo.workers[worker], mo.particles
	lo, hi := mo.spanInTurn(p.Live(), shard)
	corners := p.Legs.Advance(mo.kernel, lo, hi, float32(p.Clock.To), p.Clock.Limit, w.rows)
	mo.turnCorners(w, mo.glide(w, lo, hi, corners))
	if mo.bodies.Attached() {
		mo.carryBodies(w, lo, hi)
	}
	if p.Clock.SetBack > 0 {
		p.Legs.Rebase(lo, hi, p.Clock.SetBack)
	}
}

// spanInTurn returns a shard's rows. A worker keeps to the same run of shards. In every other
// pass over the particles it takes them in reverse, to begin with those that it still has cached.
func (mo *Motion) spanInTurn(rows, shard int) (lo, hi int) {
	if shards := scheduler.Shards(rows, soa.ShardSize); mo.steps%2 == 1 {
		each := scheduler.Shards(shards, len(mo.workers))
		first, end := scheduler.Span(shards, each, shard/each)
		shard = first + end - 1 - shard
	}
	return scheduler.Span(rows, soa.ShardSize, shard)
}

// StartDue sets going, each at its own moment, the particles that start in the step.
func (mo *Motion) StartDue() {
	p := mo.particles
	for row, start, ok := p.NextStart(); ok; row, start, ok = p.NextStart() {
		m := mo.mover(mo.workers[0], row)
		if m.Flags &^= particle.Early; !mo.steered || m.Phase == particle.AtEnd {
			m.at = p.Legs.End.At(row) // even if it was pushed
		}
		if m.Phase == particle.Unplaced {
			m.store(0)
			continue
		}
		m.odometer = p.Clock.OdometerAt(start)
		if m.odometer == p.Clock.To {
			p.Marks.Rows[row], p.AnyMarks = particle.Resting, true
		}
		mo.race.SetOff(row, min(max(start, p.Clock.Start), p.Clock.End))
		m.run(never)
	}
}
