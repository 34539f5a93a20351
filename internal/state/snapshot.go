package state

import (
	"context"
	"reflect"
	"slices"
	"unsafe"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/scheduler"
)

// A Snapshot is a list of places in memory and of what they held. Restoring writes that back
// to the same places, and so brings back the very objects and arrays that were in use, with
// all that they shared. It allocates nothing, and the snapshot keeps them alive until then.
//
// The zero Snapshot is empty. It must not be copied.
type Snapshot struct {
	runs    []run
	shards  []int // the first run of each worker's share
	size    int   // of the runs together
	data    []byte
	words   []word
	maps    []*mapCopy // those from usedMaps on are spare
	hooks   []hook
	parts   map[*Stamp]*part
	visited map[object]bool
	pool    *scheduler.Pool

	usedMaps  int
	restoring bool
	copyShard func(worker, shard int) // bound once, because that allocates
}

// A run is some live memory, and the place of its copy in the data.
type run struct {
	live     unsafe.Pointer
	at, size int
}

// A word is a pointer within a run. The collector must see it kept and written as a pointer.
type word struct {
	at    *unsafe.Pointer
	value unsafe.Pointer
}

type hook struct {
	*rules
	object any
}

// shardBytes is about how much a worker copies at a time.
const shardBytes = 1 << 18

// Take replaces the snapshot by one of all that can be reached from a root.
func Take[T any](s *Snapshot, root *T, pool *scheduler.Pool) {
	s.begin(pool)
	Add(s, root)
	s.dropUnwantedParts()
	s.fill()
}

func (s *Snapshot) begin(pool *scheduler.Pool) {
	if s.pool = pool; s.copyShard == nil {
		s.copyShard, s.visited, s.parts = s.copy, map[object]bool{}, map[*Stamp]*part{}
	}
	s.runs, s.words, s.hooks, s.shards, s.size, s.usedMaps = s.runs[:0], s.words[:0], s.hooks[:0], s.shards[:0], 0, 0
}

// fill copies the runs that have been listed.
func (s *Snapshot) fill() {
	if clear(s.visited); len(s.data) < s.size {
		s.data = make([]byte, s.size+s.size/8)
		pages.Advise(s.data)
	}
	s.copyAll(s.pool, false)
}

// Restore puts back what was taken.
func (s *Snapshot) Restore(pool *scheduler.Pool) {
	for _, h := range s.hooks {
		if h.restoring != nil {
			h.restoring(h.object)
		}
	}
	// The pointers go first. The runs then write the same bits over them, which hides nothing
	// from the collector.
	for _, w := range s.words {
		if *w.at != w.value {
			*w.at = w.value
		}
	}
	s.copyAll(pool, true)
	s.restoreParts(pool)
	for _, m := range s.maps[:s.usedMaps] {
		m.restore()
	}
	for _, h := range s.hooks {
		if h.restored != nil {
			h.restored(h.object)
		}
	}
}

// Add takes a value too, and all that can be reached from it.
func Add[T any](s *Snapshot, value *T) { AddAll(s, unsafe.Slice(value, 1)) }

// AddAll is Add for each element of a slice.
func AddAll[T any](s *Snapshot, values []T) {
	s.add(shapeOf(reflect.TypeFor[T]()), unsafe.Pointer(unsafe.SliceData(values)), len(values), whole)
}

// AddSome is Add for some elements of a slice. They must hold no pointers.
func AddSome[T any](s *Snapshot, values []T, indexes []int32) {
	for _, i := range indexes {
		s.addRun(unsafe.Pointer(&values[i]), int(unsafe.Sizeof(values[i])))
	}
}

