package crowd

import (
	"math/bits"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/scheduler"
)

// shortestTime stands in for any shorter step or horizon in a division.
const shortestTime = 1e-6

// avoid chooses the velocities of one twig of the tree.
func (c *Crowd) avoid(w *worker, twig int) {
	b, t := w.batch, &c.tree
	c.prepare(b, c.reach())
	var perHorizon floats
	for lane := range lanes {
		perHorizon[lane] = 1 / c.horizon(c.settings.TimeHorizon)
	}

	lo, hi := scheduler.Span(t.leaves, leavesPerTwig, twig)
	for leaf := lo; leaf < hi; leaf++ {
		c.prefetchAfter(leaf)
		b.perHorizon = perHorizon
		c.search(b, leaf)
		walled := c.addWallPlanes(w, leaf)
		for rest := c.kernel.bend(b, t.bodies) | walled; rest != 0; rest &= rest - 1 {
			lane := bits.TrailingZeros32(rest)
			b.adapt(lane, t.bodies, walled&(1<<lane) != 0)
		}
		c.kernel.solve(b, t.bodies)
		if !c.plain {
			c.kernel.restrain(b)
		}
		c.keepChoices(w, leaf, walled)
	}
}

// prefetchAfter asks for what the batches after a leaf will read and write.
func (c *Crowd) prefetchAfter(leaf int) {
	const ahead = leavesPerTwig * 3 / 2 // a batch has neighbours well before their own turn
	t := &c.tree
	if lo := (leaf + ahead) * lanes; lo+lanes <= t.count {
		pages.Prefetch(t.bodies[lo : lo+lanes])
		pages.PrefetchEach([]pages.Address{pages.AddressOf(t.xs, int32(lo)), pages.AddressOf(t.ys, int32(lo)), pages.AddressOf(t.slots, int32(lo))})
		pages.PrefetchAt(c.chosen, t.slots[(leaf+1)*lanes:][:lanes])
	}
}

// keepChoices notes the velocities that a batch has chosen, in its bodies' slots.
func (c *Crowd) keepChoices(w *worker, leaf int, walled uint32) {
	b, bodies, chosen := w.batch, c.tree.leaf(leaf), c.chosen
	slots := c.tree.slots[leaf*lanes:][:len(bodies)]
	for lane, slot := range slots {
		chosen[slot] = choice{bodies[lane].sane(vec{b.chosenX[lane%lanes], b.chosenY[lane%lanes]}), b.waits[lane%lanes] != 0}
	}
	for ; walled != 0; walled &= walled - 1 {
		lane := bits.TrailingZeros32(walled)
		v := &chosen[slots[lane]].velocity
		*v = c.stopAtWalls(&bodies[lane], *v, w.walls.rooms[lane])
	}
}

// prepare tells a batch what holds for the whole step.
func (c *Crowd) prepare(b *batch, reach float32) {
	b.neighbours, b.rangeSquared, b.floor = c.settings.MaxNeighbours, reach*reach, float32(c.settings.Height)
	b.perStep, b.twoSteps = 1/c.horizon(0), 2*c.horizon(0)
	b.widest, b.walls, b.waits = c.grid.whole.widest, c.walls, floats{}
}

// reach returns how far a body looks for neighbours. Whatever the settings say,
// it sees those that it could touch within two steps.
func (c *Crowd) reach() float32 {
	reach, all := float32(c.settings.NeighbourDistance), &c.grid.whole
	if c.plain {
		return reach
	}
	return max(reach, min(2*(all.widest+float32(2*all.fastest*c.dt)), farthest))
}

// search loads a leaf into a batch and finds its neighbours.
func (c *Crowd) search(b *batch, leaf int) {
	b.heedsAll = c.heedsAll(leaf)
	if full := c.kernel.search(b, &c.tree, leaf); full {
		searchGo(b, &c.tree, leaf)
	}
}

// heedsAll reports whether each body of a leaf heeds the whole tree, or none of it.
func (c *Crowd) heedsAll(leaf int) bool {
	root, bodies := &c.tree.boxes[1], c.tree.leaf(leaf)
	for i := 0; root.layers&c.grid.whole.ignored != 0 && i < len(bodies); i++ {
		if avoids := bodies[i].avoids; root.layers&^avoids != 0 && avoids != 0 {
			return false
		}
	}
	return root.high-root.low <= float32(c.settings.Height)
}

// horizon returns a time to look ahead, which is never less than the step.
func (c *Crowd) horizon(seconds float64) float32 { return max(float32(seconds), c.dt, shortestTime) }

// addWallPlanes starts each lane's half-planes with those of its walls. It
// returns a bit for each lane that has any.
func (c *Crowd) addWallPlanes(w *worker, leaf int) (walled uint32) {
	b, bodies := w.batch, c.tree.leaf(leaf)
	b.wallPlanes = 0
	if c.walls.Len() == 0 {
		return 0
	}
	horizon := c.horizon(c.settings.WallTimeHorizon)
	var reach float32
	for lane := range bodies {
		reach = max(reach, bodies[lane].wallReach(horizon))
	}
	bounds := c.tree.boxes[c.tree.firstLeaf+leaf].rect
	// One look-up serves the batch, unless it is spread out.
	together := bounds.side() < lanes*reach
	if together && !w.walls.collect(c.walls, bounds.grown(reach)) {
		return 0
	}
	for lane := range bodies {
		self := &bodies[lane]
		if !together {
			w.walls.collectNear(c.walls, self, horizon)
		}
		for i, p := range w.walls.halfPlanes(c.walls, self, horizon) {
			if i == b.wallPlanes {
				b.orca[i] = planes{}
				b.wallPlanes++
			}
			b.orca[i].set(lane, p)
			walled |= 1 << lane
			w.walls.rooms[lane] = w.walls.room()
		}
	}
	copy(b.guard[:], b.orca[:b.wallPlanes])
	copy(b.balanced[:], b.orca[:b.wallPlanes])
	return walled
}

// ghostVelocity chooses the velocity of a body that heeds nothing but walls.
func (c *Crowd) ghostVelocity(w *worker, self *body) vec {
	var walls []plane
	if c.walls.Len() > 0 {
		horizon := c.horizon(c.settings.WallTimeHorizon)
		w.walls.collectNear(c.walls, self, horizon)
		walls = w.walls.halfPlanes(c.walls, self, horizon)
	}
	v, ok := optimise(walls, self.speed, self.preferred, false)
	if !ok {
		return vec{}
	}
	if v = self.sane(v); len(walls) > 0 {
		return c.stopAtWalls(self, v, w.walls.room())
	}
	return v
}

// sane returns v, or zero if sizes of wildly different orders have overflowed it.
func (b *body) sane(v vec) vec {
	if v.square() <= b.speed*b.speed*1.01 {
		return v
	}
	return vec{}
}

// stopAtWalls returns v, or zero if the move would cross a wall. Half-planes
// alone cannot promise that: they are rounded, and limited in number.
// Room is the squared distance to the nearest wall.
func (c *Crowd) stopAtWalls(self *body, v vec, room float32) vec {
	from, to := self.position, self.position.add(v.scale(c.dt))
	if c.plain || 2*to.sub(from).square() < room || c.walls.Clear(Point{from.x, from.y, self.height}, Point{to.x, to.y, self.height}, 0) {
		return v
	}
	return vec{}
}
