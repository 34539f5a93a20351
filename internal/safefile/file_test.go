//go:build unix

package safefile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// withOlder enters a folder that has only the file "out".
func withOlder(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", []byte("older"), 0o640))
}

func expect(t *testing.T, name, content string, files int) {
	t.Helper()
	got, _ := os.ReadFile(name)
	entries, _ := os.ReadDir(".")
	if string(got) != content || len(entries) != files {
		t.Fatalf("%s holds %q, and the folder %v", name, got, entries)
	}
}

func newer(w io.Writer) error {
	_, err := io.WriteString(w, "newer")
	return err
}

func TestAppearsOnCommit(t *testing.T) {
	withOlder(t)
	f, err := Create(t.Context(), "out", nil)
	must(t, err)
	must(t, newer(f))
	expect(t, "out", "older", 2)
	must(t, f.Commit())
	f.Discard()
	expect(t, "out", "newer", 1)
	if info, _ := os.Stat("out"); info.Mode().Perm() != 0o640 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestCancelKeepsOlder(t *testing.T) {
	withOlder(t)
	ctx, cancel := context.WithCancel(t.Context())
	err := Write(ctx, "out", nil, func(w io.Writer) error {
		defer cancel()
		return newer(w)
	})
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	expect(t, "out", "older", 1)
}

func TestNoRoomKeepsOlder(t *testing.T) {
	withOlder(t)
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	err := Write(t.Context(), "out", nil, func(w io.Writer) error {
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 2, Max: usual.Max}))
		_ = newer(w) // even a caller that drops the error commits nothing
		return syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)
	})
	if err == nil || !strings.Contains(err.Error(), "free some space") {
		t.Error(err)
	}
	expect(t, "out", "older", 1)
}

func TestNeverReplacesInput(t *testing.T) {
	withOlder(t)
	must(t, os.Symlink("out", "soft"))
	must(t, os.Link("out", "hard"))
	names := []string{"out", "./out", "soft", "hard"}
	for _, output := range names {
		for _, input := range names {
			if err := Write(t.Context(), output, []string{"absent", input}, newer); err == nil || !strings.Contains(err.Error(), "input") {
				t.Errorf("%s over %s: %v", output, input, err)
			}
		}
	}
	expect(t, "out", "older", 3)
}

func TestLinksStayLinks(t *testing.T) {
	withOlder(t)
	for link, target := range map[string]string{"live": "out", "dangling": "fresh"} {
		must(t, os.Symlink(target, link))
		must(t, Write(t.Context(), link, nil, newer))
		_, err := os.Readlink(link)
		must(t, err)
	}
	expect(t, "out", "newer", 4)
	expect(t, "fresh", "newer", 4)
}

func TestDevicesAndPipes(t *testing.T) {
	withOlder(t)
	must(t, Write(t.Context(), os.DevNull, nil, newer))

	must(t, syscall.Mkfifo("pipe", 0o600))
	written := make(chan error)
	go func() { written <- Write(t.Context(), "pipe", nil, newer) }()
	expect(t, "pipe", "newer", 2)
	must(t, <-written)

	redirected, err := os.OpenFile("out", os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	defer redirected.Close()
	must(t, Write(t.Context(), fmt.Sprint("/dev/fd/", redirected.Fd()), nil, newer))
	expect(t, "out", "oldernewer", 2)
}

func TestBadNames(t *testing.T) {
	withOlder(t)
	must(t, os.Chmod("out", 0o444))
	for name, want := range map[string]string{"": "no name", ".": "folder", "absent/x": "create its folder", "out": "permission"} {
		if err := Check(name, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", name, err)
		}
	}
}
