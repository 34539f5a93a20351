package course

import (
	"encoding/json"
	"maps"
)

// BeamNG looks every oldId up in one table, whether it is a node's, a segment's, a
// start position's or a pacenote's. Two things with one id therefore spoil a race.

// startKeys are the keys of a file that name a start position.
var startKeys = []string{keyDefaultStart, "reverseStartPosition", "rollingStartPosition", "rollingReverseStartPosition"}

// loadedIDs are the ids of a file as it was loaded.
type loadedIDs struct {
	// mentioned holds those that anything had or referred to, apart from implied things.
	mentioned map[int64]bool
	// starts and segments map the ids of those to none.
	starts, segments map[int64]int64
}

// idAt returns the id under a key, or none if there is anything else.
func (o object) idAt(key string) int64 { return (&reader{object: o}).whole(key, none) }

// mention notes the ids of the settings and pacenotes, once the lists are loaded.
func (l loadedIDs) mention(file object) {
	for _, key := range startKeys {
		if _, exists := l.starts[file.idAt(key)]; !exists {
			l.mentioned[file.idAt(key)] = true
		}
	}
	editPacenotes(file["pacenotes"], func(note object) bool {
		l.mentioned[note.idAt("oldId")], l.mentioned[note.idAt("segment")] = true, true
		return false
	})
}

// editPacenotes calls edit for each pacenote and each of their waypoints. It returns
// the new list, or nil if no call reported a change.
func editPacenotes(list json.RawMessage, edit func(note object) bool) json.RawMessage {
	var notes []object
	if json.Unmarshal(list, &notes) != nil {
		return nil
	}
	changed := false
	for _, note := range notes {
		changed = edit(note) || changed
		if inner := editPacenotes(note["pacenoteWaypoints"], edit); inner != nil {
			note["pacenoteWaypoints"], changed = inner, true
		}
	}
	if !changed {
		return nil
	}
	return jsonOf(notes)
}

// fileIDs numbers a file that is being written. Checkpoints always keep their ids.
// Anything else keeps the id that it was loaded with, unless that is taken.
type fileIDs struct {
	taken    map[int64]bool
	reserved map[int64]bool // a new id must not be one that a stale reference names
	last     int64

	starts map[string]int64 // by name
	// newStart and newSegment lead from loaded ids to written ones, or to none.
	newStart, newSegment map[int64]int64
}

func (c *Course) fileIDs() *fileIDs {
	ids := &fileIDs{
		taken: map[int64]bool{}, reserved: map[int64]bool{}, starts: map[string]int64{"": none},
		newStart: map[int64]int64{}, newSegment: map[int64]int64{},
	}
	if c.origin != nil {
		maps.Copy(ids.reserved, c.origin.ids.mentioned)
		maps.Copy(ids.newStart, c.origin.ids.starts)
		maps.Copy(ids.newSegment, c.origin.ids.segments)
	}
	for i := range c.Checkpoints {
		ids.taken[c.Checkpoints[i].ID] = true
		if o := c.Checkpoints[i].origin; o != nil {
			ids.reserved[o.loaded.idAt("recovery")], ids.reserved[o.loaded.idAt("reverseRecovery")] = true, true
		}
	}
	for _, s := range c.StartPositions {
		ids.starts[s.Name] = ids.number(s.origin, ids.newStart)
	}
	return ids
}

// number returns the id for a segment or a start position, and notes it in news.
func (ids *fileIDs) number(o *origin, news map[int64]int64) int64 {
	if o == nil {
		return ids.fresh()
	}
	id := ids.keep(o.id)
	if news[o.id] == none { // a copy shares its origin, and references stay with the first
		news[o.id] = id
	}
	return id
}

func (ids *fileIDs) keep(id int64) int64 {
	if id != none && ids.taken[id] {
		return ids.fresh()
	}
	ids.taken[id] = true
	return id
}

func (ids *fileIDs) fresh() int64 {
	for ids.last++; ids.taken[ids.last] || ids.reserved[ids.last]; {
		ids.last++
	}
	ids.taken[ids.last] = true
	return ids.last
}

func (ids *fileIDs) recoveries(c *Checkpoint) [2]int64 {
	return [2]int64{ids.starts[c.Recovery], ids.starts[c.ReverseRecovery]}
}

// renumber brings the ids in the settings and the pacenotes up to date. It comes
// after the segments have theirs.
func (ids *fileIDs) renumber(file object) {
	for _, key := range startKeys {
		file.follow(key, ids.newStart)
	}
	notes := editPacenotes(file["pacenotes"], func(note object) bool {
		id := note.idAt("oldId")
		renumbered := note.follow("oldId", map[int64]int64{id: ids.keep(id)})
		return note.follow("segment", ids.newSegment) || renumbered
	})
	if notes != nil {
		file["pacenotes"] = notes
	}
}

// follow replaces the id under a key if it has a new one, and reports whether it did.
func (o object) follow(key string, news map[int64]int64) bool {
	old := o.idAt(key)
	id, known := news[old]
	if !known || id == old {
		return false
	}
	o[key] = jsonOf(id)
	return true
}
