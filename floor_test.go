package throng_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/floor"
)

func rectangle(x0, y0, x1, y1 float64) []vec {
	return []vec{{X: x0, Y: y0}, {X: x1, Y: y0}, {X: x1, Y: y1}, {X: x0, Y: y1}}
}

func straightening(s *throng.Settings) {
	s.Path.Straighten, s.Path.MoveToPath = true, throng.WalkToPath
}

func (r rig) floorGraph(radius float64, plan floor.Polygon) throng.Graph {
	r.t.Helper()
	f, err := floor.FromPolygons([]floor.Polygon{plan}, floor.Options{})
	r.must(err)
	g, err := throng.NewFloorGraph(f, 1, radius)
	r.must(err)
	return g
}

// block is a yard of 40 by 20, with a block from (15, 4) to (25, 14).
var block = floor.Polygon{rectangle(0, 0, 40, 20), rectangle(15, 4, 25, 14)}

func TestStraightenedPathsBendOnlyAtCorners(t *testing.T) {
	goal := vec{X: 36.3, Y: 12.2}
	for _, mode := range []throng.Mode{throng.ModeClosest, throng.ModeRandom, throng.ModePosition} {
		r := newRig(t, straightening)
		r.graph(r.floorGraph(0, block))
		r.must(r.SetGoal(0, throng.Goal{Mode: mode, Targets: []vec{goal}}))
		wants := [][]vec{
			{{X: 3.3, Y: 11.1}, {X: 15, Y: 14}, {X: 25, Y: 14}, goal},
			{{X: 17.2, Y: 1.3}, {X: 25, Y: 4}, goal},
			{{X: 2.1, Y: 19.6}, goal},
		}
		var handles []throng.Handle
		for _, want := range wants {
			handles = append(handles, r.add(throng.Particles{Positions: want[:1], Targets: []vec{goal}})...)
		}
		for i, want := range wants {
			path, route := r.path(handles[i]), r.route(handles[i])
			if !slices.EqualFunc(path, want, func(a, b vec) bool { return a.Dist(b) < 0.01 }) ||
				!near(route.Length, length(want), 1e-3) || !near(route.Cost, length(want), 1e-3) {
				t.Errorf("mode %d: the path is %v and the route %+v, want %v", mode, path, route, want)
			}
		}
		arrivals, _ := r.run(80, 0.5)
		for _, a := range arrivals {
			if !near(a.Time, length(wants[a.ID]), 1e-3) {
				t.Errorf("mode %d: %d arrives at %v, want %v", mode, a.ID, a.Time, length(wants[a.ID]))
			}
		}
		if len(arrivals) != len(wants) {
			t.Errorf("mode %d: %d arrive", mode, len(arrivals))
		}
	}
}

