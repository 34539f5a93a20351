package crowd

import (
	"math/bits"

	"github.com/throng-sim/throng/scheduler"
)

// retreatPace is the share of its speed at which a pedestrian steps back from a deadlock.
const retreatPace = 0.4

// walk chooses the pedestrian velocities of a shard of the tree's leaves.
func (c *Crowd) walk(w *worker, shard int) {
	b, t := w.batch, &c.tree
	reach := max(float32(c.settings.NeighbourDistance), 4*c.grid.whole.widest)
	c.prepare(b, reach)
	b.perRange, b.perTimeGap = 1/reach, 1/max(float32(c.settings.TimeGap), b.twoSteps)
	b.gait, b.perTwoSteps, b.reaction = calibrated, 1/b.twoSteps, 1/(1+float32(calibrated.reactionTime*b.perStep))

	lo, hi := scheduler.Span(t.leaves, batchesPerShard, shard)
	for leaf := lo; leaf < hi; leaf++ {
		bodies := t.leaf(leaf)
		b.heedsAll = t.heedAll(bodies, b.floor)
		if full := c.kernel.gather(b, t, leaf); full {
			c.gatherNearest(b, leaf)
		}
		for lane := range bodies {
			if self := &bodies[lane]; self.blocked >= jammed || self.flow > 0 || self.crowded || self.idle() {
				b.rankNearby(t, lane)
				b.adaptPedestrian(lane, t.bodies)
			}
		}
		c.kernel.turn(b, t.bodies)
		walled := c.addWallPlanes(w, leaf)
		for rest := walled; rest != 0; rest &= rest - 1 {
			b.slideAlongWalls(bits.TrailingZeros32(rest))
		}
		c.kernel.pace(b)
		for lane := range bodies {
			self := &bodies[lane]
			v := self.sane(vec{b.chosenX[lane], b.chosenY[lane]})
			if walled&(1<<lane) != 0 {
				v = c.stopAtWalls(self, v, w.walls.rooms[lane])
			}
			c.chosen[self.row] = choice{v, b.waits[lane] != 0}
		}
	}
}

// slideAlongWalls turns a lane's velocity away from its walls. Slowing it afterwards cannot undo that.
func (b *batch) slideAlongWalls(lane int) {
	walls := b.lanePlanes[:b.wallPlanes]
	v := vec{b.chosenX[lane], b.chosenY[lane]}
	speed := v.length()
	for i := range walls {
		walls[i] = b.orca[i].get(lane)
		v = v.add(walls[i].normal.scale(b.gait.shyness * speed * greater(1+walls[i].offset/b.speed[lane], 0)))
	}
	v, ok := optimise(walls, speed, v, false)
	if !ok {
		v = vec{}
	}
	b.chosenX[lane], b.chosenY[lane] = v.x, v.y
}

// adaptPedestrian bends the preferred velocity of a lane that is settling, idle or blocked.
func (b *batch) adaptPedestrian(lane int, bodies []body) {
	s := surroundings{b, bodies, lane, &bodies[b.self[lane]]}
	self := s.self
	v := self.preferred
	if self.crowded {
		v = v.scale(s.paceAhead())
	} else if self.blocked >= jammed {
		if way, blocked := s.detour(); blocked {
			v = way.scale(min(self.speed, self.preferred.length()))
		} else if s.meetsOncoming() {
			v = sidestep(sidestep(v, jammed), 2*impatience(int(self.row)))
		}
		if self.blocked > retreating {
			v = retreat(v, self.blocked).scale(retreatPace)
		}
	}
	if self.flow > 0 {
		v = v.add(s.giveWay().scale(self.flow))
	} else if self.idle() {
		v = s.makeRoom()
	}
	b.preferredX[lane], b.preferredY[lane] = v.x, v.y
}
