package course_test

import (
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/spatial"
)

// canEndLap searches every way on from p for one that avoids a checkpoint.
func canEndLap(track *course.Track, p course.Progress, avoid int, seen map[int]bool) bool {
	for _, i := range track.Next(p.Last()) {
		on := p
		if track.Pass(&on, i, 0); i == avoid {
			continue
		}
		if on.Finished() {
			return true
		}
		if !seen[i] {
			if seen[i] = true; canEndLap(track, on, avoid, seen) {
				return true
			}
		}
	}
	return false
}

func TestRandomLayoutsCountTheUnavoidableCheckpoints(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	compiled := 0
	for range 3000 {
		n := 1 + rng.IntN(7)
		centres := make([]spatial.Vec, n)
		for i := range centres {
			centres[i] = xy(float64(rng.IntN(4)), 0)
		}
		c := spheres(centres...)
		c.Closed, c.Reverse = rng.IntN(2) == 0, rng.IntN(2) == 0
		for range rng.IntN(2 * n) {
			c.Segments = append(c.Segments, course.Segment{From: rng.Int64N(int64(n)), To: rng.Int64N(int64(n))})
		}
		if rng.IntN(3) == 0 {
			c.End = new(rng.Int64N(int64(n)))
		}
		track, err := c.Compile(nil, upZ)
		if err != nil {
			wantError(t, err, "to a finish")
			continue
		}
		compiled++
		var p course.Progress
		unavoidable := 0
		for _, i := range track.Line() {
			want(t, "passed", track.Standing(p, upZ).Passed, unavoidable)
			if !canEndLap(track, course.Progress{}, i, map[int]bool{}) {
				unavoidable++
			}
			track.Pass(&p, i, 0)
		}
		if !p.Finished() {
			t.Fatalf("the line %v does not finish %+v", track.Line(), c)
		}
	}
	want(t, "most layouts are valid", compiled > 1500, true)
}
