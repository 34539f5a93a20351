package crowd

import "slices"

// Gather gives up on a batch that has more bodies in range, or more boxes to open.
const (
	maxNearby = 512
	maxOpened = 512
)

// gatherGo is the plain twin of the gather kernels. It goes down the tree breadth
// first, which they can do without a branch that is hard to predict.
func gatherGo(b *batch, t *tree, leaf int) (full bool) {
	for lane := range lanes {
		b.loadLane(lane, &t.bodies[leaf*lanes+lane])
		b.self[lane] = uint32(leaf*lanes + lane)
	}
	queue := append(b.queue[:0], 1)
	for opened := 1; len(queue) > 0 && int(queue[0]) < t.firstLeaf; queue = queue[1:] {
		if node := queue[0]; b.anyInRange(t.boxes[node].rect) {
			if queue, opened = append(queue, 2*node, 2*node+1), opened+2; opened > maxOpened {
				return true
			}
		}
	}
	nearby := b.nearby[:0]
	for _, node := range queue {
		if !b.anyInRange(t.boxes[node].rect) {
			continue
		}
		if len(nearby) > maxNearby-lanes {
			return true
		}
		first := (int(node) - t.firstLeaf) * lanes
		for i := first; i < first+lanes; i++ {
			if at := t.bodies[i].position; b.anyInRange(rect{at, at}) {
				nearby = append(nearby, uint32(i))
			}
		}
	}
	b.nearbyCount = len(nearby)
	return false
}

func (b *batch) anyInRange(r rect) bool {
	for lane := range lanes {
		if r.nearest(vec{b.x[lane], b.y[lane]}) < b.rangeSquared {
			return true
		}
	}
	return false
}

// gatherNearest lists only each lane's nearest neighbours. That bounds the work in a heap.
func (c *Crowd) gatherNearest(b *batch, leaf int) {
	c.search(b, leaf)
	nearby := b.nearby[:0]
	for k := range b.neighbours {
		nearby = append(nearby, b.neighbour[k][:]...)
	}
	slices.Sort(nearby)
	b.nearbyCount = len(slices.Compact(nearby))
}

// rankNearby gives a lane its list of neighbours, as a search would.
func (b *batch) rankNearby(t *tree, lane int) {
	s := b.beginSearch(t, lane)
	for _, i := range b.nearby[:b.nearbyCount] {
		s.consider(i)
	}
}
