package describe

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/fault"
)

// A Table is rows of numbers, one after another. One without rows has no width either.
type Table struct {
	Values      []float64
	Rows, Width int
}

// Add appends a row.
func (t *Table) Add(row ...float64) {
	t.Values, t.Rows, t.Width = append(t.Values, row...), t.Rows+1, len(row)
}

// Truth returns 1 or 0.
func Truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// Read fills the table with the one that has a name. A later release may add columns at the end of a row.
func (t *Table) Read(e *throng.Engine, name string) error {
	read, known := tables[name]
	if !known {
		return fault.NotFound.Errorf("there is no table %q: use clock, %s", name, strings.Join(slices.Sorted(maps.Keys(tables)), ", "))
	}
	read(t, e)
	return nil
}

// A row's handle is never stale, so reading by it cannot fail.
var tables = map[string]func(*Table, *throng.Engine){
	"velocities": func(t *Table, e *throng.Engine) {
		for _, v := range e.AppendVelocities(nil) {
			t.Add(v.X, v.Y, v.Z)
		}
	},
	"statuses": func(t *Table, e *throng.Engine) {
		for row := range e.Len() {
			status, _ := e.Status(e.Handle(row))
			t.Add(float64(status))
		}
	},
	"states": func(t *Table, e *throng.Engine) {
		for row := range e.Len() {
			s, _ := e.State(e.Handle(row))
			target, _ := e.Target(e.Handle(row))
			t.Add(float64(s.ID), float64(s.Kind), float64(s.Goal), float64(s.Status), float64(target), s.PathPercent, s.Heading.X, s.Heading.Y, s.Heading.Z)
		}
	},
	"counts": func(t *Table, e *throng.Engine) {
		c := e.Counts()
		t.Add(float64(c.Moving), float64(c.Arrived), float64(c.NoPath), float64(c.Partial), float64(c.Waiting), float64(c.Crowded),
			float64(c.Blocked), float64(c.Locked), float64(c.Unborn), Truth(c.Searching), Truth(c.Done()))
	},
	"arrivals": func(t *Table, e *throng.Engine) {
		for _, a := range e.Arrivals() {
			t.Add(a.Time, float64(a.ID), float64(a.Target), float64(a.Stop))
		}
	},
	"events": func(t *Table, e *throng.Engine) {
		for _, event := range e.Events() {
			if !event.HasSplit {
				event.Split = math.NaN()
			}
			t.Add(event.Time, float64(event.ID), float64(event.Checkpoint), float64(event.Lap), event.Split)
		}
	},
	"standings": func(t *Table, e *throng.Engine) {
		for _, s := range e.AppendStandings(nil) {
			t.Add(float64(s.ID), Truth(s.Finished), s.Time, float64(s.Lap), float64(s.Passed), s.Distance)
		}
	},
	"crossings": func(t *Table, e *throng.Engine) {
		for _, c := range e.Crossings() {
			t.Add(c.Time, float64(c.ID), float64(c.Counter), float64(c.Direction), c.Position.X, c.Position.Y, c.Position.Z)
		}
	},
	"edge_counts": func(t *Table, e *throng.Engine) {
		graphs, loads := e.Graphs(), e.EdgeLoads()
		for c := range e.EdgeCounts() {
			graph := slices.IndexFunc(graphs, func(g throng.BuiltGraph) bool { return g.Name() == c.GraphName })
			load := int32(0)
			if c.Index >= 0 {
				load = loads[c.Index]
			}
			t.Add(float64(graph), float64(c.From), float64(c.To), float64(c.Row), float64(c.Entered), float64(load))
		}
	},
	"waypoints": func(t *Table, e *throng.Engine) {
		for graph, g := range e.Graphs() {
			for row := range g.Len() {
				id, at := g.Waypoint(row)
				t.Add(float64(graph), float64(id), at.X, at.Y, at.Z)
			}
		}
	},
}
