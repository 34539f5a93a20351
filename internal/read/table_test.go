package read

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

// typedTables are the same two points.
var typedTables = []string{
	"x,y,z\n0,0,0\n1.5,2.25,3",
	"\xef\xbb\xbfX;Y;Z\r\n0;0;0\r\n1,5;2,25;3\r\n\x1a",
	"x,y,z\r0,0,0\r1.5,2.25,3\r",
	"x,y,z\r\r\n0,0,0\r\r\n1.5,2.25,3\r\r\n",
	"sep=;\nx;y;z;\n0;0;0;\n1.5;2.25;3;\n",
	"x|y|z\n0|0|0\n1.5|2.25|3\n",
	"x\ty\tz\n0\t0\t0\n1,5\t2,25\t3\n",
	"x\ty\tz\n0\t\t0\t\t0\n1.5 \t2.25\t\t3\n",
	`"x","y","z"` + "\n" + `"0","0","0"` + "\n" + `"1,5","2,25","3"`,
	" z , y , x \n0, 0, 0\n3 ,2.25 ,+15e-1\n",
	"Yard, east side,\nPlot of x and y\n2024\n,,\nx,y,z\n\n0,0,0\n# half way\n,,\n1.5,2.25,3\n\n",
	"# made by hand\n# x_m,y_m,z_m\n# more words\n0,0,0\n1.5,2.25,3\n",
	"# x and y are in metres\n0 0 0\n1.5 2.25 3\n",
	"# columns: z y x\n0,0,0\n3,2.25,1.5\n",
	"# z,y,x\nx,y,z\n0,0,0\n1.5,2.25,3\n",
	"0 0 0\n# z y x\n1.5 2.25 3 # the well\n",
	"//Z Y X Intensity\n  0 0 0 7\n3   2.25  1.5 9 \n",
	"Z (m) Y (m) X (m)\n0 0 0\n3 2.25 1.5\n",
	"X [mm],Y [mm],Z [mm]\nmm,mm,mm\n0,0,0\n1.5,2.25,3\n",
	"P[2],P[1],P[0]\n0,0,0\n3,2.25,1.5\n",
	"name,P.x,P.y,P.z\n\"gate,\n\"\"north\"\"\",0,0,0\ncaf\xe9,1.5,2.25,3.\n",
	",position.x,position.y,position.z\n0,0,0,0\n1,1.5,2.25,3\n",
	"Points:0,Points:1,Points:2\n0,0,0\n1.5,2.25,3\n",
	"X Coordinate,Y Coordinate,z_coord,tag\n0,0,0\n1.5,2.25,3,1\n",
	"x_m,x,y,z\n9,0,0,0\n9,1.5,2.25,3\n",
	"x,y,z\n0,0,0\n\xef\xbb\xbfx,y,z\n1.5,2.25,3\n",
	"//Z,Y,X\n2\n0,0,0\n3,2.25,1.5\n",
	"id,x,y,z\n,0,0,0\n,1.5,2.25,3\n",
	"2\n0 0 0\n1,5 2,25 3\n",
	"Survey of the yard\n0, 0, 0\n1.5, 2.25, 3\n",
	"0;0;0\n1,5;2,25;3\n",
	"0\t0 0\n1.5\t2.25 3\n",
	"x,y,z\n'0,=\"0\",0\n1.5,\u00a02.25,3\n",
	strings.Repeat("# a long preamble\n", 500) + "# z y x\n0 0 0\n3 2.25 1.5\n",
}

func TestTypedTables(t *testing.T) {
	for _, content := range typedTables {
		if got := fmt.Sprint(mustParse(t, "a.csv", content, Options{}).Points); got != "[{0 0 0} {1.5 2.25 3}]" {
			t.Errorf("%.200q: %s", content, got)
		}
	}
}

