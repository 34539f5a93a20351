package command_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/throng-sim/throng/internal/command"
	"github.com/throng-sim/throng/scene"
)

func TestShardsGiveATextTheCodeThatTheWholeRunDoes(t *testing.T) {
	legend := func(shard scene.Shard) []string {
		s := setUp(t, "frames=1", "graph.points=[[0,0],[1,0]]", "particles.points=[[0,0],[0,0],[0,0]]",
			`particles.channels={team=["red","blue","green"], id=["c","a","b"]}`, `output.channels=["team"]`)
		s.options.Shard = shard
		s.run(command.RunOptions{Output: s.path("out.ply")})
		return regexp.MustCompile(`comment (team|id_label) .*`).FindAllString(s.read("out.ply"), -1)
	}
	if whole, share := legend(scene.Shard{}), legend(scene.Shard{Index: 3, Count: 3}); len(whole) != 6 || !slices.Equal(whole, share) {
		t.Errorf("the whole run has %q, and a share %q", whole, share)
	}
}
