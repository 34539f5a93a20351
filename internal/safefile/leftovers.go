package safefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"
	"syscall"
	"time"
)

// A hidden file is named after the process that writes it, so that another can tell
// what a killed run left from what a running one still needs. The release's names
// have no writer.
var hiddenName = regexp.MustCompile(`^\.throng-((\w+)-(\d+)-)?\w+\.tmp$`)

// givenUp is how long a writer that cannot be asked, such as one on another machine
// of a cluster, must have left all its files alone to be taken for dead.
const givenUp = 7 * 24 * time.Hour

// machine names the place in which process ids mean what they do here. Containers
// may share a host's name and still number their processes apart.
var machine = sync.OnceValue(func() string {
	host, _ := os.Hostname()
	namespace, _ := os.Readlink("/proc/self/ns/pid") // only Linux has one
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(host+namespace)))
})

func newHiddenName() string {
	return fmt.Sprintf(".throng-%s-%d-%s.tmp", machine(), os.Getpid(), rand.Text()[:10])
}

// RemoveLeftovers removes the hidden files that killed runs have left in the folder
// of an output, and returns how many there were.
func RemoveLeftovers(output string) (removed int) {
	folder, _ := filepath.Split(followLinks(output))
	entries, _ := os.ReadDir(folder + ".") // Create reports a bad folder
	files, alive := map[string][]string{}, map[string]bool{}
	for _, entry := range entries {
		parts := hiddenName.FindStringSubmatch(entry.Name())
		if parts == nil || !entry.Type().IsRegular() {
			continue
		}
		writer := parts[1]
		files[writer] = append(files[writer], folder+entry.Name())
		if parts[2] == machine() {
			alive[writer] = isRunning(parts[3])
		} else if info, err := entry.Info(); err != nil || time.Since(info.ModTime()) < givenUp {
			alive[writer] = true
		}
	}
	for writer, paths := range files {
		for _, path := range paths {
			if !alive[writer] && os.Remove(path) == nil {
				removed++
			}
		}
	}
	return removed
}

func isRunning(pid string) bool {
	id, _ := strconv.Atoi(pid)
	process, err := os.FindProcess(id) // this is the test on Windows
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
