package throng_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/soa"
)

const crowdStep = 1.0 / 20

// crowdRig returns an engine with avoidance, whose particles walk to their entries.
func crowdRig(t testing.TB, adjust ...func(*throng.Settings)) rig {
	t.Helper()
	return newRig(t, func(s *throng.Settings) {
		s.Workers, s.Avoidance, s.Path.MoveToPath = 0, new(crowd.DefaultSettings()), throng.WalkToPath
		for _, change := range adjust {
			change(s)
		}
		if s.Workers == 0 && testing.Short() {
			t.Skip("one worker gives the race detector nothing to find")
		}
		s.Workers = max(s.Workers, 1)
	})
}

func (r rig) adjust(change func(*throng.Settings)) {
	r.t.Helper()
	s := r.Settings()
	change(&s)
	r.must(r.SetSettings(r.t.Context(), s))
}

// fence returns walls from each corner to the next.
func fence(corners ...vec) (walls []throng.Wall) {
	for i := range corners[1:] {
		walls = append(walls, throng.Wall{corners[i], corners[i+1]})
	}
	return walls
}

// watch steps for some seconds, or until all is done if they are negative, and
// calls the watchers after each step. No particle may pass through a wall.
func (r rig) watch(seconds float64, watchers ...func()) (arrivals []throng.Arrival) {
	r.t.Helper()
	was := map[int64]vec{}
	for range int(math.Round(math.Abs(seconds) / crowdStep)) {
		for row, id := range r.IDs() {
			if len(r.Walls()) > 0 {
				was[id] = r.Positions().At(row)
			}
		}
		arrived, _ := r.run(1, crowdStep)
		arrivals = append(arrivals, arrived...)
		for row, id := range r.IDs() {
			if from, ok := was[id]; ok && slices.ContainsFunc(r.Walls(), crossedBy(from, r.Positions().At(row))) {
				r.t.Fatalf("at %.2f s, particle %d went through a wall from %v", r.Time(), id, from)
			}
		}
		for _, watcher := range watchers {
			watcher()
		}
		if seconds < 0 && r.Counts().Done() {
			return arrivals
		}
	}
	if seconds < 0 {
		r.t.Fatalf("not done by %.1f s: %+v", r.Time(), r.Counts())
	}
	return arrivals
}

func (r rig) finish(within float64, watchers ...func()) []throng.Arrival {
	r.t.Helper()
	return r.watch(-within, watchers...)
}

func crossedBy(from, to vec) func(throng.Wall) bool {
	side := func(a, b, p vec) float64 { return b.Sub(a).Cross(p.Sub(a)).Z }
	return func(w throng.Wall) bool {
		return side(w[0], w[1], from)*side(w[0], w[1], to) < 0 && side(from, to, w[0])*side(from, to, w[1]) <= 0 &&
			math.Abs(from.Z-w[0].Z) < 2
	}
}

func (r rig) position(h throng.Handle) vec { return r.state(h).Position }

func (r rig) expectNear(h throng.Handle, status throng.Status, at vec, within float64) {
	r.t.Helper()
	if s := r.state(h); s.Status != status || s.Position.Dist(at) > within+1e-4 {
		r.t.Fatalf("at %.2f s: %v at %v, want %v within %v of %v", r.Time(), s.Status, s.Position, status, within, at)
	}
}

// closestPair returns the least distance between two particles.
func (r rig) closestPair() float64 {
	points, least := make([]vec, r.Len()), math.Inf(1)
	for row := range points {
		points[row] = r.Positions().At(row)
	}
	slices.SortFunc(points, func(a, b vec) int { return int(math.Copysign(1, a.X-b.X)) })
	for i, p := range points {
		for j := i + 1; j < len(points) && points[j].X-p.X < least; j++ {
			least = min(least, p.Dist(points[j]))
		}
	}
	return least
}

// meet sends two particles head on along a line, and returns how near they came
// and how far each swerved.
func meet(r rig, pair throng.Particles) (nearest float64, swerve [2]float64) {
	r.t.Helper()
	r.graph(chain(vec{}, vec{X: 10}))
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModePosition}))
	pair.Positions, pair.Targets = []vec{{}, {X: 10}}, []vec{{X: 10}, {}}
	handles := r.add(pair)
	nearest = math.Inf(1)
	r.finish(20, func() {
		nearest = min(nearest, r.closestPair())
		for i, h := range handles {
			swerve[i] = max(swerve[i], math.Hypot(r.position(h).Y, r.position(h).Z))
		}
	})
	return nearest, swerve
}

