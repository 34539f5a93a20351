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
)

// quads returns a flat grid of faces that are 1 wide and so deep. It is no Surface yet.
func quads(columns, rows int, depth float64) throng.Graph {
	g := throng.Graph{Name: "main"}
	for y := range rows {
		for x := range columns {
			g.Points = append(g.Points, vec{X: float64(x), Y: float64(y) * depth})
			if id, row := int64(y*columns+x), int64(columns); x > 0 && y > 0 {
				g.Faces = append(g.Faces, []int64{id - row - 1, id - row, id, id - 1})
			}
		}
	}
	return g
}

func surfaced(g throng.Graph) throng.Graph {
	g.Surface = true
	return g
}

// globe returns a sphere of radius 10 that is made of rings of quads, with triangles at its poles.
func globe(segments, rings int) throng.Graph {
	g := throng.Graph{Name: "main", Surface: true, Points: []vec{{Z: 10}, {Z: -10}}}
	id := func(ring, segment int) int64 {
		if ring%rings == 0 {
			return int64(ring / rings)
		}
		return int64(2 + (ring-1)*segments + segment%segments)
	}
	for ring := 1; ring <= rings; ring++ {
		out, up := math.Sincos(math.Pi * float64(ring) / float64(rings))
		for segment := range segments {
			if y, x := math.Sincos(2 * math.Pi * float64(segment) / float64(segments)); ring < rings {
				g.Points = append(g.Points, vec{X: x * out, Y: y * out, Z: up}.Scale(10))
			}
			g.Faces = append(g.Faces, []int64{id(ring-1, segment), id(ring, segment), id(ring, segment+1), id(ring-1, segment+1)})
		}
	}
	return g
}

func triangulated(g throng.Graph) throng.Graph {
	faces := g.Faces
	g.Faces = nil
	for _, f := range faces {
		g.Faces = append(g.Faces, []int64{f[0], f[1], f[2]}, []int64{f[0], f[2], f[3]})
	}
	return g
}

func straightened(s *throng.Settings) { s.Path.Straighten = true }

// The distances are those that the particles are seen to cover, from step to step.
func TestStraightenedRoutesAreNearlyGeodesic(t *testing.T) {
	greatCircle := func(a, b vec) float64 { return 10 * math.Atan2(a.Cross(b).Len(), a.Dot(b)) }
	for _, c := range []struct {
		name     string
		g        throng.Graph
		shortest func(a, b vec) float64
	}{
		{"squares", surfaced(quads(20, 20, 1)), vec.Dist},
		{"thin quads", surfaced(quads(20, 60, 0.2)), vec.Dist},
		{"triangles", triangulated(surfaced(quads(20, 20, 1))), vec.Dist},
		{"an upright grid", moved(surfaced(quads(20, 20, 1)), func(p vec) vec { return vec{X: p.X, Z: p.Y} }), vec.Dist},
		{"a sphere", globe(32, 16), greatCircle},
		{"a fine sphere", globe(64, 32), greatCircle},
		{"a coarse sphere", globe(20, 10), greatCircle},
		{"a sphere of triangles", triangulated(globe(32, 16)), greatCircle},
	} {
		random, r := rand.New(rand.NewPCG(3, 4)), newRig(t, straightened).graph(c.g)
		r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModePosition}))
		var batch throng.Particles
		for range 300 {
			if a, b := c.g.Points[random.IntN(len(c.g.Points))], c.g.Points[random.IntN(len(c.g.Points))]; a != b {
				batch.Positions, batch.Targets = append(batch.Positions, a), append(batch.Targets, b)
			}
		}
		hs, at := r.add(batch), append([]vec(nil), batch.Positions...)
		seen, times := make([]float64, len(hs)), make([]float64, len(hs))
		for range 340 {
			arrivals, _ := r.run(1, 0.1)
			for _, a := range arrivals {
				times[a.ID] = a.Time
			}
			for i := range hs {
				now := r.Positions().At(i)
				seen[i], at[i] = seen[i]+now.Dist(at[i]), now
			}
		}
		least, most := 1.0, 1.0
		for i := range hs {
			shortest := c.shortest(batch.Positions[i], batch.Targets[i])
			least, most = min(least, seen[i]/shortest, times[i]/shortest), max(most, seen[i]/shortest, times[i]/shortest)
		}
		if t.Logf("%s: from %.4f to %.4f", c.name, least, most); least < 0.97 || most > 1.03 {
			t.Errorf("%s: routes and their times are from %.3f to %.3f times the shortest", c.name, least, most)
		}
	}
}

