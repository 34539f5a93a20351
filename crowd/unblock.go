package crowd

// queuePace is the share of its preferred velocity with which a body presses on in
// a queue that stands. Any more makes it fidget, and pins others to the walls.
const queuePace = 0.65

// steadiness is the share of its last velocity that a body keeps while it is jammed among
// fellows. Without it, pressing on and keeping back take turns at every step.
const steadiness = 0.5

// unblock returns what a blocked body prefers.
func (s *surroundings) unblock() vec {
	self := s.self
	v, effort, jam := sidestep(self.preferred, self.blocked), float32(1), min(max(self.blocked-jammed, 0), 1)
	var steady float32
	switch way, blocked := s.detour(); {
	case blocked:
		v = retreat(way.scale(min(self.speed, self.preferred.length())), self.blocked, toTheRight)
	case s.meetsOncoming():
		// Turning further sorts two streams into lanes. Rows differ, or a ring would only spin.
		v = retreat(sidestep(v, 2*jam*impatience(int(self.row))), self.blocked, toTheRight)
	case self.queueing && s.behindTheBlocked():
		// It waits its turn. A sidestep or a step back would set the whole queue circling.
		v, effort = self.preferred.scale(queuePace+float32((1-queuePace)*s.paceAhead())), queuePace
		if s.amongFellows() {
			steady = steadiness
		} else {
			v = retreat(v, self.blocked, toTheRight)
		}
	case s.amongFellows():
		// Half of the rows step back to each side.
		v, steady = retreat(self.preferred, self.blocked, hand(self.row&1*2-1)), steadiness
	default:
		v = retreat(v, self.blocked, toTheRight)
	}
	if jam > 0 {
		v = v.add(s.keepBack().scale(jam * effort))
	}
	return v.add(self.velocity.sub(v).scale(steady * jam))
}

// inTheWay reports whether a straight walk would bring the body against a neighbour.
func (s *surroundings) inTheWay(other *body, apart, heading vec) bool {
	return apart.dot(heading) > 0 && abs(apart.cross(heading)) < s.self.radius+other.radius
}

// meetsOncoming reports whether a neighbour in the body's way is bound the other way.
func (s *surroundings) meetsOncoming() bool {
	heading := s.self.preferred.unit()
	for other, apart := range s.neighbours {
		if other.preferred.dot(heading) < 0 && s.inTheWay(other, apart, heading) {
			return true
		}
	}
	return false
}

// behindTheBlocked reports whether the nearest neighbour within 45° of the body's
// way is going the same way, and is blocked too.
func (s *surroundings) behindTheBlocked() bool {
	way := s.self.preferred
	square := way.square()
	for other, apart := range s.neighbours {
		if along := apart.dot(way); along > 0 && 2*along*along > apart.square()*square {
			return other.blocked > 0 && other.preferred.dot(way) > 0
		}
	}
	return false
}

// amongFellows reports whether the body has neighbours, and all are going its way. A sidestep
// then gains nothing, and would carry the whole crowd off to the right.
func (s *surroundings) amongFellows() bool {
	b, way, lane := s.batch, s.self.preferred, s.lane%lanes
	all := bit(b.neighbour[0][lane] != b.self[lane])
	for k := range b.neighbour[:b.neighbours] {
		// An empty place holds the body itself. One pass with no branch is the quickest.
		all &= bit(s.bodies[b.neighbour[k][lane]].preferred.dot(way) > 0)
	}
	return all != 0
}