func TestWhoGivesWay(t *testing.T) {
	second := func(change func(*throng.Kind)) rig {
		return crowdRig(t, func(s *throng.Settings) {
			s.Kinds = append(s.Kinds, throng.DefaultKind())
			change(&s.Kinds[1])
		})
	}
	kinds := throng.Particles{Kinds: []int{0, 1}}
	if gap, swerve := meet(crowdRig(t), throng.Particles{}); gap < 0.49 || !near(swerve[0], swerve[1], 0.05) {
		t.Errorf("equals came within %v, swerving %v", gap, swerve)
	}
	if gap, swerve := meet(second(func(k *throng.Kind) { k.Priority = 9 }), kinds); gap < 0.49 || swerve[0] < 1.5*swerve[1] {
		t.Errorf("with priorities 1 and 9 they came within %v, swerving %v", gap, swerve)
	}
	if gap, swerve := meet(second(func(k *throng.Kind) { k.Layer, k.Avoids = 1, 0 }), kinds); gap < 0.49 || swerve[1] > 0 {
		t.Errorf("where one avoids nobody they came within %v, swerving %v", gap, swerve)
	}
	ghosts := crowdRig(t, func(s *throng.Settings) { s.Kinds[0].Avoids = 2 })
	if gap, swerve := meet(ghosts, throng.Particles{}); gap > 0.1 || swerve != [2]float64{} {
		t.Errorf("where neither avoids the other they came within %v, swerving %v", gap, swerve)
	}
	if gap, _ := meet(crowdRig(t), throng.Particles{Radii: []float64{0, 1}}); gap < 1.23 || gap > 1.5 {
		t.Errorf("radii of 0.25 and 1 came within %v", gap)
	}
	upright := crowdRig(t, func(s *throng.Settings) { s.Up = throng.YUp })
	if gap, _ := meet(upright, throng.Particles{}); gap < 0.49 || slices.Max(upright.Positions().Y) != 0 {
		t.Errorf("with y up they came within %v, and ended at heights %v", gap, upright.Positions().Y)
	}
}

func TestLockedParticleStandsInTheCrowd(t *testing.T) {
	r := crowdRig(t).graph(line()).targets(vec{X: 20})
	h := r.add(throng.Particles{Positions: []vec{{}, {X: 4}}, Locked: []bool{false, true}})
	r.finish(25, func() {
		if r.expect(h[1], throng.Waiting, vec{X: 4}); r.closestPair() < 0.49 {
			t.Fatal("they overlap")
		}
	})
	r.must(r.Remove(h[:1]))
	r.must(r.SetLocked(h[1:], false))
	r.finish(25)
	r.expectNear(h[1], throng.Arrived, vec{X: 20}, 0.25)
}

func TestFloorsAndRamps(t *testing.T) {
	for _, up := range []throng.Axis{throng.ZUp, throng.YUp} {
		at := func(x, y, height float64) vec {
			if up == throng.YUp {
				return vec{X: x, Y: height, Z: y}
			}
			return vec{X: x, Y: y, Z: height}
		}
		// Up a ramp, back over its foot, and up a lift, above a wall and a bystander.
		r := crowdRig(t, func(s *throng.Settings) { s.Up = up }).targets(at(0, 0, 9))
		r.graph(chain(at(0, 0, 0), at(10, 0, 0), at(30, 0, 5), at(0, 0, 5), at(0, 0, 9)))
		r.must(r.SetWalls([]throng.Wall{{at(-2, -1, 0), at(-2, 1, 0)}, {at(5, 0.5, 0), at(5, 5, 0)}}))
		h := r.addOne(at(0, 0, 0))
		r.run(160, crowdStep)
		r.add(throng.Particles{Positions: []vec{at(4, 0, 0)}, Locked: []bool{true}})
		for r.Time() < 70 {
			r.run(1, crowdStep)
			if s := r.state(h); s.Position.Dist(s.PathPoint) > 1 || s.Position.Dot(at(0, 1, 0)) != 0 || s.Velocity.Len() > 1.001 {
				t.Fatalf("up %v: off its route: %+v", up, s)
			}
		}
		r.expectNear(h, throng.Arrived, at(0, 0, 9), 0.25)
	}
}

func TestJamOnARampStaysOnIt(t *testing.T) {
	r := crowdRig(t).graph(chain(vec{}, vec{X: 40, Z: 20})).targets(vec{X: 40, Z: 20})
	r.must(r.SetGoal(1, throng.Goal{Targets: []vec{{}}}))
	for i := range 24 {
		goal := i % 2
		r.add(throng.Particles{Positions: []vec{{X: 40 * float64(goal), Z: 20 * float64(goal)}}, Goals: []int{goal}})
		r.watch(0.3)
	}
	r.watch(30, func() {
		for row := range r.Len() {
			if p := r.Positions().At(row); math.Abs(p.Z-p.X/2) > 0.5 {
				t.Fatalf("one is off the ramp, at %v", p)
			}
		}
	})
}

