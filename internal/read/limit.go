package read

import (
	"encoding/binary"
	"io"
	"math/bits"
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
)

const (
	longestLine = 1 << 20
	mostColumns = 4096
	// trustedValues is how many values are stored before the rest of the file is
	// counted. Small files so need one pass, and huge ones take little memory.
	trustedValues = 1 << 22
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
		if err == io.EOF {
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

// countRows returns how many lines after the first few are neither blank nor
// comments, and fails as soon as they pass the limit.
func (s *source) countRows(skip int, limit Limit) (rows int, err error) {
	err = s.census(func(block []byte) error {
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

// countContent counts a block's rows. Only a line that does not start with a
// digit needs a closer look, so it tests eight places at once.
func countContent(block []byte) (rows int) {
	const ones, low, high = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x8080808080808080
	countAt := func(start int) {
		if start < len(block) && block[start] == '-' {
			rows++
		} else if line, _ := cutLine(block[start:]); !isBlank(line) && !isComment(line) {
			rows++
		}
	}
	countAt(0)
	i := 0
	for ; i+9 <= len(block); i += 8 {
		// In both, a byte is small where it matches. Adding carries the others into the top bit.
		end := binary.LittleEndian.Uint64(block[i:]) ^ '\n'*ones
		digit := binary.LittleEndian.Uint64(block[i+1:]) ^ '0'*ones
		ends := ^(end&low + low | end) & high
		others := ends & (digit&low + (0x80-10)*ones | digit)
		rows += bits.OnesCount64(ends &^ others)
		for ; others != 0; others &= others - 1 {
			countAt(i + 1 + bits.TrailingZeros64(others)/8)
		}
	}
	for ; i < len(block); i++ {
		if block[i] == '\n' {
			countAt(i + 1)
		}
	}
	return rows
}
