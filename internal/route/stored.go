package route

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"

	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// Hops are a route in its stored form, for a particle that no field can guide. Each
// hop is the index of an arc among those that leave its waypoint, as a varint, and so
// nearly always one byte. The first waypoint is not stored.
type Hops []byte

// Encode appends the stored form of a chain of arcs.
func Encode(dst Hops, g *spatial.Graph, arcs []int32) Hops {
	if len(arcs) == 0 {
		return dst
	}
	from := g.Tail(arcs[0])
	for _, arc := range arcs {
		dst, from = binary.AppendUvarint(dst, uint64(arc-g.First[from])), g.Head[arc]
	}
	return dst
}

// Next returns the first hop from a waypoint, and the hops after it. With none left,
// its Arc is solver.End.
func (h Hops) Next(g *spatial.Graph, from int32) (solver.Hop, Hops) {
	if len(h) == 0 {
		return solver.Hop{Arc: solver.End}, h
	}
	choice, size := binary.Uvarint(h)
	arc := g.First[from] + int32(choice)
	if beyond := arc - g.First[from+1]; beyond >= 0 {
		return solver.Hop{Arc: Jump, Node: beyond}, h[size:] // see EncodeJumps
	}
	return solver.Hop{Arc: arc, Node: g.Head[arc]}, h[size:]
}

// AppendArcs appends the arcs of the route, which begins at a waypoint.
func (h Hops) AppendArcs(arcs []int32, g *spatial.Graph, from int32) []int32 {
	for len(h) > 0 {
		choice, size := binary.Uvarint(h)
		arc := g.First[from] + int32(choice)
		arcs, from, h = append(arcs, arc), g.Head[arc], h[size:]
	}
	return arcs
}

// Reverse turns arcs, in place, into the same route walked the other way.
func Reverse(g *spatial.Graph, arcs []int32) {
	slices.Reverse(arcs)
	for i, arc := range arcs {
		arcs[i] = g.Twin[arc]
	}
}

// A Store is a slab allocator for stored routes. Any goroutine may use it.
type Store struct {
	mutex sync.Mutex
	slab  Hops
	free  map[int][]Hops // by capacity
	bytes int
}

const slabSize = 1 << 16

// Bytes returns the memory that the store has taken.
func (s *Store) Bytes() int { return s.bytes }

// Exchange takes back a route, and returns an empty one with room for size bytes.
func (s *Store) Exchange(old Hops, size int) Hops {
	step := max(16, 1<<bits.Len(uint(size))/16)
	size = (size + step - 1) / step * step
	if size == cap(old) {
		return old[:0]
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if cap(old) > 0 {
		if s.free == nil {
			s.free = map[int][]Hops{}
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
		s.slab = make(Hops, max(size, slabSize))
		s.bytes += len(s.slab)
	}
	route := s.slab[:0:size]
	s.slab = s.slab[size:]
	return route
}
