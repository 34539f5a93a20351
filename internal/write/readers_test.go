package write

import (
	"cmp"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng-sim/throng/internal/read"
	"github.com/throng-sim/throng/internal/safefile"
	"github.com/throng-sim/throng/spatial"
)

// openWith writes a set of files and has a script in testdata check them.
func openWith(t *testing.T, python, module, script, extension string) {
	t.Parallel()
	if exec.Command(python, "-c", "import "+module).Run() != nil {
		t.Skipf("%s cannot import %s", python, module)
	}
	folder := t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name+extension) }
	near := spatial.Vec{X: 10, Y: 20}
	save(t, in("sampled"), withAllData, new(Frame), twoParticles(1, farAway), &Frame{Number: 2}, twoParticles(3, farAway))
	save(t, in("far.##"), withAllData, twoParticles(3, farAway))
	save(t, in("near.##"), withAllData, twoParticles(3, near))
	save(t, in("crowd"), Options{Statuses: withAllData.Statuses}, crowd(9000, near))
	save(t, in("empty"), withAllData)
	forBlender, sized := withAllData, twoParticles(3, near)
	forBlender.BlenderTypes, sized.IDs[1], sized.Channels[0].Numbers[1], sized.Widths = true, 8, 2, []float32{1, 3}
	save(t, in("blender"), forBlender, new(Frame), sized)
	save(t, in("blender.##"), forBlender, sized)
	save(t, in("chosen.##"), Options{Columns: []string{"z", "y", "x"}, Up: "y", Statuses: withAllData.Statuses}, twoParticles(3, near))
	must(t, os.WriteFile(filepath.Join(folder, "awkward.txt"), []byte(awkward), 0o600))
	if out, err := exec.Command(python, filepath.Join("testdata", script), folder).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

func TestMeshioOpensPLY(t *testing.T) {
	openWith(t, cmp.Or(os.Getenv("THRONG_MESHIO_PYTHON"), "/usr/bin/python3"), "meshio", "check_ply.py", ".ply")
}

func TestOpenUSDOpensUSDA(t *testing.T) {
	openWith(t, cmp.Or(os.Getenv("THRONG_USD_PYTHON"), "python3"), "pxr.Usd", "check_usd.py", ".usda")
}

func readBack(t *testing.T, name string, fill func(io.Writer) error) *read.Data {
	path := filepath.Join(t.TempDir(), name)
	must(t, safefile.Write(t.Context(), path, nil, fill))
	d, err := read.Points(t.Context(), path, read.Options{})
	must(t, err)
	return d
}

func TestGraphsReadBack(t *testing.T) {
	roads := Graph{
		Name: awkward, Points: []spatial.Vec{{}, farAway, {Z: 0.1}}, IDs: []int64{4, 1 << 53, 2},
		Edges: [][2]int32{{0, 1}, {2, 1}}, OneWay: []bool{false, true},
	}
	rails := Graph{Points: []spatial.Vec{{X: 1}, {X: 2}}, Edges: [][2]int32{{0, 1}}}
	for name, write := range map[string]func(io.Writer, ...Graph) error{"a.obj": GraphOBJ, "a.ply": GraphPLY} {
		d := readBack(t, name, func(w io.Writer) error { return write(w, roads, rails) })
		expect(t, "[{0 0 0} {323000 5.4000001e+06 0} {0 0 0.1} {1 0 0} {2 0 0}] [[0 1] [2 1] [3 4]]", d.Points, d.Edges)
	}
	d := readBack(t, "a.ply", func(w io.Writer) error { return GraphPLY(w, roads) })
	oneWay, err := d.EdgeColumns.Find("directed").Numbers()
	expect(t, "[4 9007199254740992 2] [0 1] <nil>", d.IDs, oneWay, err)
}

func TestPolylinesReadBack(t *testing.T) {
	d := readBack(t, "a.obj", func(w io.Writer) error {
		p := NewPolylines(w)
		return errors.Join(p.Add("1", []spatial.Vec{{}, {X: 0.1}}), p.Add("2", []spatial.Vec{{}}), p.Add("3", make([]spatial.Vec, 9000)), p.Flush())
	})
	expect(t, "9002 9000 {0.1 0 0} [[0 1] [2 3]] [9000 9001]", len(d.Points), len(d.Edges), d.Points[1], d.Edges[:2], d.Edges[8999])
}

func TestPLYCommentsAreShortAndPlain(t *testing.T) {
	got := plyComment(strings.Repeat(awkward, 500))
	if len(got) > 900 || strings.Contains(got, "end_header") || strings.ContainsFunc(got, func(r rune) bool { return r < ' ' || r > '~' }) {
		t.Error(got)
	}
}
