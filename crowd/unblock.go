package crowd

// queuePace is the share of its preferred velocity with which a body presses on in
// a queue that stands. Any more makes it fidget, and pins others to the walls.
const queuePace = 0.65

// unblock returns what a blocked body prefers, and shortens its sight in a jam.
func (s *surroundings) unblock() vec {
	self := s.self
	v, effort := sidestep(self.preferred, self.blocked), float32(1)
	if self.queueing && s.behindTheBlocked() {
		// A sidestep would set the whole queue circling.
		v, effort = self.preferred.scale(queuePace+float32((1-queuePace)*s.paceAhead())), queuePace
	} else if round, ok := s.roundNook(); ok {
		v = round
	}
	v = retreat(v, self.blocked)
	if jam := min(self.blocked-jammed, 1); jam > 0 {
		v = v.add(s.keepBack().scale(jam * effort))
		s.batch.perHorizon[s.lane] *= 1 + float32(jam*(shortSight-1))
	}
	return v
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

// roundNook returns the way to the left of a body that cannot move, if a wall
// shuts the way to its right. A sidestep would stay in that nook for good.
func (s *surroundings) roundNook() (way vec, ok bool) {
	const sight, leeway = 2, 1.1 // in summed radii
	self := s.self
	if s.batch.walls.Len() == 0 {
		return way, false
	}
	heading := self.preferred.unit()
	for other, apart := range s.neighbours {
		reach := self.radius + other.radius
		if other.speed > 0 || apart.dot(heading) <= 0 || abs(apart.cross(heading)) > reach || apart.square() > sight*sight*reach*reach {
			continue
		}
		aside := heading.left().scale(leeway * reach)
		right := other.position.sub(aside)
		ok = !s.batch.walls.Clear(Point{self.position.x, self.position.y, self.height}, Point{right.x, right.y, self.height}, self.radius/leeway)
		return apart.add(aside).unit().scale(min(self.speed, self.preferred.length())), ok
	}
	return way, false
}