func TestDecimalMarks(t *testing.T) {
	for content, want := range map[string]string{
		"x;y\n1,250;2\n":                      "[{1.25 2 0}]",
		"x;y\n1.250;2.500\n":                  "[{1.25 2.5 0}]",
		"x;y\n1.250;2.500,5\n":                "[{1250 2500.5 0}]",
		"x,y\n\"1,250\",\"2,500.5\"\n":        "[{1250 2500.5 0}]",
		"x\ty\n1,250\t0,500\n":                "[{1.25 0.5 0}]",
		"x,y,lanes\n1.250,2,\"1,2\"\n":        "[{1.25 2 0}]",
		"x,y,z,pz\n1,2,,9\n":                  "[{1 2 0}]",
		"x,y,pz\n1,2,9\n":                     "[{1 2 0}]",
		"x;y\n1 250,5;\u22122\n":              "[{1250.5 -2 0}]",
		"x,y,z\n":                             "[]",
		"name,x,y\n# old,1,1\n\"#7\",2,3\n":   "[{2 3 0}]",
		"x y colour\n1 2 #ff0000\n":           "[{1 2 0}]",
		"name x y\n\"north gate\" 1 2\n":      "[{1 2 0}]",
		"x,y,height\n1,2,5'10\"\n3,4,6'1\"\n": "[{1 2 0} {3 4 0}]",
	} {
		expect(t, want, mustParse(t, "a.csv", content, Options{}).Points)
	}
}

var badTables = []badFile{
	{"x,y,z\n0,0,0\n5,oops,0\n", 3, `"oops" in column "y"`},
	{"x y z\n5 oops 0\n1 2 3\n", 2, "oops"},
	{"5,oops,0\n1,2,3\n", 1, "oops"},
	{"nan nan nan\n1 2 3\n", 1, "finite"},
	{"x,y\n1,-inf\n", 2, "finite"},
	{"x,y\n1,1e999\n", 2, "1e999"},
	{"x,y\n#DIV/0!,1\n1,2\n", 2, "#DIV/0!"},
	{"x,y\n1,2\n#N/A,1\n", 3, "#N/A"},
	{"name,x,y\na,1,2\n#7,3,4\n", 3, "a row or a comment"},
	{"x,y\n1,2\n,3\n", 3, "empty"},
	{"x,y,z\n1,2,3\n4,5\n", 3, "z is missing"},
	{"x,y,z\n1,2,\n4,5,6\n", 2, "z is missing"},
	{"x,y,z\n1,5,2,25,3\n", 2, "decimal commas"},
	{"1 2 3 4\n1 2 3\n", 2, "3 cells"},
	{"x\ty\n1,250\t2\n", 2, "ambiguous"},
	{"x;y\n1,5;2\n1.250;2\n", 3, "ambiguous"},
	{"x;y\n950;2\n1.250;2\n", 3, "ambiguous"},
	{"Title\nEasting,Northing\n1,2\n", 2, `columns = { x =`},
	{"name,east,north\nwell,1,2\n", 1, `"east"`},
	{"x,why\n1,2\n", 1, "no y column"},
	{"x_m,x_ft,y_m\n1,2,3\n", 1, "could be x"},
	{"x,y,a,a\n1,2,3,4\n", 1, "both named"},
	{"1,2\nx,y\n3,4\n", 1, "before the header"},
	{"from,to\n1,2\n", 1, "table of edges"},
	{"x,y,name\n1,2,\"open\n3,4,b\n", 2, "not closed"},
	{"id,x,y\n4,0,0\n\n5,0,0\n4,1,1\n", 5, "repeated from line 2"},
	{"id,x,y\n1.5,0,0\n", 2, "not an id"},
	{"id,x,y\n#REF!,0,0\n", 2, "not an id"},
	{"id,x,y\nA,0,0\nA,1,0\n", 3, `id "A" is repeated`},
	{"id,x,y\nA,0,0\n#7,1,0\n", 3, "a row or a comment"},
	{"c roads\np sp 2 1\na 1 2 7\n", 0, "DIMACS"},
	{"id,x,y\n,0,0\n1,0,0\n", 2, "id is missing"},
	{"WKT,fid\nPOINT (1 2),1\n", 1, "AS_XY"},
	{"OFF\n3 0 0\n0 0 0\n1 0 0\n0 1 0\n", 0, "OFF mesh"},
	{"NCOLS 3\nNROWS 2\nCELLSIZE 1\n1 2 3\n4 5 6\n", 0, "raster"},
	{"solid a\n facet normal 0 0 1\n", 0, "STL"},
	{"# .PCD v0.7\nFIELDS x y z\n", 0, "PCD"},
	{"<?xml version=\"1.0\"?>\n<graphml>\n", 0, "GraphML"},
	{"# nothing\n\n", 0, "only comments"},
}

func TestBadTables(t *testing.T) { expectFaults(t, "a.csv", badTables) }

