package read

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// A tableReader stores the rows of a table of points or edges.
type tableReader struct {
	layout
	*source
	lines   *lineReader
	line    int // where the present row starts
	limit   Limit
	isEdges bool // or stops, which also refer to the ids of another file
	hasID   bool

	rows, room int
	index      lineIndex
	points     []spatial.Vec
	ids        []int64
	from, to   []int64
	columns    Columns // by place in the row; only channels are filled

	keys    [roleChannel]float64 // the present row's position and ids
	numbers []float64            // its channels, until the row proves plain
	texts   [][]byte             // likewise; nil for a number
	cells   [][]byte
	words   map[string]string // shares the memory of repeated text
	late    bool              // some column showed text only after numbers
	// sawText is set once an id is text. The points are then read again with textIDs,
	// under which "007" and "1e3" are text too. A table is labelled if its ids may be.
	sawText, textIDs, labelled bool
	// For z and id, which may be empty in every row: the first line without one, and with one.
	empty, filled [roleChannel]int
}

func readTable(s *source, want content) (*Data, error) {
	l, err := findLayout(s, want)
	if err != nil {
		return nil, err
	}
	t := newTableReader(s, l)
	if err := t.readRows(); err != nil {
		return nil, err
	}
	if textIDs := t.sawText && !t.isEdges; t.late || textIDs { // read again, to keep the spelling of "007"
		first := t.columns
		t = newTableReader(s, l)
		t.textIDs, t.labelled = textIDs, t.labelled || textIDs
		for i := range first {
			if first[i].Text != nil {
				t.columns[i] = Column{Name: first[i].Name, alias: first[i].alias, Text: []string{}, fault: first[i].fault}
			}
		}
		if err := t.readRows(); err != nil {
			return nil, err
		}
	}
	return t.finish()
}

// firstRoom is how many rows must be sound before memory is reserved for more.
const firstRoom = 256

func newTableReader(s *source, l *layout) *tableReader {
	t := &tableReader{
		layout: *l, source: s, lines: s.lines(withProgress), limit: s.Limit, room: firstRoom,
		isEdges: l.lists() != points, hasID: l.has(roleID), words: map[string]string{},
		columns: make(Columns, len(l.roles)), numbers: make([]float64, len(l.roles)), texts: make([][]byte, len(l.roles)),
	}
	if t.isEdges {
		t.labelled = s.Labels.Len() > 0
	}
	if l.lists() == edges {
		t.limit = MostEdges
	}
	for i, name := range l.names {
		if t.columns[i].Name = name; l.afterTilde {
			t.columns[i].alias = fmt.Sprint("column", i+1)
		}
	}
	return t
}

func (t *tableReader) readRows() error {
	for {
		line, err := t.lines.next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if t.line = t.lines.number; t.line <= t.skip {
			continue
		}
		if !t.scanPlain(line) {
			if isRow, err := t.parseRow(line); err != nil {
				return err
			} else if !isRow {
				continue
			}
		}
		t.addKeys()
		if t.rows > t.limit.Most {
			return t.limit.exceeded(t.name, t.line)
		}
		if t.rows >= t.room {
			if err := t.makeRoom(); err != nil {
				return err
			}
		}
	}
}

// makeRoom reserves memory for more rows. Before it reserves much, it counts
// them, which also refuses a file that is over the limit.
func (t *tableReader) makeRoom() error {
	if t.room = 2 * t.rows; t.room*len(t.roles) > trustedValues || !t.packed && t.size > trustedValues {
		total, err := t.countRows(t.skip, t.limit)
		if err != nil {
			return err
		}
		t.room = math.MaxInt
		t.reserve(total)
		return nil
	}
	t.reserve(t.room)
	return nil
}

func (t *tableReader) addKeys() {
	if t.isEdges {
		t.from, t.to = append(t.from, int64(t.keys[roleFrom])), append(t.to, int64(t.keys[roleTo]))
	} else {
		t.points = append(t.points, spatial.Vec{X: t.keys[roleX], Y: t.keys[roleY], Z: t.keys[roleZ]})
	}
	if t.hasID {
		t.ids = append(t.ids, int64(t.keys[roleID]))
	}
	t.index.add(t.rows, t.line)
	t.rows++
}

func (t *tableReader) reserve(rows int) {
	t.points, t.ids, t.from, t.to = grown(t.points, rows), grown(t.ids, rows), grown(t.from, rows), grown(t.to, rows)
	for i := range t.columns {
		c := &t.columns[i]
		c.values, c.Text = grown(c.values, rows), grown(c.Text, rows)
	}
}

// grown gives a slice that is in use room for a total of n.
func grown[T any](s []T, n int) []T {
	if len(s) == 0 || cap(s) >= n {
		return s
	}
	return append(make([]T, 0, n), s...)
}

func (t *tableReader) finish() (*Data, error) {
	for _, r := range []role{roleZ, roleID} {
		if name := roleNames[r]; t.empty[r] > 0 && t.filled[r] > 0 {
			return nil, fault(t.name, t.empty[r], "fill it in, or leave "+name+" empty in every row", "%s is missing, though line %d has one", name, t.filled[r])
		}
	}
	if t.empty[roleID] > 0 {
		t.ids = nil
	}
	var channels Columns
	for i, c := range t.columns {
		if t.roles[i] != roleChannel {
			continue
		}
		c.pad(t.rows)
		unnamed := i >= len(t.headerText) || len(t.headerText[i]) == 0
		if unused := unnamed && c.Empty != nil && !slices.Contains(c.Empty, false); !unused {
			channels = append(channels, c)
		}
	}
	if t.isEdges {
		return &Data{table: &EdgeTable{From: t.from, To: t.to, Columns: channels, lines: t.index}}, nil
	}
	d := &Data{Points: t.points, IDs: t.ids, Columns: channels, lines: t.index}
	d.Degrees = slices.Contains(degreeNames[roleX], fold(t.names[slices.Index(t.roles, roleX)]))
	t.warnOfIDs(d)
	return d, nil
}