// Each edit bars or prices a strip that the paths cross, once the particles are under way.
func TestStraightenedPathsHeedWhatIsPutInTheirWay(t *testing.T) {
	inStrip := func(p vec) bool { return p.X > 18 && p.X < 22 && p.Y < 15 }
	tag := func(r rig, g throng.Graph, adjust func(*throng.Kind)) {
		g.Channels = map[string][]float64{"tag": make([]float64, len(g.Points))}
		for i, p := range g.Points {
			if inStrip(p) {
				g.Channels["tag"][i] = 1
			}
		}
		s := r.graph(g).Settings()
		adjust(&s.Kinds[0])
		r.must(r.SetSettings(t.Context(), s))
	}
	edits := map[string]func(rig, throng.Graph){
		"doors": func(r rig, g throng.Graph) {
			for i, p := range g.Points {
				if inStrip(p) {
					r.must(r.SetWaypointsOpen(0, false, int64(i)))
				}
			}
		},
		"walls":     func(r rig, _ throng.Graph) { r.must(r.SetWalls([]throng.Wall{{{X: 20, Y: -1}, {X: 20, Y: 15}}})) },
		"forbidden": func(r rig, g throng.Graph) { tag(r, g, func(k *throng.Kind) { k.TraversableTags = 1 }) },
		"dearer": func(r rig, g throng.Graph) {
			tag(r, g, func(k *throng.Kind) {
				k.TagCostMultipliers = slices.Repeat([]float64{1}, cost.Tags)
				k.TagCostMultipliers[1] = 30
			})
		},
	}
	for name, edit := range edits {
		for variant := range 4 {
			r := newRig(t, func(s *throng.Settings) { straightening(s); s.SearchBudget = 300 * (variant / 2) })
			g, goal := r.floorGraph(0, block[:1]), vec{X: 38, Y: 3}
			r.graph(g).must(r.SetGoal(0, throng.Goal{Mode: throng.ModePosition, Targets: []vec{goal}}))
			h := r.add(throng.Particles{Positions: []vec{{X: 2, Y: 3}}, Targets: []vec{goal}, HasTargets: []bool{variant%2 == 1}})[0]
			r.run(20, 0.5)
			edit(r, g)
			for range 200 {
				r.run(1, 0.4)
				if at := r.state(h).Position; math.Abs(at.X-20) < 0.5 && at.Y < 14 {
					t.Fatalf("%s, variant %d: it is at %v", name, variant, at)
				}
			}
			r.expect(h, throng.Arrived, goal)
		}
	}
}

func TestALineIsReachedAtItsNearestPoint(t *testing.T) {
	lines := [][2]vec{{{X: 40, Y: 5}, {X: 40, Y: 15}}, {{X: 1, Y: 1}, {X: 9, Y: 9}}} // the first is on the rim
	starts := []vec{{X: 30.3, Y: 7.7}, {X: 31, Y: 19}, {X: 2.2, Y: 9.4}}
	ends, ids := []vec{{X: 40, Y: 7.7}, {X: 40, Y: 15}, {X: 5.8, Y: 5.8}}, []int64{1, 1, 2}
	for _, avoid := range []bool{false, true} {
		for _, straight := range []bool{false, true} {
			r := newRig(t, func(s *throng.Settings) {
				if s.Path.MoveToPath, s.Path.Straighten = throng.WalkToPath, straight; avoid {
					s.Avoidance = new(crowd.DefaultSettings())
				}
			})
			r.graph(r.floorGraph(0.25, block))
			r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 20, Y: 19}}, Lines: lines}))
			handles := r.add(throng.Particles{Positions: starts})
			arrivals, _ := r.run(130, 0.1)
			r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 20, Y: 18}}, Lines: lines}))
			again, _ := r.run(5, 0.1)
			if len(arrivals) != 3 || len(again) != 0 {
				t.Fatalf("avoid %v, straight %v: the arrivals are %v, and then %v", avoid, straight, arrivals, again)
			}
			tolerance := 1.2
			if straight {
				tolerance = map[bool]float64{false: 1e-3, true: 0.4}[avoid]
			}
			for _, a := range arrivals {
				if at := r.state(handles[a.ID]).Position; a.Target != ids[a.ID] || at.Dist(ends[a.ID]) > tolerance {
					t.Errorf("avoid %v, straight %v: %+v is at %v, want %v", avoid, straight, a, at, ends[a.ID])
				}
			}
		}
	}
}

func TestEntriesAreInSightEvenForASnap(t *testing.T) {
	r := newRig(t, nil)
	g := r.floorGraph(0, floor.Polygon{rectangle(0, 0, 20, 20), rectangle(10, 1, 10.01, 19)})
	r.graph(g).targets(vec{X: 19, Y: 10})
	random := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		if h := r.addOne(vec{X: 9.999, Y: 2 + 16*random.Float64()}); r.state(h).Position.X > 10 {
			t.Fatalf("it snaps through the wall, to %v", r.state(h).Position)
		}
	}
}

