package command_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/throng-sim/throng/internal/command"
	"github.com/throng-sim/throng/scene"
	"github.com/throng-sim/throng/soa"
)

// example stages one of the example scenes.
func example(t *testing.T, name string, changes ...string) *stage {
	s := setUp(t, changes...)
	s.must(os.CopyFS(s.folder, os.DirFS("../../examples")))
	return s.file("scene.toml", s.read(name+".toml"))
}

const smallCity = "particles.count=5000" // more than one page of output

func TestEveryExampleDoesWhatItSays(t *testing.T) {
	checks := map[string]func(*stage){
		"first": func(s *stage) { s.end().count(3).reads("status", "arrived") },
		"chase": func(s *stage) { s.end().count(300).is("x", 30).is("y", 12) },
		"army": func(s *stage) {
			s.parse(s.run(command.RunOptions{UntilDone: true})).count(800).reads("arrived", "true").keepsApart(0.72)
		},
		"banner": func(s *stage) { s.arrivals().count(360).spans("target", 0, 2, 0) },
		"hall":   func(s *stage) { s.arrivals().count(304).averages("target", 0.5, 0.1) },
		"stadium": func(s *stage) {
			s.options.Set = []string{"particles.count=600", "graph.spacing=4", "fps=5", "frames=600"}
			s.arrivals().count(600).spans("target", 0, 9, 0)
		},
		"day": func(s *stage) {
			arrivals := s.arrivals().count(3 * 1200)
			arrivals.of(0).reads("stop", "0", "1", "2", "3")
		},
		"hills": func(s *stage) {
			frames := s.parse(s.run(command.RunOptions{Every: 30}))
			frames.last().count(200).reads("arrived", "true")
			frames.within("y", 50, 60).reads("kind", "cart")
			frames.within("x", 40, 55).within("y", 0, 50).reads("kind", "goat")
		},
		"race": func(s *stage) {
			events := s.events()
			events.of(0).reads("checkpoint", "line", "hairpin", "back straight", "line", "hairpin", "back straight", "line")
			events.of(1).reads("checkpoint", "line", "chicane", "back straight", "line", "chicane", "back straight", "line")
		},
		"city": func(s *stage) {
			s.options.Set = []string{smallCity}
			s.routes().reads("status", "ok").spans("target", 0, 2, 0)
		},
	}
	scenes, _ := filepath.Glob("../../examples/*.toml")
	for _, path := range scenes {
		name := strings.TrimSuffix(filepath.Base(path), ".toml")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if checks[name] == nil {
				t.Fatal("this example has no test")
			}
			s := example(t, name)
			if checks[name](s); strings.Contains(s.said.String(), "warning") {
				t.Error(&s.said)
			}
		})
	}
}

func TestWorkersAndKernelsChangeNothing(t *testing.T) {
	for name, changes := range map[string][]string{
		"city": {smallCity, "frames=30", "particles.birth="}, "chase": nil, "hall": {"frames=120"}, "race": nil,
	} {
		s, first := example(t, name, changes...), ""
		for _, s.options.Kernel = range soa.Kernels() {
			for _, s.options.Workers = range []int{1, 2, 7} {
				got := s.run(command.RunOptions{Every: 30, Arrivals: s.path("arrivals.csv")}) + s.read("arrivals.csv")
				if first == "" {
					first = got
				} else if got != first {
					t.Errorf("%s differs with %d workers and kernel %v", name, s.options.Workers, s.options.Kernel)
				}
			}
		}
	}
}

func TestShardsAddUpToTheWhole(t *testing.T) {
	for name, changes := range map[string][]string{
		"city": {smallCity, "frames=60", "target.selection=random"}, "hills": nil, "chase": nil, "race": nil,
	} {
		s := example(t, name, changes...)
		rows := func() []string {
			frames := s.run(command.RunOptions{Every: 20, Arrivals: s.path("arrivals.csv"), Events: s.path("events.csv")})
			return slices.Concat(body(frames), body(s.read("arrivals.csv")), body(s.read("events.csv")))
		}
		whole, parts := rows(), []string{}
		for index := range 7 {
			s.options.Shard = scene.Shard{Index: index + 1, Count: 7}
			parts = append(parts, rows()...)
		}
		if slices.Sort(whole); !slices.Equal(whole, slices.Sorted(slices.Values(parts))) {
			t.Errorf("%s: the shards' %d rows are not the whole run's %d", name, len(parts), len(whole))
		}
	}
}

func body(table string) []string { return slices.Collect(strings.Lines(table))[1:] }

// A tripwire calls a function when it is written to.
type tripwire func() error

func (t tripwire) Write(p []byte) (int, error) { return len(p), t() }

func TestAFailedRunLeavesOlderFilesAlone(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	errFull := errors.New("the disk is full")
	for _, c := range []struct {
		trip tripwire
		want error
	}{
		{func() error { return errFull }, errFull},
		{func() error { interrupt(); return nil }, context.Canceled},
	} {
		s := setUp(t).file("arrivals.csv", "older")
		s.call(func(console *command.Console, loaded *scene.Scene) error {
			console.Out = c.trip
			if err := command.Run(ctx, console, loaded, command.RunOptions{Every: 1, Arrivals: s.path("arrivals.csv")}); !errors.Is(err, c.want) {
				t.Errorf("the error is %v, want %v", err, c.want)
			}
			return nil
		})
		if left, _ := os.ReadDir(s.folder); len(left) != 2 || s.read("arrivals.csv") != "older" {
			t.Errorf("after %q there are %v", c.want, left)
		}
	}
}

func TestProgressShowsOnlyOnATerminal(t *testing.T) {
	if bar := (&command.Console{Err: io.Discard}).Progress("counting", 10); bar != nil {
		t.Error("there is a bar without a terminal")
	}
	var screen strings.Builder
	drawn := make(chan struct{}, 100)
	console := &command.Console{ErrIsTerminal: true, Err: io.MultiWriter(&screen, tripwire(func() error { drawn <- struct{}{}; return nil }))}
	bar := console.Progress("counting", 10)
	bar.Set(4)
	select {
	case <-drawn:
	case <-time.After(time.Minute):
	}
	bar.Close()
	if got := screen.String(); !strings.Contains(got, "counting") || !strings.Contains(got, "40%") || !strings.HasSuffix(got, " \r") {
		t.Errorf("the terminal got %q", got)
	}
}
