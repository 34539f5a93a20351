package crowd

import (
	"math/bits"
	"slices"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/scheduler"
)

// retreatPace is the share of its speed at which a pedestrian steps back from a deadlock.
const retreatPace = 0.4

// walk chooses the pedestrian velocities of one twig of the tree.
func (c *Crowd) walk(w *worker, twig int) {
	b, t := w.batch, &c.tree
	reach := c.preparePedestrians(b)
	b.window, b.twigCount = t.boxes[t.firstTwig()+twig].grown(reach), 0
	fit := b.findTwigs(t, 1, &b.window)

	lo, hi := scheduler.Span(t.leaves, leavesPerTwig, twig)
	for leaf := lo; leaf < hi; leaf++ {
		c.prefetchAfter(leaf)
		b.heedsAll = c.heedsAll(leaf)
		b.window = t.boxes[t.firstLeaf+leaf].grown(reach)
		if !fit || c.kernel.gather(b, t, leaf) {
			c.gatherNearest(b, leaf)
		}
		b.longest = int(slices.Max(b.nearbyCount[:]))
		for rest := c.kernel.unusual(b, t.bodies); rest != 0; rest &= rest - 1 {
			if lane := bits.TrailingZeros32(rest); !b.onlyWaits(lane, t.bodies) {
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
		c.keepChoices(w, leaf, walled)
	}
}

func unusualGo(b *batch, bodies []body) (unusual uint32) {
	for lane, i := range b.self {
		if self := &bodies[i]; self.blocked >= jammed || self.settlingOrIdle() {
			unusual |= 1 << lane
		}
	}
	return unusual
}

// preparePedestrians tells a batch what holds for the whole step, and returns how far
// a pedestrian looks ahead. Behind it, it need only see those that can repel it or
// that it can reach in the step, so it heeds a circle that is set forward.
func (c *Crowd) preparePedestrians(b *batch) (reach float32) {
	all := &c.grid.whole
	behind := float32(2*all.widest) + max(2*all.widest/calibrated.perRepulsion, float32(all.fastest*2*c.horizon(0)))
	reach = max(float32(c.settings.NeighbourDistance), behind)
	c.prepare(b, reach)
	b.ahead = (reach - behind) / 2
	b.sightSquared = (reach - b.ahead) * (reach - b.ahead)
	b.perRange, b.perTimeGap, b.perTwoSteps = 1/reach, 1/max(float32(c.settings.TimeGap), b.twoSteps), 1/b.twoSteps
	b.gait, b.reaction = calibrated, 1/(1+float32(calibrated.reactionTime*b.perStep))
	clear(b.nearby[:]) // the kernels read past a list's end, and must find bodies there
	return reach
}

// slideAlongWalls turns a lane's velocity away from its walls. Slowing it afterwards cannot undo that.
func (b *batch) slideAlongWalls(lane int) {
	walls := b.lanePlanes[:b.wallPlanes]
	v := vec{b.chosenX[lane], b.chosenY[lane]}
	speed := v.length()
	for i := range walls {
		walls[i] = b.orca[i].get(lane)
		v = v.add(walls[i].normal.scale(b.gait.shyness * speed * geom.Greater(1+walls[i].offset/b.speed[lane], 0)))
	}
	v, ok := optimise(walls, speed, v, false)
	if !ok {
		v = vec{}
	}
	b.chosenX[lane], b.chosenY[lane] = v.x, v.y
}

// onlyWaits reports whether a lane is merely jammed among others who can move and go its way.
// That is the usual case, in which adaptPedestrian would change nothing.
func (b *batch) onlyWaits(lane int, bodies []body) bool {
	self := &bodies[b.self[lane]]
	heading, adapts := self.preferred.unit(), bit(self.blocked > retreating || self.settlingOrIdle())
	for k := range b.nearbyCount[lane] {
		other := &bodies[b.nearby[k][lane]]
		adapts |= bit(other.speed == 0) | bit(other.preferred.dot(heading) < 0)
	}
	return adapts == 0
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
			v = sidestep(sidestep(v, jammed), float32(2*impatience(int(self.row))))
		}
		if self.blocked > retreating {
			v = retreat(v, self.blocked, toTheRight).scale(retreatPace)
		}
	}
	if self.flow > 0 {
		v = v.add(s.giveWay().scale(self.flow))
	} else if self.idle() {
		v = s.makeRoom()
	}
	b.preferredX[lane], b.preferredY[lane] = v.x, v.y
}
