package throng

import (
	"bytes"
	"iter"
	"math/bits"
	"slices"
)

// Arcs are numbered along a space-filling curve, so a run of them is a zone of
// the map. A byte for each particle says which zone it is in. After a small
// change, searching those bytes is far quicker than reading every cursor.

const (
	atTarget = 254 // the zone of a particle that has arrived
	offArc   = 255 // and of any other that is not plainly following an arc
	maxZones = 16  // with more to search, reading every cursor is quicker
)

// zoneShift returns how many bits of an arc's number lie within a zone.
func zoneShift(arcs int) uint8 { return uint8(max(6, bits.Len(uint(arcs/atTarget)))) }

func (e *Engine) zoneOf(c *cursor) byte {
	switch {
	case c.plain() && c.arc != none:
		return byte(c.arc >> e.atlas.zoneShift)
	case c.flags&arrived != 0:
		return atTarget
	}
	return offArc
}

// suspectZones appends the zones whose particles must be looked at.
func (e *Engine) suspectZones(zones []byte) []byte {
	zone := byte(0)
	for words := range slices.Chunk(e.suspects, 1<<(e.atlas.zoneShift-6)) {
		if slices.ContainsFunc(words, func(word uint64) bool { return word != 0 }) {
			zones = append(zones, zone)
		}
		zone++
	}
	if slices.ContainsFunc(e.plans[1:], func(p *plan) bool { return p.squad.retargeted }) {
		zones = append(zones, atTarget)
	}
	return append(zones, offArc)
}

// rowsInZones appends the rows from lo up to hi that may be in a suspect zone.
func (e *Engine) rowsInZones(rows []int32, lo, hi int) []int32 {
	if len(e.zones) > maxZones {
		rows = rows[:hi-lo]
		for i := range rows {
			rows[i] = int32(lo + i)
		}
		return rows
	}
	for _, zone := range e.zones {
		for row := range rowsWith(e.zone.Rows, zone, lo, hi) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// rowsWith yields the rows from lo up to hi at which a column has a value.
func rowsWith(column []byte, value byte, lo, hi int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := lo; row < hi; row++ {
			if column[row] != value {
				skip := bytes.IndexByte(column[row:hi], value)
				if skip < 0 {
					return
				}
				row += skip
			}
			if !yield(row) {
				return
			}
		}
	}
}
