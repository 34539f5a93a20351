package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/floorplan"
)

// loadLines reads the targets that are lines.
func (l *loader) loadLines(g *throng.Goal, t document.Value) {
	v := t.Key("lines")
	for _, line := range v.Items() {
		if line.Len() != 2 || !line.Item(0).IsList() {
			line.Fail("a line is its two ends; write lines = [[[0, 0], [0, 2]], ...]")
			return
		}
		if g.Lines = append(g.Lines, [2]throng.Vec(l.positions(line))); g.Lines[len(g.Lines)-1][0] == g.Lines[len(g.Lines)-1][1] {
			line.Fail("this line has no length; move one of its ends, or put it in points")
		}
	}
	switch {
	case len(g.Lines) == 0:
	case g.Mode == throng.ModeCourse:
		l.warn(v, `mode "course" follows the checkpoints, so these lines are not used`)
		g.Lines = nil
	case g.Mode == throng.ModePosition && (len(g.Lines) > 1 || t.Key("position").Given() || t.Key("points").Given()):
		v.Fail(`mode "position" takes one target at most; keep one, or use mode "group"`)
	}
}

// numberLines gives the lines ids and radii, where the points have some. Their ids follow the highest.
func numberLines(g *throng.Goal) {
	if len(g.IDs) > 0 {
		next := slices.Max(g.IDs) + 1
		for i := range g.Lines {
			g.IDs = append(slices.Clip(g.IDs), next+int64(i))
		}
	}
	if len(g.Radii) > 0 {
		g.Radii = append(slices.Clip(g.Radii), make([]float64, len(g.Lines))...)
	}
}

// checkExits refuses a target that is off the floor, where the graphs are all floors.
func (l *loader) checkExits() {
	if l.failed() || slices.ContainsFunc(l.Graphs, func(g throng.Graph) bool { return g.Floor == nil }) {
		return
	}
	for i, t := range l.root.Tables("target") {
		g := l.Goals[i]
		for row, at := range g.Targets {
			if miss := l.missesFloors(at, at); miss > 0 && !g.GoNearest && (row >= len(g.Radii) || miss >= g.Radii[row]) {
				t.Fail(`the target at %s is %s; move it onto the floor, or set unreachable = "nearest"`, shownPoint(at), offBy(miss))
			}
		}
		for row, line := range g.Lines {
			if miss := l.missesFloors(line[0], line[1]); miss > 0 && !g.GoNearest {
				t.Key("lines").Item(row).Fail("the exit from %s to %s is %s; move it onto the floor, or onto its rim",
					shownPoint(line[0]), shownPoint(line[1]), offBy(miss))
			}
		}
	}
}

// missesFloors returns how far a line stays from every floor, along the ground: 0 if any of
// it is on one, and +Inf if none is at its height.
func (l *loader) missesFloors(from, to throng.Vec) float64 {
	const samples = 256
	least := math.Inf(1)
	for _, g := range l.Graphs {
		for i := 0.0; i <= samples && (i == 0 || from != to); i++ {
			if stands((*floorplan.Floor)(g.Floor), from.Lerp(to, i/samples)) {
				return 0
			}
		}
	}
	for _, g := range l.Graphs {
		for _, share := range []float64{0, 0.5, 1} {
			least = (*floorplan.Floor)(g.Floor).Room(from.Lerp(to, share), least)
		}
	}
	return least
}

func stands(f *floorplan.Floor, at throng.Vec) bool {
	under, ok := f.Under(at)
	return ok && under.Dist(at) < f.Options().Headroom
}

func offBy(distance float64) string {
	if math.IsInf(distance, 1) {
		return "outside the floor, at a height that no storey has"
	}
	return fmt.Sprintf("outside the floor, %.3g from its rim", distance)
}

// shownPoint writes a position for a message.
func shownPoint(p throng.Vec) string {
	if p.Z == 0 {
		return fmt.Sprintf("(%.9g, %.9g)", p.X, p.Y)
	}
	return fmt.Sprintf("(%.9g, %.9g, %.9g)", p.X, p.Y, p.Z)
}
