package read

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/throng-sim/throng/spatial"
)

// lineStart matches what comes before a line's points, with PostGIS's prefix if any.
var lineStart = regexp.MustCompile(`^(?i)\s*(?:SRID=\d+;\s*)?(MULTI)?LINESTRING\s*(ZM|Z|M)?\s*`)

// LooksLikeShapes reports whether a column's first cell that is not empty is a WKT line.
func (c *Column) LooksLikeShapes() bool {
	first := slices.IndexFunc(c.Text, func(cell string) bool { return cell != "" })
	return first >= 0 && lineStart.MatchString(c.Text[first])
}

// Shape reads a WKT LINESTRING, or a MULTILINESTRING whose parts follow on from
// each other. It returns no points for an empty one. The orb library is not used
// here because it refuses heights.
func Shape(cell string) (points []spatial.Vec, hasHeights bool, err error) {
	start := lineStart.FindStringSubmatch(cell)
	if start == nil {
		return nil, false, errors.New(`is not a WKT line; write it as "LINESTRING (0 0, 5 2, 10 0)", or leave it empty`)
	}
	body := strings.TrimSpace(cell[len(start[0]):])
	if strings.EqualFold(body, "empty") {
		return nil, false, nil
	}
	if !strings.HasPrefix(body, "(") || !strings.HasSuffix(body, ")") || strings.Count(body, "(") != strings.Count(body, ")") {
		return nil, false, errors.New("is cut short; put the cell in quotes, and export it in full (a spreadsheet keeps 32,767 letters)")
	}
	for corner := range strings.SplitSeq(body, ",") {
		at, axes := wktPoint(strings.Trim(corner, "() \t\r\n"))
		if axes < 2 {
			return nil, false, errors.New("has a point that is not 2 to 4 finite numbers; correct it")
		}
		if hasHeights = axes > 2 && !strings.EqualFold(start[2], "m"); !hasHeights {
			at.Z = 0
		}
		if len(points) > 0 && strings.Contains(corner, "(") && at != points[len(points)-1] {
			return nil, false, errors.New("has parts that do not follow on from each other; merge them, or make each an edge")
		}
		points = append(points, at)
	}
	return points, hasHeights, nil
}

// wktPoint returns a point and how many numbers it has, or 0 if it is not one.
func wktPoint(text string) (at spatial.Vec, axes int) {
	var numbers [4]float64
	for rest := []byte(text); len(rest) > 0; axes++ {
		value, _, after, ok := cutNumber(rest)
		if !ok || axes == len(numbers) {
			return at, 0
		}
		numbers[axes], rest = value, after
	}
	return spatial.Vec{X: numbers[0], Y: numbers[1], Z: numbers[2]}, axes
}
