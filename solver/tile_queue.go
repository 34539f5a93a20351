package solver

import "github.com/throng-sim/throng/internal/slice"

// A tile is a run of 4096 nodes or, with turn costs, of 8192 arrival states. Its
// labels and arcs then fit in a level 2 cache.
const (
	nodeShift    = 12
	arrivalShift = 13
)

// A tileQueue is a flood's priority queue. It groups the waiting states by tile: a run
// of states that lie close together both in space and in memory.
//
// Dijkstra's strict order would jump all round the wavefront, and miss the cache at
// every state. A flood instead takes the tile with the least key and sweeps it while
// it is in the cache. The price is that some states are lowered again from a later
// tile.
type tileQueue struct {
	tiles []tile
	shift uint8   // from a state to its tile
	width float64 // of a sweep's buckets, at first
	room  int     // entries that a list has space for at first, so that few ever grow
	order heap    // the tiles that have entries, by their least key
	// far holds entries whose keys are far past the buckets of their tile's last sweep.
	// Left in their tiles, they would be sorted again by every sweep.
	far heap
}

type tile struct {
	waiting []entry
	least   float64
	width   float64 // of its sweeps' buckets
	sparse  bool    // its last sweep found little to do
	taken   bool    // a worker of a parallelFlood is sweeping it
}

// sparseSweep is the fewest entries that repay starting a sweep.
const sparseSweep = 64

// reset empties the queue and sizes it for a network.
func (q *tileQueue) reset(n *Network) {
	q.order, q.far = q.order[:0], q.far[:0]
	q.shift, q.width = nodeShift, n.typicalWeight
	if n.Turning() {
		q.shift = arrivalShift
	}
	q.room = min(n.states(), 1<<q.shift) / 4
	size := n.states()>>q.shift + 1
	q.tiles = slice.Resize(q.tiles, size)
	for i := range q.tiles {
		q.tiles[i] = tile{waiting: q.tiles[i].waiting[:0], width: q.width}
	}
}

func (q *tileQueue) add(e entry) {
	number := e.state >> q.shift
	t := &q.tiles[number]
	if t.waiting == nil {
		t.waiting = make([]entry, 0, q.room)
	}
	if len(t.waiting) == 0 || e.key < t.least {
		t.least = e.key
		q.order.push(entry{key: e.key, state: number})
	}
	t.waiting = append(t.waiting, e)
}

// least returns the least key, or +Inf.
func (q *tileQueue) least() float64 {
	for len(q.order) > 0 {
		if t := &q.tiles[q.order[0].state]; len(t.waiting) > 0 && t.least == q.order[0].key {
			break
		}
		q.order.pop()
	}
	return min(q.order.least(), q.far.least())
}

// beginSweep gives an idle sweep the tile with the least key. It reports false if
// there is none, or if that tile is taken.
func (q *tileQueue) beginSweep(s *sweep) bool {
	least := q.least()
	if least > unreached {
		return false
	}
	for len(q.far) > 0 && q.far[0].key-least <= sweepBuckets*q.width {
		q.add(q.far.pop())
	}
	t := &q.tiles[q.order[0].state]
	if t.taken {
		return false
	}
	s.lo, s.size = q.order.pop().state<<q.shift, 1<<q.shift
	// Buckets finer than the keys themselves would all be empty.
	s.origin, s.scale = least, 1/max(t.width, least*0x1p-52)
	s.bucket, s.total, s.sparse = 0, 0, t.sparse
	// Buckets whose size was a power of two would all compete for the same cache sets.
	s.reserve(q.room/4 + 4)
	s.push(t.waiting)
	t.waiting = t.waiting[:0]
	return true
}

// endSweep ends a sweep, and takes back its entries.
func (q *tileQueue) endSweep(s *sweep) {
	if s.size == 0 {
		return
	}
	finished, outran := s.bucket == sweepBuckets, false
	for ; s.bucket < sweepBuckets; s.bucket++ {
		s.overflow = append(s.overflow, s.buckets[s.bucket][s.taken:]...)
		s.buckets[s.bucket], s.taken = s.buckets[s.bucket][:0], 0
	}
	for _, e := range s.overflow {
		outran = outran || s.covers(e.state)
		if s.place(e.key) < 2*sweepBuckets || !s.covers(e.state) {
			q.add(e)
		} else {
			q.far.push(e)
		}
	}
	t := &q.tiles[s.lo>>q.shift]
	if t.sparse = s.total < sparseSweep; t.sparse && finished && outran {
		// The weights here are well above the network's usual, so wider buckets will hold more
		// of the tile.
		t.width *= 2
	}
	s.size, s.overflow = 0, s.overflow[:0]
}