func TestAnEmptyIDColumnNumbersTheRows(t *testing.T) {
	expect(t, "1", mustParse(t, "a.csv", "X,Y,id\n0,0,\n1,0,\n", Options{}).ID(1))
}

func TestChannels(t *testing.T) {
	d := mustParse(t, "a.csv", `Node ID,x,y,Speed Scale,speed_scale,radius,locked,name,penalty,
9007199254740992,0,0,1,,0,TRUE,007,1,
3,0,0,1,2,,,1.50,inf,
4.0,0,0,1,3,,no,gate,2,
`, Options{})
	expect(t, "[9007199254740992 3 4] [Speed Scale speed_scale radius locked name penalty]", d.IDs, d.Columns.Names())
	expect(t, "[1 2 3] [007 1.50 gate]", d.Columns.Find("speed_scale").Values(), d.Columns.Find("NAME").Text)
	expect(t, "[false true true] <nil>", d.Columns.Find("radius").Empty, d.Columns.Find("absent"))
	locked, err := d.Columns.Find("locked").Numbers()
	expect(t, "[1 0 0] <nil>", locked, err)
	_, err = d.Columns.Find("penalty").Numbers()
	expectFault(t, err, 3, `"inf" in column "penalty"`)
	_, err = d.Columns.Find("name").Numbers()
	expectFault(t, err, 4, "gate")
}

func TestChosenColumns(t *testing.T) {
	const survey = "id,East,North,x,Risk\nA1,1,2,3,4\n"
	d := mustParse(t, "a.csv", survey, Options{Columns: map[string]string{"x": "east", "y": "3", "penalty": "Risk", "label": "id"}})
	expect(t, "[{1 2 0}] [] [label x penalty]", d.Points, d.IDs, d.Columns.Names())

	d = mustParse(t, "a.xyz", "7 1 2\n9 3 4\n", Options{Columns: map[string]string{"id": "1", "x": "2", "y": "3"}})
	expect(t, "[{1 2 0} {3 4 0}] [7 9]", d.Points, d.IDs)
	d = mustParse(t, "a.csv", "well,1,2\ngate,3,4\n", Options{Columns: map[string]string{"x": "2", "y": "3"}})
	expect(t, "[{1 2 0} {3 4 0}]", d.Points)

	_, err := parse("a.csv", survey, Options{Columns: map[string]string{"x": "Eats", "y": "North"}}, points)
	expectFault(t, err, 1, `did you mean "East"`)
}

func TestLongTableSurvivesEveryLineEnd(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var rows []string
	var want []float64
	for range 20_000 {
		want = append(want, r.NormFloat64()*1e4)
		rows = append(rows, "1,"+strconv.FormatFloat(want[len(want)-1], 'g', -1, 64))
	}
	for _, end := range []string{"\n", "\r\n", "\r"} {
		d := mustParse(t, "a.csv", strings.Join(rows, end), Options{})
		expect(t, "20000 20000", len(d.Points), d.Line(len(rows)-1))
		for i, p := range d.Points {
			if p.Y != want[i] {
				t.Fatalf("row %d is %v, not %v", i, p.Y, want[i])
			}
		}
	}
}

func TestEdgeTables(t *testing.T) {
	for _, header := range []string{"from,to", "Source,Target", "u,v", "from_node_id,to_node_id"} {
		path := save(t, "e.csv", "id,"+header+",directed,x\n0,10,30,true,1.5\n\n0,30,20,,\n0,20,10,0,2\n")
		table, err := Edges(t.Context(), path, Options{})
		if err != nil {
			t.Fatal(err)
		}
		directions, _ := table.Columns.Find("directed").Directions()
		expect(t, "[10 30 20] [30 20 10] [id directed x] 4", table.From, table.To, table.Columns.Names(), table.Line(1))
		expect(t, fmt.Sprint([]Direction{Forwards, Unsaid, BothWays}), directions)
	}
	for name, content := range map[string]string{"e.txt": "0 1\n1 2\n", "e.obj": "v 0 0 0\nv 1 0 0\nv 2 0 0\nl 1 2 3\n"} {
		table, _ := Edges(t.Context(), save(t, name, content), Options{})
		expect(t, "[0 1] [1 2]", table.From, table.To)
	}
	_, err := Edges(t.Context(), save(t, "e.csv", "a,b\n1,2\n"), Options{})
	expectFault(t, err, 1, "from and to")
}
