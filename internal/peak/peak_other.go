//go:build !unix

package peak

import "runtime"

// The memory that the process has taken from the system stands in for what is resident.
func resident() int64 {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return int64(m.Sys)
}
