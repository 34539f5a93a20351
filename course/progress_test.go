package course_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/spatial"
)

func TestSplitsAndHiddenCheckpointsInOneStep(t *testing.T) {
	c := spheres(xy(10, 0), xy(20, 0), xy(30, 0), xy(40, 0))
	c.Checkpoints[0].UseAsSplit, c.Checkpoints[1].Hidden, c.Checkpoints[3].UseAsSplit = true, true, true
	p := course.Begin(98)
	events := compile(t, c).Advance(nil, &p, 100, 150, course.Move{To: xy(50, 0)})
	want(t, "events", names(events), "acd")
	near(t, "first split", events[0].Split, 11)
	near(t, "time", events[1].Time, 129)
	want(t, "has split", events[1].HasSplit, false)
	near(t, "second split", events[2].Split, 30)
	want(t, "finished", p.Finished(), true)
	want(t, "last", p.Last(), 3)
}

func TestOutOfTurnDoesNotCount(t *testing.T) {
	track := compile(t, spheres(xy(15, 0), xy(5, 0)))
	p, events := drive(track, 100, xy(0, 0), xy(20, 0))
	want(t, "events", names(events), "a")
	before := p
	for _, index := range []int{-1, 0, 7} {
		_, visible := track.Pass(&p, index, 1)
		want(t, "passed out of turn", visible || p != before, false)
	}
}

func TestLaps(t *testing.T) {
	a, b, c := xy(0, 0), xy(10, 0), xy(10, 10)
	circuit := spheres(a, b, c)
	circuit.Closed, circuit.Laps = true, 2
	p, events := drive(compile(t, circuit), 3, a, b, c, a, b, c, a, b, c, a)
	want(t, "events", names(events), "abcabca")
	for i, lap := range []int{1, 1, 1, 1, 2, 2, 2} {
		want(t, "lap", events[i].Lap, lap)
	}
	want(t, "finished on lap 2", p.Finished() && p.Lap() == 2, true)

	circuit.Reverse = true
	_, events = drive(compile(t, circuit), 3, a, c, b, a, c, b, a, c)
	want(t, "reversed", names(events), "acbacba")
}

func TestReverseTurnsTheGatesRound(t *testing.T) {
	c := spheres(xy(5, 0), xy(15, 0))
	c.Checkpoints[0].Normal, c.Checkpoints[1].Normal, c.Reverse = new(xy(2, 0)), new(xy(2, 0)), true
	track := compile(t, c)
	_, events := drive(track, 1, xy(0, 0), xy(20, 0), xy(0, 0))
	want(t, "events", names(events), "ba")
	near(t, "time", events[0].Time, 25)
	want(t, "resolved normal", *track.Checkpoints()[0].Normal, xy(-1, 0))
	want(t, "the course's own normal", *c.Checkpoints[0].Normal, xy(2, 0))
}

func TestASphereMustBeLeftBeforeItTriggersAgain(t *testing.T) {
	for expected, c := range map[string]*course.Course{"a": spheres(xy(0, 0)), "abc": spheres(xy(0, 0), xy(0.1, 0), xy(0.2, 0))} {
		c.Closed, c.Laps = true, 5
		track := compile(t, c)
		for _, dt := range []float64{0.01, 100} {
			_, events := drive(track, dt, xy(-3, 0), xy(0.5, 0), xy(-0.5, 0), xy(3, 0))
			want(t, "staying inside", names(events), expected)
			_, events = drive(track, dt, xy(-3, 0), xy(3, 0), xy(-3, 0))
			want(t, "coming back", names(events), expected+expected)
		}
	}
}

func TestALongVehicleCountsOnce(t *testing.T) {
	for expected, c := range map[string]*course.Course{"a": spheres(xy(0, 0)), "ab": spheres(xy(0, 0), xy(5, 0))} {
		c.Closed, c.Laps = true, 100
		track := compile(t, c)
		var (
			p      course.Progress
			events []course.Event
		)
		for x := -5.0; x < 20; x += 0.25 {
			nose, tail := course.Move{From: xy(x, 0), To: xy(x+0.25, 0)}, course.Move{From: xy(x-5, 0), To: xy(x-4.75, 0)}
			events = track.Advance(events, &p, x, x+0.25, nose, tail)
		}
		want(t, "events", names(events), expected)
	}
}

