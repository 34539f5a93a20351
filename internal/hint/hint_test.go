package hint

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng-sim/throng/internal/sketch"
	"github.com/throng-sim/throng/scene"
)

// road has a restriction of each sort that does no harm, so that none is blamed for
// merely being there. Waypoint 4 is a spur.
const road = `
graph.points = [[0, 0], [1, 0], [2, 0], [3, 0], [0, 1]]
graph.channels.tag = [0, 1, 0, 0, 2]
graph.connect_radius = 1.1
graph.change = [{ frame = 0, close = [4] }]
kind = { name = "cart", traversable_tags = [0, 1] }
particles.points = [[0, 0]]
target.position = [3, 0]
`

func TestTheOneCauseIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "road.toml")
	if err := os.WriteFile(path, []byte(road), 0o600); err != nil {
		t.Fatal(err)
	}
	const islands = "No route leads from one island to another. "
	for changes, want := range map[string]string{
		"seed=1":           "",
		"travel.speed=0":   "Nothing moves: speed is 0.",
		"target.position=": "No route: the goal has no target.",
		"graph.points[3]=[6.321,0] target.position=[6,0]":                          islands + `A connect_radius of 4.33 would join graph "main".`,
		"graph.max_neighbours=1 graph.change=":                                     islands + `max_neighbours at 3 would join graph "main".`,
		"graph.max_neighbours=1 graph.connect_radius=0.5":                          islands + `A connect_radius of 1 with max_neighbours at 3 would join graph "main".`,
		"graph.change.0.close=[2]":                                                 "No route: the way is closed.",
		"graph.change.0.close_edges=[[2,1]]":                                       "No route: the way is closed.",
		"kind.traversable_tags=[0,2]":                                              `No route: every way needs a tag that kind "cart" may not use.`,
		"graph.connect_radius= graph.edges=[[0,1],[2,1],[2,3]] graph.one_way=true": "No route: every way goes against a one-way edge.",
		"avoidance.walls=[[[1.5,-9],[1.5,9]]]":                                     "No route: walls are in the way.",
		"target.mode=position target.position=[1,0] particles.channels={target_x=[3],target_y=[0]} graph.change.0.close=[2]": "No route: the way is closed.",
		"target={mode='course'} course.checkpoint=[{position=[1.5,0],radius=0.2,normal=[0,1]}]":                              "No route: no edge passes the red checkpoint the right way.",
	} {
		s, err := scene.Load(t.Context(), path, scene.Options{Set: strings.Fields(changes)})
		if err != nil {
			t.Fatal(err)
		}
		r, err := s.Start(t.Context())
		if err == nil {
			defer r.Close()
			err = r.Next(t.Context())
		}
		if err != nil {
			t.Fatal(err)
		}
		a := Adviser{Words: SceneKeys, Scene: s, Space: sketch.NewSpace(r.Engine)}
		hints, err := a.Hints(t.Context(), r, sketch.NewGround(r.Engine, a.Space), r.Engine.Counts())
		if got := strings.Join(hints, " "); got != want || err != nil {
			t.Errorf("%s:\n got %q, %v\nwant %q", changes, got, err, want)
		}
	}
}
