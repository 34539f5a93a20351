package write

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/throng-sim/throng/spatial"
)

const awkward = "=1+\"2\", \\ café\nend_header\n}"

var (
	farAway     = spatial.Vec{X: 323000, Y: 5400000.1}
	formats     = []string{"a.csv", "a.ply", "a.usda"}
	withAllData = Options{FPS: 24, Statuses: []string{"moving", "arrived"}, Channels: []string{"my name", "x", "heading", "orient", "target"}}
)

// twoParticles has the second particle at the origin plus (number + 0.1, 0.001, -2).
func twoParticles(number int, origin spatial.Vec) *Frame {
	position := [3][]float32{{0, float32(number) + 0.1}, {0, 0.001}, {0, -2}}
	return &Frame{
		Number: number, Origin: origin, IDs: []int64{3, 1<<53 - 1}, Position: position, PathPoint: position,
		Velocity: [3][]float32{{0, 1.5}, {0, 0}, {0, 0}}, Heading: [3][]float32{{1, -1}, {0, 0}, {0, 0}},
		PathPercent: []float32{100, 12.5}, Arrived: []bool{true, false}, Status: []uint8{1, 0}, Target: []int64{5, -1},
		Channels: []Channel{{Name: "x", Numbers: []float64{0.1, 1e300}}, {Name: "my name", Text: []string{"plain", awkward}}},
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if printed := strings.TrimSpace(fmt.Sprintln(got...)); printed != want {
		t.Errorf("got  %s\nwant %s", printed, want)
	}
}

func save(t testing.TB, path string, options Options, frames ...*Frame) string {
	t.Helper()
	s, err := NewFrames(t.Context(), path, options)
	must(t, err)
	defer s.Discard()
	for _, f := range frames {
		must(t, s.Write(f))
	}
	must(t, s.Close())
	return path
}

func files() []string {
	names, _ := filepath.Glob("*")
	return names
}

func TestCSV(t *testing.T) {
	t.Chdir(t.TempDir())
	file, err := os.ReadFile(save(t, "a.CSV", withAllData, new(Frame), twoParticles(1, farAway), twoParticles(2, farAway)))
	must(t, err)
	rows, err := csv.NewReader(strings.NewReader(string(file))).ReadAll()
	must(t, err)
	expect(t, "5 [status my name x_2 heading_x heading_y heading_z orient_x orient_y orient_z orient_w target]", len(rows), rows[0][13:])
	expect(t, "[2 9007199254740991 323002.1 5400000.101 -2 1.5 0 0 323002.1 5400000.101 -2 12.5 false moving '"+
		awkward+" 1e+300 -1 0 0 0 0 1 0 ]", rows[4])
}

func TestTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"plain": "plain", "-5": "-5", "-5+A1": "'-5+A1", "@SUM(A1)": "'@SUM(A1)", "  =1": "'  =1", "\tx": "\"'\tx\"",
		"a;=1": `"a;=1"`, "#7": `"#7"`, `5"`: `"5"""`, "": "",
	} {
		var out strings.Builder
		table := NewTable(&out, text, "b")
		table.IDs([]int64{1, 2})
		table.Float32(0.1)
		must(t, errors.Join(table.EndRow(), table.Flush()))
		if out.String() != want+",b\n1 2,0.1\n" {
			t.Errorf("%q became %q", text, out.String())
		}
	}
}

func TestFilePerFrame(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range formats {
		save(t, "####."+name, withAllData, twoParticles(7, farAway), twoParticles(12345, farAway))
	}
	expect(t, "[0007.a.csv 0007.a.ply 0007.a.usda 12345.a.csv 12345.a.ply 12345.a.usda]", files())

	s, err := NewFrames(t.Context(), "####.a.csv", Options{Statuses: withAllData.Statuses, Inputs: []string{"0007.a.csv"}})
	must(t, err)
	if err := s.Write(twoParticles(7, farAway)); err == nil || !strings.Contains(err.Error(), "input") {
		t.Error(err)
	}
}

func TestFailureKeepsOlderOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	short := twoParticles(1, farAway)
	short.Arrived = nil
	for _, name := range formats {
		for _, next := range []*Frame{nil, short} {
			must(t, os.WriteFile(name, []byte("older"), 0o600))
			ctx, cancel := context.WithCancel(t.Context())
			s, err := NewFrames(ctx, name, withAllData)
			must(t, err)
			must(t, s.Write(twoParticles(0, farAway)))
			if next == nil {
				cancel()
			} else {
				expect(t, "column arrived has 0 values for 2 particles", s.Write(next))
			}
			err = s.Close()
			cancel()
			kept, _ := os.ReadFile(name)
			expect(t, "true older", err != nil, string(kept))
		}
	}
	expect(t, fmt.Sprint(formats), files())
}

func TestFailureKeepsEveryOlderFrame(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("00.ply", []byte("older"), 0o600))
	ctx, cancel := context.WithCancel(t.Context())
	s, err := NewFrames(ctx, "##.ply", withAllData)
	must(t, err)
	must(t, s.Write(twoParticles(0, farAway)))
	must(t, s.Write(twoParticles(1, farAway)))
	cancel()
	err = s.Close()
	kept, _ := os.ReadFile("00.ply")
	expect(t, "true older [00.ply]", err != nil, string(kept), files())
}

func TestFormatOf(t *testing.T) {
	for path, want := range map[string]Format{"": CSV, os.DevNull: CSV, "a.b.PLY": PLY, "a.usd": USDA, "a.obj": "", "a": ""} {
		if got, err := FormatOf(path, CSV, PLY, USDA); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v", path, got, err)
		}
	}
}

func crowd(n int, origin spatial.Vec) *Frame {
	r := rand.New(rand.NewPCG(1, 2))
	f := &Frame{Origin: origin, Arrived: make([]bool, n), Status: make([]uint8, n)}
	for i := range n {
		f.IDs, f.PathPercent = append(f.IDs, int64(i)), append(f.PathPercent, 100*r.Float32())
		for axis := range 3 {
			f.Position[axis] = append(f.Position[axis], 300*r.Float32()-150)
			f.PathPoint[axis] = append(f.PathPoint[axis], f.Position[axis][i])
			f.Velocity[axis] = append(f.Velocity[axis], 2*r.Float32()-1)
		}
	}
	return f
}

func TestMemoryDoesNotGrowWithFrames(t *testing.T) {
	t.Chdir(t.TempDir())
	held := func() int64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int64(m.HeapAlloc)
	}
	f := crowd(2000, farAway)
	for _, name := range formats {
		s, err := NewFrames(t.Context(), name, Options{Statuses: withAllData.Statuses})
		must(t, err)
		before := held()
		for f.Number = range 50 {
			must(t, s.Write(f))
		}
		if grown := held() - before; grown > 2<<20 {
			t.Errorf("%s: %d bytes are held", name, grown)
		}
		must(t, s.Close())
	}
}

func TestOrientTurnsForwardToHeading(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 2000 {
		h := spatial.Vec{X: float64(r.IntN(7) - 3), Y: float64(r.IntN(7) - 3), Z: float64(r.IntN(7) - 3)}.Unit()
		yIsUp, forward, side, up := i%2 == 0, spatial.Vec{X: 1}, spatial.Vec{Y: 1}, spatial.Vec{Z: 1}
		if yIsUp {
			forward, side, up = up, forward, side
		}
		var q quaternions
		q.set([3][]float32{{float32(h.X)}, {float32(h.Y)}, {float32(h.Z)}}, yIsUp)
		turn := func(v spatial.Vec) spatial.Vec {
			axis := spatial.Vec{X: float64(q[0][0]), Y: float64(q[1][0]), Z: float64(q[2][0])}
			return v.Add(axis.Cross(axis.Cross(v).Add(v.Scale(float64(q[3][0])))).Scale(2))
		}
		if h == (spatial.Vec{}) {
			h = forward
		}
		if roll := turn(side).Dot(up); turn(forward).Dist(h) > 1e-6 || roll*roll > 1e-12 || turn(up).Dot(up) < -1e-6 {
			t.Fatalf("heading %v gave %v", h, q)
		}
	}
}
