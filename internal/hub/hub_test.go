package hub

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/solver"
)

// palettes are factors for weights, and the least share of the trips that have a
// route which the index must answer.
var palettes = []struct {
	factors []float32
	served  float64
}{
	{[]float32{1}, 0.99},
	{[]float32{1, 1, 1, 2, barred}, 0.95},
	{[]float32{0, 1, 1, 1}, 0.9},
	{[]float32{0.3, 1, 7, 900}, 0.7},
	{[]float32{1e-3, 1e-3, 1e-3, 1e30}, 0.3},
	{[]float32{0, 0, 1}, 0},
	{[]float32{0, 1e-20, 1e-3, 1, 1e8, 1e30, barred}, 0},
}

func near(a, b, share float64) bool { return a == b || math.Abs(a-b) <= share*min(a, b) }

// follow checks that a route is a simple path with the sums that it claims.
func (w *world) follow(t *testing.T, trip Trip, r *Route) {
	t.Helper()
	g, node, seen := w.graph, trip.From, map[int32]bool{trip.From: true}
	var cost, length float64
	for _, hop := range r.Hops {
		arc := g.First[node] + int32(hop)
		if arc >= g.First[node+1] || seen[g.Head[arc]] {
			t.Fatalf("%v: hop %d from node %d is no arc, or makes a loop", trip, hop, node)
		}
		node, cost, length = g.Head[arc], cost+float64(w.network.Weight(arc)), length+float64(g.Length[arc])
		seen[node] = true
	}
	if node != trip.To || !near(cost, r.Cost, 1e-12) || !near(length, r.Length, 1e-12) {
		t.Fatalf("%v: %+v ends at %d with cost %v and length %v", trip, r, node, cost, length)
	}
}

// check compares the routes from a few starts with gonum's and A*'s.
func (w *world) check(t *testing.T, m *Metric) (served, possible int) {
	const starts, each = 4, 40
	trips := w.trips(starts * each)
	for i := range trips {
		trips[i].From = trips[i/each*each].From
	}
	trips[1].To = trips[1].From
	oracle, search := w.gonum(), solver.NewSearch()
	var tree path.Shortest
	for i, r := range routes(t, m, plenty(), trips) {
		trip := trips[i]
		if i%each == 0 {
			tree = path.DijkstraFrom(simple.Node(trip.From), oracle)
		}
		want := tree.WeightTo(int64(trip.To))
		if !math.IsInf(want, 1) {
			possible++
		}
		if r == nil {
			continue
		}
		served++
		w.follow(t, trip, r)
		search.Begin(w.network, trip.To, solver.Directed)
		searched, _, _, _ := search.Reach(t.Context(), solver.Start{Node: trip.From, Arc: none}, 0)
		if !near(r.Cost, want, Tolerance) || !near(r.Cost, searched, Tolerance) {
			t.Fatalf("%v costs %v; gonum finds %v and A* %v", trip, r.Cost, want, searched)
		}
	}
	return served, possible
}

func TestRoutesAreTheCheapest(t *testing.T) {
	for shape := range shapes {
		for p, palette := range palettes {
			if shape == "coincident" && palette.factors[0] == 0 {
				palette.served = 0 // so many edges are free that most routes cost nothing
			}
			t.Run(fmt.Sprint(shape, palette.factors), func(t *testing.T) {
				var served, possible int
				for i, side := range []int{2, 5, 17, 36} {
					w := newWorld(t, shape, side, 10*p+i, (i+p)%3 == 0)
					w.weigh(palette.factors, (i+p)%2 == 0)
					m, err := w.metric(t, plenty())
					if errors.Is(err, ErrDeclined) && (side < 10 || palette.served < 0.9) {
						continue
					} else if err != nil {
						t.Fatal(err)
					}
					s, p := w.check(t, m)
					served, possible = served+s, possible+p
				}
				if float64(served) < palette.served*float64(possible) {
					t.Errorf("only %d of %d trips are answered", served, possible)
				}
			})
		}
	}
}

