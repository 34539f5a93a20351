package throng

import (
	"bytes"
	"iter"
	"math/bits"
)

// Arcs are numbered along a space-filling curve, so a run of them is a zone of
// the map. A byte for each particle says which zone it is in. After a small
// change, searching those bytes is far quicker than reading every cursor.

const (
	unserved = 253 // the zone of a new particle that waits for its field,
	atTarget = 254 // of one that has arrived,
	offArc   = 255 // and of any other that is not plainly following an arc
	maxZones = 8   // with more to search, one pass over them all is quicker
)

// zoneShift returns how many bits of an arc's number lie within a zone.
func zoneShift(arcs int) uint8 { return uint8(max(6, bits.Len(uint(arcs/unserved)))) }

func (e *Engine) zoneOf(row int, c *cursor) byte {
	switch {
	case c.plain() && c.arc != none:
		return byte(c.arc >> e.atlas.zoneShift)
	case c.flags&arrived != 0:
		return atTarget
	case c.phase == unplaced && c.flags&searching != 0 && !e.trip.At(row).queued:
		return unserved
	}
	return offArc
}

// A watch has a 1 for each zone whose particles must be looked at.
type watch [256]byte

// watchZones completes the goals' watches, and lists the zones that any has.
func (e *Engine) watchZones(touched *watch) {
	var anyGoal watch
	e.watches = e.watches[:0]
	for _, g := range e.goals {
		for _, s := range g.squads {
			if s == nil || !s.stirred {
				continue
			}
			g.watch[offArc] = 1
			g.watch[atTarget] |= byte(one(s.retargeted))
			g.watch[unserved] |= byte(one(s.retargeted || s.published))
		}
		for zone := range anyGoal {
			g.watch[zone] |= touched[zone]
			anyGoal[zone] |= g.watch[zone]
		}
		e.watches = append(e.watches, g.watch)
	}
	e.zones = e.zones[:0]
	for zone := range rowsWith(anyGoal[:], 1, 0, len(anyGoal)) {
		e.zones = append(e.zones, byte(zone))
	}
	e.newcomers = e.newcomers || anyGoal[unserved] != 0 && e.settings.SearchBudget > 0
}

// watchedRows returns the rows from lo up to hi that are in a zone which their goal watches.
func (e *Engine) watchedRows(w *worker, lo, hi int) []int32 {
	rows, zones, watches, goalOf := w.corners[:0], e.zone.Rows[:hi], e.watches, e.goal.Rows
	if len(e.zones) > maxZones {
		rows, count := rows[:hi-lo], 0
		for row := lo; row < hi; row++ {
			rows[count] = int32(row)
			count += int(watches[valueOr(goalOf, row, 0)][zones[row]])
		}
		return rows[:count]
	}
	for _, zone := range e.zones {
		for row := range rowsWith(zones, zone, lo, hi) {
			if watches[valueOr(goalOf, row, 0)][zone] != 0 {
				rows = append(rows, int32(row))
			}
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
