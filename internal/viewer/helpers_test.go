package viewer

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/throng-sim/throng/scene"
)

const west = 5_400_000

// yard is a scene on an 11 by 7 grid, with its target at the middle of the right
// side. It has y up and map coordinates, so that a slip in either shows.
func yard(particles int) string {
	var points []string
	for i := range 11 * 7 {
		points = append(points, fmt.Sprintf("[%d, 7, %d]", west+i%11, -i/11))
	}
	return fmt.Sprintf(`
up = "y"
[graph]
points = [%s]
connect_radius = 1.5
max_neighbours = 8
[target]
points = [[5400010, 7, -3]]
[particles]
count = %d
box = [[5400000, 7, -6], [5400004, 7, 0]]
[travel]
speed = 0.5
speed_var = 20
`, strings.Join(points, ", "), particles)
}

// A server is a viewer that runs until its test ends.
type server struct {
	t   *testing.T
	url string
	// stop ends it before the test does.
	stop func()
}

func serve(t *testing.T, sceneText string, o Options) server {
	t.Helper()
	path := filepath.Join(t.TempDir(), "scene.toml")
	must(t, os.WriteFile(path, []byte(sceneText), 0o600))
	return serveFile(t, path, 0, o)
}

func serveFile(t *testing.T, path string, port int, o Options) server {
	t.Helper()
	s, err := scene.Load(t.Context(), path, scene.Options{})
	must(t, err)
	v, err := New(t.Context(), s, o)
	must(t, err)
	listener, err := Listen(port)
	must(t, err)

	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- v.Serve(ctx, listener) }()
	end := sync.OnceFunc(func() {
		stop()
		must(t, <-ended)
		v.Close()
	})
	t.Cleanup(end)
	return server{t, "http://" + listener.Addr().String(), end}
}

// ask sends a request, with headers as name and value in turn.
func (s server) ask(method, path, body string, headers ...string) (status int, answer string) {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	must(s.t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	must(s.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(s.t, err)
	return response.StatusCode, string(text)
}

func (s server) state() state {
	s.t.Helper()
	var now state
	_, text := s.ask("GET", "/state", "")
	must(s.t, json.Unmarshal([]byte(text), &now))
	return now
}

// set uses a control that must be accepted. The value is JSON.
func (s server) set(name, value string) state {
	s.t.Helper()
	if status, answer := s.ask("POST", "/control", fmt.Sprintf(`{"name": %q, "value": %s}`, name, value)); status != http.StatusOK {
		s.t.Fatalf("%s = %s: status %d: %s", name, value, status, answer)
	}
	return s.state()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