// offSurface returns the distance from a point to the nearest of a graph's faces, as fans of triangles.
func offSurface(g throng.Graph, p vec) float64 {
	least := math.Inf(1)
	for _, f := range g.Faces {
		for i := 2; i < len(f) && g.Points[f[0]].Dist(p) < 6; i++ {
			corners := [3]vec{g.Points[f[0]], g.Points[f[i-1]], g.Points[f[i]]}
			normal, inside := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Unit(), true
			for k, a := range corners {
				side := corners[(k+1)%3].Sub(a)
				inside = inside && side.Cross(p.Sub(a)).Dot(normal) > 0
				if square := side.Dot(side); square > 0 {
					least = min(least, a.Add(side.Scale(min(max(p.Sub(a).Dot(side)/square, 0), 1))).Dist(p))
				}
			}
			if inside {
				least = min(least, math.Abs(p.Sub(corners[0]).Dot(normal)))
			}
		}
	}
	return least
}

func TestNobodyLeavesAWavingMesh(t *testing.T) {
	for name, adjust := range map[string]func(*throng.Settings){
		"on its edges":  nil,
		"spread":        func(s *throng.Settings) { s.Path.Spread = 1.5 },
		"straightened":  func(s *throng.Settings) { s.Path.Straighten, s.Path.MoveToPath = true, throng.WalkToPath },
		"smoothed":      func(s *throng.Settings) { s.Path.Smooth, s.Travel.VelocityBlend = true, 20 },
		"in a crowd":    func(s *throng.Settings) { s.Avoidance = new(crowd.DefaultSettings()) },
		"from half way": func(s *throng.Settings) { s.Path.Straighten, s.Path.RelativePosition, s.Path.Spread = true, 50, 0.4 },
	} {
		flat := carrying(surfaced(quads(12, 12, 1)))
		pose := func(frame int) throng.Graph {
			time := float64(frame) / 10
			return moved(flat, func(p vec) vec {
				return p.Add(vec{X: 0.3 * math.Sin(p.Y/2+time), Z: 0.8*math.Sin(p.X/2+3*time) + 0.5*math.Cos(p.Y/2-2*time)})
			})
		}
		r := newRig(t, adjust).graph(pose(0)).targets(vec{X: 10.3, Y: 9.4})
		batch := throng.Particles{Positions: scatter(rand.New(rand.NewPCG(5, 6)), 24, 11)}
		for i := range batch.Positions {
			batch.Births, batch.Starts = append(batch.Births, float64(i%3)), append(batch.Starts, float64(i%4))
		}
		r.add(batch)
		arrived := 0
		for frame := 1; frame <= 150; frame++ {
			g := pose(frame)
			arrivals, _ := r.graph(g).run(1, 0.2)
			arrived += len(arrivals)
			for row := range r.Len() {
				if off := offSurface(g, r.Positions().At(row)); off > 0.01 {
					t.Fatalf("%s: in frame %d, particle %d is %v off the surface", name, frame, r.IDs()[row], off)
				}
			}
		}
		if arrived < len(batch.Positions) && name != "in a crowd" || arrived == 0 {
			t.Errorf("%s: only %d arrived", name, arrived)
		}
	}
}

