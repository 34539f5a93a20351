package command

import (
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/throng-sim/throng/internal/safefile"
	"github.com/throng-sim/throng/internal/text"
	"github.com/throng-sim/throng/scene"
)

// A Console is where a command writes: results to Out, and all else to Err.
type Console struct {
	Out, Err io.Writer
	// OutIsTerminal and ErrIsTerminal decide whether progress is shown.
	OutIsTerminal, ErrIsTerminal bool
}

// A UsageError is a wrong call, as opposed to bad input.
type UsageError struct{ error }

func usage(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

// Sayf writes a line of a summary or a warning.
func (c *Console) Sayf(format string, args ...any) { fmt.Fprintf(c.Err, format+"\n", args...) }

// Load loads a scene, and shows its progress and its warnings.
func (c *Console) Load(ctx context.Context, path string, o scene.Options) (*scene.Scene, error) {
	bar := c.Progress("loading", 0)
	o.Progress = func(file string, done, total int64) { bar.show("reading "+filepath.Base(file), done, total) }
	s, err := scene.Load(ctx, path, o)
	if bar.Close(); err != nil {
		return nil, err
	}
	for _, warning := range s.Warnings {
		c.Sayf("warning: %s", warning)
	}
	if err := checkMemory(s, 0); err != nil {
		return nil, err
	}
	return s, nil
}

// removeLeftovers clears the folders of some outputs of what killed runs left.
func (c *Console) removeLeftovers(paths ...string) {
	for _, path := range slices.DeleteFunc(paths, isStandard) {
		if removed := safefile.RemoveLeftovers(path); removed > 0 {
			c.Sayf("removed %s that a killed run left beside %s", counted(removed, "hidden file"), path)
		}
	}
}

// Start starts a scene, and shows that it is at work.
func (c *Console) Start(ctx context.Context, s *scene.Scene) (*scene.Run, error) {
	defer c.Progress("joining waypoints and finding routes", 0).Close()
	return s.Start(ctx)
}

// counted writes a count and its noun, which takes an s in the plural.
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return text.Grouped(n) + " " + noun
}

const shownDigits = 4

// rounded writes a measure to a few digits.
func rounded(v float64) string { return strconv.FormatFloat(significant(v), 'f', -1, 64) }

func significant(v float64) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', shownDigits, 64), 64)
	return v
}

// roundedUp writes a radius that is still enough when it is typed back in.
func roundedUp(radius float64) string {
	const noise = 1e-12
	if shown := significant(radius); shown < radius*(1-noise) {
		radius = shown + math.Pow10(int(math.Floor(math.Log10(radius)))+1-shownDigits)
	}
	return rounded(radius)
}
