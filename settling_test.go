package throng_test

import (
	"math"
	"os"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/crowd"
)

func settleAt(threshold float64, comeBack bool) func(*throng.Settings) {
	return func(s *throng.Settings) {
		s.Avoidance.Crowded = crowd.Crowded{Enabled: true, DensityThreshold: threshold, ReturnAfterBeingPushedAway: comeBack}
	}
}

// gather starts particles on a loose spiral round the origin, all bound for it.
func gather(r rig, count int) []throng.Handle {
	positions := make([]vec, count)
	for i := range positions {
		sin, cos := math.Sincos(2.399963 * float64(i))
		positions[i] = vec{X: cos, Y: sin}.Scale(math.Sqrt(25 + 0.4*float64(i)))
	}
	half := int(positions[count-1].Len()) + 6
	ground := lattice(2*half+1, 2*half+1, 1.5)
	ground.MaxNeighbours = 8
	for i, p := range ground.Points {
		ground.Points[i] = p.Sub(vec{X: float64(half), Y: float64(half)})
	}
	return r.graph(ground).targets(vec{}).add(throng.Particles{Positions: positions})
}

// group returns how far the furthest particle is from a point, and the top speed.
func (r rig) group(centre vec) (radius, speed float64) {
	for row := range r.Len() {
		s := r.state(r.Handle(row))
		radius, speed = max(radius, s.Position.Dist(centre)), max(speed, s.Velocity.Len())
	}
	return radius, speed
}

// settle runs until all have stopped, and fails unless they then come to rest apart.
func (r rig) settle(within float64) []throng.Arrival {
	r.t.Helper()
	arrivals := append(r.finish(within), r.watch(10)...)
	_, speed := r.group(vec{})
	r.t.Logf("by %.0f s the fastest moves at %.4f, and the closest are %.3f apart", r.Time(), speed, r.closestPair())
	if c := r.Counts(); speed > 0.01 || r.closestPair() < 0.45 || c.Crowded == 0 || c.Arrived+c.Crowded != r.Len() {
		r.t.Fatalf("they are not at rest: %+v", c)
	}
	return arrivals
}

func (r rig) settling(h throng.Handle) crowd.Arrival {
	r.t.Helper()
	a, err := r.Settling(h)
	r.must(err)
	return a
}

func TestThresholdSetsTheSettledGroupsSize(t *testing.T) {
	const count = 200
	for _, threshold := range []float64{0.3, 0.6, 0.75} {
		r := crowdRig(t, settleAt(threshold, false))
		gather(r, count)
		if arrivals := r.settle(60); len(arrivals) != count {
			t.Errorf("%d arrivals", len(arrivals))
		}
		got, _ := r.group(vec{})
		if want := 0.25 * math.Sqrt(count/threshold); math.Abs(got-want) > 0.08*want {
			t.Errorf("at a threshold of %v the group's radius is %.2f, want %.2f", threshold, got, want)
		}
	}
}

func TestTenThousandSettle(t *testing.T) {
	if os.Getenv("THRONG_LONG_TESTS") == "" {
		t.Skip("set THRONG_LONG_TESTS to run this: it takes many seconds")
	}
	r := crowdRig(t, settleAt(0.6, false))
	gather(r, 10_000)
	r.settle(300)
}

func TestTravellerCrossesASettledGroup(t *testing.T) {
	r := crowdRig(t, settleAt(0.6, false))
	gather(r, 150)
	r.settle(60)
	r.must(r.SetGoal(1, throng.Goal{Targets: []vec{{X: 8}}}))
	h := r.add(throng.Particles{Positions: []vec{{X: -8}}, Goals: []int{1}})[0]
	nearest := 8.0
	arrivals := r.finish(90, func() { nearest = min(nearest, r.position(h).Len()) })
	if len(arrivals) != 1 || nearest > 3.5 {
		t.Errorf("it passed %.1f from the centre of a group of radius 4, and the arrivals are %v", nearest, arrivals)
	}
	r.settle(1)
}