func TestNormalsAndSpreadOnASphere(t *testing.T) {
	g := globe(32, 16)
	r := newRig(t, func(s *throng.Settings) { s.Path.Spread = 1 }).graph(g).targets(vec{Z: -10})
	hs := r.add(throng.Particles{Positions: g.Points[2:100]})
	widest := 0.0
	for range 40 {
		r.run(1, 0.5)
		for _, h := range hs {
			s := r.state(h)
			normal, err := r.Normal(h)
			r.must(err)
			expectVec(t, "the normal", normal, s.Position.Unit(), 1e-3)
			if widest = max(widest, s.Position.Dist(s.PathPoint)); offSurface(g, s.Position) > 1e-4 {
				t.Fatalf("%v is off the sphere", s.Position)
			}
		}
	}
	if widest < 0.8 || widest > 1.01 {
		t.Errorf("the widest spread is %v, want nearly 1", widest)
	}
}

func TestChannelIsBlendedAlongTheEdge(t *testing.T) {
	g := line()
	g.Surface, g.Channels = true, map[string][]float64{"heat": {10, 20, 60}, "nx": {0, 0, 0}, "ny": {-2, 0, 0}, "nz": {0, 5, 0}}
	r := newRig(t, nil).graph(g).targets(vec{X: 20})
	h := r.addOne(vec{})
	for _, want := range []struct {
		heat   float64
		normal vec
	}{{15, vec{Y: -1, Z: 1}.Unit()}, {20, vec{Z: 1}}, {40, vec{Z: 1}}, {60, vec{Z: 1}}} {
		r.run(1, 5)
		heat, err := r.Channel(h, "heat")
		normal, _ := r.Normal(h)
		if r.must(err); !near(heat, want.heat, 1e-5) || normal.Dist(want.normal) > 1e-5 {
			t.Errorf("got %v and %v, want %v", heat, normal, want)
		}
	}
	if _, err := r.Channel(h, "cold"); err == nil {
		t.Error("a channel that is not there has a value")
	}
}

// A fence across a grid has one gap, at its far end. No chord may be a way over it.
func TestChordsKeepToCostsAndDoors(t *testing.T) {
	const side = 15
	var fence []int64
	marks := make([]float64, side*side)
	for y := range int64(side - 1) {
		fence, marks[y*side+7] = append(fence, y*side+7), 1
	}
	for name, c := range map[string]struct {
		channel string
		adjust  func(*throng.Settings)
	}{
		"doors": {"unused", func(*throng.Settings) {}},
		"a tag": {"tag", func(s *throng.Settings) { s.Kinds[0].TraversableTags = 1 }},
		"a dear tag": {"tag", func(s *throng.Settings) {
			s.Kinds[0].TagCostMultipliers = slices.Repeat([]float64{1, 500}, cost.Tags/2)
		}},
		"a modifier": {"mud", func(s *throng.Settings) {
			m := cost.DefaultModifier()
			m.Channel, m.Weight = "mud", 1e5
			s.Cost.Modifiers = []cost.Modifier{m}
		}},
	} {
		g := surfaced(quads(side, side, 1))
		g.Channels = map[string][]float64{c.channel: marks}
		r := newRig(t, c.adjust).graph(g).targets(vec{X: 14})
		h := r.addOne(vec{})
		if name == "doors" {
			r.must(r.SetWaypointsOpen(0, false, fence...))
		}
		settings := r.Settings()
		straightened(&settings)
		r.must(r.SetSettings(t.Context(), settings))
		r.update()
		if got, shortest := r.route(h).Length, 2*math.Hypot(7, 14); got < shortest || got > 1.05*shortest {
			t.Errorf("%s: the route is %v long, want just over %v", name, got, shortest)
		}
		links := 0
		for range r.Graphs()[0].Links() {
			links++
		}
		if links != 2*side*(side-1) {
			t.Errorf("%s: the graph shows %d edges", name, links)
		}
	}
}

func TestSurfacesRefuse(t *testing.T) {
	stray, short := surfaced(quads(2, 2, 1)), surfaced(quads(2, 2, 1))
	stray.Faces[0][1], stray.Edges, short.Faces[0] = 9, []throng.Edge{}, []int64{0, 1}
	for want, g := range map[string]throng.Graph{
		"needs normals": surfaced(line()), "the corner 9": stray, "has 2 corners": short, "straighten goes with carry": carrying(line()),
	} {
		if err := newRig(t, straightened).SetGraphs(t.Context(), g); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
