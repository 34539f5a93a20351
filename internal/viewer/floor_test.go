package viewer

import (
	"testing"

	"github.com/throng-sim/throng/internal/sketch"
)

func TestAFloorAndItsExitInChromium(t *testing.T) {
	s := serve(t, `graph.floor = [[[0, 0], [20, 0], [20, 10], [0, 10]], [[5, 3], [8, 3], [8, 7], [5, 7]]]
particles.count = 20
target.lines = [[[20, 2], [20, 8]]]`, Options{Paused: true})
	b := openBrowser(t, s.url)
	var floor patch
	b.await("the floor is drawn", func() bool { floor = b.find(sketch.FloorColor); return floor.pixels > 100_000 })
	if exit := b.find(sketch.ExitColor); exit.pixels < 200 || exit.x < floor.x+200 {
		t.Errorf("the exit is %+v, and the floor %+v", exit, floor)
	}
}
