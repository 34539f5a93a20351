package read

import (
	"math"
	"slices"
	"sort"

	"github.com/throng-sim/throng/internal/label"
	"github.com/throng-sim/throng/spatial"
)

// A Format is a kind of data file.
type Format string

// The formats.
const (
	Table    Format = "table"
	PLY      Format = "ply"
	OBJ      Format = "obj"
	GridMap  Format = "map"
	Scenario Format = "scen"
	OSM      Format = "osm"
	PBF      Format = "pbf"
	GeoJSON  Format = "geojson"
)

// Data is a file of points.
type Data struct {
	Format Format
	// Points holds finite positions, in the file's order.
	Points []spatial.Vec
	// IDs holds a unique number from 0 to 2^53 for each point, which may stand
	// for one of Options.Labels. It is nil if the file has none, and a point's id is then its row.
	IDs []int64
	// Columns holds the points' other values.
	Columns Columns
	// Edges holds the file's own edges as rows of Points. None is a loop, and a
	// pair is repeated only if the file gives it values in EdgeColumns.
	Edges       [][2]int32
	EdgeColumns Columns
	// BothWays marks the edges that the file also draws the other way round. It
	// is nil for a grid map.
	BothWays []bool
	// Walls outlines the land and the water of a grid map, if Options.Walls is
	// set. Each segment has what it encloses on its right.
	Walls [][2]spatial.Vec
	// Faces holds the corners of a mesh's faces as rows of Points, if Options.Faces
	// is set. After Weld, a face may repeat a corner.
	Faces [][]int32
	// MapSizes holds a grid map's size, or the sizes that a scenario is for.
	MapSizes []MapSize
	// Streets is nil unless the edges are the lines of a street file.
	Streets *Streets
	// Degrees is set if the file's format or header says that x is a longitude and y a latitude.
	Degrees bool
	// Warnings tell of what was left out, or may have been misread.
	Warnings []string

	lines lineIndex
	table *EdgeTable // in place of all the above, for Describe and Edges
}

func (d *Data) warn(file, mend, cause string, args ...any) {
	d.Warnings = append(d.Warnings, fault(file, 0, mend, cause, args...).Error())
}

// Line returns the line that a point is on, or 0 if that is not known.
func (d *Data) Line(row int) int { return d.lines.of(row) }

// ID returns a point's id.
func (d *Data) ID(row int) int64 {
	if d.IDs == nil {
		return int64(row)
	}
	return d.IDs[row]
}

// A lineIndex maps rows to lines. It records only where they get out of step.
type lineIndex []struct{ row, offset int }

func (x *lineIndex) add(row, line int) {
	if n := len(*x); n == 0 || (*x)[n-1].offset != line-row {
		*x = append(*x, struct{ row, offset int }{row, line - row})
	}
}

func (x lineIndex) of(row int) int {
	after := sort.Search(len(x), func(i int) bool { return x[i].row > row })
	if after == 0 {
		return 0
	}
	return row + x[after-1].offset
}

const largestID = 1 << 53

// keepAsChannel ends a mend for the column of the points' own ids, which they can do without.
func keepAsChannel(column string) string {
	return "; to number the rows instead, keep it as a channel with columns = { label = " + shown(column) + " }"
}

func validID(v float64) bool { return v >= 0 && v <= largestID && v == math.Trunc(v) }

// checkUniqueIDs fails if two points share an id.
func (d *Data) checkUniqueIDs(file string, labels *label.Set) error {
	rising := min(1, len(d.IDs))
	for rising < len(d.IDs) && d.IDs[rising] > d.IDs[rising-1] {
		rising++
	}
	if rising == len(d.IDs) {
		return nil
	}
	sorted := slices.Clone(d.IDs)
	slices.Sort(sorted)
	for i := 1; i < len(sorted); i++ {
		if id := sorted[i]; id == sorted[i-1] {
			first := slices.Index(d.IDs, id)
			second := first + 1 + slices.Index(d.IDs[first+1:], id)
			const mend = `give each point its own id, or keep the column as a channel with columns = { label = "id" }`
			if d.Line(first) == 0 {
				return fault(file, 0, mend, "points %d and %d both have the id %s", first, second, labels.Shown(id))
			}
			return fault(file, d.Line(second), mend, "the id %s is repeated from line %d", labels.Shown(id), d.Line(first))
		}
	}
	return nil
}
