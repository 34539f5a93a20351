package crowd

import "github.com/throng-sim/throng/internal/geom"

// Gather gives up on a batch once it has found more than this many.
const (
	maxNearTwigs  = 256
	maxNearLeaves = 128
)

// findTwigs lists the twigs below a box that meet a window. It reports whether they all fit.
func (b *batch) findTwigs(t *tree, node int, window *rect) bool {
	switch twig := node - t.firstTwig(); {
	case !t.boxes[node].meets(window):
	case twig < 0:
		return b.findTwigs(t, 2*node, window) && b.findTwigs(t, 2*node+1, window)
	case b.twigCount == maxNearTwigs:
		return false
	default:
		b.nearTwigs[b.twigCount] = uint32(twig)
		b.twigCount++
	}
	return true
}

// gatherGo is the plain twin of the gather kernels.
func gatherGo(b *batch, t *tree, leaf int) (full bool) {
	for lane := range lanes {
		b.loadLane(lane, &t.bodies[leaf*lanes+lane])
		b.self[lane] = uint32(leaf*lanes + lane)
	}
	leaves := b.nearLeaves[:0]
	for _, twig := range b.nearTwigs[:b.twigCount] {
		if len(leaves) > maxNearLeaves {
			return true
		}
		for i := range uint32(lanes) {
			if bounds := t.twigs[twig].get(i); bounds.meets(&b.window) {
				leaves = append(leaves, twig*lanes+i)
			}
		}
	}
	for lane := range lanes {
		self, count := &t.bodies[b.self[lane]], uint32(0)
		centre := self.preferred.scale(b.ahead / geom.Greater(self.preferred.length(), 1e-15)).add(self.position)
		for _, leaf := range leaves {
			if !(t.boxes[t.firstLeaf+int(leaf)].nearest(centre) < b.sightSquared) {
				continue
			}
			for i := leaf * lanes; i < (leaf+1)*lanes; i++ {
				if centre.sub(t.bodies[i].position).square() < b.sightSquared && i != b.self[lane] {
					if count == NeighbourLimit {
						return true
					}
					b.nearby[count][lane] = i
					count++
				}
			}
		}
		b.nearbyCount[lane] = count
	}
	return false
}

// gatherNearest lists only each lane's nearest neighbours. That bounds the work in a heap.
func (c *Crowd) gatherNearest(b *batch, leaf int) {
	c.search(b, leaf)
	copy(b.nearby[:], b.neighbour[:b.neighbours])
	for lane := range lanes {
		k := 0
		for k < b.neighbours && b.neighbour[k][lane] != b.self[lane] {
			k++
		}
		b.nearbyCount[lane] = uint32(k)
	}
}

// rankNearby puts a lane's nearest neighbours in order, as a search would.
func (b *batch) rankNearby(t *tree, lane int) {
	s := b.beginSearch(t, lane)
	for k := range b.nearbyCount[lane] {
		s.consider(b.nearby[k][lane])
	}
}
