package read

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"

	"github.com/throng-sim/throng/internal/text"
)

// A Limit is the most rows of one kind that a file may hold.
type Limit struct {
	Most int
	Of   string // what is counted, in the plural
}

// The limits on rows.
var (
	MostWaypoints = Limit{50_000_000, "waypoints"}
	MostParticles = Limit{100_000_000, "particles"}
	MostEdges     = Limit{250_000_000, "edges"}
	mostStops     = Limit{100_000_000, "stops"}
)

const (
	longestLine = 1 << 20
	mostColumns = 4096
	// trustedValues is how many values are stored before the rest of the file is
	// counted. Small files so need one pass, and huge ones take little memory.
	trustedValues = 1 << 20
)

func (l Limit) exceeded(file string, line int) error {
	if l.Most%1e6 == 0 {
		return fault(file, line, "thin it out or split it", "the file is over the limit of %d million %s", l.Most/1e6, l.Of)
	}
	return fault(file, line, "thin it out or split it", "the file is over the limit of %d %s", l.Most, l.Of)
}

// census passes over the file in blocks of whole lines, storing nothing, until
// it ends or count fails.
func (s *source) census(count func(block []byte) error) error {
	lines := s.lines(quietly)
	for {
		block, err := lines.block()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = count(block)
		}
		if err != nil {
			return err
		}
	}
}

// countRows returns at least the number of rows after the first few lines, and
// fails as soon as they pass the limit.
func (s *source) countRows(skip int, limit Limit) (rows int, err error) {
	const shortestRow = len("0,0\n")
	mayExceed := s.packed || s.size/int64(shortestRow) >= int64(limit.Most)
	err = s.census(func(block []byte) error {
		if !mayExceed { // then lines will do, which are quicker to count
			rows += min(bytes.Count(block, []byte{'\n'}), len(block)/shortestRow) + 1
			return nil
		}
		for ; skip > 0 && len(block) > 0; skip-- {
			_, block = cutLine(block)
		}
		if rows += countContent(block); rows > limit.Most {
			return limit.exceeded(s.name, 0)
		}
		return nil
	})
	return rows, err
}

// countContent counts a block's rows. A line that starts with a digit or a
// letter is surely one, and it tests eight places at once for those.
func countContent(block []byte) (rows int) {
	const ones, low, high = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x8080808080808080
	// below sets the top bit of each byte that is less than n.
	below := func(word, n uint64) uint64 { return ^(word&low + (0x80-n)*ones | word) & high }
	numeric := numericLines(block)
	rest, rows := block[numeric:], rowsAt(block)+bytes.Count(block[:numeric], []byte{'\n'})
	for ; len(rest) > 8; rest = rest[8:] {
		next := binary.LittleEndian.Uint64(rest[1:9])
		ends := below(binary.LittleEndian.Uint64(rest)^'\n'*ones, 1)
		sure := ends & (below(next^'0'*ones, 10) | below(next|0x20*ones^'`'*ones, 27))
		rows += int(sure >> 7 * ones >> 56)
		for unsure := ends &^ sure; unsure != 0; unsure &= unsure - 1 {
			rows += rowsAt(rest[1+bits.TrailingZeros64(unsure)/8:])
		}
	}
	for i, c := range rest {
		if c == '\n' {
			rows += rowsAt(rest[i+1:])
		}
	}
	return rows
}

// numericLines returns a length within which each "\n" is surely followed by a row.
// It judges by a few bits, which let a table of digits through at little cost.
func numericLines(block []byte) (length int) {
	// Bit 4 of a byte is clear if it may be "\n" before a separator, a space or a comment.
	clean := func(b *[9]byte) uint64 {
		word, next := binary.LittleEndian.Uint64(b[:]), binary.LittleEndian.Uint64(b[1:])
		return word>>1 | word<<4 | next&^(next<<1&(next<<2|next<<3))
	}
	const bit4 = 0x1010101010101010
	for ; length+33 <= len(block); length += 32 {
		b := (*[33]byte)(block[length:])
		if clean((*[9]byte)(b[:]))&clean((*[9]byte)(b[8:]))&clean((*[9]byte)(b[16:]))&clean((*[9]byte)(b[24:]))&bit4 != bit4 {
			break
		}
	}
	return length
}

// rowsAt returns 1 if a block starts with a row, and otherwise 0.
func rowsAt(block []byte) int {
	if len(block) > 0 && block[0] == '-' {
		return 1
	}
	if line, _ := cutLine(block); isBlank(line) || isComment(line) {
		return 0
	}
	return 1
}

// countPositions refuses a GeoJSON file that is over the limit, before any of it is stored.
// It counts the lists that begin with a number, nearly all of which are positions.
func (s *source) countPositions() error {
	const shortestPosition = len("[0,0],")
	if !s.packed && s.size/int64(shortestPosition) < int64(s.Limit.Most) {
		return nil
	}
	input, block := text.NewReader(s.stream(quietly)), make([]byte, 64<<10)
	for count, opened := 0, false; count <= s.Limit.Most; {
		n, err := input.Read(block)
		for _, c := range block[:n] {
			if opened && (c == '-' || c-'0' < 10) {
				count++
			}
			opened = c == '[' || opened && c <= ' '
		}
		if errors.Is(err, io.EOF) && count <= s.Limit.Most {
			return nil
		} else if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
	}
	return s.Limit.exceeded(s.name, 0)
}
