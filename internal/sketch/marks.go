package sketch

import (
	"math"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/course"
)

// A Stroke is a line of a path, a wall or a gate. Its width is in usual lines.
type Stroke struct {
	From, To       Point
	Color          Color
	Opacity, Width float32
}

// A Label is a checkpoint's name, at the top of its sphere.
type Label struct {
	At     Point   `json:"at"`
	Radius float64 `json:"radius"`
	Text   string  `json:"text"`
}

// A Target is one of a goal's targets. Its radius is that of a wide exit, or 0.
type Target struct {
	Goal   int     `json:"goal"`
	Index  int     `json:"index"`
	At     Point   `json:"at"`
	Radius float64 `json:"radius"`
}

// Marks are the things that stand on the ground.
type Marks struct {
	Targets             []Target
	Walls, Exits, Gates []Stroke
	Labels              []Label
	// Counters is how many of the Gates and of the Labels are those of counters.
	Counters int
}

// NewMarks reads the engine's walls and course. The goals are those it was last given.
func NewMarks(e *throng.Engine, goals []throng.Goal, space Space) Marks {
	m := Marks{Targets: listTargets(goals, space), Exits: listExits(goals, space)}
	if walls := wallsInForce(e); len(walls) > 0 {
		// The walls of a whole city would drown it at full strength.
		strength := float32(min(max(30/math.Sqrt(float64(len(walls))), 0.55), 1))
		for _, wall := range walls {
			m.Walls = append(m.Walls, Stroke{space.Point(wall[0]), space.Point(wall[1]), WallColor, strength, 1.8 * strength})
		}
	}
	m.addCounters(e.Counters(), space)
	if track := e.Track(); track != nil {
		m.addGates(track, e.UnreachableCheckpoints(), space)
	}
	return m
}

func listTargets(goals []throng.Goal, space Space) []Target {
	targets := []Target{}
	for g, goal := range goals {
		for i, at := range goal.Targets {
			t := Target{Goal: g, Index: i, At: space.Point(at)}
			if i < len(goal.Radii) {
				t.Radius = goal.Radii[i]
			}
			targets = append(targets, t)
		}
	}
	return targets
}

// addGates highlights the start, fades invisible checkpoints, and reddens those
// that stuck particles cannot reach.
func (m *Marks) addGates(track *course.Track, unreachable []int, space Space) {
	start := track.Next(course.Progress{}.Last())
	for i, checkpoint := range track.Checkpoints() {
		var style course.Style
		color := GateColor
		switch {
		case slices.Contains(unreachable, i):
			color, style.Text = StatusColor(throng.NoPath), "(unreachable)"
		case slices.Contains(start, i):
			style.Mode = course.DrawHighlighted
		case checkpoint.Hidden:
			style.Mode = course.DrawFaded
		}
		style.Color = course.Color{R: color[0], G: color[1], B: color[2], A: 255}
		d := checkpoint.Draw(space.Up.Vec(), style)
		add := func(lines []course.Line, opacity, width float32) {
			for _, l := range lines {
				m.Gates = append(m.Gates, Stroke{
					space.Point(l.From), space.Point(l.To), Color{d.Color.R, d.Color.G, d.Color.B},
					opacity * float32(d.Color.A) / 255, width * float32(d.Width),
				})
			}
		}
		add(d.Sphere, 0.5, 0.8)
		add(d.Normal, 1, 1.2)
		add(d.Gate, 1, 1.8)
		m.Labels = append(m.Labels, Label{space.Point(d.LabelAt), checkpoint.Radius, d.Label})
	}
}

// EachPoint visits the points that a view of the marks must hold.
func (m Marks) EachPoint(visit func(Point)) {
	for _, t := range m.Targets {
		visit(t.At)
	}
	for _, s := range slices.Concat(m.Walls, m.Exits, m.Gates) {
		visit(s.From)
		visit(s.To)
	}
}
