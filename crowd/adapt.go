package crowd

import "github.com/throng-sim/throng/internal/geom"

const (
	// elbowRoom is the gap, in summed radii, within which one body feels another.
	elbowRoom = 0.5

	// drift is the share of its neighbours' velocity that a stopped body takes.
	// Below 1, so that a group left alone comes to rest.
	drift = 0.5

	// shortSight divides a jammed body's time horizon, fading in over two levels. With
	// the whole horizon it would take seconds to use a gap that is open for a moment.
	shortSight = 10

	// recoil is how hard a jammed body keeps back from one that it touches, in speeds.
	recoil = 1.7
)

// bendGo is the plain twin of the bend kernels. It also shortens the time horizons of the blocked.
func bendGo(b *batch, bodies []body) (special uint32) {
	for lane := range lanes {
		s := surroundings{b, bodies, lane, &bodies[b.self[lane]]}
		self := s.self
		if self.blocked == 0 || !s.amongFellows() {
			v := sidestep(self.preferred, self.blocked)
			b.preferredX[lane], b.preferredY[lane] = v.x, v.y
		}
		b.perHorizon[lane] *= 1 + float32(geom.Lesser(self.blocked, jammed+1)*((shortSight-1)/2.0))
		if self.blocked > jammed || self.queueing && self.blocked > 0 || self.settlingOrIdle() {
			special |= 1 << lane
		}
	}
	return special
}

// adapt bends a lane's preferred velocity to suit its neighbours.
func (b *batch) adapt(lane int, bodies []body, walled bool) {
	s := surroundings{b, bodies, lane, &bodies[b.self[lane]]}
	self := s.self
	v := self.preferred
	if self.crowded {
		v = v.scale(s.paceAhead())
	} else if self.blocked > 0 && (!walled || s.anyAhead()) {
		v = s.unblock()
	}
	if self.flow > 0 {
		v = v.add(s.giveWay().scale(self.flow))
	} else if self.idle() {
		v = s.makeRoom()
	}
	b.preferredX[lane], b.preferredY[lane] = v.x, v.y
}

// surroundings are one body and its neighbours.
type surroundings struct {
	batch  *batch
	bodies []body
	lane   int
	self   *body
}

// neighbours yields each neighbour, nearest first, and the way from the body to it.
func (s *surroundings) neighbours(yield func(other *body, apart vec) bool) {
	for k := range s.batch.neighbours {
		other := &s.bodies[s.batch.neighbour[k][s.lane]]
		if other == s.self || !yield(other, other.position.sub(s.self.position)) {
			return
		}
	}
}

// anyAhead reports whether a neighbour could be what blocks the body. If only a
// wall does, turning would as likely steer into a door's jamb as past it.
func (s *surroundings) anyAhead() bool {
	for _, apart := range s.neighbours {
		if apart.dot(s.self.preferred) > 0 {
			return true
		}
	}
	return false
}

// paceAhead returns the share of its preferred velocity at which the body closes
// on nobody in front of it. That is what keeps a group as loose as the threshold.
func (s *surroundings) paceAhead() float32 {
	preferred, pace := s.self.preferred, float32(1)
	square := preferred.square()
	if square <= tiny {
		return 0
	}
	for other, apart := range s.neighbours {
		if along := apart.dot(preferred); along > 0 && 4*along*along > apart.square()*square {
			pace = min(pace, other.velocity.dot(preferred)/square)
		}
	}
	return max(pace, 0)
}

// A contact is a neighbour within elbowRoom.
type contact struct {
	*body
	toward    vec     // of length 1
	closeness float32 // 1 if it touches, falling to 0
}

func (s *surroundings) contacts(yield func(contact) bool) {
	furthest := (s.self.radius + s.batch.widest) * (1 + elbowRoom)
	for other, apart := range s.neighbours {
		if apart.square() >= furthest*furthest {
			return
		}
		distance := apart.length()
		closeness := 1 + float32((1-distance/(s.self.radius+other.radius))/elbowRoom)
		if closeness > 0 && distance > 0 && !yield(contact{other, apart.scale(1 / distance), min(closeness, 1)}) {
			return
		}
	}
}

// giveWay returns the velocity at which a stopped body goes with its neighbours,
// and gets out of the way of travellers. ORCA alone never does that: of two that
// stand and touch, neither has to move.
func (s *surroundings) giveWay() vec {
	var aside, flow vec
	var felt float32
	for other := range s.contacts {
		flow, felt = flow.add(other.velocity.scale(other.closeness)), felt+other.closeness
		// One that finds its destination crowded must not burrow to the centre.
		if !other.crowded {
			aside = aside.add(other.shove())
		}
	}
	return aside.add(flow.scale(drift / max(felt, 1)))
}

// makeRoom returns the velocity at which an idle body lets the jammed through.
func (s *surroundings) makeRoom() (aside vec) {
	for other := range s.contacts {
		if other.blocked > jammed {
			aside = aside.add(other.shove())
		}
	}
	return aside
}

// shove returns the velocity that gets out of a contact's way, if it presses on.
func (c contact) shove() vec {
	pressed, side := c.preferred.dot(c.toward), c.preferred.left().scale(0.5)
	if pressed >= 0 {
		return vec{}
	}
	if side.dot(c.toward) > 0 {
		side = side.scale(-1)
	}
	return c.toward.scale(pressed).add(side).scale(c.closeness)
}

// keepBack returns the velocity that takes a jammed body away from those that it
// is behind. Of two that are bound for one place, the one behind heads more
// squarely at the other; two that are abreast share the yielding. It does not
// keep back from those who have stopped: they give way to it.
func (s *surroundings) keepBack() vec {
	const sharpness = 3
	var back vec
	heading := s.self.preferred.unit()
	for other := range s.contacts {
		behind := 0.5 + float32(sharpness*heading.add(other.preferred.unit()).dot(other.toward))
		back = back.sub(other.toward.scale(other.closeness * min(max(behind, 0), 1) * (1 - other.flow)))
	}
	return back.scale(recoil * min(s.self.speed, s.self.preferred.length()))
}
