package crowd

// lanes is the size of a batch. It is the same for every kernel, so that all
// meet neighbours in the same order and break ties alike.
const lanes = 16

const (
	maxWallPlanes = 16 // for one particle; the nearest walls come first
	maxPlanes     = maxWallPlanes + NeighbourLimit
)

type (
	floats [lanes]float32
	words  [lanes]uint32
)

// planes are one half-plane for each lane.
type planes struct{ x, y, offset floats }

func (p *planes) get(lane int) plane { return plane{vec{p.x[lane], p.y[lane]}, p.offset[lane]} }

func (p *planes) set(lane int, to plane) {
	p.x[lane], p.y[lane], p.offset[lane] = to.normal.x, to.normal.y, to.offset
}

// A batch is the workspace for one leaf of the tree, a body to each lane.
// The assembly finds its fields by name, through go_asm.h.
type batch struct {
	// The words of the bodies, in their order, and their numbers.
	x, y, vx, vy                          floats
	radius, priority                      floats
	avoids, layer                         words
	height, preferredX, preferredY, speed floats
	row                                   words
	flow, blocked                         floats
	marks                                 words // crowded and queueing, a byte each
	self                                  words

	// Neighbours, nearest first. An empty place holds the lane's own number.
	rank      [NeighbourLimit]words
	neighbour [NeighbourLimit]words

	// Each of these has the walls' half-planes, then one for each neighbour.
	orca, guard, balanced [maxPlanes]planes

	perHorizon       floats // one over the time horizon
	chosenX, chosenY floats

	// Only the pedestrian model uses these.
	nearbyCount words
	nearby      [NeighbourLimit + 10]words // the bodies in each lane's circle, in the tree's order
	pairs       [NeighbourLimit]pairs      // for each place in those lists
	waits       floats                     // not 0 in a lane that keeps its distance from one in front
	inHeap      words                      // not 0 in a lane that overlaps another deeply
	nearTwigs   [maxNearTwigs]uint32       // those in range of the batch's own twig

	nearLeaves [maxNearLeaves + 2*lanes]uint32 // those that meet the window

	// Scratch for the assembly. Other is the first fields of the neighbours, and the
	// centres are those of the circles in which pedestrians heed others.
	other                           [NeighbourLimit][12]floats
	centreX, centreY, sight, wanted floats                                                //nolint:unused // the linter does not read assembly
	worst, tolerance, speedSquared  floats                                                //nolint:unused // likewise
	candidate                       [maxCandidates + (maxNearLeaves+lanes+1)*lanes]uint32 //nolint:unused // likewise
	shortlist                       [maxCandidates + 7]words                              //nolint:unused // likewise

	// Scratch for the Go kernel.
	lanePlanes, laneScratch [maxPlanes]plane

	walls                             *Walls
	wallPlanes, neighbours            int // how many of each
	gait                              gait
	reaction                          float32 // the share of a change of mind that takes effect in a step
	window                            rect    // holds all that is in range of any lane
	longest, twigCount                int     // of the lists, and of nearTwigs
	ahead, sightSquared               float32 // how far a circle's centre is ahead of its lane, and its radius squared
	perRange, perTimeGap, perTwoSteps float32 // one over each
	rangeSquared, floor               float32 // Settings.NeighbourDistance squared, and Settings.Height
	perStep, twoSteps                 float32 // one over dt, and twice dt
	widest                            float32 // the greatest radius of any body
	heedsAll                          bool    // no layer or floor matters, so a kernel need not look
}

func solveGo(b *batch, bodies []body) {
	for lane := range lanes {
		for k := range b.neighbours {
			orca, guard := b.halfPlanes(bodies, lane, k)
			b.orca[b.wallPlanes+k].set(lane, orca)
			b.guard[b.wallPlanes+k].set(lane, guard)
		}
		all := b.lane(&b.orca, lane)
		v, ok := optimise(all, b.speed[lane], vec{b.preferredX[lane], b.preferredY[lane]}, false)
		if !ok {
			v = compromise(all, b.laneScratch[:], b.wallPlanes, b.speed[lane], v)
		}
		b.chosenX[lane], b.chosenY[lane] = v.x, v.y
	}
}

func restrainGo(b *batch) {
	for lane := range lanes {
		v, ok := optimise(b.lane(&b.guard, lane), b.speed[lane], vec{b.chosenX[lane], b.chosenY[lane]}, false)
		if !ok {
			v = vec{} // standing still is always allowed, so only rounding comes here
		}
		b.chosenX[lane], b.chosenY[lane] = v.x, v.y
	}
}

// lane copies out one lane's half-planes.
func (b *batch) lane(from *[maxPlanes]planes, lane int) []plane {
	own := b.lanePlanes[:b.wallPlanes+b.neighbours]
	for i := range own {
		own[i] = from[i].get(lane)
	}
	return own
}
