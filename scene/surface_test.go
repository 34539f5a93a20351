package scene

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throng-sim/throng"
)

// corner is a floor and a wall, whose shared vertices are repeated as exporters repeat them.
const corner = "v 0 0 0\nv 10 0 0\nv 10 10 0\nv 0 10 0\nv 10 0 0\nv 10 0 30\nv 10 10 30\nv 10 10 0\nf 1 2 3 4\nf 5 6 7 8\n"

func TestSurfaceTakesItsFacesFromTheMesh(t *testing.T) {
	s := load(t, "[graph]\nfile = 'm.obj'\nsurface = true\n[particles]\npoints = [[10, 0, 30], [0, 0, 0]]\n", "m.obj", corner)
	expect(t, "faces", s.Graphs[0].Faces, [][]int64{{0, 1, 2, 3}, {1, 5, 6, 2}})
	expect(t, "warnings", len(s.Warnings), 0)
	e := start(t, s, 0).Engine
	for row, want := range []throng.Vec{{X: -1}, {Z: 1}} {
		if normal, _ := e.Normal(e.Handle(row)); normal.Dist(want) > 1e-9 {
			t.Errorf("particle %d has the normal %v, want %v", row, normal, want)
		}
	}
}

func TestAvoidanceWarnsOfASteepSurface(t *testing.T) {
	const scene = "[graph]\nfile = 'm.obj'\nsurface = true\n[avoidance]\n"
	if w := load(t, scene, "m.obj", corner).Warnings; len(w) != 1 || !strings.Contains(w[0], "ground plane") || !strings.Contains(w[0], "90 degrees") {
		t.Errorf("a wall gives %q", w)
	}
	expect(t, "a ramp's warnings", len(load(t, scene, "m.obj", "v 0 0 0\nv 10 0 5\nv 0 10 0\nf 1 2 3\n").Warnings), 0)
}

func TestSameFrameFitsTheOutputToItsFile(t *testing.T) {
	files := []string{"w.0.csv", "x,y,z\n0,0,0\n9,0,0\n", "w.1.csv", "x,y,z\n0,0,1\n9,0,1\n", "w.2.csv", "x,y,z\n0,0,2\n9,0,2\n"}
	for same, want := range map[string]float64{"false": 1, "true": 2} {
		s := load(t, "[graph]\nfile = 'w.#.csv'\ncarry = true\nsame_frame = "+same+"\n[particles]\npoints = [[0, 0]]\n[target]\npoints = [[9, 0]]\n", files...)
		expect(t, "the height at frame 2", start(t, s, 2).Engine.Positions().At(0).Z, want)
	}
}

func TestParticlesFromAFileForEachFrame(t *testing.T) {
	const header = "id,x,y,target_x,target_y,speed_scale,goal,size\n"
	s := load(t, "fps = 1\n"+line+"[particles]\nfile = 'p.#.csv'\n[[target]]\nmode = 'position'\non_arrival = 'remove'\n"+
		"[[target]]\nname = 'home'\npoints = [[0, 0]]\n[output]\nchannels = ['size']\n",
		"p.0.csv", header+"5,0,0,20,0,1,,1\n6,0,0,20,0,1,,2\n7,10,0,20,0,1,,3\n8,10,0,10,0,1,,4\n9,10,0,20,0,1,,5\n",
		"p.2.csv", header+"9,3,3,20,0,1,home,9\n8,10,0,10,0,1,,4\n7,99,9,0,0,1,,7\n5,99,9,20,0,3,,6\n1,20,0,0,0,2,,8\n")
	r := start(t, s, 3)
	got := map[int64]float64{}
	for row, id := range r.Engine.IDs() {
		got[id] = math.Round(1e4*r.Engine.Positions().At(row).X) / 1e4
	}
	expect(t, "places by id", got, map[int64]float64{1: 18, 5: 5, 7: 11, 9: 11})
	listed, output := r.Particles()
	expect(t, "particle 7's size", output[0].Numbers[slices.Index(listed.IDs, 7)], 7)
	expect(t, "added", r.Added(), 6)
	expect(t, "particles on a restart", start(t, s, 0).Engine.Len(), 5)
}

func TestSurfacesAndSequencesRefuse(t *testing.T) {
	const cast = line + "[particles]\nfile = 'p.#.csv'\n"
	for want, text := range map[string]string{
		"line 3: a surface needs normals": line + "surface = true\n",
		"line 3: graph":                   line + "reroute_every = 0\n",
		"remove birth":                    cast + "birth = 1\n",
		`p.1.csv: there is no column "a"`: cast + "[output]\nchannels = ['a']\n",
		"p.2.csv, line 2: unknown goal":   cast,
	} {
		s, err := Load(t.Context(), write(t, text, "p.0.csv", "x,y,a\n0,0,1\n", "p.1.csv", "x,y\n0,0\n", "p.2.csv", "x,y,goal\n0,0,pub\n"), Options{})
		if err == nil {
			for r := start(t, s, 0); err == nil && r.Frame() < 3; {
				err = r.Next(t.Context())
			}
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
