package read

import (
	"bytes"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/throng-sim/throng/spatial"
)

type objReader struct {
	*source
	data    Data
	text    *lineReader
	corners []int32
	// A face may come before its vertices, so the highest is checked at the end.
	highest, highestLine int
	curves               int // and surfaces, which are not read
}

func readOBJ(s *source) (*Data, error) {
	o := &objReader{source: s, text: s.lines(withProgress)}
	counted := false
	for {
		line, err := o.statement()
		if errors.Is(err, io.EOF) {
			return o.finish()
		} else if err != nil {
			return nil, err
		}
		switch keyword, rest := cutWord(line); string(keyword) {
		case "v", "V":
			err = o.vertex(rest)
		case "f", "F", "l", "L":
			err = o.sides(rest, keyword[0]|0x20 == 'f')
		case "curv", "curv2", "surf":
			o.curves++
		}
		if err == nil && !counted && 3*len(o.data.Points)+len(o.data.Edges) > trustedValues {
			counted, err = true, o.count()
		}
		if err != nil {
			return nil, err
		}
	}
}

// statement returns a line without its comment, joined to the next after a backslash.
func (o *objReader) statement() ([]byte, error) {
	var joined []byte
	for {
		line, err := o.text.next()
		if err != nil && (!errors.Is(err, io.EOF) || joined == nil) {
			return nil, err
		}
		line, _, _ = bytes.Cut(line, []byte{'#'})
		line, goesOn := bytes.CutSuffix(line, []byte{'\\'})
		if !goesOn && joined == nil {
			return line, nil
		}
		if joined = append(append(joined, line...), ' '); len(joined) > longestLine {
			return nil, fault(o.name, o.text.number, "split it", "the continued line is over the limit of 1 MiB")
		}
		if !goesOn {
			return joined, nil
		}
	}
}

// count checks the whole file against the limits, and makes room for its points.
func (o *objReader) count() error {
	vertices, halfEdges := 0, 0 // most sides belong to two faces
	err := o.census(func(block []byte) error {
		if lines := bytes.Count(block, []byte{'\n'}); onlyVertices(block, lines) {
			vertices, block = vertices+lines, nil
		}
		for len(block) > 0 {
			var line []byte
			line, block = cutLine(block)
			if line = skipSpace(line); len(line) < 2 || !isSpace(line[1]) {
				continue
			}
			switch line[0] | 0x20 {
			case 'v':
				vertices++
			case 'f':
				halfEdges += countWords(line) - 1
			case 'l':
				halfEdges += 2 * max(0, countWords(line)-2)
			}
		}
		if vertices > o.Limit.Most {
			return o.Limit.exceeded(o.name, 0)
		}
		if halfEdges/2 > MostEdges.Most {
			return MostEdges.exceeded(o.name, 0)
		}
		return nil
	})
	if err == nil {
		o.data.Points = grown(o.data.Points, vertices)
	}
	return err
}

// onlyVertices reports whether each line has a v, and no other statement's letter.
func onlyVertices(block []byte, lines int) bool {
	for _, letter := range []byte("#tnpflgoFL") {
		if bytes.IndexByte(block, letter) >= 0 {
			return false
		}
	}
	return bytes.Count(block, []byte{'v'}) == lines
}

func countWords(line []byte) (words int) {
	for i, c := range line {
		if !isSpace(c) && (i == 0 || isSpace(line[i-1])) {
			words++
		}
	}
	return words
}

// vertex reads x y z, then perhaps a weight, or a colour with or without alpha.
func (o *objReader) vertex(line []byte) error {
	var values [7]float64
	n := 0
	for ; n < len(values); n++ {
		value, word, rest, ok := cutNumber(line)
		if len(word) == 0 {
			break
		}
		if !ok {
			return fault(o.name, o.text.number, fixPosition, "%s in a vertex is not a finite number", shown(word))
		}
		values[n], line = value, rest
	}
	if n < 3 {
		return fault(o.name, o.text.number, fixPosition, "the vertex has %d of its 3 coordinates", n)
	}
	row := len(o.data.Points)
	if row == o.Limit.Most {
		return o.Limit.exceeded(o.name, o.text.number)
	}
	for i := 0; n >= 6 && i < n-3; i++ {
		if i == len(o.data.Columns) {
			o.data.Columns = append(o.data.Columns, Column{Name: [...]string{"red", "green", "blue", "alpha"}[i]})
		}
		c := &o.data.Columns[i]
		for len(c.values) < row {
			c.addEmpty()
		}
		c.values = append(c.values, values[3+i])
	}
	o.data.Points = append(o.data.Points, spatial.Vec{X: values[0], Y: values[1], Z: values[2]})
	o.data.lines.add(row, o.text.number)
	return nil
}

func (o *objReader) sides(line []byte, closed bool) error {
	o.corners = o.corners[:0]
	for word, rest := cutWord(line); len(word) > 0; word, rest = cutWord(rest) {
		first, _, _ := bytes.Cut(word, []byte{'/'})
		number, _, _, ok := cutNumber(first)
		if number < 0 {
			number += float64(len(o.data.Points) + 1)
		}
		if !ok || number < 1 || number > math.MaxInt32 || number != math.Trunc(number) {
			return fault(o.name, o.text.number, "vertices count from 1, or back from -1", "there is no vertex %s", shown(first))
		}
		if int(number) > o.highest {
			o.highest, o.highestLine = int(number), o.text.number
		}
		o.corners = append(o.corners, int32(number)-1)
	}
	if len(o.corners) < 2 && closed {
		return fault(o.name, o.text.number, copyAgain, "the face is cut short")
	}
	if o.Faces && closed {
		o.data.Faces = append(o.data.Faces, slices.Clone(o.corners))
	}
	if !o.SkipEdges {
		o.data.Edges = addSides(o.data.Edges, o.corners, closed)
	}
	return nil
}

func (o *objReader) finish() (*Data, error) {
	if o.highest > len(o.data.Points) {
		return nil, fault(o.name, o.highestLine, copyAgain, "there is no vertex %d among the file's %d", o.highest, len(o.data.Points))
	}
	if len(o.data.Points) == 0 {
		return nil, fault(o.name, 0, `check that it is OBJ, with lines such as "v 1 2 3"`, "the file has no vertices")
	}
	d := o.data
	for i := range d.Columns {
		d.Columns[i].pad(len(d.Points))
	}
	if o.curves > 0 && !o.SkipEdges {
		d.warn(o.name, "convert them to a mesh before exporting", "OBJ curves and surfaces are not read, so these %d give only their control points", o.curves)
	}
	d.dropRepeatedEdges()
	return &d, nil
}
