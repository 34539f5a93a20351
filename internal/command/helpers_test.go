package command_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng-sim/throng/internal/command"
	"github.com/throng-sim/throng/scene"
)

// road is three waypoints ten apart, a particle on the first and a target on the
// last. The particle covers one unit a frame.
const road = `
fps = 10
frames = 30
graph = { points = [[0, 0], [10, 0], [20, 0]], connect_radius = 11 }
particles.points = [[0, 0]]
target.points = [[20, 0]]
travel.speed = 10
`

// A stage is a scene in a folder of its own.
type stage struct {
	*testing.T
	folder  string
	options scene.Options
	// said is the standard error of the last command.
	said bytes.Buffer
}

// setUp stages the road, with changes as for --set.
func setUp(t *testing.T, changes ...string) *stage {
	s := &stage{T: t, folder: t.TempDir(), options: scene.Options{Set: changes}}
	return s.file("scene.toml", road)
}

func (s *stage) path(name string) string { return filepath.Join(s.folder, name) }

func (s *stage) file(name, contents string) *stage {
	s.must(os.WriteFile(s.path(name), []byte(contents), 0o644))
	return s
}

func (s *stage) must(err error) {
	if s.Helper(); err != nil {
		s.Fatal(err)
	}
}

// call runs a command, and returns its standard output.
func (s *stage) call(do func(*command.Console, *scene.Scene) error) string {
	s.Helper()
	var out strings.Builder
	s.said.Reset()
	console := &command.Console{Out: &out, Err: &s.said}
	loaded, err := console.Load(s.Context(), s.path("scene.toml"), s.options)
	s.must(err)
	s.must(do(console, loaded))
	return out.String()
}

func (s *stage) run(o command.RunOptions) string {
	s.Helper()
	return s.call(func(c *command.Console, loaded *scene.Scene) error { return command.Run(s.Context(), c, loaded, o) })
}

func (s *stage) frames() table { return s.parse(s.run(command.RunOptions{Every: 1})) }

func (s *stage) end() table { return s.parse(s.run(command.RunOptions{})) }

func (s *stage) arrivals() table {
	return s.parse(s.run(command.RunOptions{NoOutput: true, Arrivals: "-"}))
}

func (s *stage) events() table {
	return s.parse(s.run(command.RunOptions{NoOutput: true, Events: "-"}))
}

func (s *stage) routes() table {
	return s.parse(s.call(func(c *command.Console, loaded *scene.Scene) error { return command.Routes(s.Context(), c, loaded, "") }))
}

func (s *stage) edges() table {
	return s.parse(s.call(func(c *command.Console, loaded *scene.Scene) error { return command.Graph(s.Context(), c, loaded, "") }))
}

func (s *stage) parse(text string) table {
	reader := csv.NewReader(strings.NewReader(text))
	header, err := reader.Read()
	s.must(err)
	t := table{T: s.T, header: header}
	for row, err := reader.Read(); err != io.EOF; row, err = reader.Read() {
		s.must(err)
		t.rows = append(t.rows, row)
	}
	return t
}

// list writes a TOML list of n items.
func list(n int, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func xy(x, y float64) string { return fmt.Sprintf("[%.10g, %.10g]", x, y) }

// heap is a change that puts n particles on one point of the road.
func heap(n int, x float64) string {
	return fmt.Sprintf("particles={ count = %d, box = [%s, %[2]s] }", n, xy(x, 0))
}

func (s *stage) read(name string) string {
	contents, err := os.ReadFile(s.path(name))
	s.must(err)
	return string(contents)
}
