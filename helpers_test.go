package throng_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng"
)

type vec = throng.Vec

// A rig is an engine whose errors fail the test.
type rig struct {
	*throng.Engine
	t testing.TB
}

func newRig(t testing.TB, adjust func(*throng.Settings)) rig {
	t.Helper()
	settings := throng.DefaultSettings()
	settings.Workers = 2
	if adjust != nil {
		adjust(&settings)
	}
	engine, err := throng.New(settings)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engine.Close)
	return rig{engine, t}
}

func (r rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r rig) graph(g throng.Graph) rig {
	r.t.Helper()
	r.must(r.SetGraphs(r.t.Context(), g))
	return r
}

func (r rig) targets(at ...vec) rig {
	r.t.Helper()
	r.must(r.SetGoal(0, throng.Goal{Targets: at}))
	return r
}

// add adds particles and routes them.
func (r rig) add(batch throng.Particles) []throng.Handle {
	r.t.Helper()
	handles := make([]throng.Handle, len(batch.Positions))
	r.must(r.Add(batch, handles))
	r.update()
	return handles
}

func (r rig) addOne(at vec) throng.Handle {
	r.t.Helper()
	return r.add(throng.Particles{Positions: []vec{at}})[0]
}

func (r rig) update() {
	r.t.Helper()
	r.must(r.Update(r.t.Context()))
}

// run takes steps, and returns their arrivals and events.
func (r rig) run(steps int, dt float64) (arrivals []throng.Arrival, events []throng.Event) {
	r.t.Helper()
	for range steps {
		r.must(r.Step(r.t.Context(), dt))
		arrivals, events = append(arrivals, r.Arrivals()...), append(events, r.Events()...)
	}
	return arrivals, events
}

func (r rig) state(h throng.Handle) throng.State {
	r.t.Helper()
	s, err := r.State(h)
	r.must(err)
	return s
}

func (r rig) route(h throng.Handle) throng.Route {
	r.t.Helper()
	route, err := r.Route(h)
	r.must(err)
	return route
}

func (r rig) path(h throng.Handle) []vec {
	r.t.Helper()
	path, err := r.AppendPath(nil, h)
	r.must(err)
	return path
}

func (r rig) expect(h throng.Handle, status throng.Status, at vec) {
	r.t.Helper()
	if s := r.state(h); s.Status != status || s.Position.Dist(at) > 1e-3 {
		r.t.Fatalf("at %.3f s: %v at %v, want %v at %v", r.Time(), s.Status, s.Position, status, at)
	}
}

func near(a, b, tolerance float64) bool {
	return a == b || math.Abs(a-b) <= tolerance*max(1, math.Abs(b)) && !math.IsInf(b, 0)
}

// chain returns a graph that joins each point to the next.
func chain(points ...vec) throng.Graph {
	g := throng.NewGraph(points)
	for i := range int64(len(points) - 1) {
		g.Edges = append(g.Edges, throng.Edge{From: i, To: i + 1})
	}
	return g
}

func line() throng.Graph { return chain(vec{}, vec{X: 10}, vec{X: 20}) }

// lattice returns a unit grid with four neighbours, or eight for a radius of 1.5.
func lattice(columns, rows int, radius float64) throng.Graph {
	g := throng.Graph{ConnectRadius: radius}
	for i := range columns * rows {
		g.Points = append(g.Points, vec{X: float64(i % columns), Y: float64(i / columns)})
	}
	return g
}

func scatter(random *rand.Rand, count int, side float64) []vec {
	points := make([]vec, count)
	for i := range points {
		points[i] = vec{X: side * random.Float64(), Y: side * random.Float64(), Z: random.Float64() / 2}
	}
	return points
}

func length(path []vec) (total float64) {
	for i := 1; i < len(path); i++ {
		total += path[i-1].Dist(path[i])
	}
	return total
}

// pointAlong returns the point at a distance along a path, or its end.
func pointAlong(path []vec, distance float64) vec {
	for i := 1; i < len(path); i++ {
		leg := path[i-1].Dist(path[i])
		if distance < leg {
			return path[i-1].Lerp(path[i], distance/leg)
		}
		distance -= leg
	}
	return path[len(path)-1]
}
