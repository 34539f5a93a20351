package read

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/throng-sim/throng/internal/guard"
	"github.com/throng-sim/throng/internal/text"
	"github.com/throng-sim/throng/spatial"
)

const squarePLY = `ply
format ascii 1.0
comment a square, and a road across it
element vertex 4
property float x
property float y
property float z
property uchar heat
element face 1
property list uchar int vertex_indices
element edge 3
property int vertex1
property int vertex2
property float toll
end_header
0 0 0 1
1 0 0 2
1 1 0 3
0 1 0.5 4
4 0 1 2 3
0 2 5
2 0 7
1 0 9
`

// binaryPLY has every type, a list among the vertices' properties and an unknown element.
func binaryPLY(format string, order binary.ByteOrder) string {
	file := []byte("ply\r\nformat " + format + ` 1.0
element camera 1
property list uint16 double view
element vertex 2
property char x
property uint8 y
property short z
property list uchar float weights
property ushort a
property int32 b
property uint c
property float32 d
property double e
property int64 id
element face 1
property uchar flags
property list int uint vertex_index
end_header
`)
	values := []any{uint16(1), 2.5}
	for i := range int64(2) {
		values = append(values, int8(-1-i), uint8(200), int16(-300), uint8(i), make([]float32, i),
			uint16(60000), int32(-70000), uint32(4e9), float32(0.5), 0.1, 1<<53-i)
	}
	for _, v := range append(values, uint8(0), int32(3), []uint32{0, 1, 1}) {
		file, _ = binary.Append(file, order, v)
	}
	return string(file)
}

func TestASCIIPLY(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		d := mustParse(t, "a.ply", strings.ReplaceAll(squarePLY, "\n", end), Options{})
		expect(t, "[{0 0 0} {1 0 0} {1 1 0} {0 1 0.5}] [1 2 3 4] 19", d.Points, d.Columns.Find("heat").Values(), d.Line(3))
		toll := d.EdgeColumns.Find("toll")
		expect(t, "[[0 2] [2 0] [1 0] [1 2] [2 3] [3 0]] [5 7 9 0 0 0] false true", d.Edges, toll.Values(), toll.IsEmpty(2), toll.IsEmpty(3))
	}
	expect(t, "[]", mustParse(t, "a.ply", squarePLY, Options{SkipEdges: true}).Edges)
}

func TestBinaryPLY(t *testing.T) {
	for format, order := range map[string]binary.ByteOrder{plyLittleEndian: binary.LittleEndian, plyBigEndian: binary.BigEndian} {
		file := binaryPLY(format, order)
		d := mustParse(t, "a.ply", file, Options{})
		expect(t, "[{-1 200 -300} {-2 200 -300}] [9007199254740992 9007199254740991] [[0 1]]", d.Points, d.IDs, d.Edges)
		var values []float64
		for _, c := range d.Columns {
			values = append(values, c.Values()[1])
		}
		expect(t, "[60000 -70000 4e+09 0.5 0.1]", values)
		for cut := range file {
			if _, err := parse("a.ply", file[:cut], Options{}, points); err == nil {
				t.Fatalf("the first %d bytes were read", cut)
			}
		}
		expectFaults(t, "a.ply", []badFile{{file + "more", 0, "more data"}})
	}
}

func TestLargePLYIsTheSameByEveryWay(t *testing.T) {
	const n, edge = vertexShard + plyBatch + 5, "element edge 1\nproperty uchar vertex1\nproperty uchar vertex2\n"
	for _, position := range []string{"float x,float y,float z", "double x,double y,double z", "float x,double y,int z"} {
		properties := "int id," + position + ",uchar a,ushort b,float c,double d"
		little := cloud(plyLittleEndian, n, properties, edge) + "\x02\x03"
		for _, file := range []string{little, text.BOM + little, packed(little), cloud(plyBigEndian, n, properties, edge) + "\x02\x03"} {
			got := mustParse(t, "a.ply", file, Options{Workers: 2})
			expect(t, "[[2 3]]", got.Edges)
			a, b, c, d := got.Columns[0].Values(), got.Columns[1].Values(), got.Columns[2].Values(), got.Columns[3].Values()
			for i, p := range got.Points {
				if v := float64(i); got.IDs[i] != int64(i) || p != (spatial.Vec{X: v + 1, Y: v + 2, Z: v + 3}) ||
					a[i] != float64(byte(i+4)) || b[i] != float64(uint16(i+5)) || c[i] != v+6 || d[i] != v+7 {
					t.Fatalf("%s: vertex %d is %v", position, i, p)
				}
			}
		}
	}
}

func TestLargePLYReportsItsFirstFault(t *testing.T) {
	const n = 2*vertexShard + 1
	file := []byte(cloud(plyLittleEndian, n, "float x,float y,float z", ""))
	for _, row := range []int{vertexShard + 7, n - 1} {
		copy(file[len(file)-12*(n-row):], "\xff\xff\xff\xff")
	}
	expectFaults(t, "a.ply", []badFile{{string(file), 0, fmt.Sprint("vertex ", vertexShard+7)}})
}

