package command_test

import (
	"strings"
	"testing"

	"github.com/throng-sim/throng/internal/command"
	"github.com/throng-sim/throng/scene"
)

func (s *stage) costs(o command.FieldOptions) string {
	s.Helper()
	return s.call(func(c *command.Console, loaded *scene.Scene) error { return command.Costs(s.Context(), c, loaded, o) })
}

func TestCostsGoFromEachParticleToItsGoalsTargets(t *testing.T) {
	s := setUp(t).file("scene.toml", `
graph = { points = [[0, 0], [10, 0], [20, 0], [100, 0]], connect_radius = 11 }
particles.file = "people.csv"
kind = [{ name = "plain" }, { name = "same" }]
target = [{ name = "shops", file = "shops.csv" }, { name = "home", mode = "position" }]
`).file("shops.csv", "id,x,y\n7,20,3\n3,100,0\n").
		file("people.csv", "id,x,y,goal,kind,birth,target_x,target_y\n9,1,0,shops,same,5,,\n2,11,0,home,plain,0,0,4\n4,99,0,shops,plain,0,,\n5,0,0,home,plain,0,,\n")
	if got, want := s.costs(command.FieldOptions{}), "id,target,cost\n2,,14\n4,7,\n4,3,0\n9,7,23\n9,3,\n"; got != want {
		t.Errorf("the table is\n%s", got)
	}
	s.says("4 particles, 5 pairs: 3 with a route, 2 with none")
	s.says("no target, and so no row, for 1 particle")
	s.parse(s.costs(command.FieldOptions{Goal: "shops"})).count(8)
}

func TestCostsOfAScatterAreThoseOfItsRoutes(t *testing.T) {
	s := setUp(t, "particles={ count = 50, birth = [0, 9] }")
	s.parse(s.costs(command.FieldOptions{})).is("cost", s.routes().numbers("cost")...)
}

func TestCostsRefuseTargetsThatAreNotPoints(t *testing.T) {
	s := setUp(t, "target={ lines = [[[20, -1], [20, 1]]] }")
	s.call(func(c *command.Console, loaded *scene.Scene) error {
		if err := command.Costs(s.Context(), c, loaded, command.FieldOptions{}); err == nil || !strings.Contains(err.Error(), "has lines") {
			t.Errorf("the error is %v", err)
		}
		return nil
	})
}

func TestCostsHeedEachParticlesSize(t *testing.T) {
	// The wall has a gap of 1 on the straight way.
	s := setUp(t, "graph={ points = [[0, 0], [8, 0], [0, 6], [8, 6]], connect_radius = 9 }", "target.points=[[8, 0]]",
		"avoidance.walls=[[[4, -3], [4, -0.5]], [[4, 0.5], [4, 3]]]", "particles={ file = 'people.csv' }").
		file("people.csv", "x,y,radius\n0,0,0.8\n0,0,0\n")
	s.parse(s.costs(command.FieldOptions{})).is("cost", 20, 8)
}
