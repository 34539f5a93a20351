package read

import (
	"bytes"
	"errors"
	"io"
	"strconv"

	"github.com/throng-sim/throng/spatial"
)

// A terrain is a kind of cell. Land and water can each be crossed, but no move
// leads from one to the other.
type terrain uint8

const (
	unknown terrain = iota
	blocked
	land
	water
)

var terrains = [256]terrain{'.': land, 'G': land, 'S': land, 'W': water, '@': blocked, 'O': blocked, 'T': blocked}

// A grid is a Moving AI map. What lies outside it is blocked.
type grid struct {
	width, height int
	cells         []terrain
	rows          []int32 // each cell's row among the points, or spatial.None
}

func (g *grid) at(x, y int) terrain {
	if x < 0 || y < 0 || x >= g.width || y >= g.height {
		return blocked
	}
	return g.cells[y*g.width+x]
}

func readGridMap(s *source) (*Data, error) {
	g, open := new(grid), 0
	err := g.scan(s, quietly, func(cells []byte) error {
		for _, mark := range []string{".", "G", "S", "W"} {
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
	d.MapSizes = []MapSize{{Width: float64(g.width), Height: float64(g.height)}}
	g.rows, g.cells = make([]int32, 0, g.width*g.height), make([]terrain, 0, g.width*g.height)
	err = g.scan(s, withProgress, func(cells []byte) error {
		y := len(g.rows) / g.width
		for x, c := range cells {
			row := int32(spatial.None)
			if terrains[c] != blocked {
				row = int32(len(d.Points))
				d.Points = append(d.Points, spatial.Vec{X: float64(x), Y: float64(y)})
				d.IDs = append(d.IDs, int64(len(g.rows)))
			}
			g.rows, g.cells = append(g.rows, row), append(g.cells, terrains[c])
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
			if terrains[c] == unknown {
				return fault(s.name, lines.number, "use . G or S for land, W for water, and @ O or T for a blocked cell",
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

// moves returns each of the eight moves once. None cuts a corner of other terrain.
func (g *grid) moves(points []spatial.Vec) [][2]int32 {
	moves := make([][2]int32, 0, 4*len(points))
	for i, p := range points {
		x, y := int(p.X), int(p.Y)
		for _, step := range [...][2]int{{1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			toX, toY := x+step[0], y+step[1]
			if here := g.at(x, y); g.at(toX, toY) == here && g.at(toX, y) == here && g.at(x, toY) == here {
				moves = append(moves, [2]int32{int32(i), g.rows[toY*g.width+toX]})
			}
		}
	}
	return moves
}

// outlines returns the longest straight runs of sides at which land or water ends.
// A shore is in the outlines of both.
func (g *grid) outlines() (walls [][2]spatial.Vec) {
	for y := range g.height {
		for x := range g.width {
			here := g.at(x, y)
			if here == blocked {
				continue
			}
			for _, step := range [...][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
				dx, dy := step[0], step[1]
				wallOnLeft := func(n int) bool { return g.at(x+n*dx, y+n*dy) == here && g.at(x+n*dx-dy, y+n*dy+dx) != here }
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