func TestFloatPLY(t *testing.T) {
	with := func(values ...float32) string {
		file, _ := binary.Append([]byte("ply\nformat "+plyLittleEndian+" 1.0\nelement vertex 2\n"+
			"property float x\nproperty float y\nproperty float z\nproperty float v\nend_header\n"), binary.LittleEndian, values)
		return string(file)
	}
	d := mustParse(t, "a.ply", with(1, 2, 3, 4, 5, 6, 7, 8), Options{})
	expect(t, "[{1 2 3} {5 6 7}] [4 8]", d.Points, d.Columns[0].Values())
	expectFaults(t, "a.ply", []badFile{{with(1, 2, 3, 4, 5, 6, float32(math.Inf(-1)), 8), 0, "vertex 1"}})
	_, err := mustParse(t, "a.ply", with(1, 2, 3, 4, 5, 6, 7, float32(math.NaN())), Options{}).Columns[0].Numbers()
	expectFault(t, err, 0, `"v" of vertex 1 is NaN`)
}

func TestBadPLY(t *testing.T) {
	with := func(old, changed string) string { return strings.Replace(squarePLY, old, changed, 1) }
	expectFaults(t, "a.ply", []badFile{
		{with("ascii", "morse"), 2, "morse"},
		{with("vertex 4", "vertex -4"), 4, "COUNT"},
		{with("float y", "real y"), 6, "real"},
		{with("float y", "float w"), 4, "no x and y"},
		{with("end_header\n", ""), 15, "end_header"},
		{with("1 0 0 2", "1 nan 0 2"), 17, "NaN"},
		{with("1 0 0 2", "1 oops 0 2"), 17, "oops"},
		{with("1 0 0 2", "1 0 0"), 17, "number of values"},
		{with("0 1 2 3", "0 1 2 4"), 20, "vertex 4"},
		{with("0 2 5", "-1 2 5"), 21, "vertex -1"},
		{with("edge 3", "edge 2"), 23, "more data"},
		{with("edge 3", "edge 4"), 11, "too short"},
	})
	_, err := mustParse(t, "a.ply", with("0 0 2", "0 0 inf"), Options{}).Columns[0].Numbers()
	expectFault(t, err, 17, "finite")
}

const roofOBJ = `mtllib roof.mtl
l 4 5 # before its vertices
v 0 0 0
v 1 0 0 1 0.5 0
vn 0 0 1
v 1 1,5 0 1.0
f -3//1 -2//1 \
  -1//1
v 1 0 0
v 9 9 9
l 1/1 4/1
`

func TestOBJ(t *testing.T) {
	d := mustParse(t, "a.obj", roofOBJ, Options{})
	expect(t, "[{0 0 0} {1 0 0} {1 1.5 0} {1 0 0} {9 9 9}] [[3 4] [0 1] [1 2] [2 0] [0 3]]", d.Points, d.Edges)
	expect(t, "[0 0.5 0 0 0] [true false true true true]", d.Columns.Find("green").Values(), d.Columns.Find("green").Empty)
	expectFaults(t, "a.obj", []badFile{
		{"v 0 0\n", 1, "2 of its 3"},
		{"v 0 nan 0\n", 1, "finite"},
		{"v 0 0 0\nl 1 0\n", 2, `vertex "0"`},
		{"v 0 0 0\nl 1 -2\n", 2, `vertex "-2"`},
		{"v 0 0 0\nf 1 2 3\nv 1 1 1\n", 2, "vertex 3"},
		{"x,y\n1,2\n", 0, "no vertices"},
	})
}

func TestWeld(t *testing.T) {
	d := mustParse(t, "a.obj", roofOBJ, Options{})
	w := d.Weld()
	expect(t, "[{0 0 0} {1 0 0} {1 1.5 0} {9 9 9}] [0 1 2 4] [[1 3] [0 1] [1 2] [2 0]]", w.Points, w.IDs, w.Edges)
	expect(t, "[0 1 0 0] 10 5", w.Columns.Find("red").Values(), w.Line(3), len(d.Points))
}

func TestGatherStaysInBounds(t *testing.T) {
	for _, shape := range [][2]int{{1, 13}, {3, 15}, {12, 15}, {16, 17}, {17, 29}, {24, 27}, {40, 52}} {
		size, stride := shape[0], shape[1]
		for n := 1; n < 40; n++ {
			block := make([]byte, (n-1)*stride+size)
			for i := range block {
				block[i] = byte(i % 251)
			}
			got := guard.Clone(t, make([]byte, n*size))
			gather(got, guard.Clone(t, block), stride, size)
			for i, b := range got {
				if b != block[i/size*stride+i%size] {
					t.Fatalf("byte %d of %d pieces of %v is wrong", i, n, shape)
				}
			}
		}
	}
}
