package spatial

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/throng-sim/throng/soa"
)

func TestRadiusIsAsTyped(t *testing.T) {
	for _, base := range []int{0, -20, 636_000, 5_400_000} {
		var points []Vec
		for i := range 400 {
			x, _ := strconv.ParseFloat(fmt.Sprintf("%de-1", 10*base+i%20), 64)
			y, _ := strconv.ParseFloat(fmt.Sprintf("%de-1", 10*base+i/20), 64)
			points = append(points, Vec{X: x, Y: y})
		}
		g := mustGrid(t, points, Options{})
		for _, k := range []int{0, 4, 6} {
			for links, want := range map[*Links]int{
				{ByRadius: true, Radius: 0.1}:       2 * 19 * 20,
				{Auto: true}:                        2 * 19 * 20,
				{ByRadius: true, Radius: 0.0999999}: 0,
			} {
				links.MaxNeighbours = k
				if graph, _ := mustConnect(t, g, *links); len(graph.Head)/2 != want {
					t.Errorf("at %d, %+v: got %d edges, want %d", base, *links, len(graph.Head)/2, want)
				}
			}
		}
	}
}

func TestCopiesStayConnected(t *testing.T) {
	points := append(make([]Vec, 100_000), Vec{X: -1}, Vec{X: 1})
	g := mustGrid(t, points, Options{Pool: newPool(t, 2)})
	graph, _ := mustConnect(t, g, Links{ByRadius: true, Radius: 1.1, MaxNeighbours: 2})
	if _, islands := graph.Islands(); islands != 1 {
		t.Errorf("got %d islands", islands)
	}
	if _, _, err := g.Connect(t.Context(), Links{ByRadius: true, Radius: 1}); err == nil || !strings.Contains(err.Error(), "250000000 edges") {
		t.Errorf("without a cap, got %v, want the edge limit", err)
	}
}

func TestGraphIsTheSameForAnyWorkersAndKernel(t *testing.T) {
	links := Links{Auto: true, MaxNeighbours: 4}
	for _, name := range []string{"jittered", "outlier", "lattice"} {
		points := shapeNamed(name).draw(20_000, 1)
		want, _ := mustConnect(t, mustGrid(t, points, Options{Kernel: soa.Go}), links)
		for _, workers := range []int{2, 7} {
			if got, _ := mustConnect(t, mustGrid(t, points, Options{Pool: newPool(t, workers)}), links); !reflect.DeepEqual(got, want) {
				t.Errorf("%s differs with %d workers", name, workers)
			}
		}
	}
}

func TestExplicitEdges(t *testing.T) {
	const n = 3000
	r := rand.New(rand.NewPCG(1, 1))
	edges := []Edge{{From: 5, To: 5}, {From: 1, To: 2}, {From: 1, To: 2}}
	for range 2 * n {
		edges = append(edges, Edge{r.Int32N(n), r.Int32N(n), r.IntN(3) == 0})
	}
	g := mustGrid(t, shapeNamed("even").draw(n, 1), Options{Pool: newPool(t, 2)})
	links := Links{ByRadius: true, Radius: 1, MaxNeighbours: 3}
	plain, _ := mustConnect(t, g, links)
	links.Edges = edges
	graph, _ := mustConnect(t, g, links)
	edgesOf(t, graph)
	arcs := make(map[int32]int)
	for arc, i := range graph.Edge {
		arcs[i]++
		got := Edge{From: g.Rows()[graph.Tail(int32(arc))], To: g.Rows()[graph.Head[arc]]}
		var want Edge
		if i != None {
			want = edges[i]
			if forwards := got.From == want.From && got.To == want.To; forwards {
				want.OneWay = false
			} else if got.From != want.To || got.To != want.From {
				t.Fatalf("arc %d is %v, not edge %v", arc, got, want)
			}
		}
		if graph.WrongWay[arc] != want.OneWay {
			t.Fatalf("arc %d has the wrong direction", arc)
		}
	}
	for i, e := range edges {
		if want := 2 * oneIf(e.From != e.To); arcs[int32(i)] != want {
			t.Errorf("edge %v has %d arcs, want %d", e, arcs[int32(i)], want)
		}
	}
	if arcs[None] != len(plain.Head) || plain.Edge != nil || plain.WrongWay != nil {
		t.Errorf("got %d radius arcs, want %d", arcs[None], len(plain.Head))
	}
}

