package course

import "github.com/throng-sim/throng/internal/state"

func init() {
	state.Immutable[Course]()
	state.Immutable[Track]()
	state.Local[*origin]() // only for writing a course's file again
}
