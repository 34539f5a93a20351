package crowd

// The pedestrian model is the collision-free speed model of Tordeux, Chraibi and
// Seyfried (2016). A walker's direction is its preferred one plus a repulsion from
// each neighbour, and its speed is the free room ahead divided by a time gap. From
// the anticipation velocity model of Xu, Chraibi and Seyfried (2021) come the
// sideways dodge and the reaction time.
//
// Two things are changed. The repulsion falls off as a square, since an exponential
// would not give the same bits everywhere. And of two neighbours it is mostly the
// one behind that gives way, which keeps an arch from forming in a door.

// A gait is the model's constants. Lengths are in the summed radii of two
// neighbours, and strengths in the walker's preferred speed.
type gait struct {
	repulsion      float32 // at a touch, for the one that gives way
	perRepulsion   float32 // one over the gap at which it ends
	leaderShare    float32 // of the repulsion, for the one that does not give way
	precedence     float32 // how sharply being behind decides who gives way
	priorityWeight float32 // how sharply priority does
	insistence     float32 // how much its priority grows with each level of being blocked
	parting        float32 // the repulsion of an overlap, in top speeds

	standingGap float32 // kept to one in front that is going the same way
	waitWithin  float32 // with a smaller gap to such a one, it is waiting and not blocked
	laneWidth   float32 // to either side, within which a neighbour is in the way
	sidle       float32 // the share of its sideways speed that one in the way does not slow

	dodgeOncoming float32
	dodgeSlower   float32 // for each unit of speed that it would gain on a neighbour
	perDodgeWidth float32 // one over the distance to either side at which a dodge ends
	dodgeOnset    float32 // one over the distance at which it is whole
	keepRight     float32 // how far to the left it takes an oncoming neighbour to be

	reactionTime float32 // in seconds
	shyness      float32 // the repulsion of a wall at a touch
}

// calibrated was fitted to the flows through doors and the speeds in a corridor
// that docs/validation.md shows, together with PedestrianSettings.
var calibrated = gait{
	repulsion: 3.3, perRepulsion: 0.93, leaderShare: 0.1, precedence: 0.5, priorityWeight: 2.5, insistence: 2, parting: 10,
	standingGap: 1, waitWithin: 2.5, laneWidth: 1, sidle: 0.9,
	dodgeOncoming: 1.3, dodgeSlower: 0.8, perDodgeWidth: 0.5, dodgeOnset: 4, keepRight: 0.18,
	reactionTime: 0.18, shyness: 0.47,
}

// sameWay is one over the agreement of two preferred velocities from which one follows the other fully.
const sameWay = 4

// heapOverlap is the share of summed radii by which only bodies that began so can overlap.
const heapOverlap = 0.02

// pairs are what turn leaves for pace about one nearby body, for each lane.
type pairs struct {
	towardX, towardY floats // of length 1, or zero if the body is not heeded
	closing          floats // the fastest that the lane may close on it
	following        floats // the fastest that the lane may walk while it is in the way
	sine             floats // of the angle within which it is in the way
}

func saturate(v float32) float32 { return lesser(greater(v, 0), 1) }

// A turner sums what the neighbours of one lane do to its direction.
type turner struct {
	*batch
	self          *body
	lane          int
	heading       vec
	wish, perWish float32 // the preferred speed, and one over it

	push           vec
	dodge, overlap float32
}

func turnGo(b *batch, bodies []body) {
	for lane := range lanes {
		i, preferred := b.self[lane], vec{b.preferredX[lane], b.preferredY[lane]}
		t := turner{batch: b, self: &bodies[i], lane: lane, wish: preferred.length()}
		t.perWish = 1 / greater(t.wish, 1e-15)
		t.heading, b.waits[lane] = preferred.scale(t.perWish), 0
		self := t.self
		for k, j := range b.nearby[:b.nearbyCount] {
			other, out := &bodies[j], &b.pairs[k]
			out.towardX[lane], out.towardY[lane] = 0, 0
			apart := other.position.sub(self.position)
			if apart.square() < b.rangeSquared && i != j && other.layer&self.avoids != 0 && abs(other.height-self.height) <= b.floor {
				if apart.square() <= tiny {
					apart = tieBreak(i, j)
				}
				t.meet(other, apart, out)
			}
		}
		v := preferred.sub(t.push).sub(t.heading.left().scale(t.dodge))
		v = self.velocity.add(v.sub(self.velocity).scale(b.reaction))
		limit := lesser(t.wish+t.overlap, self.speed)
		if length := v.length(); length > limit {
			v = v.scale(limit / length)
		}
		b.chosenX[lane], b.chosenY[lane] = v.x, v.y
		b.inHeap[lane] = uint32(bit(t.overlap > float32(self.speed*b.gait.parting)*heapOverlap))
	}
}

