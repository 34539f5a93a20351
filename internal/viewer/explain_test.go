package viewer

import (
	"maps"
	"math"
	"net/http"
	"reflect"
	"slices"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/throng-sim/throng/internal/sketch"
)

func TestEditsAsSceneTextGiveTheEditedScene(t *testing.T) {
	s := serve(t, yard(40), Options{Paused: true})
	loaded := s.state()
	for name, value := range map[string]string{
		"connect_radius": "1.1", "max_neighbours": "3", "speed": "3", "smooth": "true", "turn_weight": "2.5",
		"show_paths": "false", "path_color": `"#0080ff"`, "target": `{"position": [5400001.25, 7, -2]}`,
	} {
		s.set(name, value)
	}
	var merged, edits map[string]any
	status, text := s.ask("GET", "/edits", "")
	must(t, toml.Unmarshal([]byte(yard(40)), &merged))
	must(t, toml.Unmarshal([]byte(text), &edits))
	for name, table := range edits {
		if list, ok := table.([]any); ok {
			table = list[0]
		}
		if old, ok := merged[name].(map[string]any); ok {
			maps.Copy(old, table.(map[string]any))
		} else {
			merged[name] = table
		}
	}
	sceneText, err := toml.Marshal(merged)
	must(t, err)
	if got, want := serve(t, string(sceneText), Options{Paused: true}).state(), s.state(); status != http.StatusOK || !reflect.DeepEqual(got, want) {
		t.Errorf("%s\ngives %+v\nwant  %+v", text, got, want)
	}

	if got := s.set("reset", "null"); !reflect.DeepEqual(got, loaded) {
		t.Errorf("a reset gives %+v, want %+v", got, loaded)
	}
	if _, text := s.ask("GET", "/edits", ""); text != "" {
		t.Errorf("after a reset the edits are %q", text)
	}
}

// A lap of the square is 40 long, and the line is 4 from where they start.
func TestStandingsKeepTimesAndRemovedFinishers(t *testing.T) {
	s := serve(t, `
		fps = 1
		start_frame = 100
		graph = { points = [[0, 0], [10, 0], [10, 10], [0, 10]], edges = [[0, 1], [1, 2], [2, 3], [3, 0]], one_way = true }
		particles = { points = [[0, 0], [0, 0]], channels = { id = ["slow", "quick"], speed_scale = [2, 8] } }
		target = { mode = "course", on_arrival = "remove" }
		course = { closed = true, laps = 2, checkpoint = [{ position = [4, 0], radius = 1, normal = [1, 0] }, { position = [10, 10], radius = 1 }] }
	`, Options{Paused: true})
	s.steps(25)
	h, _ := s.frame("")
	quick, slow := h.Standings[0], h.Standings[1]
	if quick.Label != "quick" || !quick.Finished || quick.At != nil || math.Abs(quick.Time-10.5)+math.Abs(quick.BestLap-5) > 1e-4 {
		t.Errorf("the winner is %+v", quick)
	}
	if slow.Finished || slow.Lap != 2 || slow.At == nil || math.Abs(slow.BestLap-20) > 1e-4 || h.State.Frame != 125 {
		t.Errorf("at frame %d the second is %+v", h.State.Frame, slow)
	}
	s.set("restart", "null")
	if h, _ := s.frame(""); h.Standings[0].Finished || h.Standings[0].BestLap != 0 {
		t.Errorf("after a restart the leader is %+v", h.Standings[0])
	}
}

func TestDensityIsParticlesInASquareUnit(t *testing.T) {
	// A tenth of a crowd is sampled: on the left one to a square unit, and on the right four.
	var sample []sketch.Particle
	for i := range 400 {
		x, y := float32(i%20), float32(i/20)
		sample = append(sample, sketch.Particle{At: sketch.Point{x, y}}, sketch.Particle{At: sketch.Point{40 + x/2, y / 2}})
	}
	densities := appendDensities(nil, sample, 10*len(sample), 2)
	const middle = 2 * (20*10 + 10)
	if got := densities[middle : middle+2]; !slices.Equal(got, []float64{10, 40}) {
		t.Errorf("the densities are %v, want 10 and 40", got)
	}
}
