// Package memory finds how much more memory this process may take. Go cannot recover
// once the system refuses it some, so a program has to ask beforehand.
package memory

import (
	"os"
	"runtime/debug"
)

// A Limit is one of the system's bounds on the memory of this process.
type Limit struct {
	// Left is the bytes that may still be taken.
	Left int64
	// Name says what sets the limit, for a message.
	Name string
}

// CollectInTime has Go collect garbage before the tightest limit is reached, which it
// would not know of. It leaves a GOMEMLIMIT from the user alone.
func CollectInTime() {
	if limit, known := Tightest(); known && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(limit.Left / 10 * 9)
	}
}

// Tightest returns the limit that leaves least. It knows none outside Linux.
func Tightest() (tightest Limit, known bool) {
	for _, limit := range limits() {
		if !known || limit.Left < tightest.Left {
			tightest, known = limit, true
		}
	}
	return tightest, known
}
