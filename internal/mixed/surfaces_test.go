package mixed

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/soa"
)

// The oracle of the main test knows neither chords nor ground that moves. So carrying and
// surfaces are mixed with the other features here, and checked by geometry and by a fresh engine.

// A meshTrial plays random calls on two engines, on a sheet of triangles that bends and drifts.
type meshTrial struct {
	dice
	t       *testing.T
	engines [2]*throng.Engine
	calls   []string

	graph    throng.Graph
	drift    vec
	shift    float64 // the most that a waypoint has moved since the last step
	edited   bool    // since then, in a way that may put a particle anywhere
	settings throng.Settings
	goal     throng.Goal
	closed   []int64
}

const sheetSide = 6 // waypoints

func (m *meshTrial) do(what string, call func(e *throng.Engine) error) {
	m.calls = append(m.calls, what)
	for _, e := range m.engines {
		err := call(e)
		m.check(err == nil, "the call fails: %v", err)
	}
}

func (m *meshTrial) check(holds bool, format string, args ...any) {
	if !holds {
		m.t.Fatalf("%s\n\t%s", fmt.Sprintf(format, args...), strings.Join(m.calls, "\n\t"))
	}
}

func (m *meshTrial) spot() vec { return m.near(pick(m.dice, m.graph.Points...), pick(m.dice, 0, 0.8)) }

// bend gives the sheet another pose.
func (m *meshTrial) bend() {
	m.drift = m.near(m.drift, 0.3)
	if m.oneIn(40) {
		m.drift.X += 300 // far enough for a new origin
	}
	points, height, phase := make([]vec, sheetSide*sheetSide), m.between(0, 0.7), m.between(0, 6)
	for i := range points {
		x, y := float64(i%sheetSide*spacing), float64(i/sheetSide*spacing)
		points[i] = vec{X: x, Y: y + 0.4*math.Sin(x/3+phase), Z: height * math.Sin(x/3+y/4+phase)}.Add(m.drift)
	}
	most := 0.0
	for i, was := range m.graph.Points {
		most = max(most, was.Dist(points[i]))
	}
	m.graph.Points, m.shift = points, m.shift+most
}

func (m *meshTrial) move() {
	before, direct := m.drift, m.oneIn(2)
	m.bend()
	m.do(fmt.Sprint("move to ", m.drift, ", directly: ", direct), func(e *throng.Engine) error {
		if direct {
			return e.MoveWaypoints(m.t.Context(), 0, m.graph.Points)
		}
		return e.SetGraphs(m.t.Context(), m.graph)
	})
	m.keepTargetsNear(before)
}

// keepTargetsNear follows a long drift of the sheet, or the bridges would be very long.
func (m *meshTrial) keepTargetsNear(oldDrift vec) {
	if m.drift.Dist(oldDrift) > 5 {
		m.setGoal()
		m.editAll(func(e *throng.Engine, all []throng.Handle) error { return e.ClearTargets(all) })
	}
}

// rebuild bends the sheet, and cuts it into other faces.
func (m *meshTrial) rebuild() {
	before := m.drift
	m.bend()
	g := &m.graph
	g.Faces, g.RerouteEvery, g.Surface = nil, pick(m.dice, 1, 1, 4), m.settings.Path.Straighten || !m.oneIn(4)
	flipped := m.oneIn(2)
	for i := range int64(len(g.Points)) {
		if a, b, c, d := i-sheetSide-1, i-sheetSide, i, i-1; i > sheetSide && i%sheetSide > 0 && flipped {
			g.Faces = append(g.Faces, []int64{a, b, d}, []int64{b, c, d})
		} else if i > sheetSide && i%sheetSide > 0 {
			g.Faces = append(g.Faces, []int64{a, b, c}, []int64{a, c, d})
		}
	}
	g.Channels, m.edited = m.channels(len(g.Points)), true
	m.do(fmt.Sprint("rebuild at ", m.drift, ": surface ", g.Surface, ", flipped ", flipped, ", every ", g.RerouteEvery),
		func(e *throng.Engine) error { return e.SetGraphs(m.t.Context(), *g) })
	m.keepTargetsNear(before)
}

