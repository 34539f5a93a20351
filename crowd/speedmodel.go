package crowd

import "github.com/throng-sim/throng/internal/geom"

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
	waitWithin  float32 // nearer than this to such a one, it is waiting and not blocked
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
	standingGap: 1, waitWithin: 3.5, sidle: 0.9,
	dodgeOncoming: 1.3, dodgeSlower: 0.8, perDodgeWidth: 0.5, dodgeOnset: 4, keepRight: 0.18,
	reactionTime: 0.18, shyness: 0.47,
}

// sameWay is one over the agreement of two preferred velocities from which one follows the other fully.
const sameWay = 4

// heapOverlap is the share of summed radii by which only bodies that began so can overlap.
const heapOverlap = 0.02

// outOfReach is the spacing of a body that a lane does not heed.
const outOfReach = 1e6

// pairs say how each lane stands to one body of its list.
type pairs struct {
	towardX, towardY floats // of length 1, or zero if the lane does not heed the body
	reach            floats // their summed radii
	spacing          floats // their distance, in summed radii
	follows          floats // from 0 to 1: how far the lane is behind it and going its way

	agreement, outranked floats     //nolint:unused // scratch for the assembly
	other                [12]floats //nolint:unused // likewise
}

func clamp(v, lo, hi float32) float32 { return geom.Lesser(geom.Greater(v, lo), hi) }

// A turner sums what the neighbours of one lane do to its direction.
type turner struct {
	*batch
	self          *body
	heading       vec
	wish, perWish float32 // the preferred speed, and one over it
	parting       float32 // the speed at which an overlap of a whole reach repels

	push           vec
	dodge, overlap float32
}

func turnGo(b *batch, bodies []body) {
	for lane := range lanes {
		i, preferred := b.self[lane], vec{b.preferredX[lane], b.preferredY[lane]}
		self := &bodies[i]
		t := turner{batch: b, self: self, wish: preferred.length(), parting: float32(self.speed * b.gait.parting)}
		t.perWish = 1 / geom.Greater(t.wish, 1e-15)
		t.heading = preferred.scale(t.perWish)
		for k := range b.nearbyCount[lane] {
			j := b.nearby[k][lane]
			other, out := &bodies[j], &b.pairs[k]
			apart := other.position.sub(self.position)
			if other.layer&self.avoids == 0 || abs(other.height-self.height) > b.floor {
				out.towardX[lane], out.towardY[lane], out.spacing[lane] = 0, 0, outOfReach
				continue
			}
			if apart.square() <= tiny {
				apart = tieBreak(i, j)
			}
			distance, reach := apart.length(), self.radius+other.radius
			toward, spacing := apart.scale(1/distance), distance/reach
			out.towardX[lane], out.towardY[lane], out.reach[lane], out.spacing[lane] = toward.x, toward.y, reach, spacing
			out.follows[lane] = t.meet(other, toward, spacing, reach)
		}
		v := preferred.sub(t.push).sub(t.heading.left().scale(t.dodge))
		v = v.sub(self.velocity).scale(b.reaction).add(self.velocity)
		limit := geom.Lesser(t.wish+float32(t.overlap*t.parting), self.speed)
		if length := v.length(); length > limit {
			v = v.scale(limit / length)
		}
		b.chosenX[lane], b.chosenY[lane], b.inHeap[lane] = v.x, v.y, uint32(bit(t.overlap > heapOverlap))
	}
}

// meet adds one neighbour's repulsion and dodge, and returns how far the lane follows it.
func (t *turner) meet(other *body, toward vec, spacing, reach float32) (follows float32) {
	self, g := t.self, &t.gait

	// Of two that are bound for one place, the one behind heads more squarely at the other.
	theirs := other.preferred.scale(t.perWish)
	outranked := (other.priority - self.priority) / (other.priority + self.priority)
	behind := float32(theirs.add(t.heading).dot(toward)*g.precedence) + float32(outranked*g.priorityWeight)
	share := clamp(behind+0.5, g.leaderShare, 1)
	if other.avoids&self.layer == 0 {
		share = 1
	}
	near, overlap := geom.Greater(float32((1-spacing)*g.perRepulsion)+1, 0), geom.Greater(1-spacing, 0)
	strength := float32(float32(near*near)*float32(share*float32(t.wish*g.repulsion))) + float32(overlap*t.parting)
	t.push, t.overlap = toward.scale(strength).add(t.push), geom.Greater(overlap, t.overlap)

	agreement := theirs.dot(t.heading)
	along := clamp(agreement*sameWay, 0, 1)
	if toward.dot(t.heading) > 0 {
		across := float32(t.heading.cross(toward)*spacing) + float32((1-along)*g.keepRight)
		side := float32(clamp(across*g.dodgeOnset, -1, 1) * geom.Greater(1-float32(abs(across)*g.perDodgeWidth), 0))
		gaining := geom.Greater(t.wish-other.velocity.dot(t.heading), 0)
		urge := float32(gaining*g.dodgeSlower) - float32(clamp(agreement, -1, 0)*float32(t.wish*g.dodgeOncoming))
		weight := float32((1 - float32(float32(spacing*reach)*t.perRange)) * (1 + outranked))
		t.dodge += float32(float32(urge*side) * weight)
	}
	return clamp(behind, 0, 1) * along
}

// paceGo also lets each of two neighbours close at most half of their gap in a
// step, whichever way it walks. That is what rules out an overlap. One that began in
// a heap is not slowed at all, or the heap would lock solid.
func paceGo(b *batch) {
	for lane := range lanes {
		v, preferred := vec{b.chosenX[lane], b.chosenY[lane]}, vec{b.preferredX[lane], b.preferredY[lane]}
		speed := v.length()
		way := v.scale(1 / geom.Greater(speed, 1e-15))
		sideways := float32(abs(preferred.cross(v))*b.gait.sidle) / geom.Greater(preferred.length(), 1e-15)
		b.waits[lane] = 0
		for k := range b.nearbyCount[lane] {
			p := &b.pairs[k]
			toward, reach, spacing, follows := vec{p.towardX[lane], p.towardY[lane]}, p.reach[lane], p.spacing[lane], p.follows[lane]
			if spacing < b.gait.waitWithin && follows > 0.5 {
				b.waits[lane] = 1
			}
			if cosine := way.dot(toward); cosine > 0 && b.inHeap[lane] == 0 {
				limit := float32(geom.Greater(spacing-squeeze, 0)*float32(reach*b.perTwoSteps)) / cosine
				if abs(way.cross(toward))*spacing < 1 {
					room := geom.Greater(spacing-1-float32(follows*b.gait.standingGap), 0)
					limit = geom.Lesser(float32(room*float32(reach*b.perTimeGap))+sideways, limit)
				}
				speed = geom.Lesser(limit, speed)
			}
		}
		v = way.scale(speed)
		b.chosenX[lane], b.chosenY[lane] = v.x, v.y
	}
}