// The group fills a corridor from wall to wall, so there is no way round it.
func TestTravellerPushesThroughASettledPlug(t *testing.T) {
	r := crowdRig(t, settleAt(0.6, false)).graph(chain(vec{X: -8}, vec{}, vec{X: 8})).targets(vec{})
	r.must(r.SetWalls(fence(vec{X: -10, Y: -1.5}, vec{X: 10, Y: -1.5}, vec{X: 10, Y: 1.5}, vec{X: -10, Y: 1.5})))
	var plug []vec
	for _, p := range lattice(5, 5, 0).Points {
		plug = append(plug, p.Sub(vec{X: 2, Y: 2}).Scale(0.58))
	}
	r.add(throng.Particles{Positions: plug})
	r.settle(30)
	r.must(r.SetGoal(1, throng.Goal{Targets: []vec{{X: 8}}}))
	h := r.add(throng.Particles{Positions: []vec{{X: -8}}, Goals: []int{1}})[0]
	r.finish(90)
	r.expectNear(h, throng.Arrived, vec{X: 8}, 0.25)
	driven := 0
	for row := range plug {
		if r.position(r.Handle(row)).Len() > 4 {
			driven++
		}
	}
	if driven > len(plug)/5 {
		t.Errorf("it drove %d of the %d ahead of it", driven, len(plug))
	}
}

func TestDisplacedReturnOnlyIfAllowed(t *testing.T) {
	for comeBack, end := range map[bool]vec{false: {X: 20, Y: 4}, true: {X: 20}} {
		r := crowdRig(t, settleAt(0.6, comeBack)).graph(line()).targets(vec{X: 20})
		h := r.addOne(vec{X: 18})
		if a := r.settling(h); a.Reached() || a.PriorityMultiplier() != crowd.PriorityDefault {
			t.Errorf("a traveller is %+v", a)
		}
		r.watch(4)
		r.must(r.Push([]throng.Handle{h}, []vec{{Y: 4}}))
		// Neither a pause nor a change that is nothing to it may make it forget.
		for i, speed := range []float64{0, 1} {
			r.adjust(func(s *throng.Settings) { s.Travel.Speed = speed })
			r.must(r.SetEdgesOpen(0, i == 1, [2]int64{0, 1}))
			r.watch(0.5)
		}
		if arrivals := r.watch(10); len(arrivals) > 0 {
			t.Errorf("it arrived again: %v", arrivals)
		}
		r.expectNear(h, throng.Arrived, end, 0.25)
		if a := r.settling(h); !a.Stopped() || a.FlowFollowing() != 1 || !near(float64(a.PriorityMultiplier()), crowd.PriorityStopped, 1e-6) {
			t.Errorf("at rest it is %+v", a)
		}
	}
}

func TestSettledGroupSetsOffAgain(t *testing.T) {
	r := crowdRig(t, settleAt(0.6, false))
	handles := gather(r, 40)
	r.settle(40)
	r.targets(vec{X: 9})
	if r.watch(crowdStep); r.Counts().Moving != 40 || r.settling(handles[0]).Reached() {
		t.Fatalf("with a new destination: %+v", r.Counts())
	}
	r.settle(40)
	if radius, _ := r.group(vec{X: 9}); radius > 3 {
		t.Errorf("one is %v from the new destination", radius)
	}

	r.must(r.Push(handles[:1], []vec{{X: -12}}))
	r.watch(1)
	r.must(r.ClearReached(handles[:1]))
	if r.watch(crowdStep); r.Counts().Moving != 1 || r.settling(handles[0]).Reached() {
		t.Fatalf("after ClearReached: %+v", r.Counts())
	}
	if arrivals := r.settle(30); len(arrivals) != 1 || r.position(handles[0]).Dist(vec{X: 9}) > 3 {
		t.Errorf("it ended at %v, with arrivals %v", r.position(handles[0]), arrivals)
	}
}

func TestWithoutSettlingTheShovingGoesOn(t *testing.T) {
	r := crowdRig(t, settleAt(0.6, false))
	handles := gather(r, 100)
	r.settle(40)
	r.adjust(func(s *throng.Settings) { s.Avoidance.Crowded.Enabled = false })
	r.watch(10)
	if _, speed := r.group(vec{}); speed < 0.1 || r.Counts().Crowded > 0 || r.Counts().Moving < 50 {
		t.Errorf("the fastest moves at %v: %+v", speed, r.Counts())
	}
	if _, err := r.Settling(handles[0]); err == nil {
		t.Error("Settling gave no error")
	}
	r.adjust(settleAt(0.6, false))
	r.settle(30)
}

func TestPartialRoutesSettleToo(t *testing.T) {
	r := crowdRig(t, settleAt(0.6, false))
	g := line()
	g.Points = append(g.Points, vec{X: 30})
	r.graph(g).must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 30}}, GoNearest: true, RemoveOnArrival: true}))
	r.add(throng.Particles{Positions: lattice(4, 4, 0).Points})
	arrivals := r.finish(60)
	if radius, _ := r.group(vec{X: 20}); len(arrivals) > 0 || r.Counts().Partial != 16 || radius > 2 {
		t.Errorf("arrivals %v, %+v, within %v", arrivals, r.Counts(), radius)
	}
}