func (m *meshTrial) configure() {
	s := throng.DefaultSettings()
	s.SearchBudget, s.RouteIndex, s.CountEdges = pick(m.dice, 0, 0, 20), pick(m.dice, throng.IndexAuto, throng.IndexOn), m.oneIn(4)
	s.Path.MoveToPath, s.Path.Spread = pick(m.dice, throng.WalkToPath, throng.SnapToPath), pick(m.dice, 0, 0, 0.3)
	s.Travel.Speed, s.Travel.VelocityBlend = 2, pick(m.dice, 100., 100, 100, 40)
	s.Avoidance, s.Cost.PenaltyChannel = pick(m.dice, nil, nil, nil, avoidance(0.2, false)), pick(m.dice, "", "penalty")
	s.Kinds[0].Avoids, s.Congestion = 0, pick(m.dice, nil, nil, &throng.Congestion{Interval: 0.5})
	s.Kinds[0].TagSpeeds = pick(m.dice, nil, nil, slices.Repeat([]float64{1, 0.5}, cost.Tags/2))
	if s.Path.Straighten = m.graph.Surface && m.goal.Mode != throng.ModeCourse && m.oneIn(2); !s.Path.Straighten {
		s.Path.Smooth, s.Cost.Turn, s.KeepRoutes = m.oneIn(3), pick(m.dice, nil, nil, turn(1)), pick(m.dice, 0., 0, 50)
		s.Path.Invert = m.goal.Mode != throng.ModeCourse && s.Path.MoveToPath == throng.SnapToPath && m.oneIn(5)
	}
	if s.Validate() != nil {
		return
	}
	m.settings, m.edited = s, true
	m.do(fmt.Sprintf("settings %+v", s), func(e *throng.Engine) error {
		s.Workers, s.Kernel = e.Settings().Workers, e.Settings().Kernel
		return e.SetSettings(m.t.Context(), s)
	})
}

func (m *meshTrial) setGoal() {
	g := throng.Goal{Mode: pick(m.dice, throng.ModeClosest, throng.ModeRandom, throng.ModePosition), Targets: []vec{m.spot()}, GoNearest: m.oneIn(3)}
	if path := m.settings.Path; !path.Straighten && !path.Invert && m.oneIn(4) {
		g = throng.Goal{Mode: throng.ModeCourse}
		c := &course.Course{}
		for i := range int64(2) {
			c.Checkpoints = append(c.Checkpoints, course.Checkpoint{ID: i, Radius: 1, Waypoint: &course.Anchor{ID: m.Int64N(sheetSide * sheetSide)}})
		}
		m.do("a course on waypoints", func(e *throng.Engine) error { return e.SetCourse(c) })
	}
	m.goal = g
	m.do(fmt.Sprintf("goal %+v", g), func(e *throng.Engine) error { return e.SetGoal(0, g) })
}

// add makes enough particles to fill a kernel's lanes.
func (m *meshTrial) add() {
	var batch throng.Particles
	for range 5 {
		batch.Positions, batch.Targets, batch.HasTargets = append(batch.Positions, m.spot()), append(batch.Targets, m.spot()), append(batch.HasTargets, m.oneIn(2))
		batch.Births = append(batch.Births, m.engines[0].Time()+pick(m.dice, 0, 0, 0, 0.5))
	}
	m.do(fmt.Sprint("add ", batch.Positions), func(e *throng.Engine) error { return e.Add(batch, nil) })
}

func (m *meshTrial) editAll(call func(e *throng.Engine, all []throng.Handle) error) {
	m.do("edit all", func(e *throng.Engine) error {
		var all []throng.Handle
		for id := int64(0); ; id++ {
			h, found := e.Find(id)
			if !found {
				return call(e, all)
			}
			all = append(all, h)
		}
	})
}

func (m *meshTrial) editParticle() {
	if m.engines[0].Len() == 0 {
		return
	}
	row, at, how := m.IntN(m.engines[0].Len()), []vec{m.spot()}, m.IntN(4)
	m.edited = true
	m.do(fmt.Sprint([]string{"retarget", "teleport", "push", "lock"}[how], " row ", row, at), func(e *throng.Engine) error {
		h := []throng.Handle{e.Handle(row)}
		return [...]func() error{
			func() error { return e.Retarget(h, at) }, func() error { return e.Teleport(h, at) },
			func() error { return e.Push(h, []vec{{X: 0.3, Z: 0.5}}) }, func() error { return e.SetLocked(h, true) },
		}[how]()
	})
}

func (m *meshTrial) closeWaypoint() {
	id := m.Int64N(sheetSide * sheetSide)
	m.closed = append(m.closed, id)
	m.do(fmt.Sprint("close ", id), func(e *throng.Engine) error { return e.SetWaypointsOpen(0, false, id) })
}

