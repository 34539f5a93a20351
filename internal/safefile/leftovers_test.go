package safefile

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"
)

func TestOnlyTheFilesOfDeadWritersAreRemoved(t *testing.T) {
	ended := exec.Command(os.Args[0], "-test.list=none")
	if err := ended.Run(); err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	const month = 30 * 24 * time.Hour
	cases := []struct {
		name    string
		age     time.Duration
		removed bool
	}{
		{fmt.Sprintf(".throng-%s-%d-A.tmp", machine(), ended.Process.Pid), 0, true},
		{newHiddenName(), month, false},
		{".throng-elsewhere-1-A.tmp", month, true},
		{".throng-elsewhere-2-A.tmp", month, false}, // its writer is still at work on the next
		{".throng-elsewhere-2-B.tmp", time.Hour, false},
		{".throng-ABCDEFGHIJ.tmp", month, true},
		{".throng-notes.txt", month, false},
	}
	for _, c := range cases {
		if err := os.WriteFile(c.name, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(c.name, time.Time{}, time.Now().Add(-c.age)); err != nil {
			t.Fatal(err)
		}
	}
	if removed := RemoveLeftovers("crowd.####.ply"); removed != 3 {
		t.Errorf("it counts %d", removed)
	}
	for _, c := range cases {
		if _, err := os.Stat(c.name); (err != nil) != c.removed {
			t.Errorf("%s: %v, want removed: %v", c.name, err, c.removed)
		}
	}
}
