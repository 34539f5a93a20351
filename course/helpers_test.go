package course_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/spatial"
)

var upZ, upY = vec(0, 0, 1), vec(0, 1, 0)

func vec(x, y, z float64) spatial.Vec { return spatial.Vec{X: x, Y: y, Z: z} }

func xy(x, y float64) spatial.Vec { return vec(x, y, 0) }

func randomVec(rng *rand.Rand, size float64) spatial.Vec {
	return vec(rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()).Scale(size)
}

// spheres returns a course of unit spheres named a, b, c... with ids 0, 1, 2...
func spheres(centres ...spatial.Vec) *course.Course {
	c := &course.Course{}
	for i, centre := range centres {
		c.Checkpoints = append(c.Checkpoints, course.Checkpoint{ID: int64(i), Name: string(rune('a' + i)), Position: centre, Radius: 1})
	}
	return c
}

// join adds segments written as pairs of names, such as "ab bc".
func join(c *course.Course, pairs string) *course.Course {
	for pair := range strings.FieldsSeq(pairs) {
		c.Segments = append(c.Segments, course.Segment{From: int64(pair[0] - 'a'), To: int64(pair[1] - 'a')})
	}
	return c
}

func compile(t testing.TB, c *course.Course) *course.Track {
	t.Helper()
	track, err := c.Compile(nil, upZ)
	must(t, err)
	return track
}

// drive follows a polyline at speed 1 from time 0, in steps no longer than dt.
func drive(track *course.Track, dt float64, line ...spatial.Vec) (p course.Progress, events []course.Event) {
	clock := 0.0
	for i, to := range line[1:] {
		from := line[i]
		length := from.Dist(to)
		for start := 0.0; start < length; start += dt {
			end := min(start+dt, length)
			move := course.Move{From: from.Lerp(to, start/length), To: from.Lerp(to, end/length)}
			events = track.Advance(events, &p, clock+start, clock+end, move)
		}
		clock += length
	}
	return p, events
}

func names(events []course.Event) string {
	var all []rune
	for _, e := range events {
		all = append(all, rune('a'+e.Checkpoint))
	}
	return string(all)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %v, want one that says %q", err, words)
	}
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

func near(t *testing.T, what string, got, wanted float64) {
	t.Helper()
	if math.IsNaN(got) || math.Abs(got-wanted) > 1e-9 {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

func nearVec(t *testing.T, what string, got, wanted spatial.Vec) {
	t.Helper()
	if !got.Finite() || got.Dist(wanted) > 1e-9 {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}
