package scene

import (
	"image/color"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/crowd"
)

// line takes two lines of a scene.
const line = "[graph]\npoints = [[0, 0], [10, 0], [20, 0]]\n"

// write puts a scene in a new folder, with other files given as name and contents.
func write(t *testing.T, text string, files ...string) string {
	t.Helper()
	folder := t.TempDir()
	for file := range slices.Chunk(append(files, "scene.toml", text), 2) {
		if err := os.WriteFile(filepath.Join(folder, file[0]), []byte(file[1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(folder, "scene.toml")
}

func load(t *testing.T, text string, files ...string) *Scene {
	t.Helper()
	s, err := Load(t.Context(), write(t, text, files...), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func start(t *testing.T, s *Scene, frames int) *Run {
	t.Helper()
	r, err := s.Start(t.Context())
	for err == nil && r.Frame() < frames {
		err = r.Next(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func expect[T any](t *testing.T, what string, got, want T) {
	if t.Helper(); !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func TestDefaultsAreTheEnginesEvenInTablesThatAreOff(t *testing.T) {
	const off = `path = { enabled = false, smooth = true }
avoidance = { enabled = false, walls = "missing.obj" }
course = { enabled = false }
cost = { enabled = false, turn = {} }
particles = { enabled = false, count = 5 }
`
	for _, text := range []string{line, off + line} {
		s := load(t, text)
		expect(t, "settings", s.Settings, throng.DefaultSettings())
		expect(t, "fps, frames and particles", []float64{s.FPS, float64(s.Frames), float64(s.Count())}, []float64{30, 300, 0})
		expect(t, "display", s.Display, Display{true, color.NRGBA{255, 176, 0, 255}})
	}
}

func TestEverySettingIsRead(t *testing.T) {
	s := load(t, `version = 1
seed = -1
up = "Y"
search_budget = 1e3
path = { move_to_path = "off", invert = true, relative_position = 1, relative_position_var = 2, smooth = true, smooth_samples = 3.0, spread = 4 }
travel = { speed = [[0, 1], [2, 3.5]], speed_var = 5, velocity_blend = 6 }
cost = { reference_weight = 7, turn = { weight = 8, ramp = [[9, 1]] }, custom.channel = "risk" }
kind = { name = "van", graphs = ["main"], traversable_tags = [0, 31], priority = 2, layer = 3, avoids = [1, 2] }
display = { show_paths = false, path_colour = "#1a2" }
[avoidance]
radius = 1
height = 3
neighbor_distance = 4
max_neighbors = 5
time_horizon = 6
wall_time_horizon = 7
crowded = { density_threshold = 0.5, return_after_being_pushed_away = true }
`+line+"channels.risk = [0, 0, 0]")
	expect(t, "settings", s.Settings, throng.Settings{
		Enabled: true, Seed: math.MaxUint64, Up: throng.YUp, SearchBudget: 1000,
		Path:   throng.Path{MoveToPath: throng.StayOffPath, Invert: true, RelativePosition: 1, RelativePositionVar: 2, Smooth: true, SmoothSamples: 3, Spread: 4},
		Travel: throng.Travel{Speed: 1, SpeedKeys: []throng.SpeedKey{{Speed: 1}, {Time: 2, Speed: 3.5}}, SpeedVar: 5, VelocityBlend: 6},
		Cost:   cost.Settings{ReferenceWeight: 7, Turn: &cost.Turn{Weight: 8, Ramp: cost.Curve{{9, 1}}}, PenaltyChannel: "risk"},
		Kinds:  []throng.Kind{{Kind: cost.Kind{Name: "van", Graphs: 1, TraversableTags: math.MinInt32 | 1}, Priority: 2, Layer: 3, Avoids: 6}},
		Avoidance: &crowd.Settings{
			Radius: 1, Height: 3, NeighbourDistance: 4, MaxNeighbours: 5, TimeHorizon: 6, WallTimeHorizon: 7,
			Crowded: crowd.Crowded{Enabled: true, DensityThreshold: 0.5, ReturnAfterBeingPushedAway: true},
		},
	})
	expect(t, "display", s.Display, Display{false, color.NRGBA{0x11, 0xaa, 0x22, 255}})
}

func TestACourseInTables(t *testing.T) {
	c := load(t, line+`[course]
segments = [["a", 0]]
start = "a"
end = 0
start_position = { name = "pit", position = [1, 2], rotation = [0, 0, 1, 0] }
[[course.checkpoint]]
name = "a"
waypoint = 2
graph = 0
radius = 3
side_padding = [1, 0.5]
recovery = "pit"
fields = { note = { grade = 3, tight = [true] } }
[[course.checkpoint]]
id = 0
position = [5, 0]
radius = 1
`).Course
	first := c.Checkpoints[0]
	expect(t, "anchor", *first.Waypoint, course.Anchor{Graph: "main", ID: 2, RadiusScale: 1, Required: true})
	expect(t, "ids", []int64{first.ID, c.Checkpoints[1].ID, *c.Start, *c.End}, []int64{1, 0, 1, 0})
	expect(t, "segments", c.Segments, []course.Segment{{From: 1, To: 0}})
	expect(t, "padding", [2]float64{first.PadLeft, first.PadRight}, [2]float64{1, 0.5})
	expect(t, "field", string(first.Fields["note"]), `{"grade":3,"tight":[true]}`)
	expect(t, "recovery", c.StartPositions[0].Pose, course.Pose{Position: throng.Vec{X: 1, Y: 2}, Rotation: course.Quat{Z: 1}})
}

func TestEncodingsAndLineEnds(t *testing.T) {
	const plain = line + "name = \"Straße\"\n"
	windows := strings.ReplaceAll(plain, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(windows)
	legacy, _ := charmap.Windows1252.NewEncoder().String(windows)
	for _, text := range []string{"\ufeff" + plain, windows, wide, legacy, strings.ReplaceAll(plain, "\n", "\r")} {
		expect(t, "graphs", load(t, text).Graphs, load(t, plain).Graphs)
	}
}

func TestAScatterIsEvenAndDependsOnSeedAndIDAlone(t *testing.T) {
	places := func(top, count string) (all []throng.Vec) {
		e := start(t, load(t, top+"enabled = false\ngraph.points = [[0, 10], [8, 14]]\nparticles.count = "+count), 0).Engine
		for row := range e.Len() {
			all = append(all, e.Positions().At(row))
		}
		return all
	}
	many := places("", "80_000") // more than one batch
	var cells [8][4]int
	for _, p := range many {
		cells[min(int(p.X), 7)][min(int(p.Y-10), 3)]++
	}
	for _, column := range cells {
		if slices.Min(column[:]) < 2300 || slices.Max(column[:]) > 2700 {
			t.Errorf("unit squares hold %v, want about 2500", column)
		}
	}
	expect(t, "the first few", places("", "9"), many[:9])
	if slices.Equal(places("seed = 1\n", "9"), many[:9]) {
		t.Error("the seed changes nothing")
	}
}

func TestChangesKeepChannelsByIDAndEditsToTheRun(t *testing.T) {
	s := load(t, "cost.custom.channel = 'toll'\n"+line+`channels = { id = [5, 6, 7], toll = [1, 2, 3] }
[[graph.change]]
frame = 1
points = [[20, 0], [30, 0], [0, 0]]
channels = { id = [7, 8, 5] }
[[graph.change]]
frame = 0
channels = { id = [7], toll = [9] }
`)
	s.Graphs[0].MaxNeighbours = 3
	g := start(t, s, 2).Graphs[0]
	expect(t, "tolls", g.Channels["toll"], []float64{9, 0, 1})
	expect(t, "cap", g.MaxNeighbours, 3)
	expect(t, "tolls after a restart", start(t, s, 0).Graphs[0].Channels["toll"], []float64{1, 2, 3})
}

func TestGraphsHoldTheChannelsThatAreReadOrAskedFor(t *testing.T) {
	path := write(t, line+"channels = { red = [1, 2, 3], heat = [4, 5, 6], Risk = [7, 8, 9] }\n[cost.custom]\nchannel = 'risk'")
	s, err := Load(t.Context(), path, Options{Channels: []string{"heat"}})
	expect(t, "error", err, nil)
	expect(t, "channels", s.Graphs[0].Channels, map[string][]float64{"heat": {4, 5, 6}, "risk": {7, 8, 9}})
}

func TestAnEmptyListOfEdgesJoinsNothing(t *testing.T) {
	r := start(t, load(t, "[graph]\npoints = [[0, 0], [0, 0], [1, 0]]\nedges = []"), 0)
	expect(t, "radius", r.Graphs[0].ConnectRadius, 0)
	expect(t, "edges", len(slices.Collect(r.Engine.Graphs()[0].Links())), 0)
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"graph.file = 'floor.obj'":                                      `up = "y"`,
		"graph.file = 'floor.obj'\nup = 'z'":                            "",
		line + "columns.x = 'east'":                                     "line 3: columns has no effect",
		line + "[particles]\npoints = [[0, 0]]\nbox = [[0, 0], [1, 1]]": "line 5: box has no effect",
	} {
		got := strings.Join(load(t, text, "floor.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n").Warnings, "\n")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s\nwarned %q, want %q", text, got, want)
		}
	}
}

func TestAMapBringsItsWallsAndInputsAreListed(t *testing.T) {
	s := load(t, "graph.file = 'm#.map'\navoidance.walls = [[[9, 9], [9, 8]]]\n",
		"m0.map", "type octile\nheight 1\nwidth 2\nmap\n..\n", "m1.map", "type octile\nheight 1\nwidth 3\nmap\n.@.\n")
	expect(t, "walls of one room and of two", []int{len(s.Walls), len(start(t, s, 2).Engine.Walls())}, []int{1 + 4, 1 + 8})
	expect(t, "inputs", len(s.Inputs), 3)
}

func TestTheManualHasEveryKey(t *testing.T) {
	var manual string
	for _, page := range []string{"../docs/scenes.md", "../docs/courses.md"} {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		manual += string(text)
	}
	for table, keys := range schema {
		for key := range strings.FieldsSeq(keys) {
			if !strings.Contains(manual, "`"+key+"`") {
				t.Errorf("the manual lacks %s in [%s]", key, table)
			}
		}
	}
}
