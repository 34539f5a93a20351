package memory

import (
	"testing"
	"testing/fstest"
)

func TestGroupLimit(t *testing.T) {
	for want, files := range map[uint64]map[string]string{
		0: {"proc/self/cgroup": "0::/job\n", "sys/fs/cgroup/job/memory.max": "max\n"},
		1010: {
			"proc/self/cgroup": "0::/job/step\n", "sys/fs/cgroup/job/step/memory.max": "max\n",
			"sys/fs/cgroup/job/memory.max": "1000\n", "sys/fs/cgroup/memory.max": "5000\n", "sys/fs/cgroup/job/memory.swap.max": "10\n",
		},
		2050: {"proc/self/cgroup": "5:cpu:/a\n4:memory:/docker/1\n", "sys/fs/cgroup/memory/memory.limit_in_bytes": "2000\n"},
	} {
		root := fstest.MapFS{}
		for name, text := range files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got, limited := groupLimit(root, 50); limited != (want > 0) || limited && got != want {
			t.Errorf("%v gave %d, %v; want %d", files, got, limited, want)
		}
	}
}
