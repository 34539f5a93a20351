package throng

import (
	"errors"

	"github.com/throng-sim/throng/internal/fault"
)

// Every error that an engine returns matches one of these under [errors.Is], or else is that of
// the call's context. Its message says what is wrong and how to correct it.
var (
	// ErrClosed is returned by an engine that is used after Close.
	ErrClosed = errors.New("the engine is closed: make another with New")
	// ErrStaleHandle is for a handle that names no particle.
	ErrStaleHandle = errors.New("stale handle: its particle was removed")
	// ErrInvalid is for a value that is out of range, or that cannot go with another.
	ErrInvalid error = fault.Invalid
	// ErrNotFound is for a goal, kind, graph, waypoint or edge that does not exist.
	ErrNotFound error = fault.NotFound
	// ErrLimit is for more of something than an engine holds.
	ErrLimit error = fault.Limit
	// ErrNotSetUp is for a call that needs graphs, a course or a setting that the
	// engine does not have yet.
	ErrNotSetUp error = fault.NotSetUp
)
