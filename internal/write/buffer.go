package write

import (
	"io"
	"strconv"
	"strings"
)

const bufferSize = 256 << 10

// A buffer gathers output by appending to bytes. It keeps the first error and
// writes nothing after it.
type buffer struct {
	bytes []byte
	w     io.Writer
	err   error
}

// spill writes the bytes if there are many.
func (b *buffer) spill() {
	if len(b.bytes) >= bufferSize {
		_ = b.flush() // kept in b.err
	}
}

func (b *buffer) flush() error {
	if b.err == nil && len(b.bytes) > 0 {
		_, b.err = b.w.Write(b.bytes)
	}
	b.bytes = b.bytes[:0]
	return b.err
}

func (b *buffer) add(s string) { b.bytes = append(b.bytes, s...) }

func (b *buffer) addInt(v int64) { b.bytes = strconv.AppendInt(b.bytes, v, 10) }

// identifier turns a user's name into one that PLY and USD allow.
func identifier(name string) string {
	name = strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' {
			return r
		}
		return '_'
	}, name)
	if name == "" || name[0] <= '9' {
		name = "_" + name
	}
	return strings.ReplaceAll(name, "end_header", "end__header")
}

// A nameSet hands out names that differ even without letter case.
type nameSet map[string]bool

func (taken nameSet) claim(name string) string {
	unique := name
	for n := 2; taken[strings.ToLower(unique)]; n++ {
		unique = name + "_" + strconv.Itoa(n)
	}
	taken[strings.ToLower(unique)] = true
	return unique
}
