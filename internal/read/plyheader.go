package read

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-sim/throng/internal/text"
)

type plyProperty struct {
	name   string
	value  scalar
	length scalar // of a list; 0 for a single value
}

type plyElement struct {
	name       string
	line       int
	count      int64
	offset     int64 // of the first element's data; 0 for the others
	properties []plyProperty
}

// scalars returns the names of the properties that are not lists.
func (e *plyElement) scalars() (names []string) {
	for _, p := range e.properties {
		if p.length == 0 {
			names = append(names, p.name)
		}
	}
	return names
}

type plyHeader struct {
	format   string
	elements []plyElement
	lines    int
	size     int64 // in bytes
}

const (
	plyASCII        = "ascii"
	plyLittleEndian = "binary_little_endian"
	plyBigEndian    = "binary_big_endian"
)

func readPLYHeader(file string, r *bufio.Reader) (*plyHeader, error) {
	h := new(plyHeader)
	var end byte // of lines: "\r" alone only if the first line has that
	for started := false; ; {
		line, err := readHeaderLine(r, &end)
		h.lines++
		h.size += int64(len(line))
		words := strings.Fields(text.String(line))
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return nil, err
		case len(line) > longestLine:
			return nil, fault(file, h.lines, copyAgain, "the line is over the limit of 1 MiB")
		case len(words) == 0 && errors.Is(err, io.EOF):
			return nil, fault(file, h.lines, copyAgain, "the file ends before end_header")
		case len(words) == 0:
		case !started && !strings.EqualFold(words[0], "ply"):
			return nil, fault(file, h.lines, "give the file the extension of its real format", `a PLY file starts with "ply", not %s`, shown(words[0]))
		case !started:
			started = true
		case strings.EqualFold(words[0], "end_header") && h.format != "":
			if len(h.elements) > 0 {
				h.elements[0].offset = h.size
			}
			return h, nil
		default:
			if problem := h.declare(words); problem != nil {
				return nil, fault(file, h.lines, problem.Error(), "%s is not understood", shown(bytes.TrimSpace(line)))
			}
		}
	}
}

// readHeaderLine takes not a byte more than the line, since binary data may follow.
func readHeaderLine(r *bufio.Reader, end *byte) (line []byte, err error) {
	for len(line) <= longestLine {
		c, err := r.ReadByte()
		if err != nil {
			return line, err
		}
		if line = append(line, c); *end == 0 && (c == '\n' || c == '\r') {
			if next, _ := r.Peek(2); c == '\r' && bytes.HasPrefix(bytes.TrimLeft(next, "\r"), []byte("\n")) {
				*end = '\n'
			} else {
				*end = c
			}
		}
		if c == *end && c != 0 {
			break
		}
	}
	return line, nil
}

// declare takes in a line of the header. Its error is the mend.
func (h *plyHeader) declare(words []string) error {
	switch keyword := strings.ToLower(words[0]); {
	case keyword == "format":
		if len(words) < 2 || !slices.Contains([]string{plyASCII, plyLittleEndian, plyBigEndian}, strings.ToLower(words[1])) {
			return errors.New("the format is ascii, binary_little_endian or binary_big_endian")
		}
		h.format = strings.ToLower(words[1])
	case keyword == "element":
		count, err := strconv.ParseUint(words[len(words)-1], 10, 63)
		if len(words) != 3 || err != nil && !errors.Is(err, strconv.ErrRange) || len(h.elements) == mostColumns {
			return errors.New(`write "element NAME COUNT", for up to 4096 elements`)
		}
		h.elements = append(h.elements, plyElement{name: strings.ToLower(words[1]), line: h.lines, count: int64(count)})
	case keyword == "property":
		if len(h.elements) == 0 {
			return errors.New("a property comes after its element")
		}
		return h.elements[len(h.elements)-1].declare(words[1:])
	case keyword == "end_header":
		return errors.New("a format line comes before it")
	case isNumber([]byte(keyword)):
		return errors.New("end_header comes before the data")
	}
	return nil // a comment, which some programs leave unmarked
}

func (e *plyElement) declare(words []string) error {
	var p plyProperty
	isList := len(words) >= 4 && strings.EqualFold(words[0], "list")
	if isList {
		p.length, words = scalarNames[strings.ToLower(words[1])], words[2:]
	}
	if len(words) >= 2 {
		p.value, p.name = scalarNames[strings.ToLower(words[0])], strings.Join(words[1:], " ")
	}
	switch {
	case p.value == 0 || isList && p.length == 0:
		return errors.New(`write "property TYPE NAME", with a type such as uchar, int, float or double`)
	case len(e.properties) == mostColumns:
		return errors.New("an element has a limit of 4096 properties")
	}
	e.properties = append(e.properties, p)
	return nil
}

// checkCounts refuses counts that are over a limit, or that the file cannot hold.
func (h *plyHeader) checkCounts(s *source) error {
	for _, e := range h.elements {
		switch {
		case e.name == "vertex" && e.count > int64(s.Limit.Most):
			return s.Limit.exceeded(s.name, e.line)
		case e.name == "edge" && e.count > int64(MostEdges.Most),
			e.name == "face" && e.count > int64(MostEdges.Most)*2/3:
			return MostEdges.exceeded(s.name, e.line)
		}
	}
	least := float64(h.size)
	if h.format == plyASCII {
		least-- // the last line needs no end
	}
	var largest plyElement
	for _, e := range h.elements {
		for _, p := range e.properties {
			size := cmp.Or(p.length, p.value).size()
			if h.format == plyASCII {
				size = len("0 ")
			}
			least += float64(size) * float64(e.count)
		}
		if e.count > largest.count {
			largest = e
		}
	}
	if s.packed && least < trustedValues || largest.count == 0 {
		return nil
	}
	enough, err := s.holds(int64(min(least, 1<<62)))
	if err == nil && !enough {
		return largest.cutShort(s.name)
	}
	return err
}

func (e *plyElement) cutShort(file string) error {
	return fault(file, e.line, copyAgain, "the file is too short to hold the count of %d in element %s", e.count, shown(e.name))
}

// explain words an error from reading the element's records.
func (e *plyElement) explain(file string, err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return e.cutShort(file)
	}
	return err
}
