package course

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"unicode/utf16"
)

// Limits on a file, checked before any of it is decoded.
const (
	maxFileSize = 64 << 20
	maxNesting  = 100
	maxValues   = 4_000_000
)

// maxIndented is the size above which a file is written without indentation,
// which could otherwise take it over maxFileSize.
const maxIndented = maxFileSize / (2*maxNesting + 2)

var errTooLarge = errors.New("the course file is over the limit of 64 MiB; split the course or remove unused data")

// Load reads a BeamNG .race.json file.
func Load(path string) (*Course, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s: %w", path, errTooLarge)
	}
	c, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

// Read reads and validates a course in BeamNG's .race.json format. It refuses
// more than 64 MiB, 100 levels of nesting, 100,000 entries in one list or
// object, or 4 million values in all.
func Read(r io.Reader) (*Course, error) {
	text, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxFileSize {
		return nil, errTooLarge
	}
	text = toUTF8(text)
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return nil, errors.New("line 1: this is not a course; a .race.json file begins with {")
	}
	if err := checkLimits(text); err != nil {
		return nil, err
	}
	var compact bytes.Buffer
	if json.Compact(&compact, text) != nil {
		return nil, explainSyntax(text)
	}
	return decodeCourse(compact.Bytes())
}

// Write validates the course and writes it as a .race.json. Whatever a loaded
// course held that this package does not use is written back.
func (c *Course) Write(w io.Writer) error {
	if err := c.Validate(); err != nil {
		return err
	}
	text, err := marshal(c.encode())
	if err != nil {
		return err
	}
	if len(text) >= maxFileSize {
		return errTooLarge
	}
	if err := checkLimits(text); err != nil {
		return err
	}
	if len(text) < maxIndented {
		var indented bytes.Buffer
		if err := json.Indent(&indented, text, "", "  "); err != nil {
			return err
		}
		text = indented.Bytes()
	}
	_, err = w.Write(append(text, '\n'))
	return err
}

// Save writes the course to a file, which appears whole or not at all.
func (c *Course) Save(path string) error {
	mode := os.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	defer os.Remove(draft.Name())
	if err = errors.Join(c.Write(draft), draft.Chmod(mode), draft.Sync(), draft.Close()); err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return os.Rename(draft.Name(), path)
}

// toUTF8 drops a byte order mark, and converts the UTF-16 that one announces.
func toUTF8(text []byte) []byte {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(text) >= 2 && order.Uint16(text) == 0xFEFF {
			units := make([]uint16, len(text)/2-1)
			for i := range units {
				units[i] = order.Uint16(text[2+2*i:])
			}
			return []byte(string(utf16.Decode(units)))
		}
	}
	return bytes.TrimPrefix(text, []byte("\uFEFF"))
}

// checkLimits applies the limits on nesting, entries and values.
func checkLimits(text []byte) error {
	var commas [maxNesting + 1]int // in each open list or object
	depth, values, quoted := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case b == '"':
			quoted = !quoted
		case quoted && b == '\\':
			i++
		case quoted:
		case b == '{' || b == '[':
			if depth++; depth > maxNesting {
				return fmt.Errorf("line %d: the nesting is over the limit of %d levels; flatten it", lineAt(text, i), maxNesting)
			}
			commas[depth] = 0
		case b == '}' || b == ']':
			depth = max(depth-1, 0)
		case b == ',':
			if commas[depth]++; commas[depth] >= maxItems {
				return fmt.Errorf("line %d: a list or object is over the limit of %d entries; split it", lineAt(text, i), maxItems)
			}
			if values++; values >= maxValues {
				return fmt.Errorf("line %d: the file is over the limit of %d values; remove unused data", lineAt(text, i), maxValues)
			}
		}
	}
	return nil
}

// explainSyntax says where and why text is not JSON.
func explainSyntax(text []byte) error {
	var value json.RawMessage
	if errors.Is(json.NewDecoder(bytes.NewReader(text)).Decode(&value), io.ErrUnexpectedEOF) {
		return fmt.Errorf("line %d: the file is cut off: it ends in the middle of the course; copy or save it again", lineAt(text, len(text)))
	}
	err := json.Unmarshal(text, &value)
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return fmt.Errorf("the file is not JSON: %w", err)
	}
	at := max(int(syntax.Offset)-1, 0)
	for _, word := range []string{"nan", "inf"} {
		if near := text[max(at-1, 0):min(at+3, len(text))]; bytes.Contains(bytes.ToLower(near), []byte(word)) {
			return fmt.Errorf("line %d: a number is NaN or infinite; give an ordinary one", lineAt(text, at))
		}
	}
	return fmt.Errorf("line %d: %w; correct the JSON there", lineAt(text, at), err)
}

func lineAt(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }
