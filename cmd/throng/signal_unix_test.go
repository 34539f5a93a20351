//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func TestSIGTERMSavesAFrameThatResumes(t *testing.T) {
	scene, state := filepath.Join(t.TempDir(), "scene.toml"), filepath.Join(t.TempDir(), "run.state")
	text := "[graph]\npoints = [[0,0,0], [1000,0,0]]\n[particles]\npoints = [[0,0,0]]\n[target]\npoints = [[1000,0,0]]\n"
	if err := os.WriteFile(scene, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	var said strings.Builder
	job := exec.CommandContext(t.Context(), "throng", "run", scene, "--frames", "2000000000", "--every", "1", "--save", state)
	job.Stderr = &said
	out, _ := job.StdoutPipe()
	if err := job.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = bufio.NewReader(out).ReadString('\n') // it is under way
	_ = job.Process.Signal(syscall.SIGTERM)
	_, _ = io.Copy(io.Discard, out)
	err := job.Wait()
	saved := regexp.MustCompile(`saved frame (\d+)`).FindStringSubmatch(said.String())
	if err == nil || saved == nil {
		t.Fatalf("it ended with %v, and said: %s", err, said.String())
	}
	frame, _ := strconv.Atoi(saved[1])
	run := func(more ...string) string {
		args := append([]string{"run", scene, "--frames", strconv.Itoa(frame + 10)}, more...)
		last, err := exec.CommandContext(t.Context(), "throng", args...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(last)
	}
	if whole, resumed := run(), run("--resume", state); resumed != whole {
		t.Errorf("the resumed run ends with\n%s\nand a whole one with\n%s", resumed, whole)
	}
}
