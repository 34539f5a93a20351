package solver

import "slices"

// A tile is 2048 nodes, or the arrival states of somewhat fewer. With their links
// they fit in a level 2 cache.
const (
	nodeShift    = 11
	arrivalShift = 13
)

// An agenda holds the states that wait to be scanned, by tile. A tile is a run of
// states, which lie close together both in space and in memory.
//
// Dijkstra's strict order would hop all round the wavefront, and miss the cache at
// every state. A flood instead takes the tile with the least key and sweeps it
// while it is in the cache. The price is that some states are lowered again from
// a later tile.
type agenda struct {
	tiles []tile
	shift uint8   // from a state to its tile
	width float64 // of a sweep's buckets, at first
	room  int     // entries that a list has space for at first, so that few ever grow
	order heap    // the tiles that have entries, by their least key
	// far holds entries that a sweep did not reach, until one will. Left in their
	// tiles, they would be sorted again by every sweep.
	far heap
}

type tile struct {
	waiting []entry
	least   float64
	width   float64 // of its sweeps' buckets
	sparse  bool    // its last sweep found little to do
	taken   bool    // by a worker of a crew
}

// sparseSweep is the fewest entries that repay starting a sweep.
const sparseSweep = 64

// reset empties the agenda and fits it to a network.
func (a *agenda) reset(n *Network) {
	a.order, a.far = a.order[:0], a.far[:0]
	a.shift, a.width = nodeShift, n.typical
	if n.Turning() {
		a.shift = arrivalShift
	}
	a.room = min(n.states(), 1<<a.shift) / 4
	size := n.states()>>a.shift + 1
	a.tiles = slices.Grow(a.tiles[:0], size)[:size]
	for i := range a.tiles {
		a.tiles[i] = tile{waiting: a.tiles[i].waiting[:0], width: a.width}
	}
}

func (a *agenda) add(e entry) {
	number := e.state >> a.shift
	t := &a.tiles[number]
	if t.waiting == nil {
		t.waiting = make([]entry, 0, a.room)
	}
	if len(t.waiting) == 0 || e.key < t.least {
		t.least = e.key
		a.order.push(entry{key: e.key, state: number})
	}
	t.waiting = append(t.waiting, e)
}

// least returns the least key, or +Inf.
func (a *agenda) least() float64 {
	for len(a.order) > 0 {
		if t := &a.tiles[a.order[0].state]; len(t.waiting) > 0 && t.least == a.order[0].key {
			break
		}
		a.order.pop()
	}
	return min(a.order.least(), a.far.least())
}

// assign gives an idle sweep the tile with the least key. It reports false if
// there is none, or if that tile is taken.
func (a *agenda) assign(s *sweep) bool {
	least := a.least()
	if least > unreached {
		return false
	}
	for len(a.far) > 0 && a.far[0].key-least <= buckets*a.width {
		a.add(a.far.pop())
	}
	t := &a.tiles[a.order[0].state]
	if t.taken {
		return false
	}
	s.lo, s.size = a.order.pop().state<<a.shift, 1<<a.shift
	// Buckets finer than the keys themselves would all be empty.
	s.origin, s.scale = least, 1/max(t.width, least*0x1p-52)
	s.bucket, s.total, s.sparse = 0, 0, t.sparse
	s.reserve(a.room/2 + 4) // not a power of two, at which they would share cache sets
	s.push(t.waiting)
	t.waiting = t.waiting[:0]
	return true
}

// recall ends a sweep, and takes back its entries.
func (a *agenda) recall(s *sweep) {
	if s.size == 0 {
		return
	}
	finished, outran := s.bucket == buckets, false
	for ; s.bucket < buckets; s.bucket++ {
		s.strays = append(s.strays, s.buckets[s.bucket][s.taken:]...)
		s.buckets[s.bucket], s.taken = s.buckets[s.bucket][:0], 0
	}
	for _, e := range s.strays {
		outran = outran || s.covers(e.state)
		if s.place(e.key) < 2*buckets || !s.covers(e.state) {
			a.add(e)
		} else {
			a.far.push(e)
		}
	}
	t := &a.tiles[s.lo>>a.shift]
	if t.sparse = s.total < sparseSweep; t.sparse && finished && outran {
		t.width *= 2 // weights here are well above the network's usual
	}
	s.size, s.strays = 0, s.strays[:0]
}