func (s *Snapshot) add(of *shape, first unsafe.Pointer, count int, d depth) {
	p := of.programs[d]()
	spans := p.spans
	if len(spans) == 1 && spans[0].size == of.size {
		if s.addRun(first, count*int(of.size)); p.isPlain() {
			return
		}
		spans = nil
	}
	for i := range uintptr(count) {
		at := unsafe.Add(first, i*of.size)
		for _, part := range spans {
			s.addRun(unsafe.Add(at, part.offset), int(part.size))
		}
		for _, offset := range p.pointers {
			place := (*unsafe.Pointer)(unsafe.Add(at, offset))
			s.words = append(s.words, word{place, *place})
		}
		for _, l := range p.links {
			if place := unsafe.Add(at, l.offset); *(*unsafe.Pointer)(place) != nil {
				s.follow(l, place)
			}
		}
		for _, h := range p.hooks {
			object := h.shape.boxed(unsafe.Add(at, h.offset))
			if s.hooks = append(s.hooks, hook{&h.shape.rules, object}); h.shape.snapshot != nil {
				h.shape.snapshot(s, object)
			}
		}
	}
}

func (s *Snapshot) follow(l link, at unsafe.Pointer) {
	switch elem := l.shape.elem; l.shape.kind {
	case reflect.Slice:
		if h := (*sliceHeader)(at); h.len > 0 {
			s.add(elem, h.data, h.len, l.depth)
		}
	case reflect.Map:
		s.addMap(l.shape, at, l.depth)
	default:
		o := object{*(*unsafe.Pointer)(at), -1, elem}
		if !elem.programs[whole]().isPlain() { // only those can lead round in a circle
			if s.visited[o] {
				return
			}
			s.visited[o] = true
		}
		s.add(elem, o.at, 1, whole)
	}
}

func (s *Snapshot) addRun(live unsafe.Pointer, size int) {
	for done := 0; done < size; done += shardBytes {
		if s.size >= len(s.shards)*shardBytes {
			s.shards = append(s.shards, len(s.runs))
		}
		piece := min(size-done, shardBytes)
		s.runs, s.size = append(s.runs, run{unsafe.Add(live, done), s.size, piece}), s.size+piece
	}
}

func (s *Snapshot) copyAll(pool *scheduler.Pool, restoring bool) {
	s.restoring = restoring
	_ = pool.Run(context.Background(), len(s.shards), s.copyShard) // only a closed pool could fail it
}

func (s *Snapshot) copy(_, shard int) {
	runs := s.runs
	if shard+1 < len(s.shards) {
		runs = runs[:s.shards[shard+1]]
	}
	for _, r := range runs[s.shards[shard]:] {
		if live, kept := unsafe.Slice((*byte)(r.live), r.size), s.data[r.at:][:r.size]; s.restoring {
			copy(live, kept)
		} else {
			copy(kept, live)
		}
	}
}

// A mapCopy holds the entries of a map, in two slices.
type mapCopy struct {
	shape              *shape
	live, keys, values reflect.Value
}

func (s *Snapshot) addMap(of *shape, at unsafe.Pointer, d depth) {
	if s.usedMaps == len(s.maps) || s.maps[s.usedMaps].shape != of {
		list := func(s *shape) reflect.Value { return reflect.New(reflect.SliceOf(s.Type)).Elem() }
		s.maps = slices.Insert(s.maps[:s.usedMaps], s.usedMaps, &mapCopy{shape: of, keys: list(of.key), values: list(of.elem)})
	}
	m := s.maps[s.usedMaps]
	s.usedMaps++
	m.live = of.value(at)
	for _, list := range [...]reflect.Value{m.keys, m.values} {
		list.SetLen(0)
		list.Grow(m.live.Len())
		list.SetLen(m.live.Len())
	}
	var entries reflect.MapIter
	entries.Reset(m.live)
	for i := 0; entries.Next(); i++ {
		m.keys.Index(i).SetIterKey(&entries)
		m.values.Index(i).SetIterValue(&entries)
	}
	if !of.elem.programs[d]().isPlain() {
		s.add(of.elem, m.values.UnsafePointer(), m.values.Len(), d)
	}
}

func (m *mapCopy) restore() {
	m.live.Clear()
	for i := range m.keys.Len() {
		m.live.SetMapIndex(m.keys.Index(i), m.values.Index(i))
	}
}
