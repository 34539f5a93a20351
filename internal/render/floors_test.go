package render

import (
	"image"
	"testing"

	"github.com/throng-sim/throng/internal/sketch"
)

func TestFloorsAreFilledAndExitsDrawn(t *testing.T) {
	s := load(t, "graph={ floor = [[[0,0],[10,0],[10,10],[0,10]], [[4,4],[6,4],[6,6],[4,6]]] }",
		"particles.points=[[1,1]]", "target={ lines = [[[10,2],[10,8]]] }")
	drawn := picture(t, s, small())
	for at, want := range map[image.Point]sketch.Color{
		{50, 50}: sketch.FloorColor, {100, 100}: sketch.Background, {180, 100}: sketch.ExitColor, {100, 20}: sketch.WallColor,
	} {
		if got := colorAt(drawn, at); got != want {
			t.Errorf("the colour at %v is %x, want %x", at, got, want)
		}
	}
}
