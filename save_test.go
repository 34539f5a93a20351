package throng_test

import (
	"bytes"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/scenario"
	"github.com/throng-sim/throng/soa"
)

func startScenario(t testing.TB, name string, size scenario.Size, budget int) (rig, *scenario.Run, *scenario.Scene) {
	t.Helper()
	scene, err := scenario.New(name, size)
	if err != nil {
		t.Fatal(err)
	}
	if budget > 0 {
		scene.Settings.SearchBudget = budget
	}
	run, err := scene.Start(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(run.Engine.Close)
	return rig{run.Engine, t}, run, scene
}

func (r rig) saved() []byte {
	r.t.Helper()
	var file bytes.Buffer
	r.must(r.Save(&file))
	return file.Bytes()
}

// sequel edits and steps an engine in a way that depends on its state alone, and sums up what it shows.
func (r rig) sequel(steps int) uint64 {
	r.t.Helper()
	sum, g := fnv.New64a(), r.Graphs()[0]
	for step := range steps {
		id, at := g.Waypoint((step*7919 + int(r.Time()*1000)) % g.Len())
		switch step % 4 {
		case 1:
			r.must(r.SetWaypointsOpen(0, false, id))
		case 2:
			r.must(r.Remove([]throng.Handle{r.Handle(r.Len() / 2)}))
			r.must(r.Add(throng.Particles{Positions: []vec{at}}, nil))
		case 3:
			r.must(r.SetGoal(0, throng.Goal{Targets: []vec{at}}))
		}
		r.must(r.Step(r.t.Context(), 0.25))
		state, err := r.State(r.Handle(step % r.Len()))
		r.must(err)
		h, _ := r.Find(state.ID)
		fmt.Fprint(sum, r.Positions(), r.IDs(), r.Arrivals(), r.Counts(), state, h)
	}
	return sum.Sum64()
}

// The graphs here are large enough for partial fields and landmarks, and the budget leaves
// rounds and searches half done.
func TestScenariosGoOnFromALoadAndARollback(t *testing.T) {
	for name, budgets := range map[string][]int{"position": {0, 9000}, "reroute": {9000}, "carry-reroute": {0}, "pedestrians": {0}, "game": {9000}} {
		for _, budget := range budgets {
			t.Run(fmt.Sprint(name, " ", budget), func(t *testing.T) {
				if testing.Short() && name != "position" {
					t.Skip("one scenario is enough for the race detector")
				}
				r, run, _ := startScenario(t, name, scenario.Size{Particles: 200, Waypoints: 17_000}, budget)
				var snapshots [3]throng.Snapshot
				var sequels [3]uint64
				for i := range snapshots {
					for range 4 {
						r.must(run.Next(t.Context()))
					}
					r.must(r.Snapshot(&snapshots[i]))
					other := newRig(t, func(s *throng.Settings) { s.Workers, s.Kernel = 1+2*i, soa.Kernels()[0] })
					other.must(other.Load(t.Context(), bytes.NewReader(r.saved())))
					if sequels[i] = r.sequel(6); other.sequel(6) != sequels[i] {
						t.Errorf("the engine that loaded state %d went another way", i)
					}
					r.must(r.Restore(&snapshots[i]))
				}
				for _, i := range []int{0, 2, 1} {
					if r.must(r.Restore(&snapshots[i])); r.sequel(6) != sequels[i] {
						t.Errorf("snapshot %d went another way", i)
					}
				}
			})
		}
	}
}

func smallCrossing(t testing.TB, adjust func(*throng.Settings)) (rig, []throng.Handle) {
	var points []vec
	for i := range 16 {
		points = append(points, vec{X: float64(i % 4), Y: float64(i / 4)})
	}
	r := newRig(t, adjust).graph(throng.NewGraph(points)).targets(points[15])
	return r, r.add(throng.Particles{Positions: points[:4]})
}

func TestABadFileIsRefusedAndChangesNothing(t *testing.T) {
	r, _ := smallCrossing(t, nil)
	good := r.saved()
	r.sequel(2)
	before := r.saved()
	refuse := func(file []byte, words string) {
		t.Helper()
		if err := r.Load(t.Context(), bytes.NewReader(file)); !errors.Is(err, throng.ErrInvalid) || !strings.Contains(err.Error(), words) {
			t.Fatalf("the error is %v, want one with %q", err, words)
		}
	}
	for at := 0; at < len(good); at += 1 + min(at, len(good)-1-at)/8 {
		refuse(good[:at], "cut off")
		flipped := slices.Clone(good)
		flipped[at] ^= 0x10
		refuse(flipped, "saved state")
	}
	refuse(slices.Concat(good[:8], []byte{2}, good[9:]), "use a newer Throng")
	refuse([]byte("x,y,z\n1,2,3\n4,5,6\n"), "not a saved state")
	if !bytes.Equal(r.saved(), before) {
		t.Error("the engine has changed")
	}
}

func TestLoadReadsOnlyItsOwnBytesAndKeepsHandles(t *testing.T) {
	r, handles := smallCrossing(t, nil)
	r.must(r.Remove(handles[:1]))
	file, other := bytes.NewReader(append(r.saved(), "the host's own"...)), newRig(t, nil)
	other.must(other.Load(t.Context(), file))
	if rest, _ := io.ReadAll(file); string(rest) != "the host's own" {
		t.Errorf("%q is left in the reader", rest)
	}
	if _, err := other.State(handles[0]); !errors.Is(err, throng.ErrStaleHandle) {
		t.Errorf("a removed particle gives %v", err)
	}
	if state, err := other.State(handles[3]); err != nil || state.ID != 3 {
		t.Errorf("the last handle gives id %d and %v", state.ID, err)
	}
	if !bytes.Equal(other.saved(), r.saved()) {
		t.Error("saving it again gives other bytes")
	}
}

type askedProvider struct{ asked int }

func (p *askedProvider) Waypoint(int, int64) (float64, bool)    { p.asked++; return 1, true }
func (p *askedProvider) Edge(int, int64, int64) (float64, bool) { return 0, true }

func TestAHostHandsBackItsProviders(t *testing.T) {
	r, _ := smallCrossing(t, func(s *throng.Settings) { s.Kinds[0].Provider = &askedProvider{} })
	if err := newRig(t, nil).Load(t.Context(), bytes.NewReader(r.saved())); !errors.Is(err, throng.ErrNotSetUp) {
		t.Errorf("without a provider, Load gives %v", err)
	}
	own := &askedProvider{}
	other := newRig(t, func(s *throng.Settings) { s.Kinds[0].Provider = own })
	other.must(other.Load(t.Context(), bytes.NewReader(r.saved())))
	byLoad := own.asked
	if other.must(other.RefreshCosts(t.Context())); byLoad != 0 || own.asked != 16 {
		t.Errorf("Load asked about %d waypoints and RefreshCosts about %d, want 0 and 16", byLoad, own.asked)
	}
}

func TestRestoreRefusesASnapshotThatIsNotItsOwn(t *testing.T) {
	r, _ := smallCrossing(t, nil)
	var s throng.Snapshot
	empty := r.Restore(&s)
	r.must(r.Snapshot(&s))
	foreign := newRig(t, nil).Restore(&s)
	r.must(r.Load(t.Context(), bytes.NewReader(r.saved())))
	for _, err := range []error{empty, foreign, r.Restore(&s), r.Restore(nil), r.Snapshot(nil)} {
		if !errors.Is(err, throng.ErrInvalid) {
			t.Errorf("the error is %v", err)
		}
	}
}

func TestRollingBackAllocatesNothing(t *testing.T) {
	r, _ := smallCrossing(t, nil)
	var s throng.Snapshot
	if count := testing.AllocsPerRun(10, func() {
		r.must(r.Snapshot(&s))
		r.must(r.Step(t.Context(), 0.1))
		r.must(r.Restore(&s))
	}); count > 0 {
		t.Errorf("it allocates %v times", count)
	}
}
