package spatial

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/scheduler"
)

// scannedTogether is how many nodes go through each stage of a scan together, so that their
// cache misses overlap.
const scannedTogether = 16

// A farScanner lists far pairs by scanning the cells around single nodes. For each node it
// lists the shortest pair with each other component in reach. A longer one is needed only if
// that pair's other end fills up first: see takeFar. Each worker has its own.
type farScanner struct {
	*componentJoiner
	list      shortlist
	found     []pair
	due       [shardNodes / 8]int32
	scans     [scannedTogether]nodeScan
	addresses [fewSlots]pages.Address
}

// A nodeScan is one node's scan, between stages.
type nodeScan struct {
	node  int32
	at    box // its position
	limit sqDist
	lines []run   // in runs
	near  []int32 // in nodes
	runs  [maxScanLines]run
	nodes [fewSlots]int32
}

// listFarPairs adds the pairs of the nodes that need a search to the far ones, and reports
// whether it served them all. It stops at a node with too many others around it.
func (j *componentJoiner) listFarPairs(ctx context.Context) (complete bool, err error) {
	if j.scanners == nil {
		j.scanners = make([]farScanner, j.pool.Workers())
	}
	// The latest go first, so that each is a step or two from its root.
	for _, node := range slices.Backward(j.formerRoots) {
		j.components.find(node)
	}
	var crowded atomic.Bool
	size := len(j.scanners[0].due)
	err = j.pool.Run(ctx, scheduler.Shards(len(j.points), size), func(worker, shard int) {
		s := &j.scanners[worker]
		s.componentJoiner, s.list.Grid = j, j.Grid
		for nodes := range slices.Chunk(s.listDue(scheduler.Span(len(j.points), size, shard)), scannedTogether) {
			if !s.scan(nodes) {
				crowded.Store(true)
				return
			}
		}
	})
	for i := range j.scanners {
		j.far, j.scanners[i].found = append(j.far, j.scanners[i].found...), j.scanners[i].found[:0]
	}
	j.sorter.sort(j.far)
	return !crowded.Load(), err
}

// listDue returns the nodes from lo up to hi that need a search.
func (s *farScanner) listDue(lo, hi int) []int32 {
	count, band := uint(0), s.band
	for i, searchedTo := range s.searchedTo[lo:hi] {
		s.due[count%uint(len(s.due))] = int32(lo + i)
		count += uint(oneIf(searchedTo < band))
	}
	due := s.components.outside(s.largestComponent, s.due[:], s.due[:count])
	return slices.DeleteFunc(due, func(node int32) bool { return s.degree[node] >= s.cap })
}

// scan lists the pairs of a few nodes. It fails if the tree would be quicker for one of them.
func (s *farScanner) scan(nodes []int32) bool {
	scans, reach := s.scans[:len(nodes)], s.reach()
	for i, node := range nodes {
		n, p := &scans[i], s.points[node]
		n.node, n.at.lo, n.at.hi, n.limit = node, p, p, min(reach, squared(tolerantRadius(s.radius, p)))
	}
	for i := range scans {
		n, ok := &scans[i], false
		if n.lines, ok = s.cells.coverFew(&n.runs, &n.at, n.limit.root()); !ok {
			return false
		}
		for _, r := range n.lines {
			pages.Prefetch(s.cells.slots[r.lo:r.hi])
		}
	}
	for i := range scans {
		n := &scans[i]
		s.list.useCells(&n.at, n.limit.root())
		s.list.siftRuns(n.lines, &n.at, s.searchedTo[n.node], n.limit)
		n.near = s.components.outside(s.components.shallowRoot(n.node), n.nodes[:], s.list.candidates.nodes[:s.list.count])
		for at, other := range n.near {
			s.addresses[at] = pages.AddressOf(s.points, other)
		}
		pages.PrefetchEach(s.addresses[:len(n.near)])
	}
	for i := range scans {
		s.addPairs(&scans[i])
		s.searchedTo[scans[i].node] = s.exhausted()
	}
	return true
}

// addPairs adds a node's shortest pair with each component among those near it. Components
// that share a place in its small table may get a few more, which does no harm.
func (s *farScanner) addPairs(n *nodeScan) {
	const places = 32
	var table [places]struct{ component, index int32 }
	p, from := s.points[n.node], s.searchedTo[n.node]
	for _, other := range n.near {
		distance, component := sqDistance(p, s.points[other]), s.components.shallowRoot(other)
		if distance < from || distance > n.limit || s.degree[other] >= s.cap {
			continue
		}
		found, place := pairOf(distance, n.node, other), &table[uint32(component)%places]
		if place.component != component+1 { // one more, so that zero is an empty place
			place.component, place.index = component+1, int32(len(s.found))
			s.found = append(s.found, found)
		} else if best := &s.found[place.index]; found.before(*best) {
			*best = found
		}
	}
}

// takeFar takes a far pair. If one end is full, the other needs its next pair instead.
func (j *componentJoiner) takeFar(p pair) {
	l := p.link()
	if j.take(l) || j.hasRoom(l) || j.components.find(l.a) == j.components.find(l.b) {
		return
	}
	if j.degree[l.a] >= j.cap {
		l.a = l.b
	}
	j.takeCandidate(candidate{pair: p, from: l.a, group: None})
}
