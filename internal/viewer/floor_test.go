package viewer

import (
	"net/http"
	"strings"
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

func TestAFloorKeepsItsOwnEdges(t *testing.T) {
	const room = "[[graph]]\nfloor = [[[0, 0], [20, 0], [20, 10], [0, 10]]]\n"
	s := serve(t, room, Options{Paused: true})
	if status, answer := s.ask("POST", "/control", `{"name": "connect_radius", "value": 5}`); status != http.StatusBadRequest || !strings.Contains(answer, "spacing") {
		t.Errorf("a radius on a floor gives status %d: %s", status, answer)
	}

	s = serve(t, room+"[[graph]]\npoints = [[1, 1], [5, 1]]\nconnect_radius = 1", Options{Paused: true})
	if before, after := s.state().Edges, s.set("connect_radius", "5").Edges; after != before+1 {
		t.Errorf("there are %d edges after %d; want only the other graph's one more", after, before)
	}
}