func TestArrivalTimeInACrowdIsExact(t *testing.T) {
	for _, dt := range []float64{1.0 / 60, 0.37, 3, 1000} {
		for _, radius := range []float64{0, 2} {
			r := crowdRig(t, func(s *throng.Settings) { s.Travel.Speed = 2 }).graph(line())
			r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 20}}, Radii: []float64{radius}, IDs: []int64{7}}))
			r.addOne(vec{})
			arrivals, _ := r.run(int(12/dt)+1, dt)
			if want := (20 - 0.25 - radius) / 2; len(arrivals) != 1 || !near(arrivals[0].Time, want, 1e-4) || arrivals[0].Target != 7 {
				t.Errorf("dt %v, radius %v: arrivals %v, want one at %v s", dt, radius, arrivals, want)
			}
		}
	}
}

func TestCrowdIsTheSameForAnyWorkersAndKernel(t *testing.T) {
	var first throng.Positions
	for i, kernel := range append(soa.Kernels(), soa.Auto) {
		r := crowdRig(t, settleAt(0.3, true), func(s *throng.Settings) { s.Workers, s.Kernel = i+1, kernel })
		r.graph(lattice(40, 40, 1.5)).targets(vec{X: 9, Y: 9}, vec{X: 30, Y: 25})
		r.must(r.SetWalls(fence(vec{X: 20.5, Y: 5.5}, vec{X: 20.5, Y: 30.5}, vec{X: 33.5, Y: 30.5})))
		r.add(throng.Particles{Positions: scatter(rand.New(rand.NewPCG(1, 1)), 2100, 39)})
		r.run(25, 0.1)
		if p := r.Positions(); i == 0 {
			first = p
		} else if !slices.Equal(p.X, first.X) || !slices.Equal(p.Y, first.Y) || !slices.Equal(p.Z, first.Z) {
			t.Errorf("%d workers with kernel %v give other positions", i+1, kernel)
		}
	}
}

func TestCrowdStepAllocatesNothingAndZeroChangesNothing(t *testing.T) {
	r := crowdRig(t, settleAt(0.6, true)).graph(lattice(30, 30, 1.5)).targets(vec{X: 29, Y: 29})
	r.must(r.SetWalls(fence(vec{X: 10.5, Y: 5.5}, vec{X: 10.5, Y: 20.5})))
	h := r.add(throng.Particles{Positions: scatter(rand.New(rand.NewPCG(1, 1)), 300, 20)})[0]
	r.run(20, crowdStep)
	ctx := t.Context()
	if count := testing.AllocsPerRun(40, func() { r.must(r.Step(ctx, crowdStep)) }); count > 0 {
		t.Errorf("%v allocations a step", count)
	}
	before := r.state(h)
	if r.run(3, 0); r.state(h) != before {
		t.Errorf("steps of 0 changed %+v to %+v", before, r.state(h))
	}
}

func TestAvoidanceSwitchesOnAndOff(t *testing.T) {
	r := newRig(t, nil).graph(line()).targets(vec{X: 20})
	h := r.add(throng.Particles{Positions: []vec{{}, {}}})
	avoid := func(a *crowd.Settings) { r.adjust(func(s *throng.Settings) { s.Avoidance = a }) }
	for range 2 {
		r.watch(2)
		before := r.position(h[0])
		avoid(new(crowd.DefaultSettings()))
		r.watch(crowdStep)
		r.expectNear(h[0], throng.Moving, before, crowdStep)
		if r.watch(3); r.closestPair() < 0.49 {
			t.Errorf("they are %v apart", r.closestPair())
		}
		before = r.position(h[0])
		avoid(nil)
		r.watch(crowdStep)
		r.expectNear(h[0], throng.Moving, before, crowdStep)
	}
	if arrivals := r.finish(15); len(arrivals) != 2 {
		t.Errorf("arrivals: %v", arrivals)
	}
	r.expect(h[0], throng.Arrived, vec{X: 20})
	avoid(new(crowd.DefaultSettings()))
	if arrivals := r.watch(2); len(arrivals) > 0 || r.closestPair() < 0.49 || r.Counts().Arrived != 2 {
		t.Errorf("arrivals %v, %v apart, %+v", arrivals, r.closestPair(), r.Counts())
	}
}
