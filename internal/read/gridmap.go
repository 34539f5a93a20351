package read

import (
	"bytes"
	"errors"
	"io"
	"strconv"

	"github.com/throng-sim/throng/spatial"
)

// terrain is 1 for the open cells of a Moving AI map, and 2 for the blocked.
var terrain = [256]byte{'.': 1, 'G': 1, 'S': 1, '@': 2, 'O': 2, 'T': 2, 'W': 2}

// A grid is a Moving AI map. What lies outside it is blocked.
type grid struct {
	width, height int
	rows          []int32 // each cell's row among the points, or spatial.None
}

func (g *grid) row(x, y int) int32 {
	if x < 0 || y < 0 || x >= g.width || y >= g.height {
		return spatial.None
	}
	return g.rows[y*g.width+x]
}

func (g *grid) open(x, y int) bool { return g.row(x, y) != spatial.None }

func readGridMap(s *source) (*Data, error) {
	g, open := new(grid), 0
	err := g.scan(s, quietly, func(cells []byte) error {
		for _, mark := range []string{".", "G", "S"} {
			open += bytes.Count(cells, []byte(mark))
		}
		if open > s.Limit.Most {
			return s.Limit.exceeded(s.name, 0)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	d := &Data{Points: make([]spatial.Vec, 0, open), IDs: make([]int64, 0, open)}
	g.rows = make([]int32, 0, g.width*g.height)
	err = g.scan(s, withProgress, func(cells []byte) error {
		y := len(g.rows) / g.width
		for x, c := range cells {
			row := int32(spatial.None)
			if terrain[c] == 1 {
				row = int32(len(d.Points))
				d.Points = append(d.Points, spatial.Vec{X: float64(x), Y: float64(y)})
				d.IDs = append(d.IDs, int64(len(g.rows)))
			}
			g.rows = append(g.rows, row)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if !s.SkipEdges {
		d.Edges = g.moves(d.Points)
	}
	if s.Walls {
		d.Walls = g.outlines()
	}
	return d, nil
}

// scan reads the header, and passes each row of cells to visit.
func (g *grid) scan(s *source, p pass, visit func(cells []byte) error) error {
	lines := s.lines(p)
	if err := g.readHeader(lines); err != nil {
		return err
	}
	const mend = "make the header's height and width match the rows"
	for y := 0; ; y++ {
		cells, err := lines.content()
		switch {
		case errors.Is(err, io.EOF) && y == g.height:
			return nil
		case errors.Is(err, io.EOF):
			return fault(s.name, lines.number, copyAgain, "the file is too short: it ends after %d of its %d rows", y, g.height)
		case err != nil:
			return err
		case y == g.height:
			return fault(s.name, lines.number, mend, "there are more rows than the height of %d", g.height)
		case len(cells) != g.width:
			return fault(s.name, lines.number, mend, "the row has %d cells, but the width is %d", len(cells), g.width)
		}
		for x, c := range cells {
			if terrain[c] == 0 {
				return fault(s.name, lines.number, "use . G or S for an open cell, and @ O T or W for a blocked one",
					"%s in column %d is not a kind of cell", shown(cells[x:x+1]), x)
			}
		}
		if err := visit(cells); err != nil {
			return err
		}
	}
}

func (g *grid) readHeader(lines *lineReader) error {
	const mend = `a map starts with the lines "type octile", "height N", "width N" and "map"`
	const mostCells = 1 << 28
	for {
		line, err := lines.content()
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		key, rest := cutWord(bytes.ToLower(line))
		size, _ := strconv.Atoi(string(skipSpace(rest)))
		switch {
		case string(key) == "type":
		case string(key) == "height" && size > 0:
			g.height = size
		case string(key) == "width" && size > 0:
			g.width = size
		case string(key) != "map" || g.width == 0 || g.height == 0:
			return fault(lines.file, lines.number, mend, "%s does not belong here", shown(line))
		case g.width > mostCells/g.height:
			return fault(lines.file, lines.number, "correct the header, or split the map",
				"%d by %d is over the limit of 2^28 cells and 50 million waypoints", g.width, g.height)
		default:
			return nil
		}
	}
}

// moves returns each of the eight moves once. None cuts a blocked corner.
func (g *grid) moves(points []spatial.Vec) [][2]int32 {
	moves := make([][2]int32, 0, 4*len(points))
	for i, p := range points {
		x, y := int(p.X), int(p.Y)
		for _, step := range [...][2]int{{1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			toX, toY := x+step[0], y+step[1]
			if g.open(toX, toY) && g.open(toX, y) && g.open(x, toY) {
				moves = append(moves, [2]int32{int32(i), g.row(toX, toY)})
			}
		}
	}
	return moves
}

// outlines returns the longest straight runs of sides between open and blocked cells.
func (g *grid) outlines() (walls [][2]spatial.Vec) {
	for y := range g.height {
		for x := range g.width {
			for _, step := range [...][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
				dx, dy := step[0], step[1]
				wallOnLeft := func(n int) bool { return g.open(x+n*dx, y+n*dy) && !g.open(x+n*dx-dy, y+n*dy+dx) }
				if !wallOnLeft(0) || wallOnLeft(-1) {
					continue
				}
				length := 1
				for wallOnLeft(length) {
					length++
				}
				start := spatial.Vec{X: float64(2*x-dx-dy) / 2, Y: float64(2*y-dy+dx) / 2}
				walls = append(walls, [2]spatial.Vec{start, start.Add(spatial.Vec{X: float64(length * dx), Y: float64(length * dy)})})
			}
		}
	}
	return walls
}
