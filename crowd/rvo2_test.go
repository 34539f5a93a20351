package crowd

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Each file holds one step of RVO2, the ORCA paper's own library, with the
// columns x, y, radius, velocity, preferred velocity and new velocity.
func TestSolveAgreesWithRVO2(t *testing.T) {
	folder := os.Getenv("THRONG_ORCA_DATA")
	if folder == "" {
		t.Skip("set THRONG_ORCA_DATA to a folder of steps computed by RVO2")
	}
	for _, name := range []string{"sparse", "dense", "overlapping", "block"} {
		t.Run(name, func(t *testing.T) {
			text, err := os.ReadFile(filepath.Join(folder, name+".csv"))
			if err != nil {
				t.Fatal(err)
			}
			w := newWorld(t, DefaultSettings())
			if name == "block" {
				w.wall(vec{5.5, 5.5}, vec{9.5, 5.5}, vec{9.5, 9.5}, vec{5.5, 9.5}, vec{5.5, 5.5})
			}
			var want []vec
			for _, line := range strings.Fields(string(text))[1:] {
				i := w.add(vec{}, vec{}, 1.4)
				want = append(want, vec{})
				if _, err := fmt.Sscan(strings.ReplaceAll(line, ",", " "), &w.X[i], &w.Y[i], &w.Radius[i],
					&w.VX[i], &w.VY[i], &w.PreferredX[i], &w.PreferredY[i], &want[i].x, &want[i].y); err != nil {
					t.Fatal(err)
				}
			}
			if err := w.crowd.Solve(t.Context(), &w.Particles, frame); err != nil {
				t.Fatal(err)
			}
			agree := 0
			for row := range want {
				if w.velocity(row).sub(want[row]).length() <= 1e-3 {
					agree++
				} else {
					t.Logf("row %d at %v: got %v, want %v", row, w.position(row), w.velocity(row), want[row])
				}
			}
			t.Logf("%d of %d rows agree", agree, len(want))
			if 100*agree < 99*len(want) {
				t.Error("want 99%")
			}
		})
	}
}
