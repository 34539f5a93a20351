package crowd

// A hand is the side on which a body passes an obstacle.
type hand float32

const (
	toTheLeft  hand = 1
	toTheRight hand = -1
)

// Distances are in summed radii.
const (
	detourSight  = 2
	detourLeeway = 1.02
)

// detour returns the heading that leads round neighbours that cannot move, if any
// is in the way. A sidestep would stay in the nook between two of them for good.
// Only a wall sends a body to the left, and then it keeps to that hand.
func (s *surroundings) detour() (heading vec, ok bool) {
	self, walls, side := s.self, s.batch.walls, toTheRight
	if !s.anyFixed() {
		return heading, false
	}
	if walls.Len() > 0 && self.preferred.unit().cross(self.velocity) > frozenPace*self.speed {
		side = toTheLeft
	}
	heading, length := s.skirt(side)
	from, to := self.position, self.position.add(heading.scale(length))
	if length > 0 && walls.Len() > 0 && !walls.Clear(Point{from.x, from.y, self.height}, Point{to.x, to.y, self.height}, self.radius/detourLeeway) {
		heading, length = s.skirt(-side)
	}
	return heading, length > 0
}

// fixed yields the neighbours in sight that cannot move, nearest first.
func (s *surroundings) fixed(yield func(other *body, apart vec) bool) {
	for other, apart := range s.neighbours {
		if sight := detourSight * (s.self.radius + other.radius); other.speed == 0 && apart.square() < sight*sight && !yield(other, apart) {
			return
		}
	}
}

func (s *surroundings) anyFixed() bool {
	for range s.fixed {
		return true
	}
	return false
}

// skirt turns to one hand until no fixed neighbour is in the way. It returns that
// heading and how far it is to the last of them, or 0 if none was in the way.
func (s *surroundings) skirt(side hand) (heading vec, length float32) {
	self := s.self
	heading = self.preferred.unit()
	if self.blocked > jammed && self.velocity.dot(heading) < 0 {
		// It is on its way out of a pocket: keep to the rim, and do not turn back in.
		for _, apart := range s.fixed {
			if apart.cross(self.velocity)*float32(side) > 0 {
				heading = apart.unit()
				break
			}
		}
	}
	for range s.batch.neighbours { // one that is ringed in would turn for ever
		before := heading
		for other, apart := range s.fixed {
			if s.inTheWay(other, apart, heading) {
				aside := float32(detourLeeway * (self.radius + other.radius))
				along := sqrt(max(apart.square()-float32(aside*aside), 0))
				heading, length = apart.scale(along).add(apart.left().scale(float32(side)*aside)).unit(), max(along, aside)
			}
		}
		if heading == before {
			break
		}
	}
	return heading, length
}
