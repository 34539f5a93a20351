//go:build unix

package measure

import (
	"runtime"
	"syscall"
)

// peakBytes returns the most memory that the process has had resident.
func peakBytes() int64 {
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return 0
	}
	unit := int64(1024)
	if runtime.GOOS == "darwin" {
		unit = 1
	}
	return unit * int64(usage.Maxrss) //nolint:unconvert // an int32 on 32-bit systems
}
