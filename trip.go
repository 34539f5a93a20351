package throng

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"

	"github.com/throng-sim/throng/spatial"
)

// A trip is what a particle needs when no field can guide it: it has a target
// of its own, or one of very many, or walks backwards, or stops short.
type trip struct {
	aim Vec // its own target, if aimed

	route []byte  // for each hop, which of the waypoint's arcs to take, as a varint
	rest  float64 // the length from the present leg's end to the exit
	read  int32   // bytes already taken
	exit  int32

	wanted int32  // the exit of the route being looked for; with a source, its entry
	source uint16 // the plan whose field to copy that route from, or 0 to search
	short  bool   // that route will be partial
	queued bool

	home     int32 // the first entry of an inverted particle, or none
	missed   int32 // the key of the target that a partial route comes nearest
	aimed    bool
	reversed bool // the route runs against its edges
	stale    bool // the route may not be the cheapest any more
}

// decodeRoute appends the arcs of a route that begins at a waypoint.
func decodeRoute(arcs []int32, g *spatial.Graph, from int32, route []byte) []int32 {
	for len(route) > 0 {
		choice, size := binary.Uvarint(route)
		arc := g.First[from] + int32(choice)
		arcs, from, route = append(arcs, arc), g.Head[arc], route[size:]
	}
	return arcs
}

// reverseRoute turns arcs, in place, into the same route walked the other way.
func reverseRoute(g *spatial.Graph, arcs []int32) {
	slices.Reverse(arcs)
	for i, arc := range arcs {
		arcs[i] = g.Twin[arc]
	}
}

// storeRoute replaces a trip's route.
func (e *Engine) storeRoute(w *worker, t *trip, arcs []int32) {
	g := e.world.graph
	w.code = w.code[:0]
	if len(arcs) > 0 {
		from := g.Tail(arcs[0])
		for _, arc := range arcs {
			w.code, from = binary.AppendUvarint(w.code, uint64(arc-g.First[from])), g.Head[arc]
		}
	}
	t.route, t.read = append(e.routes.exchange(t.route, len(w.code)), w.code...), 0
}

// A routeStore cuts routes from large slabs, and uses them again when they are
// given back.
type routeStore struct {
	mutex sync.Mutex
	slab  []byte
	free  map[int][][]byte // by capacity
	bytes int
}

const slabSize = 1 << 16

// exchange takes back a route, and returns an empty one with room for size bytes.
func (s *routeStore) exchange(old []byte, size int) []byte {
	step := max(16, 1<<bits.Len(uint(size))/16)
	size = (size + step - 1) / step * step
	if size == cap(old) {
		return old[:0]
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if cap(old) > 0 {
		if s.free == nil {
			s.free = map[int][][]byte{}
		}
		s.free[cap(old)] = append(s.free[cap(old)], old[:0])
	}
	if size == 0 {
		return nil
	}
	if free := s.free[size]; len(free) > 0 {
		s.free[size] = free[:len(free)-1]
		return free[len(free)-1]
	}
	if len(s.slab) < size {
		s.slab = make([]byte, max(size, slabSize))
		s.bytes += len(s.slab)
	}
	route := s.slab[:0:size]
	s.slab = s.slab[size:]
	return route
}

// forgetTrip drops a particle's stored route, and keeps its own target.
func (e *Engine) forgetTrip(row int) {
	if !e.trip.Attached() {
		return
	}
	t, fresh := &e.trip.Rows[row], e.trip.Default
	e.routes.exchange(t.route, 0)
	fresh.aim, fresh.aimed, fresh.queued = t.aim, t.aimed, t.queued
	*t = fresh
}
