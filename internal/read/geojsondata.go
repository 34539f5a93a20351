package read

import (
	"math"
	"regexp"
	"slices"
	"strconv"
)

var (
	// inDegrees matches the usual systems of longitude and latitude. EPSG numbers
	// most such systems from 4000 to 4999.
	inDegrees   = regexp.MustCompile(`(?i)^$|CRS:?(84|83|27)h?$|\D(4\d\d\d|6318|6668|7844)$`)
	webMercator = regexp.MustCompile(`\D(3857|900913)$`)
)

// finish returns the file's lines if they are wanted and it has any, and otherwise its points.
func (g *geoJSONReader) finish() (d *Data, err error) {
	var unused int
	var what string
	switch {
	case !g.SkipEdges && (g.streets.rows > 0 || g.Ways != AllWays):
		d, err = g.streets.finish()
		unused, what = g.others+len(g.points), "lines"
	case len(g.points) == 0 && g.features > 0:
		return nil, fault(g.name, 0, "give points for particles and targets, and lines for a graph", "the GeoJSON file has no geometry that is of use here")
	default:
		d, err = g.pointData()
		unused, what = g.others+g.streets.rows, "points"
	}
	if err != nil {
		return nil, err
	}
	if unused > 0 {
		d.warn(g.name, "remove them, or convert them", "features that are not %s are left out: %d in all", what, unused)
	}
	if d.Degrees = inDegrees.MatchString(g.system); webMercator.MatchString(g.system) {
		d.warn(g.name, "export it in degrees (EPSG:4326)", "the file is in Web Mercator, whose lengths are too long away from the equator")
	}
	return d, nil
}

// pointData takes the ids from the property "id", if the points have it.
func (g *geoJSONReader) pointData() (*Data, error) {
	d := &Data{Points: g.points}
	if i := findName(g.channels.columns.Names(), "id"); i >= 0 {
		cells := g.channels.columns[i].Text
		g.channels.columns = slices.Delete(g.channels.columns, i, i+1)
		if len(cells) > 0 && (len(cells) < len(g.points) || slices.Contains(cells, "")) {
			return nil, fault(g.name, 0, "give each an id"+keepAsChannel("id"), "only some of the points have an id")
		}
		for _, cell := range cells {
			if len(cell) > longestLabel {
				return nil, fault(g.name, 0, "shorten it"+keepAsChannel("id"), "the id %s is over the limit of %d bytes", shown(cell), longestLabel)
			}
			// A table library writes the whole number 7 as 7.0.
			if value, err := strconv.ParseFloat(cell, 64); err == nil && cell == strconv.FormatFloat(math.Trunc(value), 'f', 1, 64) {
				cell = cell[:len(cell)-2]
			}
			d.IDs = append(d.IDs, g.Labels.Add(cell))
		}
	}
	d.Columns = g.channels.finish()
	return d, nil
}