func TestOneTopologyServesEveryEdit(t *testing.T) {
	w := newWorld(t, "grid", 30, 1, false)
	topology, err := NewTopology(t.Context(), w.graph, plenty())
	if err != nil {
		t.Fatal(err)
	}
	for range 8 {
		for range 200 {
			w.network.SetWeight(w.Int32N(int32(len(w.graph.Head))), []float32{0, 1, 5, barred}[w.IntN(4)])
		}
		m, err := NewMetric(t.Context(), topology, w.network, plenty())
		if err != nil {
			t.Fatal(err)
		}
		if served, possible := w.check(t, m); served < possible {
			t.Errorf("only %d of %d trips are answered", served, possible)
		}
	}
}

func TestARouteDependsOnItsEndsAlone(t *testing.T) {
	pool := scheduler.New(3)
	defer pool.Close()
	for _, symmetric := range []bool{true, false} {
		w := newWorld(t, "grid", 50, 2, false)
		w.weigh([]float32{0, 1, 1, 1, 1, 1, 1, barred}, symmetric)
		trips := w.trips(3 * minBatch)
		first, err := w.metric(t, plenty())
		if err != nil {
			t.Fatal(err)
		}
		want := routes(t, first, plenty(), trips)
		for i, kernel := range soa.Kernels() {
			o := Options{Pool: pool, Kernel: kernel, Memory: first.leastBytes() << (4 * (i % 2))}
			m, err := w.metric(t, o)
			if err != nil {
				t.Fatal(err)
			}
			slices.Reverse(trips)
			slices.Reverse(want)
			if !reflect.DeepEqual(routes(t, m, o, trips), want) || !reflect.DeepEqual(routes(t, m, o, trips[:3]), want[:3]) {
				t.Errorf("the routes differ with %+v", o)
			}
		}
		costs, err := NewQuery(first, plenty()).Costs(t.Context(), trips)
		same := func(cost float64, r *Route) bool { return r == nil && math.IsNaN(cost) || r != nil && r.Cost == cost }
		if err != nil || !slices.EqualFunc(costs, want, same) {
			t.Errorf("the costs are not those of the routes, with error %v", err)
		}
	}
}

type freeTurns struct{}

func (freeTurns) Turn(_, _ int32) float32 { return 0 }

func TestDeclines(t *testing.T) {
	for name, spoil := range map[string]func(*world, *Options){
		"no memory for the topology": func(_ *world, o *Options) { o.Memory = 1000 },
		"no memory for a query":      func(_ *world, o *Options) { o.Memory = 1 << 18 },
		"all barred":                 func(w *world, _ *Options) { w.weigh([]float32{barred}, true) },
		"all free":                   func(w *world, _ *Options) { w.weigh([]float32{0}, true) },
		"turns": func(w *world, _ *Options) {
			w.network = solver.NewNetwork(w.graph, slices.Clone(w.graph.Length), freeTurns{})
		},
	} {
		w, o := newWorld(t, "grid", 20, 1, false), plenty()
		spoil(w, &o)
		if _, err := w.metric(t, o); !errors.Is(err, ErrDeclined) {
			t.Errorf("%s: the error is %v", name, err)
		}
	}
}

// An impatient context ends after it has been asked so many times.
type impatient struct {
	context.Context
	left int
}

func (c *impatient) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingNeverGivesAWrongRoute(t *testing.T) {
	w, o := newWorld(t, "standard", 30, 1, false), plenty()
	trips := w.trips(200)
	whole, err := w.metric(t, o)
	if err != nil {
		t.Fatal(err)
	}
	want := routes(t, whole, o, trips)
	for patience := 0; ; patience += 1 + patience/16 {
		ctx, answered := &impatient{t.Context(), patience}, 0
		var m *Metric
		topology, err := NewTopology(ctx, w.graph, o)
		if err == nil {
			m, err = NewMetric(ctx, topology, w.network, o)
		}
		if err == nil {
			err = NewQuery(m, o).Routes(ctx, trips, func(_, trip int, r Route) {
				if answered++; !slices.Equal(r.Hops, want[trip].Hops) {
					t.Fatalf("with patience %d, trip %d has another route", patience, trip)
				}
			})
		}
		if err == nil && answered == len(trips) && patience > 0 {
			return
		} else if !errors.Is(err, context.Canceled) {
			t.Fatalf("with patience %d, %d trips are answered and the error is %v", patience, answered, err)
		}
	}
}
