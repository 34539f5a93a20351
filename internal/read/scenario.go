package read

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// A MapSize is a grid map's width and height, in cells.
type MapSize struct {
	Width, Height float64
	// Line is where a scenario first gives the size.
	Line int
}

// Same reports whether two sizes are equal, wherever they were given.
func (m MapSize) Same(other MapSize) bool { return m.Width == other.Width && m.Height == other.Height }

func (d *Data) noteMapSize(size MapSize) {
	const most = 64 // more than a scene has maps, so one of these is sure to fit none
	if len(d.MapSizes) < most && !slices.ContainsFunc(d.MapSizes, size.Same) {
		d.MapSizes = append(d.MapSizes, size)
	}
}

// readScenario makes a point of each problem in a Moving AI scenario.
func readScenario(s *source) (*Data, error) {
	const mend = "a problem is: bucket, map, width, height, start x and y, goal x and y, length"
	const fields = 9
	d := &Data{Columns: Columns{{Name: "target_x"}, {Name: "target_y"}, {Name: "optimal_length"}}}
	for lines := s.lines(withProgress); ; {
		line, err := lines.content()
		if errors.Is(err, io.EOF) {
			return d, nil
		} else if err != nil {
			return nil, err
		}
		words := bytes.Fields(line)
		if isComment(line) || len(d.Points) == 0 && bytes.EqualFold(words[0], []byte("version")) {
			continue
		}
		if len(words) < fields {
			return nil, fault(s.name, lines.number, mend, "%s has %d of the %d fields", shown(line), len(words), fields)
		}
		var values [7]float64 // counted from the end, since the map's name may have spaces
		for i, word := range words[len(words)-len(values):] {
			var ok bool
			if values[i], _, _, ok = cutNumber(word); !ok {
				return nil, fault(s.name, lines.number, mend, "%s is not a finite number", shown(word))
			}
		}
		d.noteMapSize(MapSize{values[0], values[1], lines.number})
		d.lines.add(len(d.Points), lines.number)
		d.Points = append(d.Points, spatial.Vec{X: values[2], Y: values[3]})
		for i := range d.Columns {
			d.Columns[i].values = append(d.Columns[i].values, values[4+i])
		}
		if len(d.Points) > s.Limit.Most {
			return nil, s.Limit.exceeded(s.name, lines.number)
		}
		if len(d.Points) == trustedValues/16 {
			if _, err := s.countRows(1, s.Limit); err != nil {
				return nil, err
			}
		}
	}
}
