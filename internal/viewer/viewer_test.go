package viewer

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"
)

func TestControlsTakeEffectAndOutlastARestart(t *testing.T) {
	s := serve(t, yard(40), Options{Paused: true})
	if got := s.set("step", "null").Frame; got != 1 {
		t.Errorf("a step leads to frame %d", got)
	}
	const sides = 10*7 + 11*6
	if got := s.set("connect_radius", "1.1").Edges; got != sides {
		t.Errorf("a radius of 1.1 gives %d edges, want %d", got, sides)
	}
	if got := s.set("max_neighbours", "3").Edges; got >= sides {
		t.Errorf("3 neighbours give %d edges, want fewer than %d", got, sides)
	}
	s.set("speed", "3")
	s.set("smooth", "true")
	s.set("turn_weight", "2.5")
	s.set("show_paths", "false")
	s.set("path_color", `"#0080FF"`)
	s.set("target", `{"goal": 0, "index": 0, "position": [1, 2, 0]}`)

	now := s.set("restart", "null")
	got := fmt.Sprint(now.Frame, now.ConnectRadius, now.MaxNeighbours, now.Speed, now.Smooth, now.TurnWeight, now.ShowPaths, now.PathColor, now.Targets)
	if want := "0 1.1 3 3 true 2.5 false [0 128 255] [[[1 2 0]]]"; got != want {
		t.Errorf("after a restart: %s, want %s", got, want)
	}
}

func TestBadControlsChangeNothing(t *testing.T) {
	s := serve(t, yard(40), Options{Paused: true})
	before := s.state()
	for body, want := range map[string]string{
		`{"name": "speed", "value": -1}`:                                 "speed",
		`{"name": "speed", "value": null}`:                               "speed must be a number",
		`{"name": "speed"}`:                                              "speed must be a number",
		`{"name": "speed", "value": 1e999}`:                              "speed must be a number",
		`{"name": "connect_radius", "value": -2}`:                        "connect_radius",
		`{"name": "max_neighbours", "value": 65}`:                        "64",
		`{"name": "max_neighbours", "value": 2.5}`:                       "a whole number",
		`{"name": "turn_weight", "value": -1}`:                           "weight",
		`{"name": "path_color", "value": "#12345z"}`:                     "a colour",
		`{"name": "target", "value": {"index": 1, "position": [0,0,0]}}`: "no target 1",
		`{"name": "target", "value": {"goal": -1, "position": [0,0,0]}}`: "goal -1",
		`{"name": "target", "value": {"position": [0, 0]}}`:              "[x, y, z]",
		`{"name": "target", "value": {"position": [1e300, 0, 0]}}`:       "target",
		`{"name": "sped", "value": 1}`:                                   "no control",
		`{"name": "step"} {"name": "step"}`:                              "not one control",
		`{"speed": 2}`:                                                   "not one control",
	} {
		if status, answer := s.ask("POST", "/control", body); status != http.StatusBadRequest || !strings.Contains(answer, want) {
			t.Errorf("%s: status %d, %q; want 400 and %q", body, status, answer, want)
		}
	}
	if after := s.state(); !reflect.DeepEqual(before, after) {
		t.Errorf("the state went from %+v to %+v", before, after)
	}
	if after := s.set("restart", "null"); !reflect.DeepEqual(before, after) {
		t.Errorf("a restart went from %+v to %+v", before, after)
	}
}

func TestOnlyItsOwnPageAndProgramsAreServed(t *testing.T) {
	s := serve(t, yard(40), Options{Paused: true})
	for _, c := range []struct {
		request string
		headers []string
		want    int
	}{
		{"GET /", nil, 200},
		{"GET /page/main.js", nil, 200},
		{"GET /state", []string{"Host", "localhost:9000", "Origin", "http://localhost:9000"}, 200},
		{"GET /", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"}, 200},
		{"GET /", []string{"Host", "other.example"}, 403},
		{"GET /state", []string{"Host", "localhost.other.example", "Origin", "http://localhost.other.example"}, 403},
		{"GET /page/frame", []string{"Sec-Fetch-Site", "same-site"}, 403},
		{"POST /control", []string{"Origin", "http://other.example"}, 403},
		{"POST /control", []string{"Origin", "http://127.0.0.1:1"}, 403},
		{"POST /control", []string{"Origin", "null"}, 403},
		{"GET /control", nil, 405},
		{"GET /viewer.go", nil, 404},
		{"GET /page/..%2fviewer.go", nil, 404},
		{"GET /page/", nil, 404},
	} {
		method, path, _ := strings.Cut(c.request, " ")
		if status, _ := s.ask(method, path, `{"name": "step"}`, c.headers...); status != c.want {
			t.Errorf("%s %q: status %d, want %d", c.request, c.headers, status, c.want)
		}
	}
	if frame := s.state().Frame; frame != 0 {
		t.Errorf("refused requests led to frame %d", frame)
	}
}

// frame returns a frame's header, and the bytes in each array.
func (s server) frame(query string) (h header, sizes map[string]int) {
	_, answer := s.ask("GET", "/page/frame?"+query, "")
	end := 4 + int(binary.LittleEndian.Uint32([]byte(answer)))
	must(s.t, json.Unmarshal([]byte(answer[4:end]), &h))
	sizes = map[string]int{}
	for _, a := range h.Arrays {
		sizes[a.Name], end = a.Bytes, end+a.Bytes
	}
	if end != len(answer) {
		s.t.Errorf("the header describes %d bytes of %d", end, len(answer))
	}
	return h, sizes
}

func TestFramesAreBoundedAndSendTheGroundOnce(t *testing.T) {
	const dotBytes = 20
	s := serve(t, yard(400_000), Options{})
	if s.state().Playing {
		t.Error("it plays before any page has shown it")
	}
	first, sizes := s.frame("particles=1000000")
	if drawn := sizes["particles"] / dotBytes; drawn < mostParticles*0.98 || drawn > mostParticles*1.02 || !first.PathsSampled {
		t.Errorf("%d particles are sent, want about %d; paths sampled: %v", drawn, mostParticles, first.PathsSampled)
	}
	if got := sizes["waypoints"] / dotBytes; got != 77 {
		t.Errorf("%d waypoints are sent, want 77", got)
	}
	second, _ := s.frame(fmt.Sprintf("seen=%d&ground=%d", first.Version, first.Ground.Version))
	if second.Ground != nil || second.State.Frame <= first.State.Frame {
		t.Errorf("after frame %d comes frame %d, with the ground %v", first.State.Frame, second.State.Frame, second.Ground)
	}
}
