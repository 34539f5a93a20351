package mixed

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/course"
)

type vec = throng.Vec

// A scene is all that the engines have been given, but for the particles. Its
// slices and maps are replaced and never changed, so a copy keeps its meaning.
type scene struct {
	settings  throng.Settings
	graphs    []throng.Graph
	goals     []throng.Goal
	closed    []door
	penalties map[door]float64 // for entering waypoints
	walls     []throng.Wall
	course    *course.Course
	toll      toll // what the providers answer
}

// A door is the edge between two waypoint ids, lower first, or one waypoint if they are equal.
type door struct {
	graph int
	a, b  int64
}

// A toll is a provider that charges for entering one waypoint, or forbids it.
type toll struct {
	id        int64
	cost      float64
	forbidden bool
}

func (t *toll) Waypoint(_ int, id int64) (cost float64, allowed bool) {
	if id == t.id {
		return t.cost, !t.forbidden
	}
	return 0, true
}

func (*toll) Edge(int, int64, int64) (cost float64, allowed bool) { return 0, true }

const (
	kinds   = 3
	spacing = 2 // between neighbouring waypoints
)

func newScene() scene {
	s := scene{settings: throng.DefaultSettings(), goals: make([]throng.Goal, 1), penalties: map[door]float64{}}
	for len(s.settings.Kinds) < kinds {
		s.settings.Kinds = append(s.settings.Kinds, throng.DefaultKind())
	}
	return s
}

func (s *scene) avoiding() bool {
	return s.settings.Avoidance != nil && s.settings.Path.MoveToPath != throng.StayOffPath
}

// foreseeable reports whether the oracle can tell what routes cost.
func (s *scene) foreseeable() bool {
	return !s.settings.Path.Straighten && s.settings.Congestion == nil
}

// fresh returns a new engine that has the scene, and no history or particles.
func (t *trial) fresh() *throng.Engine {
	e := t.newPlayer(1, t.engine.Kernel()).Engine
	t.must(e.SetGraphs(context.Background(), t.graphs...))
	t.must(e.SetWalls(t.walls))
	for i, g := range t.goals {
		t.must(e.SetGoal(i, g))
	}
	for _, d := range t.closed {
		_ = d.set(e, false) // it is refused if its edge or waypoint is gone, and then bars nothing
	}
	for d, cost := range t.penalties {
		_ = e.SetWaypointPenalties(d.graph, []int64{d.a}, []float64{cost}) // likewise
	}
	t.must(e.Update(context.Background()))
	return e
}

func (d door) set(e *throng.Engine, open bool) error {
	if d.a == d.b {
		return e.SetWaypointsOpen(d.graph, open, d.a)
	}
	return e.SetEdgesOpen(d.graph, open, [2]int64{d.a, d.b})
}

// dice draw the values of one move. Numbers have two decimals, so that they read
// well, and so that ties and exact hits do come up.
type dice struct{ *rand.Rand }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d dice) between(lo, hi float64) float64 { return math.Round(100*(lo+(hi-lo)*d.Float64())) / 100 }

// near returns a point at the same height, and no further than most along either axis.
func (d dice) near(at vec, most float64) vec {
	return vec{X: d.between(at.X-most, at.X+most), Y: d.between(at.Y-most, at.Y+most), Z: at.Z}
}

func pick[T any](d dice, values ...T) T { return values[d.IntN(len(values))] }

// place returns a waypoint's position, or one near it.
func (t *trial) place() vec {
	if len(t.graphs) == 0 {
		return t.near(vec{}, 4)
	}
	at := pick(t.dice, pick(t.dice, t.graphs...).Points...)
	if t.oneIn(3) {
		return at
	}
	return t.near(at, 1.3)
}

// graph returns a small lattice, which may be uneven, joined by a radius or by
// edges of which some are missing and some one-way.
func (d dice) graph(name string, corner vec) throng.Graph {
	columns, rows := 2+d.IntN(4), 1+d.IntN(4)
	jitter, relief := pick(d, 0, 0.4), pick(d, 0, 0, 0, 0.5)
	g := throng.Graph{Name: name}
	for i := range columns * rows {
		at := vec{X: float64(i % columns * spacing), Y: float64(i / columns * spacing), Z: d.between(0, relief)}
		g.Points, g.IDs = append(g.Points, d.near(at.Add(corner), jitter)), append(g.IDs, int64(i))
	}
	g.Channels = d.channels(len(g.Points))
	if d.oneIn(2) {
		g.ConnectRadius, g.MaxNeighbours = pick(d, 2.1, 2.5, 3), pick(d, 0, 3, 6)
		return g
	}
	g.Edges = []throng.Edge{}
	oneWays := pick(d, 0, 0.3)
	join := func(a, b int) {
		if d.oneIn(2) {
			a, b = b, a
		}
		if !d.oneIn(8) {
			g.Edges = append(g.Edges, throng.Edge{From: int64(a), To: int64(b), OneWay: d.Float64() < oneWays})
		}
	}
	for i := range g.Points {
		if i%columns > 0 {
			join(i-1, i)
		}
		if i >= columns {
			join(i-columns, i)
		}
	}
	return g
}

func (d dice) channels(waypoints int) map[string][]float64 {
	tags, penalties := make([]float64, waypoints), make([]float64, waypoints)
	for i := range waypoints {
		tags[i], penalties[i] = pick(d, 0., 0, 0, 0, 1, 2), pick(d, 0., 0, 0, 1, 5)
	}
	return map[string][]float64{"tag": tags, "penalty": penalties}
}

// newCourse returns a few spheres and gates, which often overlap.
func (t *trial) newCourse() *course.Course {
	c := &course.Course{Closed: t.oneIn(2), Laps: 1 + t.IntN(2), Reverse: t.oneIn(5)}
	for i := range 1 + t.IntN(3) {
		checkpoint := course.Checkpoint{ID: int64(i), Position: t.place(), Radius: pick(t.dice, 0.3, 1, 1, 2.5, 6)}
		if t.oneIn(3) {
			checkpoint.Normal = new(pick(t.dice, vec{X: 1}, vec{X: -1}, vec{Y: 1}, vec{X: 1, Y: -1}))
		}
		if t.oneIn(4) {
			checkpoint.Waypoint = &course.Anchor{ID: t.Int64N(6)}
		}
		c.Checkpoints = append(c.Checkpoints, checkpoint)
	}
	if len(c.Checkpoints) == 3 && t.oneIn(3) {
		c.Segments = []course.Segment{{From: 0, To: 1}, {From: 0, To: 2}}
	}
	return c
}
