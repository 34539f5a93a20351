package read

import (
	"context"
	"slices"
)

// A StopTable is a file whose rows each belong to a particle.
type StopTable struct {
	Particles []int64
	// Columns holds the other values. A position, which a row may lack, is in "x", "y" and "z".
	Columns Columns

	lines lineIndex
}

// Stops reads a table of stops.
func Stops(ctx context.Context, path string, options Options) (*StopTable, error) {
	options.Limit = mostStops
	d, err := load(ctx, path, options, stops)
	if err != nil {
		return nil, err
	}
	if d.Format != Table {
		return nil, fault(path, 0, "save the stops as CSV", "the file is not a table")
	}
	return &StopTable{d.table.From, d.table.Columns, d.table.lines}, nil
}

// Line returns the line that a stop is on.
func (t *StopTable) Line(row int) int { return t.lines.of(row) }

// findStops gives the particle's column the role of an edge's first end, which is also
// an id from another file. The position becomes three channels.
func (h *header) findStops(free []string) {
	h.findPosition(free)
	for i, r := range h.roles {
		if r < roleChannel {
			h.roles[i], h.names[i] = roleChannel, roleNames[r]
		}
	}
	for _, name := range []string{"particle", "particle_id"} {
		if i := findName(h.names, name); i >= 0 && !slices.Contains(h.roles, roleFrom) {
			h.roles[i], h.listsStops = roleFrom, true
		}
	}
}
