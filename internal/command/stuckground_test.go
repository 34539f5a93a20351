package command_test

import "testing"

func TestParticlesThatTheGroundStrandsAreExplained(t *testing.T) {
	const (
		walk  = `path.move_to_path="walk"`
		rooms = "graph={ floor = [[[-5, -5], [8, -5], [8, 0], [9, 0], [9, -5], [30, -5], [30, 5], [9, 5], [9, 0.4], [8, 0.4], [8, 5], [-5, 5]]] }"
	)
	for want, changes := range map[string][]string{
		"outside the floor, the first at (8.5, 3, 0); move": {walk, rooms, "particles.points=[[8.5, 3]]"},
		"no way that is wide enough":                        {walk, rooms, "avoidance.radius=0.3"},
		`inside buildings too; set scatter = "ground"`: {
			walk, "particles={ count = 3, box = [[1, 4], [2, 5]] }", "avoidance.walls=[[[0, 3], [3, 3], [3, 6], [0, 6], [0, 3]]]",
		},
	} {
		s := setUp(t, changes...)
		s.end().reads("status", "no_path")
		s.says(want)
	}
}
