package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/throng-sim/throng"
)

// measuredDoors are people a second (y) by a gap's width in metres (x). They are the means of the
// experiments of Kretz (2006), Seyfried (2009) and the series EG and AO, as JuPedSim collects them.
var measuredDoors = []point{{0.8, 1.35}, {1.2, 2.34}, {1.8, 3.55}, {2.5, 5.12}, {3.6, 8.44}, {5, 11.58}}

// rows stands people in rows of some length, a little out of line, starting from a corner.
func rows(count, length int, corner, step point, seed uint64) (people []point) {
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range count {
		people = append(people, point{
			corner.x + step.x*(float64(i/length)+0.1*random.Float64()),
			corner.y + step.y*(float64(i%length)+0.1*random.Float64()),
		})
	}
	return people
}

// door returns the people a second through a gap, in a scene turned by some degrees.
func (l *lab) door(width, degrees float64, seed uint64) float64 {
	count, half := 175, width/2
	if width > 3 {
		count = 350
	}
	r := l.run("door", nil, fmt.Sprint("seed=", seed),
		"graph.floor=["+list(degrees, mirrored(point{-14, -10}, point{0, -10}, point{0, -half}, point{1, -half}, point{1, -10}, point{7, -10})...)+"]",
		"particles={ points = "+list(degrees, rows(count, 25, point{-1, -7}, point{-0.58, 0.58}, seed)...)+" }",
		"target.lines=["+list(degrees, point{5, -9}, point{5, 9})+"]",
		"counter.line="+list(degrees, point{0.5, -half}, point{0.5, half}))
	if math.IsInf(r.allOut(), 1) {
		return 0
	}
	flow, _ := r.Counts[0].Forward.Flow()
	return flow
}

// corridorRuns are the widths of the entrance (x) and the exit (y) in the ten measured runs.
var corridorRuns = []point{{0.8, 3}, {1, 3}, {1.2, 3}, {1.8, 3}, {2.4, 3}, {3, 3}, {3, 2}, {3, 1.6}, {3, 1.2}, {3, 0.8}}

// corridor returns densities (x) and mean speeds along the corridor (y), in the 4 m before its
// last 2. Each is the mean of two seconds.
func (l *lab) corridor(entrance, exit float64) (samples []point) {
	const settled, framesEach, area = 25, 40, 4 * 3
	const thin = 0.1 // of a wall, in metres
	floor := slices.Compact(mirrored(
		point{-20, -6}, point{-4, -6}, point{-4, -entrance / 2}, point{-4 + thin, -entrance / 2}, point{-4 + thin, -1.5},
		point{8 - thin, -1.5}, point{8 - thin, -exit / 2}, point{8, -exit / 2}, point{8, -6}, point{12, -6}))
	var velocities []throng.Vec
	var frames, people, speeds float64
	l.run("corridor", func(e *throng.Engine) {
		// The last hundred are no longer a steady stream.
		if e.Time() < settled || e.Len() < 100 {
			return
		}
		velocities = e.AppendVelocities(velocities[:0])
		for row, v := range velocities {
			if x := e.Positions().At(row).X; x > 2 && x < 6 {
				people, speeds = people+1, speeds+v.X
			}
		}
		if frames++; frames == framesEach {
			if people > 0 {
				samples = append(samples, point{people / frames / area, speeds / people})
			}
			frames, people, speeds = 0, 0, 0
		}
	}, "graph.floor=["+list(0, floor...)+"]")
	return samples
}

// bandWidth is that of the bands of density that speeds are compared in, in people a square metre.
const bandWidth = 0.5

// meanSpeeds returns the mean of the samples in each band of density that has at least five.
func meanSpeeds(samples []point) map[int]point {
	sums, counts := map[int]point{}, map[int]float64{}
	for _, s := range samples {
		band := int(s.x / bandWidth)
		sums[band], counts[band] = point{sums[band].x + s.x, sums[band].y + s.y}, counts[band]+1
	}
	means := map[int]point{}
	for band, sum := range sums {
		if n := counts[band]; n >= 5 {
			means[band] = point{sum.x / n, sum.y / n}
		}
	}
	return means
}
