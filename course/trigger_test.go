package course_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/spatial"
)

func TestInside(t *testing.T) {
	c := course.Checkpoint{Position: xy(5, 0), Radius: 2}
	want(t, "on the surface", c.Inside(xy(3, 0)), true)
	want(t, "outside", c.Inside(xy(2.9, 0)), false)
	want(t, "one corner of two", c.Inside(xy(0, 0), xy(4, 0)), true)
	must(t, c.SetNormal(xy(1e-300, 0)))
	want(t, "stored normal", *c.Normal, xy(1, 0))
	want(t, "behind the plane", c.Inside(xy(4, 0)), false)
	want(t, "on the plane", c.Inside(xy(5, 1)), true)
	wantError(t, c.SetNormal(spatial.Vec{}), "normal is zero")
	c.ClearNormal()
	want(t, "after clearing", c.Inside(xy(4, 0)), true)
}

func TestCrossingAtItsEdges(t *testing.T) {
	sphere := course.Checkpoint{Radius: 1}
	gate := course.Checkpoint{Radius: 1, Normal: new(xy(3, 0))}
	const miss = -1
	for name, test := range map[string]struct {
		from, to     spatial.Vec
		sphere, gate float64
	}{
		"through":             {xy(-2, 0), xy(2, 0), 0.25, 0.5},
		"backwards":           {xy(2, 0), xy(-2, 0), 0.25, miss},
		"ending on the plane": {xy(-2, 0), xy(0, 0), 0.5, 1},
		"from the plane":      {xy(0, 0), xy(2, 0), 0, miss},
		"ending on the skin":  {xy(-2, 0), xy(-1, 0), 1, miss},
		"grazing":             {xy(-2, 1), xy(2, 1), 0.5, 0.5},
		"wide":                {xy(-2, 1.01), xy(2, 1.01), miss, miss},
		"still inside":        {xy(0.5, 0), xy(0.5, 0), 0, miss},
		"still outside":       {xy(5, 0), xy(5, 0), miss, miss},
		"very long":           {xy(-1e12, 0.5), xy(1e12, 0.5), 0.5, 0.5},
		"very long and wide":  {xy(-1e12, 1.5), xy(1e12, 1.5), miss, miss},
		"from NaN":            {xy(math.NaN(), 0), xy(0, 0), miss, miss},
		"to NaN":              {xy(-0.5, 0), xy(math.NaN(), 0), miss, miss},
	} {
		for c, wanted := range map[*course.Checkpoint]float64{&sphere: test.sphere, &gate: test.gate} {
			at, hit := c.Crossing(course.Move{From: test.from, To: test.to})
			if !hit {
				at = miss
			}
			near(t, name, at, wanted)
		}
	}
}

// sampled finds the first trigger by looking at many points of each move.
func sampled(c course.Checkpoint, radius float64, moves []course.Move, samples int) float64 {
	for i := range samples + 1 {
		at := float64(i) / float64(samples)
		for _, m := range moves {
			offset := m.From.Lerp(m.To, at).Sub(c.Position)
			before := m.From.Lerp(m.To, float64(i-1)/float64(samples)).Sub(c.Position)
			if offset.Len() <= radius && (c.Normal == nil || i > 0 && before.Dot(*c.Normal) < 0 && offset.Dot(*c.Normal) >= 0) {
				return at
			}
		}
	}
	return math.Inf(1)
}

func TestCrossingAgreesWithDenseSampling(t *testing.T) {
	const samples, slack = 2000, 0.01 // slack is more than a sample's length
	rng := rand.New(rand.NewPCG(1, 2))
	hits := 0
	for trial := range 2000 {
		c := course.Checkpoint{Position: randomVec(rng, 1), Radius: 0.2 + 2*rng.Float64()}
		if trial%2 == 0 {
			c.Normal = new(randomVec(rng, 5))
		}
		moves := make([]course.Move, 1+rng.IntN(4))
		for i := range moves {
			moves[i] = course.Move{From: randomVec(rng, 2), To: randomVec(rng, 2)}
		}
		at, hit := c.Crossing(moves...)
		if hit {
			hits++
		} else {
			at = math.Inf(1)
		}
		earliest, latest := sampled(c, c.Radius+slack, moves, samples)-1.0/samples, sampled(c, c.Radius-slack, moves, samples)
		if at < earliest || at > latest {
			t.Fatalf("trial %d: crossing at %v, but sampling says %v to %v", trial, at, earliest, latest)
		}
	}
	if hits < 300 || hits > 1700 {
		t.Errorf("%d hits are not a fair mix", hits)
	}
}
