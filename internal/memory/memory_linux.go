package memory

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

func limits() (found []Limit) {
	// These are in pages, and stay 0 without /proc.
	var addresses, resident, data, unused int64
	statm, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(statm), &addresses, &resident, &unused, &unused, &unused, &data)
	add := func(name string, most uint64, usedPages int64) {
		if most < math.MaxInt64 {
			found = append(found, Limit{max(int64(most)-usedPages*int64(os.Getpagesize()), 0), name})
		}
	}
	var machine unix.Sysinfo_t
	var swap uint64
	if unix.Sysinfo(&machine) == nil {
		swap = uint64(machine.Totalswap) * uint64(machine.Unit)                           //nolint:unconvert // 32 bits on some systems
		add("this machine", uint64(machine.Totalram)*uint64(machine.Unit)+swap, resident) //nolint:unconvert // likewise
	}
	if most, limited := groupLimit(os.DirFS("/"), swap); limited {
		add("the job's or container's limit", most, resident)
	}
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_AS, &limit) == nil {
		add("ulimit -v", limit.Cur, addresses)
	}
	if unix.Getrlimit(unix.RLIMIT_DATA, &limit) == nil {
		add("ulimit -d", limit.Cur, data)
	}
	return found
}

// groupLimit returns the least limit of this process's control group and those above
// it, with as much of the machine's swap as they allow.
func groupLimit(root fs.FS, swap uint64) (most uint64, limited bool) {
	const unlimited = math.MaxInt64 / 2
	most = unlimited
	lower := func(bound *uint64, folder, file string) {
		text, _ := fs.ReadFile(root, path.Join("sys/fs/cgroup", folder, file))
		if bytes, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
			*bound = min(*bound, bytes)
		}
	}
	groups, _ := fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		parts := strings.SplitN(strings.TrimSpace(line), ":", 3) // number, controllers, path
		if len(parts) < 3 {
			continue
		}
		for group, above := path.Clean("/"+parts[2]), true; above; group, above = path.Dir(group), group != "/" {
			switch parts[1] {
			case "":
				lower(&most, group, "memory.max")
				lower(&swap, group, "memory.swap.max")
			case "memory": // version 1
				lower(&most, "memory"+group, "memory.limit_in_bytes")
			}
		}
	}
	return most + swap, most < unlimited
}
