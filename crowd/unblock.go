package crowd

// queuePace is the share of its preferred velocity with which a body presses on in
// a queue that stands. Any more makes it fidget, and pins others to the walls.
const queuePace = 0.65

// unblock returns what a blocked body prefers.
func (s *surroundings) unblock() vec {
	self := s.self
	v, effort, jam := sidestep(self.preferred, self.blocked), float32(1), min(max(self.blocked-jammed, 0), 1)
	switch way, blocked := s.detour(); {
	case blocked:
		v = way.scale(min(self.speed, self.preferred.length()))
	case s.meetsOncoming():
		// Turning further sorts two streams into lanes. Rows differ, or a ring would only spin.
		v = sidestep(v, 2*jam*impatience(int(self.row)))
	case self.queueing && s.behindTheBlocked():
		// A sidestep would set the whole queue circling.
		v, effort = self.preferred.scale(queuePace+float32((1-queuePace)*s.paceAhead())), queuePace
	}
	v = retreat(v, self.blocked)
	if jam > 0 {
		v = v.add(s.keepBack().scale(jam * effort))
	}
	return v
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
