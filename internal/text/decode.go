package text

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// BOM is the byte order mark in UTF-8.
const BOM = "\xef\xbb\xbf"

// Decode returns a whole file as UTF-8, without a byte order mark and with
// "\n" for every line end. It knows UTF-8, UTF-16 and UTF-32, and takes
// anything else for Windows-1252.
func Decode(data []byte) []byte {
	if wide := wideEncoding(data); wide != nil {
		data, _ = wide.NewDecoder().Bytes(data) // bad units become U+FFFD
	}
	decoded := []byte(String(bytes.TrimPrefix(data, []byte(BOM))))
	decoded = bytes.ReplaceAll(decoded, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(decoded, []byte("\r"), []byte("\n"))
}

// NewReader drops a byte order mark and turns UTF-16 and UTF-32 into UTF-8.
// Other bytes pass unchanged, since a legacy encoding may not show until the
// last line: make strings from them with [String].
func NewReader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	head, err := buffered.Peek(64)
	if err != nil && err != io.EOF {
		return failedReader{err}
	}
	if wide := wideEncoding(head); wide != nil {
		return wide.NewDecoder().Reader(buffered)
	}
	if bytes.HasPrefix(head, []byte(BOM)) {
		_, _ = buffered.Discard(len(BOM)) // already buffered
	}
	return buffered
}

type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }

// String returns b if it is UTF-8, and otherwise decodes it as Windows-1252.
func String(b []byte) string {
	if !utf8.Valid(b) {
		b, _ = charmap.Windows1252.NewDecoder().Bytes(b) // every byte has a meaning
	}
	return string(b)
}

// wideEncoding recognises UTF-16 and UTF-32 by their mark, or UTF-16 by the
// zero half of Latin letters. It returns nil for anything else.
func wideEncoding(head []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	var zeros [2]int
	units := min(len(head), 64) / 2
	for i, c := range head[:2*units] {
		if c == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), starts("\xfe\xff"), zeros[0] == 0 && 2*zeros[1] > units:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case zeros[1] == 0 && 2*zeros[0] > units:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}
