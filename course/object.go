package course

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"

	"github.com/throng-sim/throng/spatial"
)

// none is the file format's id for nothing.
const none = -1

// An object is a JSON object whose values are still compact text.
type object map[string]json.RawMessage

// An origin remembers the JSON object that something was loaded from. Saving
// starts from that and rewrites only the keys whose meaning has changed, so
// unknown keys, spellings and digits all survive. It is never changed after
// loading, so copies share it.
type origin struct {
	loaded object // as in the file
	meant  object // as it would have been written straight after loading

	id         int64    // of a segment or start position
	recoveries [2]int64 // of a checkpoint: the start positions that it named

	// A course's origin also has these.
	ids       loadedIDs
	highestID int64
	loose     []looseSegment
}

// A looseSegment lacks an end, as when BeamNG's editor has just made it. It is no
// part of the race, and is only kept for saving.
type looseSegment struct {
	Segment
	index int // in the file's list
}

// merge returns the object to save, given what would be written from scratch.
func (o *origin) merge(now object) object {
	if o == nil {
		return now
	}
	merged := maps.Clone(o.loaded)
	for key := range o.meant {
		if now[key] == nil {
			delete(merged, key)
		}
	}
	for key, text := range now {
		if !bytes.Equal(text, o.meant[key]) {
			merged[key] = text
		}
	}
	return merged
}

// kept returns the loaded object under a key, so that it can be added to.
func (o *origin) kept(key string) object {
	if o == nil {
		return object{}
	}
	return (&reader{object: o.loaded}).child(key).object
}

// jsonOf encodes a value of a valid course, which cannot fail.
func jsonOf(value any) json.RawMessage {
	encoded, _ := marshal(value)
	return encoded
}

func jsonOfVec(v spatial.Vec) json.RawMessage { return jsonOf([3]float64{v.X, v.Y, v.Z}) }

// A reader takes typed values from an object, and keeps the first error.
type reader struct {
	object
	err error
}

func newReader(encoded json.RawMessage) *reader {
	r := &reader{object: object{}}
	if !empty(encoded) && json.Unmarshal(encoded, &r.object) != nil {
		r.err = fmt.Errorf("found %s; it must be an object in { }", excerpt(encoded))
	}
	return r
}

// empty knows the ways in which Lua writes nothing, or an empty table.
func empty(encoded json.RawMessage) bool {
	switch string(encoded) {
	case "", "null", "false", "{}", "[]":
		return true
	}
	return false
}

func excerpt(encoded json.RawMessage) string {
	if len(encoded) > 40 {
		return string(bytes.ToValidUTF8(encoded[:40], nil)) + "..."
	}
	return string(encoded)
}

func (r *reader) fail(key, want string) {
	switch {
	case r.err != nil:
	case r.object[key] == nil:
		r.err = fmt.Errorf("%q is missing; give %s", key, want)
	default:
		r.err = fmt.Errorf("%q is %s; it must be %s", key, excerpt(r.object[key]), want)
	}
}

// adopt takes over the error of the reader of a key.
func (r *reader) adopt(key string, child *reader) {
	if r.err == nil && child.err != nil {
		r.err = fmt.Errorf("in %q: %w", key, child.err)
	}
}

func (r *reader) child(key string) *reader { return newReader(r.object[key]) }

func optional[T any](r *reader, key, want string, fallback T) T {
	if encoded := r.object[key]; encoded != nil && json.Unmarshal(encoded, &fallback) != nil {
		r.fail(key, want)
	}
	return fallback
}

func (r *reader) word(key string) string { return optional(r, key, "text in quotes", "") }

func (r *reader) flag(key string, fallback bool) bool {
	return optional(r, key, "true or false", fallback)
}

func (r *reader) number(key string, fallback float64) float64 {
	return optional(r, key, "a finite number", fallback)
}

// whole accepts 3.0 for 3, since Lua has one kind of number.
func (r *reader) whole(key string, fallback int64) int64 {
	x := r.number(key, float64(fallback))
	if x != math.Trunc(x) || math.Abs(x) > maxID {
		r.fail(key, "a whole number, at most 2^53")
		return fallback
	}
	return int64(x)
}

func (r *reader) id(key string) int64 {
	id := r.whole(key, none)
	if id < 0 {
		r.fail(key, "an id from 0 up")
	}
	return id
}

func (r *reader) optionalID(key string) *int64 {
	if id := r.whole(key, none); id != none {
		return &id
	}
	return nil
}

// numbers returns a list of n numbers, which are 0 if there is an error.
func (r *reader) numbers(key string, n int) []float64 {
	encoded, list := r.object[key], make([]float64, 0, n)
	if bytes.Count(encoded, []byte(",")) != n-1 || bytes.Contains(encoded, []byte("null")) || json.Unmarshal(encoded, &list) != nil {
		r.fail(key, fmt.Sprintf("a list of %d finite numbers", n))
		return make([]float64, n)
	}
	return list
}

func (r *reader) vec(key string) spatial.Vec {
	v := r.numbers(key, 3)
	return spatial.Vec{X: v[0], Y: v[1], Z: v[2]}
}

// each calls read for every object in a list, until there is an error.
func (r *reader) each(key string, read func(item *reader)) {
	if r.err != nil || empty(r.object[key]) {
		return
	}
	var items []json.RawMessage
	if json.Unmarshal(r.object[key], &items) != nil {
		r.fail(key, "a list in [ ]")
		return
	}
	if len(items) > 0 {
		r.object[key] = json.RawMessage("[{}]") // each item keeps its own text; this says that there were some
	}
	for i := 0; i < len(items) && r.err == nil; i++ {
		item := newReader(items[i])
		if read(item); item.err != nil {
			r.err = fmt.Errorf("entry %d of %q: %w", i+1, key, item.err)
		}
	}
}
