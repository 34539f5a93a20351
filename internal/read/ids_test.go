package read

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng-sim/throng/internal/label"
)

func TestIDsComeBackAsTheyWereGiven(t *testing.T) {
	for _, ids := range [][]string{{"007", "7", "1e3", "A b"}, {"-1", "0", "-20", "5"}, {"9007199254740993", "3", "-9007199254740993", "0"}} {
		o := Options{Labels: label.NewSet(0)}
		d := mustParse(t, "a.csv", "id,x,y\n"+strings.Join(ids, ",0,0\n")+",0,0\n", o)
		table, err := Edges(t.Context(), save(t, "e.csv", "from,to\n"+ids[0]+","+ids[1]+"\n"+ids[2]+","+ids[3]+"\n"), o)
		if err != nil {
			t.Fatal(err)
		}
		expect(t, fmt.Sprint(d.IDs), []int64{table.From[0], table.To[0], table.From[1], table.To[1]})
		for row, id := range d.IDs {
			expect(t, ids[row], strings.Trim(o.Labels.Shown(id), `"`))
		}
	}
}

func TestNaNIsAnEmptyCell(t *testing.T) {
	d := mustParse(t, "a.csv", "id,x,y,z,speed_scale,name\nNaN,0,0,NaN,nan,Nan\nNaN,1,0,NaN,2,NaN\n", Options{})
	expect(t, "[] [{0 0 0} {1 0 0}] [1 2] [Nan ]", d.IDs, d.Points, d.Columns[0].Values(), d.Columns[1].Text)
}

func TestAFirstColumnThatLooksLikeIDs(t *testing.T) {
	for content, warns := range map[string]bool{
		",x,y\n1,0,0\n2,10,0\n0,5,5\n":         true,
		",x,y\nA,0,0\nB,10,0\n":                true,
		",x,y\n0,0,0\n1,10,0\n":                false,
		",id,x,y\n5,1,0,0\n6,2,10,0\n":         false,
		"1 0 0\n2 10 0\n3 5 5\n":               true,
		"10 0.5 0.5\n20 1.5 2.5\n35 3.1 4.1\n": true,
		"0 0 0\n1 1 0\n2 4 0\n":                false,
		"0 0 0\n0 1 1\n1 0 2\n":                false,
	} {
		if d := mustParse(t, "a.csv", content, Options{}); (d.Warnings != nil) != warns {
			t.Errorf("%q: %v", content, d.Warnings)
		}
	}
}

func TestAHeaderAfterATilde(t *testing.T) {
	const metadata, rows = "<NUMBER OF ZONES> 3\n<END OF METADATA>\n\n", "\t1\t2\t900\t30\t6\t;\n\t1\t3\t900\t8\t6\t;\n"
	for _, header := range []string{
		"~\tinit_node\tterm_node\tcapacity\tlength\tfree_flow_time\t;\n",
		"~ \tInit node \tTerm node \tCapacity \tLength \tFree Flow Time \t;\n",
		"<ORIGINAL HEADER>~ \tInit node \tTerm node \tCapacity \tLength \tFree Flow Time \t;\n~\tinit_node\tterm_node\tcapacity\tlength\tfree_flow_time\t;\n",
	} {
		table, err := Edges(t.Context(), save(t, "net.tntp", metadata+header+rows), Options{})
		if err != nil {
			t.Fatal(err)
		}
		expect(t, "[2 3] [30 8] [30 8] [6 6]", table.To,
			table.Columns.Find("length").Values(), table.Columns.Find("column4").Values(), table.Columns.Find("free_flow_time").Values())
	}
}

func TestDirections(t *testing.T) {
	for cells, want := range map[string][]Direction{
		"yes No -1":                   {Forwards, BothWays, Backwards},
		"1.0 0 -1":                    {Forwards, BothWays, Backwards},
		"Directed Undirected reverse": {Forwards, BothWays, Backwards},
		"F B T":                       {Forwards, BothWays, Backwards},
		"T F NaN":                     {Forwards, BothWays, Unsaid},
		"yes north no":                nil,
	} {
		d := mustParse(t, "a.csv", "x,y,d\n0,0,"+strings.ReplaceAll(cells, " ", "\n0,0,"), Options{})
		got, _ := d.Columns[0].Directions()
		expect(t, fmt.Sprint(want), got)
	}
}

func TestCurvesInOBJAreToldOf(t *testing.T) {
	d := mustParse(t, "a.obj", "v 0 0 0\nv 1 0 0\ncstype bspline\ndeg 1\ncurv 0 1 1 2\nend\n", Options{})
	expect(t, "true", len(d.Warnings) == 1 && strings.Contains(d.Warnings[0], "curves"))
}

func TestStopsMayLackAPosition(t *testing.T) {
	for header, o := range map[string]Options{
		"particle;x;y;goal":        {},
		"Particle ID;Lon;Lat;Goal": {},
		"who;east;north;goal":      {Columns: map[string]string{"particle": "who", "x": "east", "y": "north"}},
	} {
		table, err := Stops(t.Context(), save(t, "day.csv", header+"\n4;1,5;2;\n\n3;;;shops\n"), o)
		if err != nil {
			t.Fatal(err)
		}
		x := table.Columns.Find("x")
		expect(t, "[4 3] [1.5 0] [false true] [ shops] 4", table.Particles, x.Values(), x.Empty, table.Columns.Find("goal").Text, table.Line(1))
	}
	for _, content := range []string{"id,x,y\n1,2,3\n", "1,2,3\n"} {
		_, err := Stops(t.Context(), save(t, "day.csv", content), Options{})
		expectFault(t, err, strings.Count(content, "id"), "no particle column")
	}
}
