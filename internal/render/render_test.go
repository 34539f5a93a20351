package render

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/sketch"
	"github.com/throng-sim/throng/scene"
)

// corner has one particle that goes 10 east and then 10 north, in 20 frames.
const corner = `
fps = 10
frames = 5
graph = { points = [[0, 0], [10, 0], [10, 10]], connect_radius = 10 }
particles.points = [[0, 0]]
target.points = [[10, 10]]
travel.speed = 10
`

// In a small picture of corner the scene fills the pixels 20 to 180, y downwards.
var southWest, south, east = image.Pt(20, 180), image.Pt(100, 180), image.Pt(180, 100)

var amber, moving = sketch.Color{0xff, 0xb0, 0}, sketch.StatusColor(throng.Moving)

func small() Options { return Options{Width: 200, Height: 200, Zoom: 1} }

func load(t *testing.T, set ...string) *scene.Scene {
	t.Helper()
	path := filepath.Join(t.TempDir(), "scene.toml")
	must(t, os.WriteFile(path, []byte(corner), 0o600))
	s, err := scene.Load(t.Context(), path, scene.Options{Set: set})
	must(t, err)
	return s
}

func picture(t *testing.T, s *scene.Scene, o Options) image.Image {
	t.Helper()
	var file bytes.Buffer
	_, err := PNG(t.Context(), &file, s, o)
	must(t, err)
	decoded, err := png.Decode(&file)
	must(t, err)
	return decoded
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func colorAt(picture image.Image, at image.Point) sketch.Color {
	r, g, b, _ := picture.At(at.X, at.Y).RGBA()
	return sketch.Color{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8)}
}

func TestWhatIsDrawnWhere(t *testing.T) {
	edge, blue := sketch.Background.Mix(sketch.IslandColor(0), 0.9), sketch.Color{0, 0x40, 0xff}
	gap := []string{"graph.points=[[0,0],[1,0],[10,10]]", "graph.connect_radius=2"}
	for _, c := range []struct {
		name string
		set  []string
		at   image.Point
		want sketch.Color
	}{
		{"the particle", nil, south, moving},
		{"the path ahead", nil, east, amber},
		{"no path behind", nil, image.Pt(60, 180), edge},
		{"nothing", nil, image.Pt(100, 100), sketch.Background},
		{"a path colour", []string{`display.path_color="#0040ff"`}, east, blue},
		{"hidden paths", []string{"display.show_paths=false"}, east, edge},
		{"the first paths, once all have arrived", []string{"frames=30"}, south, amber},
		{"an arrival", []string{"frames=30"}, image.Pt(180, 20), sketch.StatusColor(throng.Arrived)},
		{"a stuck particle", gap, southWest.Add(image.Pt(3, 3)), sketch.StatusColor(throng.NoPath)},
		{"a second island", gap, image.Pt(180, 20), sketch.IslandColor(1)},
		{"a disc", []string{"frames=0", "avoidance.radius=1"}, southWest.Add(image.Pt(0, -13)), moving},
		{"a wall", []string{"avoidance.walls=[[[0,5],[5,5]]]"}, image.Pt(60, 100), sketch.WallColor},
		{"a gate", []string{"course.checkpoint=[{position=[5,5,0],radius=2,normal=[1,0,0]}]"}, image.Pt(100, 115), sketch.Color{0xd9, 0xbc, 0xff}},
	} {
		if got := colorAt(picture(t, load(t, c.set...), small()), c.at); got != c.want {
			t.Errorf("%s: the colour at %v is %x, want %x", c.name, c.at, got, c.want)
		}
	}
}

func TestUpAxisAndMapCoordinatesDoNotChangeThePicture(t *testing.T) {
	want := picture(t, load(t), small())
	for name, spell := range map[string]func(east, north int) string{
		"y": func(east, north int) string { return fmt.Sprintf("[%d,0,%d]", east, -north) },
		"z": func(east, north int) string { return fmt.Sprintf("[%d.125,%d.125]", 636000+east, 54000000+north) },
	} {
		s := load(t, fmt.Sprintf("up=%q", name), "particles.points=["+spell(0, 0)+"]", "target.points=["+spell(10, 10)+"]",
			"graph.points=["+spell(0, 0)+","+spell(10, 0)+","+spell(10, 10)+"]")
		if !reflect.DeepEqual(picture(t, s, small()), want) {
			t.Errorf("up = %q gives another picture", name)
		}
	}
}

