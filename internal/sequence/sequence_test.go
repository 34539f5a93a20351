package sequence

import (
	"fmt"
	"os"
	"testing"
)

func TestList(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"w#1.7.obj", "w#1.08.obj", "w#1.10.obj", "w#1.0011.obj", "w#1.-2.obj", "w#1.+3.obj", "w#1..obj", "w#1.12.ply"} {
		if err := os.WriteFile(name, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	p := Parse("w#1.##.obj")
	files, misfits := p.List()
	got := fmt.Sprint(files, misfits, " ", p.Fitting(misfits[7]), " ", p.Fitting(misfits[11]))
	if want := "map[8:w#1.08.obj 10:w#1.10.obj] map[7:w#1.7.obj 11:w#1.0011.obj] w#1.#.obj w#1.####.obj"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if width := Parse("take#2/w.obj").Width; width != 0 {
		t.Errorf("a # in the folder gave the width %d", width)
	}
}
