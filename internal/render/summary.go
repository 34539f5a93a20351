package render

import (
	"fmt"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/text"
)

// A Summary tells of the last picture that was drawn.
type Summary struct {
	Pictures, Frame, Islands int
	Counts                   throng.Counts
	// Hints say why particles do not move.
	Hints []string
}

// String gives a line, and a second with a warning if particles do not move.
func (s Summary) String() string {
	line := fmt.Sprintf("frame %d", s.Frame)
	if s.Pictures > 1 {
		line = fmt.Sprintf("%s pictures, up to %s", text.Grouped(s.Pictures), line)
	}
	warnings := s.Hints
	if stuck := s.Counts.NoPath + s.Counts.Partial; stuck > 0 {
		warnings = append([]string{fmt.Sprintf("Stuck particles: %s. Islands: %s.", text.Grouped(stuck), text.Grouped(s.Islands))}, warnings...)
	}
	if len(warnings) > 0 {
		line += "\nwarning: " + strings.Join(warnings, " ")
	}
	return line
}
