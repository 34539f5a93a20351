package crowd

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/throng-sim/throng/soa"
)

func (w *world) solve() {
	if err := w.crowd.Solve(w.t.Context(), &w.Particles, frame); err != nil {
		w.t.Fatal(err)
	}
}

// nearestRows finds a row's neighbours by looking at every other.
func (w *world) nearestRows(row int) (rows []int) {
	s := w.crowd.settings
	distance := func(other int) float32 { return w.position(other).sub(w.position(row)).length() }
	for other := range w.X {
		if other != row && distance(other) < float32(s.NeighbourDistance) && w.Avoids[row]>>w.Layer[other]&1 != 0 &&
			abs(w.Height[other]-w.Height[row]) <= float32(s.Height) {
			rows = append(rows, other)
		}
	}
	slices.SortFunc(rows, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	return rows[:min(len(rows), s.MaxNeighbours)]
}

func TestSearchFindsTheNearest(t *testing.T) {
	for name, change := range map[string]func(w *world, row int){
		"even":    func(*world, int) {},
		"outlier": func(w *world, _ int) { w.X[0] = -1e17 },
		"line":    func(w *world, row int) { w.X[row], w.Y[row] = 10*w.X[row], 7 },
		"sparse":  func(w *world, row int) { w.X[row] *= 20 },
		"blobs":   func(w *world, row int) { w.X[row], w.Y[row] = w.X[row]/100+float32(row%3*row%7), w.Y[row]/100 },
		"spot":    func(w *world, row int) { w.X[row], w.Y[row] = float32(row%2), 0 },
		"floors":  func(w *world, row int) { w.Height[row] = float32(row % 40) },
		"layers":  func(w *world, row int) { w.Layer[row], w.Avoids[row] = uint8(row%32), uint32(row*row*row+1) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, DefaultSettings())
			w.scatter(seeded(5), 700, 18)
			for row := range w.X {
				change(w, row)
			}
			w.solve()
			tree, b := &w.crowd.tree, w.crowd.workers[0].batch
			for leaf := range tree.leaves {
				w.crowd.search(b, leaf)
				for lane, self := range tree.leaf(leaf) {
					var got, want []float32
					around := surroundings{b, tree.bodies, lane, &tree.bodies[leaf*lanes+lane]}
					for _, apart := range around.neighbours {
						got = append(got, apart.length())
					}
					for _, other := range w.nearestRows(int(self.row)) {
						want = append(want, w.position(other).sub(self.position).length())
					}
					if !slices.EqualFunc(got, want, func(a, b float32) bool { return abs(a-b) <= 4e-5*b }) {
						t.Fatalf("row %d has neighbours at %v, want %v", self.row, got, want)
					}
				}
			}
		})
	}
}

// sampledPlane finds a half-plane without the solver's geometry. The colliding
// velocities are convex, so it tries tangents all round for the roomiest.
func (w *world) sampledPlane(row, other int) plane {
	apart, closing := w.position(other).sub(w.position(row)), w.velocity(row).sub(w.velocity(other))
	reach, time := w.Radius[row]+w.Radius[other], float32(w.crowd.settings.TimeHorizon)
	overlap := apart.length() <= reach
	if overlap {
		time = frame
	}
	var normal vec
	depth := float32(math.MaxFloat32)
	for i := range 6000 {
		n := polar(1, 2*math.Pi*float64(i)/6000)
		if support := n.dot(apart) + reach; (overlap || support <= 0) && support/time-n.dot(closing) < depth {
			normal, depth = n, support/time-n.dot(closing)
		}
	}
	return plane{normal, normal.dot(w.velocity(row)) + depth*w.Priority[other]/(w.Priority[row]+w.Priority[other])}
}

func TestNoSampledVelocityBeatsTheSolver(t *testing.T) {
	for _, kernel := range soa.Kernels() {
		w, random := newWorldOn(t, DefaultSettings(), 1, kernel), seeded(uint64(kernel))
		w.scatter(random, 50, 8)
		w.steer()
		for row := range w.X {
			w.VX[row], w.VY[row], w.Priority[row] = 2*random.Float32()-1, 2*random.Float32()-1, 1+3*random.Float32()
		}
		planes := make([][]plane, len(w.X))
		for row := range planes {
			for _, other := range w.nearestRows(row) {
				planes[row] = append(planes[row], w.sampledPlane(row, other))
			}
		}
		w.solve()
		const slack = 0.005
		for row, own := range planes {
			breach := func(v vec) (worst float32) {
				for _, p := range own {
					worst = max(worst, p.breach(v))
				}
				return worst
			}
			got, preferred := w.velocity(row), w.preferred(row)
			for i := range 5000 {
				v := polar(1.4*math.Sqrt(float64(i)/5000), 2.399963*float64(i))
				nearer := breach(v) == 0 && v.sub(preferred).length() < got.sub(preferred).length()-4*slack
				if nearer || breach(v) < breach(got)-slack || got.length() > 1.4001 {
					t.Fatalf("%v: row %d took %v, but %v is better", kernel, row, got, v)
				}
			}
		}
	}
}

func TestAvoidingIsSharedOut(t *testing.T) {
	// swerves returns how much each of two on a collision course changes its velocity.
	swerves := func(change func(*world)) (a, b float32) {
		w := newWorld(t, DefaultSettings())
		w.add(vec{}, vec{100, 0}, 2)
		w.add(vec{1.5, 0.1}, vec{1.5, 0.1}, 2)
		w.VX[0], w.PreferredX[0] = 1, 1
		change(w)
		w.solve()
		return w.velocity(0).sub(vec{1, 0}).length(), w.velocity(1).length()
	}
	half, _ := swerves(func(*world) {})
	if half < 0.05 {
		t.Fatalf("they swerve by only %v", half)
	}
	for name, c := range map[string]struct {
		change func(*world)
		a, b   float32
	}{
		"equals":         {func(*world) {}, 0.5, 0.5},
		"priority":       {func(w *world) { w.Priority[0] = 3 }, 0.25, 0.75},
		"locked":         {func(w *world) { w.Locked[1] = true }, 1, 0},
		"no speed":       {func(w *world) { w.MaxSpeed[1] = 0 }, 1, 0},
		"one way":        {func(w *world) { w.Layer[1], w.Avoids[0] = 31, 1 }, 0, 1},
		"neither":        {func(w *world) { w.Layer[1], w.Avoids[0], w.Avoids[1] = 1, 1, 2 }, 0, 0},
		"ghost":          {func(w *world) { w.Layer[0], w.Avoids[0], w.Avoids[1] = 1, 0, 1 }, 0, 0},
		"same floor":     {func(w *world) { w.Height[1] = 2 }, 0.5, 0.5},
		"the next floor": {func(w *world) { w.Height[1] = 2.1 }, 0, 0},
	} {
		if a, b := swerves(c.change); abs(a-2*half*c.a)+abs(b-2*half*c.b) > 1e-5 {
			t.Errorf("%s: shares are %v and %v, want %v and %v", name, a/half/2, b/half/2, c.a, c.b)
		}
	}
}
