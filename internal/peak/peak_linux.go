package peak

import (
	"fmt"
	"os"
	"strings"
)

// On Linux, Getrusage would count the parent's memory too, from before this program began.
func resident() int64 {
	status, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes int64
	if _, err := fmt.Sscan(rest, &kilobytes); err != nil {
		return 0
	}
	return kilobytes * 1024
}
