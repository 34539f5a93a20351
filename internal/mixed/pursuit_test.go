package mixed

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/measure"
)

// Goals that follow or flee have targets that the oracle cannot know, so they are mixed with the
// other features here. Particle 0 is the quarry, the odd ones chase it, and the rest flee from it.
func TestFollowingAndFleeingMixed(t *testing.T) {
	for seed := range uint64(150) {
		one, err := playPursuit(t, seed, 1)
		three, other := playPursuit(t, seed, 3)
		if err = errors.Join(err, other); err != nil || one != three {
			t.Fatalf("seed %d: %v; the checksums are %s and %s", seed, err, one, three)
		}
	}
}

func playPursuit(t *testing.T, seed uint64, workers int) (checksum string, err error) {
	const side, count, safe, dt = 7, 5, 5.5, 0.25
	random, ctx := rand.New(rand.NewPCG(seed, 9)), t.Context()
	often := func() bool { return random.IntN(3) == 0 }
	place := func() vec { return vec{X: float64(2 * random.IntN(side)), Y: float64(2 * random.IntN(side))} }
	s := throng.DefaultSettings()
	s.Workers, s.Path.MoveToPath, s.Path.Smooth = workers, throng.WalkToPath, often()
	s.SearchBudget, s.KeepRoutes = []int{0, 0, 7}[random.IntN(3)], []float64{0, 0, 50}[random.IntN(3)]
	if often() {
		s.Cost.Turn = new(cost.DefaultTurn())
	}
	if often() {
		s.Avoidance, s.Kinds[0].Avoids = new(crowd.DefaultSettings()), 0
	}
	e, err := throng.New(s)
	if err != nil {
		return "", err
	}
	defer e.Close()
	g, batch := throng.Graph{ConnectRadius: 2.5}, throng.Particles{Goals: []int{0, 1, 2, 1, 2}}
	for i := range side * side {
		g.Points = append(g.Points, vec{X: float64(i % side * 2), Y: float64(i / side * 2)})
	}
	for range count {
		batch.Positions = append(batch.Positions, place())
	}
	handles := make([]throng.Handle, count)
	err = errors.Join(e.SetGraphs(ctx, g), e.SetGoal(0, throng.Goal{Targets: []vec{place()}}), e.SetGoal(1, throng.Goal{Follow: []int64{0}}),
		e.SetGoal(2, throng.Goal{Mode: throng.ModeFlee, Follow: []int64{0}, SafeDistance: safe}), e.Add(batch, handles))
	var closed []int64
	for step := 0; err == nil && (step < 40 || !e.Counts().Done()); step++ {
		switch id := random.Int64N(side * side); {
		case step > 2000:
			return "", fmt.Errorf("they never come to rest: %+v", e.Counts())
		case step == 39:
			err = e.SetWaypointsOpen(0, true, closed...)
		case step > 39:
		case id < 8:
			err = e.SetGoal(0, throng.Goal{Targets: []vec{place()}})
		case id < 10:
			g.Points[0].X -= 0.01
			err = e.SetGraphs(ctx, g)
		case often():
			err, closed = e.SetWaypointsOpen(0, false, id), append(closed, id)
		}
		var before [count]vec
		for row := range before {
			before[row] = e.Positions().At(row)
		}
		err = errors.Join(err, e.Step(ctx, dt))
		for row, at := range before {
			if moved := at.Dist(e.Positions().At(row)); moved > dt*1.01 {
				return "", fmt.Errorf("particle %d moves %v in step %d", row, moved, step)
			}
		}
	}
	// The last step may have been the quarry's, which the others have yet to see.
	for settled := 0; err == nil && settled < 3; settled++ {
		if err = e.Step(ctx, dt); !e.Counts().Done() {
			settled = 0
		}
	}
	for row := 1; row < count && err == nil; row++ {
		quarry, at := e.Positions().At(0), e.Positions().At(row)
		status, _ := e.Status(handles[row])
		// On this grid a route is as long as the two sides, and only the rim can corner anybody.
		apart, cornered := math.Abs(at.X-quarry.X)+math.Abs(at.Y-quarry.Y), min(at.X, at.Y) < 0.5 || max(at.X, at.Y) > 2*side-2.5
		if status != throng.Arrived || row%2 == 1 && apart > 1 || row%2 == 0 && apart < safe-0.5 && !cornered {
			err = fmt.Errorf("particle %d is %v at %v, and the quarry at %v", row, status, at, quarry)
		}
	}
	return measure.Checksum(e), err
}
