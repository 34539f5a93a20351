package command_test

import (
	"strings"
	"testing"

	"github.com/throng-sim/throng/internal/command"
)

func TestCountersAreWrittenAndSummedUp(t *testing.T) {
	s := setUp(t, "particles.points=[[0, 0], [10, 0]]", `counter={ name = "gate", line = [[15, -1], [15, 1]] }`)
	got := s.run(command.RunOptions{NoOutput: true, Crossings: "-"})
	if want := "time,id,counter,direction,x,y,z\n0.5,1,gate,1,15,0,0\n1.5,0,gate,1,15,0,0\n"; got != want {
		t.Errorf("the crossings are\n%swant\n%s", got, want)
	}
	for _, want := range []string{"arrived: 50% by 1.0 s, 90% by 2.0 s, all by 2.0 s", `counter "gate": 2 crossed, 1 a second`} {
		if !strings.Contains(s.said.String(), want) {
			t.Errorf("the summary lacks %q:\n%s", want, &s.said)
		}
	}
}

func TestTrajectoriesAreInPedPysForm(t *testing.T) {
	s := setUp(t, "frames=10", "up=y", "graph.points=[[0, 1, 2], [10, 1, 2]]", "target.points=[[10, 1, 2]]")
	got := s.run(command.RunOptions{NoOutput: true, Trajectories: "-", Every: 5})
	if want := "# framerate: 2 fps\n# id frame x/m y/m z/m\n0\t0\t0\t-2\t1\n0\t1\t5\t-2\t1\n0\t2\t10\t-2\t1\n"; got != want {
		t.Errorf("the trajectories are\n%swant\n%s", got, want)
	}
}
