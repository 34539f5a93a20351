package read

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"testing"
)

// fuzz checks that a file gives either a full message or consistent data.
func fuzz(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		for _, want := range []content{points, edges, points | edges} {
			d, err := parse(name, file, Options{Walls: true, Limit: Limit{10_000, "points"}}, want)
			if e, ok := errors.AsType[*Error](err); err != nil && (!ok || e.File != name || e.Mend == "") {
				t.Fatal(err)
			}
			if err == nil {
				checkConsistent(t, d)
				checkConsistent(t, d.Weld())
			}
		}
	})
}

func checkConsistent(t *testing.T, d *Data) {
	for i, p := range d.Points {
		if id := d.ID(i); !p.Finite() || id < 0 || id > largestID {
			t.Fatalf("point %d is %v", id, p)
		}
	}
	for _, edge := range d.Edges {
		if edge[0] == edge[1] || min(edge[0], edge[1]) < 0 || int(max(edge[0], edge[1])) >= len(d.Points) {
			t.Fatalf("edge %v among %d points", edge, len(d.Points))
		}
	}
	checkColumns(t, d.Columns, len(d.Points))
	checkColumns(t, d.EdgeColumns, len(d.Edges))
	if d.table != nil {
		checkColumns(t, d.table.Columns, len(d.table.From))
	}
}

func checkColumns(t *testing.T, columns Columns, rows int) {
	for _, c := range columns {
		values, err := c.Numbers()
		if c.Len() != rows || c.Empty != nil && len(c.Empty) != rows || err == nil && firstNotFinite(values) >= 0 {
			t.Fatalf("%+v for %d rows", c, rows)
		}
	}
}

func FuzzTable(f *testing.F) {
	seeds := []string{"u;v;directed\n1;2;yes\n2;3;\n", packed("1 2\n")}
	for _, bad := range badTables {
		seeds = append(seeds, bad.content)
	}
	fuzz(f, "a.csv", append(seeds, typedTables[:len(typedTables)-1]...)...)
}

// FuzzPlainRow checks the fast way through a row against the careful way, which
// a cell in quotes forces.
func FuzzPlainRow(f *testing.F) {
	f.Add("gate", "1.5", "", "7")
	f.Add(" 12 ", "1e3", "oops", "9007199254740993")
	f.Fuzz(func(t *testing.T, name, x, value, id string) {
		if strings.ContainsAny(name+x+value+id, "\",\r\n\x1a") {
			return
		}
		start := "name,x,value,id,y\nwell,0,0,0,0\n" + strings.Join([]string{name, x, value, id}, ",")
		outcome := func(y string) string {
			d, err := parse("a.csv", start+","+y+"\n", Options{}, points)
			if err != nil {
				return "refused"
			}
			return fmt.Sprint(d.Points, d.IDs, d.Columns[0].Text, d.Columns[1].Values(), d.Columns[1].Text, d.Columns[1].Empty)
		}
		if fast, careful := outcome("2"), outcome(`"2"`); fast != careful {
			t.Fatal(fast, careful)
		}
	})
}

func FuzzPLY(f *testing.F) {
	fuzz(f, "a.ply", squarePLY, binaryPLY(plyLittleEndian, binary.LittleEndian), binaryPLY(plyBigEndian, binary.BigEndian))
}

func FuzzOBJ(f *testing.F)      { fuzz(f, "a.obj", roofOBJ) }
func FuzzGridMap(f *testing.F)  { fuzz(f, "a.map", ringMap) }
func FuzzScenario(f *testing.F) { fuzz(f, "a.scen", twoProblems) }
