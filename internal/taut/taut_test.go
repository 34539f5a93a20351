package taut

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/floorplan"
	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// A yard is a square of side 40 with nine random obstacles, and a field to one waypoint.
type yard struct {
	Ground
	graph   *spatial.Graph
	rim     []crowd.Wall
	weights []float32
	field   *solver.Field
	exit    int32
	known   map[int32]Leg
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newYard(t *testing.T, r *rand.Rand, radius float64, rate func(at Point) float32) *yard {
	t.Helper()
	plan := floorplan.Polygon{{{}, {X: 40}, {X: 40, Y: 40}, {Y: 40}}}
	for i := range 9 {
		centre, hole := spatial.Vec{X: float64(8 + 12*(i%3)), Y: float64(8 + 12*(i/3))}, []spatial.Vec{}
		for k := range 6 {
			sin, cos := math.Sincos((float64(k) + 0.9*r.Float64()) * math.Pi / 3)
			hole = append(hole, centre.Add(spatial.Vec{X: cos, Y: sin}.Scale(1+4.5*r.Float64())))
		}
		plan = append(plan, hole)
	}
	f := must(floorplan.FromPolygons([]floorplan.Polygon{plan}, floorplan.Options{}))
	points, pairs, _ := f.Waypoints(1.3, radius)
	grid, links := must(spatial.NewGrid(t.Context(), points, spatial.Options{})), spatial.Links{}
	for _, pair := range pairs {
		links.Edges = append(links.Edges, spatial.Edge{From: pair[0], To: pair[1]})
	}
	y := &yard{Ground: Ground{Radius: float32(radius), Usable: func(int32) bool { return true }}, known: map[int32]Leg{}}
	y.graph, _, _ = grid.Connect(t.Context(), links)
	for _, p := range y.graph.Points {
		y.Points = append(y.Points, narrow(p))
	}
	for _, s := range f.Rim() {
		y.rim = append(y.rim, crowd.Wall{A: narrow(s[0]), B: narrow(s[1])})
	}
	for arc, head := range y.graph.Head {
		y.weights = append(y.weights, y.graph.Length[arc]*max(rate(y.Points[head]), rate(y.Points[y.graph.Tail(int32(arc))])))
	}
	y.Walls = must(crowd.NewWalls(y.rim, 2))
	y.Corners = FindCorners(y.rim, y.Points, func(p Point) []int32 { return grid.KNearest(nil, wide(p), Candidates) })
	y.Rates = NewRates(y.graph, y.Points, 0, int32(len(points)), func(_, arc int32) float32 { return y.weights[arc] / y.graph.Length[arc] })
	y.exit = grid.Nearest(spatial.Vec{X: 38, Y: 40 * r.Float64()}, nil)
	y.field = solver.NewField(solver.NewNetwork(y.graph, y.weights, nil))
	y.field.SetSeeds([]solver.Seed{{Node: y.exit, Arc: spatial.None}})
	if _, _, err := y.field.Solve(t.Context(), 0); err != nil {
		t.Fatal(err)
	}
	return y
}

func (y *yard) Edge(node int32) Leg {
	if hop := y.field.Hops()[node]; hop.Arc >= 0 {
		return Leg{hop.Node, y.weights[hop.Arc] / y.graph.Length[hop.Arc]}
	}
	return y.OffGraph(y.Points[node], y.Points[node], ^0)
}

func (y *yard) Cost(node int32) float64 {
	return y.field.Cost(solver.Start{Node: node, Arc: spatial.None})
}
func (y *yard) End(Leg) End                  { return End{y.Points[y.exit], y.Points[y.exit]} }
func (y *yard) Remember(node int32, leg Leg) { y.known[node] = leg }
func (y *yard) Recall(node int32) (Leg, bool) {
	leg, known := y.known[node]
	return leg, known
}

// paths returns the waypoints of the graph's route from one, and of both kinds of taut path.
func (y *yard) paths(from int32) (route, shared, own []int32) {
	route, shared = []int32{from}, []int32{from}
	for leg := y.Edge(from); !leg.Last(); leg = y.Edge(leg.To) {
		route = append(route, leg.To)
	}
	for leg := y.Next(y, from); !leg.Last(); leg = y.Next(y, leg.To) {
		shared = append(shared, leg.To)
	}
	var p Path
	p.Begin(&y.Ground, y.End(Leg{}), y.Edge(y.exit))
	for _, node := range slices.Backward(route[:len(route)-1]) {
		p.Prepend(y.Points[node], y.Edge(node))
	}
	return route, append(shared, y.exit), append(p.AppendBends([]int32{from}), y.exit)
}

// integral sums a function along a path, at steps of about 0.02.
func (y *yard) integral(path []int32, of func(Point) float32) (sum float64) {
	for i := 1; i < len(path); i++ {
		a, b := y.graph.Points[path[i-1]], y.graph.Points[path[i]]
		steps := math.Ceil(a.Dist(b) * 50)
		for k := 0.5; k < steps; k++ {
			sum += float64(of(narrow(a.Lerp(b, k/steps)))) * a.Dist(b) / steps
		}
	}
	return sum
}

func one(Point) float32 { return 1 }

// crosses tests a line against every wall.
func (y *yard) crosses(a, b Point) bool {
	side := func(a, b, p Point) float64 { return flat(a, b).Cross(flat(a, p)).Z }
	return slices.ContainsFunc(y.rim, func(w crowd.Wall) bool {
		return side(a, b, w.A)*side(a, b, w.B) < 0 && side(w.A, w.B, a)*side(w.A, w.B, b) < 0
	})
}

// shortest returns a function that gives true distances to the exit, by Bellman and Ford on
// the visibility graph of the waypoints that touch corners.
func (y *yard) shortest() func(Point) float64 {
	rest := map[Point]float64{y.Points[y.exit]: 0}
	from := func(p Point) float64 {
		least := math.Inf(1)
		for q, known := range rest {
			if distance(p, q)+known < least && !y.crosses(p, q) {
				least = distance(p, q) + known
			}
		}
		return least
	}
	for range 8 {
		for _, p := range y.Points {
			if slices.ContainsFunc(y.rim, func(w crowd.Wall) bool { return distance(w.A, p) < 0.01 }) {
				rest[p] = from(p)
			}
		}
	}
	return from
}

func TestPathsAreAllButTheTrueShortest(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	total, worst, count := 0.0, 0.0, 0.0
	for range 4 {
		y := newYard(t, r, 0, one)
		shortest := y.shortest()
		for range 60 {
			from := r.Int32N(int32(len(y.Points)))
			route, shared, own := y.paths(from)
			for _, path := range [][]int32{shared, own} {
				for i := 1; i < len(path); i++ {
					if y.crosses(y.Points[path[i-1]], y.Points[path[i]]) {
						t.Fatalf("the path %v crosses a wall", path)
					}
				}
				length := y.integral(path, one)
				if length > y.integral(route, one)+1e-4 {
					t.Fatalf("the path %v is longer than its route", path)
				}
				if from != y.exit {
					ratio := length / shortest(y.Points[from])
					total, worst, count = total+ratio, max(worst, ratio), count+1
				}
			}
		}
	}
	if t.Logf("mean %.5f, worst %.5f", total/count, worst); total/count > 1.001 || worst > 1.03 {
		t.Error("the paths are too long")
	}
}

func TestPathsKeepTheRadiusAndOffDearerGround(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for _, dear := range []float32{1.5, 20, forbidden} {
		rate := func(p Point) float32 {
			if p.X > 12 && p.X < 17 && p.Y > 4 && p.Y < 30 {
				return dear
			}
			return 1
		}
		y, saved := newYard(t, r, 0.3, rate), 0.0
		tooNear := func(p Point) float32 { return float32(len(y.Walls.AppendNear(nil, p, 0.28))) }
		// An edge may clip a corner of the dear ground, so only the inside of that counts.
		inside := func(p Point) float32 {
			return min(rate(Point{X: p.X - 1, Y: p.Y - 1}), rate(Point{X: p.X + 1, Y: p.Y + 1}), 1e6) - 1
		}
		for range 25 {
			from := r.Int32N(int32(len(y.Points)))
			if math.IsInf(y.Cost(from), 1) {
				continue
			}
			route, shared, own := y.paths(from)
			for _, path := range [][]int32{shared, own} {
				cost := y.integral(path, one) + y.integral(path, inside)
				if saved += y.integral(route, one) - y.integral(path, one); cost > y.Cost(from)+1e-3 || y.integral(path, tooNear) > 0 {
					t.Fatalf("rate %v: the path %v grazes a wall, or costs %v where its route costs %v", dear, path, cost, y.Cost(from))
				}
			}
		}
		if saved < 5 {
			t.Errorf("rate %v: only %v was saved", dear, saved)
		}
	}
}

func TestAFieldsLegsDoNotDependOnTheOrderOfAsking(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	y := newYard(t, r, 0, one)
	for node := range y.Points {
		y.Next(y, int32(node))
	}
	first := y.known
	y.known = map[int32]Leg{}
	for _, node := range r.Perm(len(y.Points)) {
		if leg := y.Next(y, int32(node)); leg != first[int32(node)] {
			t.Fatalf("waypoint %d has the legs %v and %v", node, leg, first[int32(node)])
		}
	}
}