// probeAlong is drive by way of Probe, Moved and Pass.
func probeAlong(track *course.Track, line []spatial.Vec) (p course.Progress, events []course.Event) {
	clock := 0.0
	for i, to := range line[1:] {
		for from := line[i]; ; {
			index, at, hit := track.Probe(p, from, to)
			if !hit {
				at = 1
			}
			stop := from.Lerp(to, at)
			track.Moved(&p, from, stop)
			clock, from = clock+from.Dist(stop), stop
			if !hit {
				break
			}
			event, _ := track.Pass(&p, index, clock)
			events = append(events, event)
		}
	}
	return p, events
}

func TestEventsDoNotDependOnTheFrameRate(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	total := 0
	for range 200 {
		centres, line := make([]spatial.Vec, 1+rng.IntN(4)), make([]spatial.Vec, 30)
		for i := range centres {
			centres[i] = randomVec(rng, 0.6)
		}
		for i := range line {
			line[i] = randomVec(rng, 1)
		}
		c := spheres(centres...)
		c.Closed, c.Laps = true, 50
		for i := range c.Checkpoints {
			if rng.IntN(3) == 0 {
				c.Checkpoints[i].Normal = new(randomVec(rng, 1))
			}
		}
		track := compile(t, c)
		_, slow := drive(track, 1.0/5, line...)
		_, fast := drive(track, 1.0/500, line...)
		_, probed := probeAlong(track, line)
		for what, events := range map[string][]course.Event{"500 fps": fast, "probed": probed} {
			if names(events) != names(slow) {
				t.Fatalf("%s: %s, but at 5 fps %s", what, names(events), names(slow))
			}
			for i := range events {
				near(t, what, events[i].Time, slow[i].Time)
			}
		}
		total += len(slow)
	}
	want(t, fmt.Sprint("enough events in ", total), total > 1000, true)
}

func TestTrackingIsSmallAndDoesNotAllocate(t *testing.T) {
	want(t, "size of Progress", unsafe.Sizeof(course.Progress{}), 24)
	c := spheres(xy(0, 0))
	c.Closed, c.Laps = true, 1000
	track, events := compile(t, c), make([]course.Event, 0, 4)
	var p course.Progress
	want(t, "allocations", testing.AllocsPerRun(10, func() {
		track.Probe(p, xy(-2, 0), xy(2, 0))
		track.Advance(events, &p, 0, 1, course.Move{From: xy(-2, 0), To: xy(2, 0)})
		track.Standing(p, xy(2, 0))
	}), 0)
}

func BenchmarkProbeMiss(b *testing.B) {
	centres := make([]spatial.Vec, 20)
	for i := range centres {
		sin, cos := math.Sincos(float64(i) * math.Pi / 10)
		centres[i] = xy(cos, sin).Scale(100)
	}
	track, rng := compile(b, spheres(centres...)), rand.New(rand.NewPCG(5, 6))
	var (
		moves    [1 << 14]course.Move
		progress [len(moves)]course.Progress
	)
	for i := range moves {
		from := randomVec(rng, 100)
		moves[i] = course.Move{From: from, To: from.Add(randomVec(rng, 1))}
		for index := range rng.IntN(len(centres)) {
			track.Pass(&progress[i], index, 0)
		}
	}
	for b.Loop() {
		countHits(track, progress[:], moves[:])
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(moves)), "ns/probe")
}

func countHits(track *course.Track, progress []course.Progress, moves []course.Move) (hits int) {
	for i := range moves {
		if _, _, hit := track.Probe(progress[i], moves[i].From, moves[i].To); hit {
			hits++
		}
	}
	return hits
}
