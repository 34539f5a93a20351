package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng-sim/throng"
)

// A verdict is the outcome of one qualitative test.
type verdict struct {
	Expected, Found string
	Passed          bool
}

var guidelineTests = []struct {
	Name, Scene string
	run         func(l *lab, scene string) verdict
}{
	{"1: a corridor", "walk", (*lab).walk},
	{"5: start times", "start-times", (*lab).startTimes},
	{"6: a corner", "corner", (*lab).corner},
	{"9: four exits against two", "four-exits", (*lab).fourExits},
	{"11: choice of exit", "exit-choice", (*lab).exitChoice},
	{"12: two bottlenecks", "two-bottlenecks", (*lab).twoBottlenecks},
	{"Counterflow", "counterflow", (*lab).counterflow},
}

func (l *lab) walk(scene string) verdict {
	time := l.run(scene, nil).allOut()
	return verdict{"40 m at 1.33 m/s take 26 to 34 s", fmt.Sprintf("%.1f s", time), time >= 26 && time <= 34}
}

func (l *lab) startTimes(scene string) verdict {
	starts := []float64{10, 100, 37.5, 62, 21, 88, 45, 74.2, 15, 53} // as in the scene
	moved := map[int64]bool{}
	var worst float64
	r := l.run(scene, func(e *throng.Engine) {
		for row, v := range e.AppendVelocities(nil) {
			if id := e.IDs()[row]; v != (throng.Vec{}) && !moved[id] {
				moved[id], worst = true, max(worst, math.Abs(e.Time()-starts[id]))
			}
		}
	})
	return verdict{"Each sets off at their own time", fmt.Sprintf("within %.2f s of it", worst), worst < 0.15 && !math.IsInf(r.allOut(), 1)}
}

func (l *lab) corner(scene string) verdict {
	nearest := math.Inf(1)
	r := l.run(scene, func(e *throng.Engine) {
		for row := range e.Len() {
			at := e.Positions().At(row)
			inner := math.Hypot(max(at.X-10, 0), max(2-at.Y, 0))
			nearest = min(nearest, inner, at.Y, 12-at.X)
		}
	})
	found := fmt.Sprintf("all by %.1f s; no centre nearer a wall than %.2f m", r.allOut(), nearest)
	return verdict{"All get round, and none goes through a wall", found, nearest > 0.14 && !math.IsInf(r.allOut(), 1)}
}

func (l *lab) fourExits(scene string) verdict {
	four, two := l.run(scene, nil).allOut(), l.run(scene, nil, "target.lines[3]=", "target.lines[2]=").allOut()
	found := fmt.Sprintf("%.0f s and %.0f s, or %.2f times", four, two, two/four)
	return verdict{"Two exits take about twice as long", found, math.Abs(two/four-2) < 0.3}
}

func (l *lab) exitChoice(scene string) verdict {
	var used [2]int
	r := l.run(scene, func(e *throng.Engine) {
		for _, a := range e.Arrivals() {
			used[a.Target]++
		}
	})
	found := fmt.Sprintf("%d by the near one and %d by the far one, in %.0f s", used[0], used[1], r.allOut())
	return verdict{"The near exit is preferred, and some take the far one", found, used[0] > used[1] && used[1] > 0 && !math.IsInf(r.allOut(), 1)}
}

func (l *lab) twoBottlenecks(scene string) verdict {
	var most [2]int
	r := l.run(scene, func(e *throng.Engine) {
		var now [2]int
		for row := range e.Len() {
			for i, mouth := range []throng.Vec{{X: 10, Y: 5}, {X: 25, Y: 5}} {
				if at := e.Positions().At(row); at.X < mouth.X && at.Dist(mouth) < 3 {
					now[i]++
				}
			}
		}
		most = [2]int{max(most[0], now[0]), max(most[1], now[1])}
	})
	found := fmt.Sprintf("at most %d and %d people within 3 m of them", most[0], most[1])
	return verdict{"A jam forms before the first, and none before the second", found, most[0] > 3*most[1] && !math.IsInf(r.allOut(), 1)}
}

func (l *lab) counterflow(scene string) verdict {
	const eastward = 100
	var times []float64
	var found []string
	for _, westward := range []int{0, 10, 50, 100} {
		people := append(rows(eastward, 17, point{0.9, 0.5}, point{0.55, 0.55}, 1), rows(westward, 17, point{29.1, 0.5}, point{-0.55, 0.55}, 2)...)
		goals := strings.Repeat("0, ", eastward) + strings.Repeat("1, ", westward)
		var last float64
		r := l.run(scene, func(e *throng.Engine) {
			for _, a := range e.Arrivals() {
				if a.ID < eastward {
					last = a.Time
				}
			}
		}, fmt.Sprintf("particles={ points = %s, channels = { goal = [%s] } }", list(0, people...), goals))
		if math.IsInf(r.allOut(), 1) {
			last = math.Inf(1)
		}
		times, found = append(times, last), append(found, fmt.Sprintf("%.0f s against %d", last, westward))
	}
	return verdict{"100 people take longer, the more they meet", strings.Join(found, ", "), slices.IsSorted(times) && !math.IsInf(times[3], 1)}
}
