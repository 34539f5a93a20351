package main

import (
	"bufio"
	"bytes"
	"context"
	"image"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng-sim/throng/internal/command"
)

// enterSceneWithGap moves to a new folder that holds gap.toml, whose particle is stuck.
func enterSceneWithGap(t *testing.T) {
	t.Chdir(t.TempDir())
	const text = `frames = 4
graph = { points = [[0, 0], [1, 0], [5, 0]], connect_radius = 1 }
particles.points = [[0, 0]]
target = { name = "exit", points = [[5, 0]] }`
	if err := os.WriteFile("gap.toml", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestRenderWritesAWholePictureOrNothing(t *testing.T) {
	enterSceneWithGap(t)
	for _, c := range []struct {
		flags  string
		status int
		says   string
	}{
		{"-o a.png", 0, "A connect_radius of 4 would join"},
		{"-o a.GIF --every 2", 0, "3 pictures, up to frame 4"},
		{"-o a.png --colour cost --goal exit --tilt 40 --centre 1,0", 0, "frame 4"},
		{"-o a.png --color cost --kind 7", exitWrongCall, `no kind "7"`},
		{"-o a.GIF --from 5", exitFailure, "ends at frame 4"},
		{"-o a.jpg", exitWrongCall, ".png or .gif"},
		{"-o a.png --every 2", exitWrongCall, "for a .gif"},
		{"-o a.png --zoom 0", exitWrongCall, "--zoom"},
		{"-o a.png --size 9000x100", exitWrongCall, "8192"},
	} {
		var said bytes.Buffer
		args := strings.Fields("render gap.toml --size 400x240 " + c.flags)
		if status := execute(t.Context(), args, &command.Console{Out: &said, Err: &said}); status != c.status || !strings.Contains(said.String(), c.says) {
			t.Errorf("%s: status %d, %q; want %d and %q", c.flags, status, &said, c.status, c.says)
		}
	}
	if files, _ := filepath.Glob("*"); strings.Join(files, " ") != "a.GIF a.png gap.toml" {
		t.Errorf("the folder holds %q", files)
	}
	file, _ := os.ReadFile("a.png")
	if size, format, err := image.DecodeConfig(bytes.NewReader(file)); err != nil || format != "png" || size.Width != 400 {
		t.Errorf("a.png is a %s %d wide: %v", format, size.Width, err)
	}
}

func TestViewServesUntilInterrupted(t *testing.T) {
	enterSceneWithGap(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, out := io.Pipe()
	status := make(chan int, 1)
	go func() {
		defer out.Close()
		status <- execute(ctx, []string{"view", "gap.toml"}, &command.Console{Out: out, Err: io.Discard})
	}()
	address, _ := bufio.NewReader(printed).ReadString('\n')
	if !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("the address is %q", address)
	}
	response, err := http.Get(strings.TrimSpace(address) + "state")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if state, _ := io.ReadAll(response.Body); !bytes.Contains(state, []byte(`"no_path":1`)) {
		t.Errorf("the state is %s", state)
	}
	interrupt()
	if got := <-status; got != 0 {
		t.Errorf("the exit status is %d", got)
	}
}
