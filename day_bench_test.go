package throng_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/throng-sim/throng"
)

func dayPeople() int { return 1_000_000 / *shrink }

const (
	townSide, townBlock = 317, 60.0 // 100,489 junctions, and the metres between them
	dayHours, hour      = 16, 3600
)

// town is an uneven grid of streets, with a tenth of those that run north missing.
func town() throng.Graph {
	random, g := rand.New(rand.NewPCG(1, 14)), throng.Graph{}
	for i := range int64(townSide * townSide) {
		at := vec{X: float64(i%townSide) + 0.4*random.Float64(), Y: float64(i/townSide) + 0.4*random.Float64()}
		if g.Points = append(g.Points, at.Scale(townBlock)); i%townSide > 0 {
			g.Edges = append(g.Edges, throng.Edge{From: i - 1, To: i})
		}
		if i >= townSide && random.IntN(10) > 0 {
			g.Edges = append(g.Edges, throng.Edge{From: i - townSide, To: i})
		}
	}
	return g
}

// dayOf returns a person's home and start, and four stops within 3 km of home along either axis:
// work, lunch, a shop and home.
func dayOf(person int) (home vec, start float64, stops []throng.Stop) {
	const width, reach = (townSide - 1) * townBlock, 3000
	random := rand.New(rand.NewPCG(uint64(person), 14))
	between := func(lo, hi float64) float64 { return lo + (hi-lo)*random.Float64() }
	home = vec{X: between(0, width), Y: between(0, width)}
	place := func() vec {
		return vec{X: between(max(home.X-reach, 0), min(home.X+reach, width)), Y: between(max(home.Y-reach, 0), min(home.Y+reach, width))}
	}
	return home, between(0, 3*hour), []throng.Stop{
		{Position: place(), Dwell: between(3*hour, 5*hour)},
		{Position: place(), Dwell: between(0.5*hour, hour)},
		{Position: place(), Dwell: between(0.25*hour, hour)},
		{Position: home},
	}
}

func townRig(b *testing.B, goal throng.Goal, counts bool) rig {
	r := newRig(b, func(s *throng.Settings) { s.Travel.Speed, s.CountEdges = 1.4, counts }).graph(town())
	r.must(r.SetGoal(0, goal))
	return r
}

// streaming returns a call that times the next frame of a town in which everyone follows a field
// towards a far corner.
func streaming(b *testing.B, counts bool) func() time.Duration {
	r, homes := townRig(b, throng.Goal{Targets: []vec{{X: -townBlock}}}, counts), make([]vec, dayPeople())
	for i := range homes {
		homes[i], _, _ = dayOf(i)
	}
	r.add(throng.Particles{Positions: homes})
	r.run(200, 1) // by when they no longer reach their corners together
	return func() time.Duration { return stopwatch(func() { r.must(r.Step(b.Context(), 1)) }) }
}

func BenchmarkCounting(b *testing.B) {
	compare(b, 25, streaming(b, true), streaming(b, false), "x-plain")
}

// BenchmarkDay sets a day of itineraries, with counts and a step a second, against its two parts:
// the same routes as one batch, and as many plain frames. Those are scaled up from 2,000.
func BenchmarkDay(b *testing.B) {
	const frames, sample = dayHours * hour, 2000
	for b.Loop() {
		day := liveDay(b, frames)
		reportMemory(b) // before the parts add to it
		var plain time.Duration
		frame := streaming(b, false)
		for range sample {
			plain += frame()
		}
		b.ReportMetric(1000*day.Seconds(), "ms")
		b.ReportMetric(float64(day)/float64(routeDay(b)+plain*frames/sample), "x-parts")
	}
}

// liveDay times everyone's itinerary.
func liveDay(b *testing.B, frames int) time.Duration {
	const batch = 10_000
	r, arrivals := townRig(b, throng.Goal{Mode: throng.ModeStops}, true), 0
	defer r.Close()
	for first := 0; first < dayPeople(); first += batch {
		var people throng.Particles
		var days [][]throng.Stop
		for i := first; i < min(first+batch, dayPeople()); i++ {
			home, start, stops := dayOf(i)
			people.Positions, people.Starts, days = append(people.Positions, home), append(people.Starts, start), append(days, stops)
		}
		handles := make([]throng.Handle, len(days))
		r.must(r.Add(people, handles))
		r.must(r.SetStops(handles, days))
	}
	took := stopwatch(func() {
		for range frames {
			if err := r.Step(b.Context(), 1); err != nil {
				b.Fatal(err)
			}
			arrivals += len(r.Arrivals())
		}
	})
	b.ReportMetric(float64(arrivals), "arrivals")
	return took
}

// routeDay times all the day's trips as one batch.
func routeDay(b *testing.B) time.Duration {
	r, trips := townRig(b, throng.Goal{Mode: throng.ModePosition}, false), throng.Particles{}
	defer r.Close()
	for i := range dayPeople() {
		from, _, stops := dayOf(i)
		for _, stop := range stops {
			trips.Positions, trips.Targets, from = append(trips.Positions, from), append(trips.Targets, stop.Position), stop.Position
		}
	}
	r.must(r.Add(trips, nil))
	return stopwatch(r.update)
}
