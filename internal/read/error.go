package read

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/throng-sim/throng/internal/text"
)

// An Error is a fault in a data file.
type Error struct {
	File  string
	Line  int // from 1; 0 if the fault has no line
	Cause string
	Mend  string

	wrapped error
}

// Error gives the file, the line, the cause and the mend.
func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s; %s", e.File, e.Cause, e.Mend)
	}
	return fmt.Sprintf("%s, line %d: %s; %s", e.File, e.Line, e.Cause, e.Mend)
}

// Unwrap returns the system's error, such as [io/fs.ErrNotExist], if there is one.
func (e *Error) Unwrap() error { return e.wrapped }

func fault(file string, line int, mend, cause string, args ...any) *Error {
	return &Error{File: file, Line: line, Cause: fmt.Sprintf(cause, args...), Mend: mend}
}

// Mends that several formats share.
const (
	copyAgain   = "copy or export the file again"
	fixPosition = "correct or remove that point"
)

// shown quotes the start of a user's text for a message.
func shown[T string | []byte](s T) string {
	const longest = 60
	letters := []rune(text.String([]byte(s)))
	if len(letters) > longest {
		return strconv.Quote(string(letters[:longest])) + "..."
	}
	return strconv.Quote(string(letters))
}

// listed quotes the first few names for a message.
func listed(names []string) string {
	const most = 12
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, shown(name))
	}
	if len(names) > most {
		quoted = append(quoted, "...")
	}
	return strings.Join(quoted, ", ")
}
