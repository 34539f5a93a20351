package read

import (
	"bytes"
	"errors"
	"io"

	"github.com/throng-sim/throng/internal/text"
)

// A lineReader splits text at "\n", "\r\n" or "\r". What it returns is valid
// until the next call.
type lineReader struct {
	file    string
	r       io.Reader
	buf     []byte
	whole   []byte // unread lines in buf
	partial []byte // the start of a line, after them
	ended   bool
	number  int // of the last line returned
}

func (s *source) lines(p pass) *lineReader {
	return newLineReader(s.name, text.NewReader(s.stream(p)))
}

func newLineReader(file string, r io.Reader) *lineReader {
	return &lineReader{file: file, r: r, buf: make([]byte, 64<<10)}
}

// next returns a line without its end, or io.EOF.
func (l *lineReader) next() (line []byte, err error) {
	if len(l.whole) == 0 {
		if err := l.fill(); err != nil {
			return nil, err
		}
	}
	line, l.whole = cutLine(l.whole)
	l.number++
	return line, nil
}

// content returns the next line that is not all white space, trimmed.
func (l *lineReader) content() ([]byte, error) {
	for {
		line, err := l.next()
		if line = bytes.TrimSpace(line); err != nil || len(line) > 0 {
			return line, err
		}
	}
}

// block returns many lines at once, or io.EOF.
func (l *lineReader) block() ([]byte, error) {
	if err := l.fill(); err != nil {
		return nil, err
	}
	l.number += bytes.Count(l.whole, []byte{'\n'})
	return l.whole, nil
}

func cutLine(block []byte) (line, rest []byte) {
	end := bytes.IndexByte(block, '\n')
	if end < 0 {
		return block, nil
	}
	if end > 0 && block[end-1] == '\r' {
		return block[:end-1], block[end+1:]
	}
	return block[:end], block[end+1:]
}

// fill reads until there is at least one whole line.
func (l *lineReader) fill() error {
	const endOfFileMark = "\x1a" // from DOS
	held := copy(l.buf, l.partial)
	for {
		for held < len(l.buf) && !l.ended {
			n, err := l.r.Read(l.buf[held:])
			if err != nil && !errors.Is(err, io.EOF) {
				return err
			}
			held, l.ended = held+n, errors.Is(err, io.EOF)
		}
		filled := l.buf[:held]
		replaceLoneReturns(filled)
		end := bytes.LastIndexByte(filled, '\n') + 1
		if first, _ := cutLine(filled); len(first) > longestLine {
			return fault(l.file, l.number+1, "check that this is a text file with a row on each line",
				"the line is over the limit of 1 MiB")
		}
		if l.ended {
			l.whole, l.partial = bytes.TrimRight(filled, "\r"+endOfFileMark), nil
			if len(l.whole) == 0 {
				return io.EOF
			}
			return nil
		}
		if end > 0 {
			l.whole, l.partial = filled[:end], filled[end:]
			return nil
		}
		l.buf = append(l.buf, make([]byte, min(held, longestLine+2-held))...)
	}
}

// replaceLoneReturns leaves a final "\r", whose "\n" may yet come.
func replaceLoneReturns(b []byte) {
	for {
		i := bytes.IndexByte(b, '\r')
		if i < 0 || i == len(b)-1 {
			return
		}
		if b[i+1] != '\n' {
			b[i] = '\n'
		}
		b = b[i+1:]
	}
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

func skipSpace(b []byte) []byte {
	for len(b) > 0 && isSpace(b[0]) {
		b = b[1:]
	}
	return b
}

// cutWord returns the first word of b, which is empty at its end.
func cutWord(b []byte) (word, rest []byte) {
	b = skipSpace(b)
	end := 0
	for end < len(b) && !isSpace(b[end]) {
		end++
	}
	return b[:end], b[end:]
}

// cutNumber is cutWord for a word that should be a finite number. In a file
// parted by spaces alone, a comma can only be a decimal mark.
func cutNumber(b []byte) (value float64, word, rest []byte, ok bool) {
	b = skipSpace(b)
	value, used := text.ScanFloat(b, '.')
	if used > 0 && (used == len(b) || isSpace(b[used])) {
		return value, b[:used], b[used:], true
	}
	word, rest = cutWord(b)
	value, used = text.ScanFloat(word, ',')
	return value, word, rest, used > 0 && used == len(word)
}
