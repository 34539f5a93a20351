package crowd

// searchGo is the plain twin of the search kernels. Like them, it starts at the
// batch's own leaf and works outward, so that far boxes meet a tight bound.
func searchGo(b *batch, bodies []body, boxes []box, leaf int) {
	firstLeaf := len(boxes) / 2
	for lane := range lanes {
		self := leaf*lanes + lane
		s := searcher{batch: b, bodies: bodies, boxes: boxes, lane: lane, self: &bodies[self]}
		b.loadLane(lane, s.self)
		b.self[lane] = uint32(self)
		for k := range b.neighbours {
			b.distance[k][lane], b.neighbour[k][lane] = b.rangeSquared, uint32(self)
		}
		s.visit(firstLeaf + leaf)
		for node := firstLeaf + leaf; node > 1; node /= 2 {
			s.visit(node ^ 1)
		}
	}
}

func (b *batch) loadLane(lane int, from *body) {
	b.x[lane], b.y[lane], b.vx[lane], b.vy[lane] = from.position.x, from.position.y, from.velocity.x, from.velocity.y
	b.radius[lane], b.priority[lane], b.avoids[lane], b.layer[lane] = from.radius, from.priority, from.avoids, from.layer
	b.height[lane], b.speed[lane] = from.height, from.speed
	b.preferredX[lane], b.preferredY[lane] = from.preferred.x, from.preferred.y
}

// A searcher finds the neighbours of one lane.
type searcher struct {
	*batch
	bodies []body
	boxes  []box
	lane   int
	self   *body
}

// bound is the squared distance that a new neighbour must beat.
func (s *searcher) bound() float32 { return s.distance[s.neighbours-1][s.lane] }

func (s *searcher) visit(node int) {
	box, self := &s.boxes[node], s.self
	if box.nearest(self.position) >= s.bound() || box.layers&self.avoids == 0 || box.offFloor(self.height) > s.floor {
		return
	}
	leaf := node - len(s.boxes)/2
	if leaf < 0 {
		s.visit(2 * node)
		s.visit(2*node + 1)
		return
	}
	for i := leaf * lanes; i < (leaf+1)*lanes; i++ {
		other := &s.bodies[i]
		distance := other.position.sub(self.position).square()
		if distance < s.bound() && other != self && other.layer&self.avoids != 0 && abs(other.height-self.height) <= s.floor {
			s.insert(distance, uint32(i))
		}
	}
}

func (s *searcher) insert(distance float32, other uint32) {
	k, lane := s.neighbours-1, s.lane
	for ; k > 0 && distance < s.distance[k-1][lane]; k-- {
		s.distance[k][lane], s.neighbour[k][lane] = s.distance[k-1][lane], s.neighbour[k-1][lane]
	}
	s.distance[k][lane], s.neighbour[k][lane] = distance, other
}
