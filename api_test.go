package throng_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/course"
)

func TestEachErrorHasOneClass(t *testing.T) {
	ctx, r, empty := t.Context(), newRig(t, nil).graph(line()), newRig(t, nil)
	h := r.addOne(vec{})
	second := func(_ any, err error) error { return err }
	settings := func(change func(*throng.Settings)) error {
		s := r.Settings()
		change(&s)
		return r.SetSettings(ctx, s)
	}
	missing := line()
	missing.Edges[0].To = 99
	for class, errs := range map[error][]error{
		throng.ErrInvalid: {
			r.Step(ctx, -1), r.SetGraphs(ctx), r.Push([]throng.Handle{h}, nil),
			r.Add(throng.Particles{Positions: []vec{{}}, IDs: []int64{0}}, nil),
			r.SetCourse(&course.Course{}),
			settings(func(s *throng.Settings) { s.Cost.PenaltyChannel = "absent" }),
			settings(func(s *throng.Settings) { s.Kinds[0].TagSpeeds = []float64{1} }),
		},
		throng.ErrNotFound: {
			r.SetGoal(5, throng.Goal{}), r.AssignKind(nil, 3), r.SetEdgesOpen(0, false, [2]int64{0, 2}),
			r.SetWaypointsOpen(0, false, 7), r.SetGraphs(ctx, missing), second(r.Goal(1)), second(r.Scores(0, 0)),
		},
		throng.ErrLimit:       {r.Reserve(throng.MaxParticles + 1), r.SetGraphs(ctx, make([]throng.Graph, 33)...)},
		throng.ErrNotSetUp:    {second(r.Progress(h)), second(r.Settling(h)), second(empty.Field(ctx, 0, 0))},
		throng.ErrStaleHandle: {r.Remove([]throng.Handle{{}})},
	} {
		for i, err := range errs {
			for _, other := range []error{throng.ErrInvalid, throng.ErrNotFound, throng.ErrLimit, throng.ErrNotSetUp, throng.ErrStaleHandle} {
				if want := other == class; errors.Is(err, other) != want { //nolint:errorlint // these are the classes themselves
					t.Errorf("%v %d: errors.Is(%q, %q) is not %v", class, i, err, other, want)
				}
			}
		}
	}
}

func TestAHandleSurvivesItsOtherForms(t *testing.T) {
	r := newRig(t, nil).graph(line())
	r.must(r.Remove(r.add(throng.Particles{Positions: make([]vec, 2)})[1:]))
	h := r.addOne(vec{X: 10}) // in a slot that has been used before

	var back map[throng.Handle]throng.Handle
	text, err := json.Marshal(map[throng.Handle]throng.Handle{h: h})
	r.must(err)
	r.must(json.Unmarshal(text, &back))
	var fromBytes throng.Handle
	data, err := h.MarshalBinary()
	r.must(errors.Join(err, fromBytes.UnmarshalBinary(data)))
	for _, copied := range []throng.Handle{back[h], fromBytes, throng.HandleFromUint64(h.Uint64())} {
		if id := r.state(copied).ID; id != 2 {
			t.Errorf("the copy names particle %d", id)
		}
	}
	if fromBytes.UnmarshalText([]byte("-1")) == nil || fromBytes.UnmarshalBinary(data[1:]) == nil || (throng.Handle{}).Uint64() != 0 {
		t.Error("a bad handle was read, or the zero handle is not 0")
	}
}

func TestAGoalReadsBackAsItWasSet(t *testing.T) {
	r := newRig(t, nil).graph(line())
	want := throng.Goal{Mode: throng.ModeRandom, Targets: []vec{{X: 1}, {X: 20}}, IDs: []int64{7, 3}, Radii: []float64{0, 2}, GoNearest: true}
	r.must(r.SetGoal(0, want))
	r.addOne(vec{})
	got, err := r.Goal(0)
	if r.must(err); !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v", got)
	}
	if r.must(r.SetGoal(0, got)); r.Counts().Searching {
		t.Error("handing the goal back left work to do")
	}
}

func TestOnlyEqualKindsShareTheirCosts(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) {
		for i := range 300 {
			kind := throng.DefaultKind()
			kind.TagCostMultipliers = slices.Repeat([]float64{1}, cost.Tags)
			kind.TagCostMultipliers[0] = float64(1 + i%100) // the first equals the default kind
			s.Kinds = append(s.Kinds, kind)
		}
	}).graph(line()).targets(vec{X: 20})
	h := r.add(throng.Particles{Positions: []vec{{}}, Kinds: []int{143}})[0]
	if bakes, cost := r.Stats().CostBakes, r.route(h).Cost; bakes != 100 || cost != 20*43 {
		t.Errorf("%d bakes, and a cost of %v", bakes, cost)
	}
}
