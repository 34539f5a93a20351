package command_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/throng-sim/throng/internal/command"
)

func TestRoutesOnAGridMapAreOptimal(t *testing.T) {
	const size, problems = 48, 150
	random := rand.New(rand.NewPCG(5, 6))
	grid := fmt.Appendf(nil, "type octile\nheight %d\nwidth %[1]d\nmap\n", size)
	var free [size + 2][size + 2]bool // with a blocked border
	for y := range size {
		for x := range size {
			free[x+1][y+1] = random.Float64() > 0.2
			grid = append(grid, map[bool]byte{true: '.', false: 'T'}[free[x+1][y+1]])
		}
		grid = append(grid, '\n')
	}
	moves := simple.NewWeightedUndirectedGraph(0, math.Inf(1))
	for cell := range size * size {
		x, y := cell%size+1, cell/size+1
		for _, step := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
			if dx, dy := step[0], step[1]; free[x][y] && free[x+dx][y+dy] && free[x+dx][y] && free[x][y+dy] {
				moves.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(cell), T: simple.Node(cell + dx + dy*size), W: math.Hypot(float64(dx), float64(dy))})
			}
		}
	}
	scenario, lengths := "version 1\n", []float64{}
	for len(lengths) < problems {
		from := random.IntN(size * size)
		tree := path.DijkstraFrom(simple.Node(from), moves)
		for range 10 {
			if to := random.IntN(size * size); to != from && !math.IsInf(tree.WeightTo(int64(to)), 1) {
				lengths = append(lengths, tree.WeightTo(int64(to)))
				scenario += fmt.Sprintf("0\twoods.map\t%d\t%[1]d\t%d\t%d\t%d\t%d\t0\n", size, from%size, from/size, to%size, to/size)
			}
		}
	}
	setUp(t, `graph={ file = "woods.map" }`, "particles.file=woods.map.scen", `target={ mode = "position" }`).
		file("woods.map", string(grid)).file("woods.map.scen", scenario).routes().is("cost", lengths...)
}

func TestAScanInGzipFarFromZero(t *testing.T) {
	const east, north, side = 700_000, 900_000, 80
	random := rand.New(rand.NewPCG(7, 8))
	var packed bytes.Buffer
	scan := gzip.NewWriter(&packed)
	for i := range side * side {
		fmt.Fprintf(scan, "%.2f %.2f %.2f\n", east+float64(i%side)+random.Float64()/2, north+float64(i/side)+random.Float64()/2, 400+random.Float64()/5)
	}
	s := setUp(t, `graph={ file = "scan.xyz.gz", connect_radius = 2 }`, "particles.points=[[700000, 900040, 400]]", "target.points=[[700079, 900040, 400]]")
	s.must(scan.Close())
	s.file("scan.xyz.gz", packed.String()).routes().near("cost", 6, 85) // a little over the 79 of a straight line
	edges := s.edges()
	edges.within("length", 0, 2).count(len(edges.rows))
	s.says("1 island")
}

func TestAMeshIsWelded(t *testing.T) {
	const apart = "v 0 0 0\nv 10 0 0\nv 5 5 0\nf 1 2 3\nv 10 0 0\nv 20 0 0\nv 15 5 0\nf -3 -2 -1\n"
	setUp(t, `graph={ file = "mesh.obj" }`).file("mesh.obj", apart).routes().is("cost", 20).reads("waypoints", "0 1 4")
}

func TestALineDrawnBothWaysIsNotOneWay(t *testing.T) {
	const vertices = "v 0 0 0\nv 10 0 0\nv 20 0 0\n"
	for lines, status := range map[string]string{"l 3 2 1\n": "no_path", "l 3 2 1\nl 1 2 3\n": "ok"} {
		setUp(t, `graph={ file = "lines.obj", one_way = true }`).file("lines.obj", vertices+lines).routes().reads("status", status)
	}
}

func TestInfoSeesThroughTheWaysToSaveATable(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("x\ty\r\n-1\t0\r\n2.5\t4.75\r\n")
	for name, contents := range map[string]string{
		"commas.csv":  "\ufeffY;X\n0;-1\n4,75;2,5\n",
		"titled.csv":  "Gates of the north field\n\nx,y\n-1,0\n,\n2.5,4.75\n",
		"wide.txt":    wide,
		"scanner.txt": "//X Y Z\n-1 0 0\n2.5   4.75  0\n",
		"houdini.csv": "P.x,P.y,P.z,name\n-1,0,0,\"a, b\"\n+25e-1,4.75,0.,c\n",
		"cloud.ply":   "ply\r\nformat ascii 1.0\r\nelement vertex 2\r\nproperty float x\r\nproperty float y\r\nproperty float z\r\nend_header\r\n-1 0 0\r\n2.5 4.75 0\r\n",
		"colours.obj": "v -1 0 0 1 0 0\nv 2.5 4.75 0 0 1 0\n",
	} {
		s := setUp(t).file(name, contents)
		var out strings.Builder
		s.must(command.Info(t.Context(), &command.Console{Out: &out}, s.path(name), command.InfoOptions{JSON: true}))
		if got := out.String(); !strings.HasPrefix(got, `{"points":2,"edges":0,`) || !strings.Contains(got, `"min":[-1,0,0],"max":[2.5,4.75,0]`) {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestOwnChannelsFollowTheirParticles(t *testing.T) {
	setUp(t, "frames=5", "particles.file=people.csv", `output.channels=["Cd", "name", "heading", "target"]`).
		file("people.csv", "id,x,y,Cd[0],Cd[1],name,birth\n9,0,0,0.5,1,Ada,0\n4,0,0,0.25,0,Bo,0.2\n6,0,0,0,0,Cy,9\n").
		end().is("id", 4, 9).is("Cd[0]", 0.25, 0.5).is("Cd[1]", 0, 1).reads("name", "Bo", "Ada").is("heading_x", 1).is("target", 0)
}