// offSheet returns the distance from a point to the nearest face.
func (m *meshTrial) offSheet(p vec) float64 {
	least := math.Inf(1)
	for _, face := range m.graph.Faces {
		a, b, c := m.graph.Points[face[0]], m.graph.Points[face[1]], m.graph.Points[face[2]]
		if a.Dist(p) > 3*spacing {
			continue
		}
		normal := b.Sub(a).Cross(c.Sub(a)).Unit()
		inside := func(from, to vec) bool { return to.Sub(from).Cross(p.Sub(from)).Dot(normal) >= 0 }
		if inside(a, b) && inside(b, c) && inside(c, a) {
			least = min(least, math.Abs(p.Sub(a).Dot(normal)))
		} else {
			least = min(least, distanceToPath(p, []vec{a, b, c, a}))
		}
	}
	return least
}

// step checks that nobody is off the faces, or has gone further than it and the sheet can have.
func (m *meshTrial) step(before map[int64]throng.State) map[int64]throng.State {
	const dt = 0.2
	e, after := m.engines[0], map[int64]throng.State{}
	m.do("step", func(e *throng.Engine) error { return e.Step(m.t.Context(), dt) })
	for row := range e.Len() {
		now, _ := e.State(e.Handle(row))
		twin, _ := m.engines[1].State(m.engines[1].Handle(row))
		m.check(now == twin, "a particle is %+v, and its twin %+v", now, twin)
		if now.Heading == (vec{}) && !now.Arrived {
			continue // it has not been placed
		}
		m.check(!m.graph.Surface || m.offSheet(now.Position) < 0.01, "%+v is off the sheet", now)
		// Draping and a spread that swings round add to a step.
		if was, seen := before[now.ID]; seen && !m.edited {
			m.check(was.Position.Dist(now.Position) <= 2*m.shift+3*2*dt+2*m.settings.Path.Spread, "%+v jumps to %+v", was, now)
		}
		after[now.ID] = now
	}
	m.shift, m.edited = 0, false
	return after
}

// finish opens every way. Everybody must then arrive, by the costs of the last pose.
func (m *meshTrial) finish() {
	m.do("open all", func(e *throng.Engine) error { return e.SetWaypointsOpen(0, true, m.closed...) })
	m.editAll(func(e *throng.Engine, all []throng.Handle) error { return e.SetLocked(all, false) })
	e := m.engines[0]
	for i := 0; i < 5 || i < 3000 && !e.Counts().Done(); i++ {
		m.check(e.Step(m.t.Context(), 0.4) == nil, "a step fails")
	}
	for row := range e.Len() {
		s, _ := e.State(e.Handle(row))
		m.check(s.Arrived || s.Status == throng.Partial, "it ends as %+v", s)
	}
	if m.goal.Mode == throng.ModeCourse || m.settings.Congestion != nil || m.settings.Path.Straighten {
		return // a fresh engine would choose chords for another pose
	}
	fresh, err := throng.New(m.settings)
	m.check(err == nil, "%v", err)
	defer fresh.Close()
	m.check(fresh.SetGraphs(m.t.Context(), m.graph) == nil && fresh.SetGoal(0, m.goal) == nil, "a fresh engine fails")
	got, _ := e.Field(m.t.Context(), 0, 0)
	want, _ := fresh.Field(m.t.Context(), 0, 0)
	for row, w := range want[0] {
		m.check(math.Abs(got[0][row].Cost-w.Cost) <= 1e-5*w.Cost, "waypoint %d has %+v, and in a fresh engine %+v", row, got[0][row], w)
	}
}

func TestMixedFeaturesOnAMovingMesh(t *testing.T) {
	// In the kept seeds, a racer goes from its bridge to an edge beside it.
	for _, seed := range seedsToPlay(20, 100737, 103145) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			m := &meshTrial{dice: dice{rand.New(rand.NewPCG(seed, 1))}, t: t, settings: throng.DefaultSettings(), graph: throng.Graph{Name: "main", Carry: true}}
			for i, kernel := range []soa.Kernel{soa.Go, soa.Auto} {
				s := throng.DefaultSettings()
				s.Workers, s.Kernel = 1+i, kernel
				e, err := throng.New(s)
				m.check(err == nil, "%v", err)
				defer e.Close()
				m.engines[i] = e
			}
			calls := []func(){m.rebuild, m.configure, m.setGoal, m.add, m.add, m.editParticle, m.closeWaypoint}
			for _, call := range calls[:5] {
				call()
			}
			var states map[int64]throng.State
			for range 40 {
				if m.oneIn(3) {
					pick(m.dice, calls...)()
				}
				if !m.oneIn(3) {
					m.move()
				}
				states = m.step(states)
			}
			m.finish()
		})
	}
}
