package motion

import (
	"math/bits"

	"github.com/throng-sim/throng/internal/bitset"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/slice"
)

// Arcs are numbered along a space-filling curve, so a run of them is a zone of the map. A
// byte for each particle says which zone it is in. After a small change, searching those
// bytes is far quicker than reading every cursor.

// The last three zones are not places.
const (
	awaitingField = 253 // the zone of a new particle that waits for its field,
	atTarget      = 254 // of one that has arrived,
	offArc        = 255 // and of any other that is not plainly following an arc
)

// maxZones is the most zones that are searched for one by one. With more, one pass over
// all the rows is quicker.
const maxZones = 8

// widespreadZones is the mean number of zones that the goals may watch before the rows in those
// lie in most cache lines of the cursors. Reading all cursors in order is then quicker.
const widespreadZones = 16

// A watch has a 1 for each zone whose particles must be looked at.
type watch [256]byte

// A dirtyMap says where things have changed since particles were last checked.
type dirtyMap struct {
	arcs       bitset.Set // those whose particles may be better off turning round
	allArcs    bool       // every arc is among them
	watches    []watch    // by goal
	zones      []byte     // that any goal watches, but no place if the change is widespread
	widespread bool       // so many zones are watched that they would clear few rows
	zoneShift  uint8      // how many bits of an arc's number lie within a zone
	newGround  []bool     // by profile: whether places may have come within reach
	treeArcs   bitset.Set // scratch
}

func newDirtyMap(arcs int) dirtyMap {
	return dirtyMap{arcs: bitset.New(arcs), zoneShift: uint8(max(6, bits.Len(uint(arcs/awaitingField))))}
}

func (d *dirtyMap) watchOf(goal int) *watch {
	for len(d.watches) <= goal {
		d.watches = append(d.watches, watch{})
	}
	return &d.watches[goal]
}

// mark makes an arc dirty, and adds its zone to a watch.
func (d *dirtyMap) mark(arc int32, zones *watch) {
	d.arcs.Add(arc)
	zones[arc>>d.zoneShift] = 1
}

func (mo *Motion) zoneOf(row int, c *particle.Cursor) byte {
	switch {
	case c.Plain() && c.Arc != none:
		return byte(c.Arc >> mo.dirty.zoneShift)
	case c.Flags.Has(particle.Arrived):
		return atTarget
	case c.Phase == particle.Unplaced && c.Flags.Has(particle.Searching) && !mo.routes.At(row).queued:
		return awaitingField
	}
	return offArc
}

// watchZones completes the goals' watches from the news and from the zones where a weight
// has changed. It then lists the zones that any goal watches.
func (mo *Motion) watchZones(touched *watch) {
	d := &mo.dirty
	for _, g := range mo.router.Groups {
		if g.News.Has(route.Changed) {
			zones := d.watchOf(g.Goal.Index())
			zones[offArc] = 1
			zones[atTarget] |= byte(one(g.News.Has(route.Retargeted)))
			zones[awaitingField] |= byte(one(g.News.Has(route.Retargeted | route.Solved)))
		}
	}
	var anyGoal watch
	watched := 0
	for goal := range mo.router.Goals {
		zones := d.watchOf(goal)
		for zone := range anyGoal {
			zones[zone] |= touched[zone]
			anyGoal[zone] |= zones[zone]
			watched += int(zones[zone])
		}
	}
	// Racers are looked at whatever their arcs, so only the zones can clear those.
	d.widespread = watched > widespreadZones*len(mo.router.Goals) && !mo.race.On()
	d.zones = d.zones[:0]
	for zone := range slice.Matches(anyGoal[:], 1, awaitingField*one(d.widespread), len(anyGoal)) {
		d.zones = append(d.zones, byte(zone))
	}
	if anyGoal[awaitingField] != 0 && mo.settings.SearchBudget > 0 {
		mo.particles.Newcomers = true
	}
}

// watchedRows returns the rows from lo up to hi that are in a zone which their goal watches. It may
// leave out those that plainly follow an arc which is not dirty.
func (mo *Motion) watchedRows(w *worker, lo, hi int) []int32 {
	rows, zones, watches, goalOf := w.rows[:0], mo.zones.Rows[:hi], mo.dirty.watches, mo.particles.Goals.Rows
	if mo.dirty.widespread {
		rows = appendRowsOn(mo.kernel, rows, mo.dirty.arcs, mo.particles.Cursors.Rows[:hi], lo)
		count := 0
		for _, row := range rows {
			rows[count] = row
			count += int(watches[slice.At(goalOf, int(row), 0)][zones[row]]) & one(zones[row] < awaitingField)
		}
		rows = rows[:count]
	}
	if len(mo.dirty.zones) > maxZones {
		rows, count := rows[:hi-lo], 0
		for row := lo; row < hi; row++ {
			rows[count] = int32(row)
			count += int(watches[slice.At(goalOf, row, 0)][zones[row]])
		}
		return rows[:count]
	}
	for _, zone := range mo.dirty.zones {
		for row := range slice.Matches(zones, zone, lo, hi) {
			if watches[slice.At(goalOf, row, 0)][zone] != 0 {
				rows = append(rows, int32(row))
			}
		}
	}
	return rows
}