// meet adds one neighbour's repulsion and dodge, and notes how it limits the speed.
func (t *turner) meet(other *body, apart vec, out *pairs) {
	self, g, lane := t.self, &t.gait, t.lane
	distance, reach := sqrt(apart.square()), self.radius+other.radius
	perDistance, perReach := 1/distance, 1/reach
	toward, room := apart.scale(perDistance), float32((distance-reach)*perReach)

	// Of two that are bound for one place, the one behind heads more squarely at the other.
	theirs := other.preferred.scale(t.perWish)
	outranked := (other.priority - self.priority) / (other.priority + self.priority)
	behind := float32(t.heading.add(theirs).dot(toward)*g.precedence) + float32(outranked*g.priorityWeight)
	share := greater(lesser(behind+0.5, 1), g.leaderShare)
	if other.avoids&self.layer == 0 {
		share = 1
	}
	near := greater(1-float32(room*g.perRepulsion), 0)
	overlap := float32(greater(0-room, 0) * float32(self.speed*g.parting))
	t.push = t.push.add(toward.scale(float32(float32(near*near)*float32(share*float32(t.wish*g.repulsion))) + overlap))
	t.overlap = greater(overlap, t.overlap)

	agreement := t.heading.dot(theirs)
	along := saturate(agreement * sameWay)
	if t.heading.dot(apart) > 0 {
		across := float32(t.heading.cross(apart)*perReach) + float32((1-along)*g.keepRight)
		side := float32(lesser(greater(across*g.dodgeOnset, -1), 1) * greater(1-float32(abs(across)*g.perDodgeWidth), 0))
		urge := float32(saturate(0-agreement)*float32(t.wish*g.dodgeOncoming)) + float32(greater(t.wish-t.heading.dot(other.velocity), 0)*g.dodgeSlower)
		t.dodge += float32(float32(urge*side) * float32((1-float32(distance*t.perRange))*(outranked+1)))
	}

	follows := float32(saturate(behind) * along)
	if follows > 0.5 && room < g.waitWithin {
		t.waits[lane] = 1
	}
	out.towardX[lane], out.towardY[lane] = toward.x, toward.y
	out.closing[lane] = greater(distance-float32(reach*squeeze), 0) * t.perTwoSteps
	out.following[lane] = greater(room-float32(follows*g.standingGap), 0) * float32(reach*t.perTimeGap)
	out.sine[lane] = float32(reach*g.laneWidth) * perDistance
}

// paceGo also lets each of two neighbours close at most half of their gap in a
// step, whichever way it walks. That is what rules out an overlap. One that began in
// a heap is not slowed at all, or the heap would lock solid.
func paceGo(b *batch) {
	for lane := range lanes {
		v, preferred := vec{b.chosenX[lane], b.chosenY[lane]}, vec{b.preferredX[lane], b.preferredY[lane]}
		speed := v.length()
		way := v.scale(1 / greater(speed, 1e-15))
		sideways := float32(abs(preferred.cross(v))*b.gait.sidle) / greater(preferred.length(), 1e-15)
		for k := range b.nearbyCount {
			p := &b.pairs[k]
			toward := vec{p.towardX[lane], p.towardY[lane]}
			if cosine := way.dot(toward); cosine > 0 && b.inHeap[lane] == 0 {
				limit := p.closing[lane] / cosine
				if abs(way.cross(toward)) < p.sine[lane] {
					limit = lesser(p.following[lane]+sideways, limit)
				}
				speed = lesser(limit, speed)
			}
		}
		v = way.scale(speed)
		b.chosenX[lane], b.chosenY[lane] = v.x, v.y
	}
}