func TestStoreysAreKeptApartAndRampsAreFollowed(t *testing.T) {
	var points []vec
	var faces [][]int32
	for _, q := range [][6]float64{{0, 30, 0, 10, 0, 0}, {14, 30, 0, 10, 3, 3}, {6, 14, 0, 2, 0, 3}} {
		n := int32(len(points))
		points = append(points, vec{X: q[0], Y: q[2], Z: q[4]}, vec{X: q[1], Y: q[2], Z: q[5]}, vec{X: q[1], Y: q[3], Z: q[5]}, vec{X: q[0], Y: q[3], Z: q[4]})
		faces = append(faces, []int32{n, n + 1, n + 2, n + 3})
	}
	f, err := floor.FromMesh(points, faces, floor.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, avoid := range []bool{false, true} {
		r := newRig(t, func(s *throng.Settings) {
			if straightening(s); avoid {
				s.Avoidance = new(crowd.DefaultSettings())
			}
		})
		g, err := throng.NewFloorGraph(f, 1, 0.25)
		r.must(err)
		r.graph(g).must(r.SetGoal(0, throng.Goal{Lines: [][2]vec{{{X: 25, Y: 5}, {X: 25, Y: 9}}}}))
		// The second is held above the lower storey, and nearer to the upper one's waypoints.
		handles := r.add(throng.Particles{Positions: []vec{{X: 25, Y: 7, Z: 3}, {X: 20, Y: 7, Z: 1.9}}})
		if up, down := r.route(handles[0]).Length, r.route(handles[1]).Length; up < 38 || up > 43 || down > 8 {
			t.Errorf("avoid %v: the routes are %v and %v long", avoid, up, down)
		}
		for range 450 {
			r.run(1, 0.1)
			at := r.state(handles[0]).Position
			if under, ok := f.Under(at); !ok || under.Dist(at) > 0.15 {
				t.Fatalf("avoid %v: %v is off the floor", avoid, at)
			}
		}
		if s := r.state(handles[0]); s.Status != throng.Arrived || s.Position.Z > 0.01 {
			t.Errorf("avoid %v: it ends as %+v", avoid, s)
		}
	}
}

func TestStraightenRefusesByNameWhatNeedsEdges(t *testing.T) {
	for name, adjust := range map[string]func(*throng.Settings){
		"smooth":    func(s *throng.Settings) { s.Path.Smooth = true },
		"invert":    func(s *throng.Settings) { s.Path.Invert = true },
		"cost.turn": func(s *throng.Settings) { s.Cost.Turn = new(cost.DefaultTurn()) },
	} {
		s := throng.DefaultSettings()
		s.Path.Straighten = true
		if adjust(&s); s.Validate() == nil || !strings.Contains(s.Validate().Error(), "straighten cannot go with "+name) {
			t.Errorf("%s gives %v", name, s.Validate())
		}
	}
	if err := newRig(t, straightening).SetGoal(0, throng.Goal{Mode: throng.ModeCourse}); err == nil || !strings.Contains(err.Error(), "straighten") {
		t.Errorf("a course gives %v", err)
	}
}

func TestACrowdThatComesFromTheSideUsesMoreThanALinesEnd(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { straightening(s); s.Avoidance = new(crowd.PedestrianSettings()) })
	r.graph(r.floorGraph(0.18, floor.Polygon{rectangle(0, 0, 30, 6)}))
	r.must(r.SetGoal(0, throng.Goal{Lines: [][2]vec{{{X: 18, Y: 6}, {X: 28, Y: 6}}}, RemoveOnArrival: true}))
	var places []vec
	for i := range 200 {
		places = append(places, vec{X: 1 + 0.6*float64(i/8), Y: 0.5 + 0.7*float64(i%8)})
	}
	r.add(throng.Particles{Positions: places})
	inside := 0
	for range 400 {
		arrivals, _ := r.run(1, 0.1)
		for _, a := range arrivals {
			if r.state(a.Handle).Position.X > 19 {
				inside++
			}
		}
	}
	if r.Len() > 0 || inside < 80 {
		t.Errorf("%d are left after 40 s, and %d met the line over 1 from its end", r.Len(), inside)
	}
}
