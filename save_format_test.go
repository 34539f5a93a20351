package throng_test

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/state"
)

var keepState = flag.Bool("keep-state", false, "rewrite this version's files in testdata/states")

// busyCrossing has a crowd, walls, a door, turn costs, a course, a stored route and a round half done.
func busyCrossing(t testing.TB) rig {
	r, handles := smallCrossing(t, func(s *throng.Settings) {
		s.Avoidance, s.Cost.Turn = new(crowd.DefaultSettings()), new(cost.DefaultTurn())
		s.Avoidance.Radius, s.SearchBudget, s.CountEdges, s.Path.Smooth = 0.1, 20, true, true
	})
	r.must(r.SetWalls([]throng.Wall{{{X: 1.5, Y: 0.5}, {X: 1.5, Y: 1.5}}}))
	r.must(r.SetCourse(&course.Course{Checkpoints: []course.Checkpoint{{ID: 1, Radius: 1}, {ID: 2, Position: vec{X: 3, Y: 3}, Radius: 1}}}))
	r.must(r.SetGoal(1, throng.Goal{Mode: throng.ModePosition}))
	r.must(r.AssignGoal(handles[:1], 1))
	r.must(r.Retarget(handles[:1], []vec{{Y: 3}}))
	r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 3, Y: 3}}, RemoveOnArrival: true}))
	for range 20 {
		r.must(r.Step(t.Context(), 0.05))
	}
	r.must(r.SetWaypointsOpen(0, false, 10))
	r.must(r.Step(t.Context(), 0.05))
	return r
}

// With its budget, the engine has a search half done in one step, and a round in another.
func TestKeptStatesListEveryField(t *testing.T) {
	r, schema := busyCrossing(t), state.NewSchema()
	for step := range 30 {
		r.must(r.Save(schema))
		if step == 10 {
			r.must(r.SetGoal(1, throng.Goal{Mode: throng.ModePosition}))
			r.must(r.AssignGoal([]throng.Handle{r.Handle(1)}, 1))
			r.must(r.Retarget([]throng.Handle{r.Handle(1)}, []vec{{X: 3}}))
		}
		r.must(r.Step(t.Context(), 0.05))
	}
	r.must(schema.Check("testdata/states/%d.txt", *keepState))
}

// The state of a version that has been released is never written again.
func TestKeptStatesOpen(t *testing.T) {
	const pattern = "testdata/states/%d.gz"
	if *keepState {
		var packed bytes.Buffer
		w, r := gzip.NewWriter(&packed), busyCrossing(t)
		r.must(r.Save(w))
		r.must(w.Close())
		r.must(os.WriteFile(fmt.Sprintf(pattern, state.Version), packed.Bytes(), 0o600))
	}
	for version := 1; version <= state.Version; version++ {
		finishBusyCrossing(t, fmt.Sprintf(pattern, version))
	}
}

func finishBusyCrossing(t *testing.T, path string) {
	r := newRig(t, nil)
	packed, err := os.ReadFile(path)
	r.must(err)
	file, err := gzip.NewReader(bytes.NewReader(packed))
	r.must(err)
	r.must(r.Load(t.Context(), file))
	if r.Len() != 4 || r.Time() < 1.04 || r.Time() > 1.06 || len(r.Walls()) != 1 || r.Track() == nil || !r.Counts().Searching {
		t.Errorf("%s has %d particles at %v s, %d walls and %+v", path, r.Len(), r.Time(), len(r.Walls()), r.Counts())
	}
	for range 400 {
		r.must(r.Step(t.Context(), 0.05))
	}
	if r.Len() != 1 || r.Counts().Arrived != 1 || r.Positions().At(0).Dist(vec{Y: 3}) > 0.2 {
		t.Errorf("%s ends with %+v at %v, want one particle, at its own target", path, r.Counts(), r.Positions())
	}
}

// FuzzLoad splices bytes into a good state, and then gives that right checksums, which
// would otherwise stop nearly every input.
func FuzzLoad(f *testing.F) {
	frames, err := state.ReadFrames(bytes.NewReader(busyCrossing(f).saved()))
	if err != nil {
		f.Fatal(err)
	}
	good := slices.Concat(frames...)
	for at := 0; at < len(good); at += len(good) / 40 {
		f.Add(uint32(at), uint8(at%6), []byte{0xff, 0xff, 0xff, 0xff, 0x07})
	}
	f.Fuzz(func(t *testing.T, at uint32, cut uint8, patch []byte) {
		lo := int(at % uint32(len(good)))
		var file bytes.Buffer
		w := state.NewFrameWriter(&file)
		w.Put(slices.Concat(good[:lo], patch, good[min(lo+int(cut), len(good)):]))
		r, _ := smallCrossing(t, nil)
		r.must(w.Close())
		before, size := r.saved(), uint64(file.Len())
		var start, end runtime.MemStats
		runtime.ReadMemStats(&start)
		err := r.Load(t.Context(), &file)
		if runtime.ReadMemStats(&end); end.TotalAlloc-start.TotalAlloc > 64*size+2<<20 {
			t.Errorf("a file of %d bytes took %d", size, end.TotalAlloc-start.TotalAlloc)
		}
		if err != nil && !bytes.Equal(r.saved(), before) {
			t.Errorf("the engine has changed, after %v", err)
		}
		if r.Load(t.Context(), bytes.NewReader(patch)) == nil {
			t.Error("the patch alone is taken for a state")
		}
	})
}
