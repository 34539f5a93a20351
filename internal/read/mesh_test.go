package read

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"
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
		expect(t, "[{0 0 0} {1 0 0} {1 1 0} {0 1 0.5}] [1 2 3 4] 19", d.Points, d.Columns.Find("heat").Values, d.Line(3))
		toll := d.EdgeColumns.Find("toll")
		expect(t, "[[0 2] [2 0] [1 0] [1 2] [2 3] [3 0]] [5 7 9 0 0 0] false true", d.Edges, toll.Values, toll.IsEmpty(2), toll.IsEmpty(3))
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
			values = append(values, c.Values[1])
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

func TestPLYAcrossBatches(t *testing.T) {
	const n = 3*plyBatch + 5
	file := fmt.Appendf(nil, "ply\nformat %s 1.0\nelement vertex %d\nproperty float y\nproperty double x\nproperty short v\nend_header\n", plyBigEndian, n)
	for i := range n {
		file, _ = binary.Append(file, binary.BigEndian, struct {
			Y float32
			X float64
			V int16
		}{float32(i), float64(-i), int16(i)})
	}
	d := mustParse(t, "a.ply", string(file), Options{})
	for i := range n {
		if p, v := d.Points[i], float64(i); p.X != -v || p.Y != v || p.Z != 0 || d.Columns[0].Values[i] != v {
			t.Fatalf("vertex %d is %v", i, p)
		}
	}
}

func TestFloatPLY(t *testing.T) {
	with := func(values ...float32) string {
		file, _ := binary.Append([]byte("ply\nformat "+plyLittleEndian+" 1.0\nelement vertex 2\n"+
			"property float x\nproperty float y\nproperty float z\nproperty float v\nend_header\n"), binary.LittleEndian, values)
		return string(file)
	}
	d := mustParse(t, "a.ply", with(1, 2, 3, 4, 5, 6, 7, 8), Options{})
	expect(t, "[{1 2 3} {5 6 7}] [4 8]", d.Points, d.Columns[0].Values)
	expectFaults(t, "a.ply", []badFile{{with(1, 2, 3, 4, 5, 6, float32(math.Inf(-1)), 8), 0, "vertex 1"}})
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
	expect(t, "[0 0.5 0 0 0] [true false true true true]", d.Columns.Find("green").Values, d.Columns.Find("green").Empty)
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
	expect(t, "[0 1 0 0] 10 5", w.Columns.Find("red").Values, w.Line(3), len(d.Points))
}
