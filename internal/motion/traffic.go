package motion

import (
	"context"
	"math"

	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
)

// This file tells the traffic which edge each particle is on, and takes the edges' speeds from it.

// edge returns the arc that the present leg runs along, or none.
func (w *Walker) edge() int32 {
	if w.Phase == particle.ToWaypoint || w.Phase == particle.Leaving {
		return w.Arc
	}
	return none
}

// count notes the edge of the present leg. A particle enters an edge only by moving, so
// one that stands can leave an edge but not enter one.
func (m *mover) count(moving bool) {
	arc := m.edge()
	if arc == m.traffic.On.Rows[m.row] {
		return
	}
	if m.travelled == 0 && !m.inStep {
		m.traffic.Withdraw(m.worker.index, m.row)
	}
	if !moving {
		arc = none
	}
	m.traffic.Move(m.worker.index, m.row, arc)
}

// divertSpeedChanges leaves to a mover the corners onto an edge of another speed.
func (mo *Motion) divertSpeedChanges(rows []int32, next []particle.Cursor) {
	speeds, cursors := mo.traffic.Speeds, mo.particles.Cursors.Rows
	for i, row := range rows {
		if was := cursors[row].Arc; next[i].To != none && next[i].Arc != was && (was == none || speeds[was] != speeds[next[i].Arc]) {
			next[i].To = none
		}
	}
}

// SlowByLoads gives the particles the speeds that their edges' loads allow, if the last step
// reached a whole second.
func (mo *Motion) SlowByLoads(ctx context.Context) error {
	clock := &mo.particles.Clock
	if !mo.traffic.Slows() || !clock.Reached(mo.nextSlowing) {
		return nil
	}
	if mo.nextSlowing = math.Floor(clock.End) + 1; clock.Reached(mo.nextSlowing) {
		mo.nextSlowing++
	}
	if mo.slowed = mo.traffic.Slow(); mo.slowed == nil {
		return nil
	}
	return mo.pool.Run(ctx, scheduler.Shards(mo.particles.Live(), soa.ShardSize), mo.slowShard)
}

// slow lays again the legs of one shard's particles whose edges have a new speed.
func (mo *Motion) slow(worker, shard int) {
	lo, hi := scheduler.Span(mo.particles.Live(), soa.ShardSize, shard)
	for i, arc := range mo.traffic.On.Rows[lo:hi] {
		if arc != none && mo.slowed.Has(arc) && mo.particles.Cursors.Rows[lo+i].Rate != 0 {
			m := mo.mover(mo.workers[worker], lo+i)
			m.resume()
		}
	}
}
