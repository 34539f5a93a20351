package crowd

import "math"

// maxCandidates is how many bodies a SIMD kernel can weigh up for one batch.
const maxCandidates = 512

// rank orders squared distances. It clears their last bits, where the SIMD
// kernels keep a candidate's number, so distances within 0.003% may tie.
// A tie goes to the body that is met first.
func rank(square float32) uint32 { return math.Float32bits(square) &^ (maxCandidates - 1) }

// searchGo is the plain twin of the search kernels. Like them, it starts at the
// batch's own leaf and works outward, so that far boxes meet a tight bound.
func searchGo(b *batch, t *tree, leaf int) (full bool) {
	for lane := range lanes {
		self := leaf*lanes + lane
		b.loadLane(lane, &t.bodies[self])
		b.self[lane] = uint32(self)
		s := b.beginSearch(t, lane)
		s.visit(t.firstLeaf + leaf)
		for node := t.firstLeaf + leaf; node > 1; node /= 2 {
			s.visit(node ^ 1)
		}
	}
	return false
}

func (b *batch) loadLane(lane int, from *body) {
	b.x[lane], b.y[lane], b.vx[lane], b.vy[lane] = from.position.x, from.position.y, from.velocity.x, from.velocity.y
	b.radius[lane], b.priority[lane], b.avoids[lane], b.layer[lane] = from.radius, from.priority, from.avoids, from.layer
	b.height[lane], b.speed[lane] = from.height, from.speed
	b.preferredX[lane], b.preferredY[lane] = from.preferred.x, from.preferred.y
	b.flow[lane], b.blocked[lane], b.marks[lane] = from.flow, from.blocked, uint32(bit(from.crowded))|uint32(bit(from.queueing))<<8
}

// A searcher finds the neighbours of one lane.
type searcher struct {
	*batch
	*tree
	lane int
	self *body
}

// beginSearch empties the list of a lane that has been loaded.
func (b *batch) beginSearch(t *tree, lane int) searcher {
	for k := range b.neighbours {
		b.rank[k][lane], b.neighbour[k][lane] = rank(b.rangeSquared), b.self[lane]
	}
	return searcher{batch: b, tree: t, lane: lane, self: &t.bodies[b.self[lane]]}
}

// bound is the rank that a new neighbour must beat.
func (s *searcher) bound() uint32 { return s.rank[s.neighbours-1][s.lane] }

func (s *searcher) visit(node int) {
	box, self := &s.boxes[node], s.self
	if rank(box.nearest(self.position)) >= s.bound() || box.layers&self.avoids == 0 || box.offFloor(self.height) > s.floor {
		return
	}
	leaf := node - s.firstLeaf
	if leaf < 0 {
		s.visit(2 * node)
		s.visit(2*node + 1)
		return
	}
	for i := leaf * lanes; i < (leaf+1)*lanes; i++ {
		s.consider(uint32(i))
	}
}

func (s *searcher) consider(i uint32) {
	self, other := s.self, &s.bodies[i]
	distance := rank(other.position.sub(self.position).square())
	if distance < s.bound() && other != self && other.layer&self.avoids != 0 && abs(other.height-self.height) <= s.floor {
		s.insert(distance, i)
	}
}

func (s *searcher) insert(distance, other uint32) {
	k, lane := s.neighbours-1, s.lane
	for ; k > 0 && distance < s.rank[k-1][lane]; k-- {
		s.rank[k][lane], s.neighbour[k][lane] = s.rank[k-1][lane], s.neighbour[k-1][lane]
	}
	s.rank[k][lane], s.neighbour[k][lane] = distance, other
}