func TestCostColoursWaypoints(t *testing.T) {
	o := small()
	o.ByCost = true
	got := picture(t, load(t, "display.show_paths=false"), o)
	for at, level := range map[image.Point]float32{southWest: 1, {180, 180}: 0.5, {180, 20}: 0} {
		if color := colorAt(got, at); color != costRamp.at(level) {
			t.Errorf("the colour at %v is %x, want %x", at, color, costRamp.at(level))
		}
	}
}

func TestPaletteKeepsTheKeyColours(t *testing.T) {
	o := small()
	o.Palette = true
	got := picture(t, load(t), o)
	if _, indexed := got.(*image.Paletted); !indexed || colorAt(got, south) != moving || colorAt(got, east) != amber {
		t.Errorf("a %T with the particle in %x and the path in %x", got, colorAt(got, south), colorAt(got, east))
	}
}

func TestManyParticlesAreShadedByDensity(t *testing.T) {
	s := load(t, "frames=0", `path.move_to_path="off"`, "display.show_paths=false")
	s.Particles = throng.Particles{}
	for i := range 2 * mostDots {
		share := float64(i) / (2 * mostDots) // thickest in the west
		s.Particles.Positions = append(s.Particles.Positions, throng.Vec{X: 10 * share * share, Y: 4 + 2*math.Mod(float64(i)*math.Phi, 1)})
	}
	got := picture(t, s, small())
	thick, thin := colorAt(got, image.Pt(24, 100)), colorAt(got, image.Pt(160, 100))
	if thick[1] <= thin[1] || thin[2] <= sketch.Background[2] {
		t.Errorf("the thick end is %x and the thin end %x", thick, thin)
	}
}

func TestOddScenesAndCameras(t *testing.T) {
	side, far := 90.0, throng.Vec{X: 1e14}
	for _, s := range []*scene.Scene{
		load(t), load(t, "enabled=false"),
		load(t, "graph.points=[[0,0]]", "target.points=[[0,0]]"),
		load(t, "graph.points=[[0,0,0],[0,0,1e-9]]", "target.points=[[0,0]]"),
		load(t, "target.points=[[1e9,0]]"),
	} {
		for _, o := range []Options{
			{Zoom: 1, Title: strings.Repeat("長\n", 99)}, {Zoom: 10000, ByCost: true}, {Zoom: 0.01, Tilt: &side}, {Zoom: 10000, Centre: &far},
		} {
			o.Width, o.Height, o.Legend = 400, 200, true
			if got := colorAt(picture(t, s, o), image.Pt(399, 0)); got != panelColor {
				t.Errorf("%+v: the legend's corner is %x", o, got)
			}
		}
	}
}

func TestGIFDecodesToTheFrames(t *testing.T) {
	o := small()
	o.Every, o.From = 10, 5
	var file bytes.Buffer
	_, err := GIF(t.Context(), &file, load(t, "frames=20"), o)
	must(t, err)
	decoded, err := gif.DecodeAll(&file)
	must(t, err)
	if want := []int{100, 50, 100}; !reflect.DeepEqual(decoded.Delay, want) || decoded.LoopCount != 0 {
		t.Fatalf("the delays are %v, want %v; the loop count is %d", decoded.Delay, want, decoded.LoopCount)
	}
	for i, frames := range []string{"frames=5", "frames=15"} {
		want := picture(t, load(t, frames), o)
		for y := range o.Height {
			for x := range o.Width {
				shown := decoded.Image[i]
				if shown.ColorIndexAt(x, y) == transparent {
					shown = decoded.Image[0]
				}
				if at := image.Pt(x, y); difference(colorAt(shown, at), colorAt(want, at)) > 40*40 {
					t.Fatalf("%s: %v is %x, want %x", frames, at, colorAt(shown, at), colorAt(want, at))
				}
			}
		}
	}
}

func TestAGIFDrawsParticlesOnWholePixels(t *testing.T) {
	// The particle goes 0.16 of a pixel in each frame, so the second picture is the same as the first.
	o := small()
	o.Every = 1
	var file bytes.Buffer
	_, err := GIF(t.Context(), &file, load(t, "frames=4", "travel.speed=0.1", "display.show_paths=false"), o)
	must(t, err)
	decoded, err := gif.DecodeAll(&file)
	must(t, err)
	changed := func(i int) int { return o.Width*o.Height - bytes.Count(decoded.Image[i].Pix, []byte{transparent}) }
	if changed(1) != 0 || changed(4) == 0 {
		t.Errorf("%d pixels change after 0.16 of a pixel, and %d after 0.64; want none, and then some", changed(1), changed(4))
	}
}

func TestCancellingStopsAnAnimation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	o := small()
	o.Stepped = func(int) { cancel() }
	if _, err := GIF(ctx, io.Discard, load(t), o); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}
