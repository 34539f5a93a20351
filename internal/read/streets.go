package read

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strconv"

	"github.com/paulmach/osm"

	"github.com/throng-sim/throng/internal/text"
)

// Streets holds what a file of lines has besides its points and edges. Each
// stretch between two points of a line is an edge.
type Streets struct {
	// Lines holds, for each edge, the number of its line. A line's edges come together.
	Lines []int
	// Directions holds each edge's direction, which is Unsaid with AllWays.
	Directions []Direction
	// Unread names the properties that Options.Wanted turned down.
	Unread []string
}

// IsStreets reports whether a path is OpenStreetMap or GeoJSON. It does not look
// into a pipe, which can be read only once.
func IsStreets(ctx context.Context, path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	s, err := open(ctx, path, Options{})
	if err != nil {
		return false
	}
	defer s.close()
	format, _ := s.recognise()
	return format == OSM || format == PBF || format == GeoJSON
}

// A property is a named value of a line or a point.
type property = osm.Tag

// mostCells bounds the memory of properties, of which each feature may have its own.
const mostCells = 1 << 26

// A propertyTable gathers features' properties into columns of text.
type propertyTable struct {
	*source
	rows    int
	columns Columns
	index   map[string]int // -1 for a property that is not wanted
	unread  []string
}

func (s *source) newPropertyTable() *propertyTable {
	return &propertyTable{source: s, index: map[string]int{}}
}

// add appends a row. The columns stay short until finish pads them.
func (t *propertyTable) add(properties []property) error {
	for _, p := range properties {
		i, met := t.index[p.Key]
		if !met {
			i = t.meet(p.Key)
		}
		if i >= 0 && p.Value != "" && len(t.columns[i].Text) <= t.rows {
			c := &t.columns[i]
			c.Text = append(append(c.Text, make([]string, t.rows-len(c.Text))...), p.Value)
		}
	}
	if t.rows++; len(t.columns) > mostColumns || len(t.columns)*t.rows > mostCells {
		return fault(t.name, 0, "remove the properties that are not needed",
			"the properties are over the limit of %d columns or 2^26 cells", mostColumns)
	}
	return nil
}

// meet gives a new property its column, under the name that Options.Columns chose.
func (t *propertyTable) meet(key string) int {
	name := key
	for meaning, chosen := range t.Columns {
		if fold(chosen) == fold(key) && (name == key || meaning < name) {
			name = meaning
		}
	}
	if t.Wanted != nil && !t.wants(name) {
		if len(t.unread) < mostColumns {
			t.unread, t.index[key] = append(t.unread, name), -1
		}
		return -1
	}
	t.index[key], t.columns = len(t.columns), append(t.columns, Column{Name: name, Text: []string{}})
	return t.index[key]
}

// wants also keeps what may be a direction, so that an unused one can be told of.
func (t *propertyTable) wants(name string) bool {
	return findName(t.Wanted, name) >= 0 || fold(name) == "directed" || slices.Contains(directionNames, fold(name))
}

// finish returns the columns, as numbers where every cell is one.
func (t *propertyTable) finish() Columns {
	for i := range t.columns {
		c := &t.columns[i]
		c.Text = append(c.Text, make([]string, t.rows-len(c.Text))...)
		values, empty, word := make([]float64, t.rows), make([]bool, t.rows), ""
		truths := true
		for row, cell := range c.Text {
			value, used := text.ScanFloat([]byte(cell), '.')
			_, isTruth := parseTruth(cell)
			switch values[row] = value; {
			case cell == "" || isNaN([]byte(cell)):
				values[row], empty[row], c.Text[row] = c.blank(), true, ""
				continue
			case used < len(cell) && (word == "" || truths && !isTruth):
				word = cell
			}
			truths = truths && isTruth
		}
		if slices.Contains(empty, true) {
			c.Empty = empty
		}
		if word == "" {
			c.Text, c.values = nil, values
		} else if !truths {
			c.fault = fault(t.name, 0, "give it a plain number in every feature", "%s in the property %s is not a number", shown(word), shown(c.Name))
		}
	}
	return t.columns
}

// A streetMap gathers the lines of a street file.
type streetMap struct {
	*propertyTable
	data       Data
	lines      []int
	directions []Direction // by line
}

// addLine starts a line, and reports whether Options.Ways lets it count.
func (m *streetMap) addLine(tags []property) (bool, error) {
	direction, open := m.Ways.direction(tags)
	if !open {
		return false, nil
	}
	m.directions = append(m.directions, direction)
	return true, m.add(tags)
}

// addEdge adds a stretch of a line, between two rows of the points.
func (m *streetMap) addEdge(line int, from, to int32) {
	if from != to {
		m.data.Edges, m.lines = append(m.data.Edges, [2]int32{from, to}), append(m.lines, line)
	}
}

func (m *streetMap) finish() (*Data, error) {
	if len(m.lines) == 0 && m.Ways != AllWays {
		return nil, fault(m.name, 0, `remove that key, or give each line a "highway" tag as OpenStreetMap does`, "no line has tags that the key ways accepts")
	}
	if len(m.lines) == 0 {
		return nil, fault(m.name, 0, "export an area with ways that have a highway tag, and their nodes", "the file has no streets")
	}
	m.data.EdgeColumns = m.propertyTable.finish().Pick(m.lines)
	m.data.Streets = &Streets{m.lines, Pick(m.directions, m.lines), m.unread}
	return &m.data, nil
}

// idOf returns the id of a number that may be negative, as new nodes' are in an editor.
func (s *source) idOf(number int64) int64 {
	if number >= 0 && number <= largestID {
		return number
	}
	return s.Labels.Add(strconv.FormatInt(number, 10))
}

// longestElement bounds what the XML and JSON decoders hold at a time.
const longestElement = 16 << 20

// An elementReader fails once an element is too long. Call next before each.
type elementReader struct {
	io.LimitedReader
	file string
}

func (s *source) elements(p pass) *elementReader {
	return &elementReader{io.LimitedReader{R: text.NewReader(s.stream(p)), N: longestElement}, s.name}
}

func (r *elementReader) next() { r.N = longestElement }

func (r *elementReader) Read(p []byte) (int, error) {
	if r.N <= 0 {
		return 0, fault(r.file, 0, "split it", "a feature or an element is over the limit of 16 MiB")
	}
	return r.LimitedReader.Read(p)
}

// damaged explains a decoder's error, unless it is one of ours passed along.
func (s *source) damaged(what string, line int, err error) error {
	if _, ours := errors.AsType[*Error](err); ours || err == nil {
		return err
	}
	if s.ctx.Err() != nil {
		return s.ctx.Err()
	}
	return fault(s.name, line, copyAgain, "the %s is cut short or damaged (%.200v)", what, err)
}