func TestJoiningRadiusIsJustEnough(t *testing.T) {
	for _, s := range shapes {
		g := mustGrid(t, s.draw(200, 1), Options{})
		edges := []Edge{{From: 0, To: 199, OneWay: true}, {From: 7, To: 100}, {From: 51, To: 150}}
		islandsAt := func(radius float64) (*Graph, int) {
			graph, _ := mustConnect(t, g, Links{ByRadius: true, Radius: radius, Edges: edges})
			island, count := graph.Islands()
			for _, l := range edgesOf(t, graph) {
				if island[l.a] != island[l.b] || int(slices.Max(island)) != count-1 {
					t.Fatalf("%s: the islands are misnumbered", s.name)
				}
			}
			return graph, count
		}
		graph, count := islandsAt(0.5)
		radius, err := g.JoiningRadius(t.Context(), graph)
		if err != nil || (radius == 0) != (count == 1) {
			t.Fatalf("%s: got %v, %v for %d islands", s.name, radius, err, count)
		}
		_, at := islandsAt(radius)
		if _, below := islandsAt(radius * (1 - 1e-6)); count > 1 && (at != 1 || below == 1) {
			t.Errorf("%s: %d islands at %v, and %d just below", s.name, at, radius, below)
		}
	}
}

func TestNoPoints(t *testing.T) {
	g := mustGrid(t, nil, Options{})
	graph, _ := mustConnect(t, g, Links{Auto: true, MaxNeighbours: 6})
	_, islands := graph.Islands()
	dst := []int32{0}
	err := g.NearestAll(t.Context(), dst, []Vec{{}})
	if err != nil || islands != 0 || dst[0] != None || g.Nearest(Vec{}, nil) != None || g.Within(g.KNearest(nil, Vec{}, 1), Vec{}, 1) != nil {
		t.Errorf("found something among no points: %v, %v, %d islands", dst, err, islands)
	}
}

func TestBadInput(t *testing.T) {
	g := mustGrid(t, []Vec{{}, {X: 1}}, Options{})
	connect := func(links Links) error {
		_, _, err := g.Connect(t.Context(), links)
		return err
	}
	index := func(points ...Vec) error {
		_, err := NewGrid(t.Context(), points, Options{})
		return err
	}
	for want, err := range map[string]error{
		"point 1 is at {0 NaN 0}":  index(Vec{}, Vec{Y: math.NaN()}, Vec{Y: 1}),
		"point 0 is at {0 0 -Inf}": index(Vec{Z: math.Inf(-1)}, Vec{}),
		"radius is -1":             connect(Links{ByRadius: true, Radius: -1}),
		"radius is NaN":            connect(Links{ByRadius: true, Radius: math.NaN()}),
		"neighbours is -1":         connect(Links{Auto: true, MaxNeighbours: -1}),
		"neighbours is 65":         connect(Links{Auto: true, MaxNeighbours: 65}),
		"rows 0 and 2":             connect(Links{Edges: []Edge{{To: 2}}}),
		"rows -1 and 0":            connect(Links{Edges: []Edge{{From: -1}}}),
		"room for 0 of 1":          g.NearestAll(t.Context(), nil, []Vec{{}}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// A countdown is a context that ends once it has been asked often enough.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingAtAnyMoment(t *testing.T) {
	points := shapeNamed("clusters").draw(200, 1)
	for _, k := range []int{0, 3} {
		for left, done := 0, false; !done; left++ {
			ctx := &countdown{t.Context(), left}
			g, err := NewGrid(ctx, points, Options{})
			if err == nil {
				_, _, err = g.Connect(ctx, Links{Auto: true, MaxNeighbours: k, Edges: []Edge{{To: 1}}})
			}
			if done = ctx.left >= 0; done == errors.Is(err, context.Canceled) {
				t.Fatalf("cancelled after %d checks: got %v", left, err)
			}
		}
	}
}
