package throng_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
)

// Two people to a square unit, in a corridor 3 wide, whose exits are busy.
func TestOpposedCrowdsFormLanes(t *testing.T) {
	r := crowdRig(t, func(s *throng.Settings) { s.Travel.Speed = 1.3 }).graph(chain(vec{X: -16}, vec{X: -8}, vec{}, vec{X: 8}, vec{X: 16}))
	r.must(r.SetWalls(fence(vec{X: -18, Y: -1.5}, vec{X: 18, Y: -1.5}, vec{X: 18, Y: 1.5}, vec{X: -18, Y: 1.5})))
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModePosition, RemoveOnArrival: true}))
	var people throng.Particles
	for _, p := range lattice(18, 4, 0).Points {
		at := vec{X: 0.4 + 0.67*p.X, Y: 0.75 * (p.Y - 1.5)}
		people.Positions = append(people.Positions, at, at.Scale(-1))
		people.Targets = append(people.Targets, vec{X: -16, Y: at.Y}, vec{X: 16, Y: -at.Y})
	}
	r.add(people)
	random := rand.New(rand.NewPCG(1, 1))
	var order, byChance, samples float64
	r.finish(120, func() {
		ys, eastward := counterflow(r)
		if len(ys) < 30 {
			return
		}
		order += laneOrder(ys, eastward)
		random.Shuffle(len(ys), func(i, j int) { ys[i], ys[j] = ys[j], ys[i] })
		byChance += laneOrder(ys, eastward)
		samples++
	})
	order, byChance = order/samples, byChance/samples
	t.Logf("all passed in %.0f s, with a lane order of %.2f; by chance it is %.2f", r.Time(), order, byChance)
	if !(order > 0.4 && order > 3*byChance) {
		t.Error("want a lane order over 0.4, and over three times that by chance")
	}
}

// counterflow returns the people in the stretch of the corridor that both crowds
// occupy: how far each is from the middle line, and which way it is bound.
func counterflow(r rig) (ys []float64, eastward []bool) {
	xs := map[bool][]float64{}
	boundEast := func(row int) bool { return r.IDs()[row]%2 == 1 }
	for row := range r.Len() {
		xs[boundEast(row)] = append(xs[boundEast(row)], r.Positions().At(row).X)
	}
	if len(xs) < 2 {
		return nil, nil
	}
	from, to := max(slices.Min(xs[true]), slices.Min(xs[false])), min(slices.Max(xs[true]), slices.Max(xs[false]))
	for row := range r.Len() {
		if p := r.Positions().At(row); from <= p.X && p.X <= to {
			ys, eastward = append(ys, p.Y), append(eastward, boundEast(row))
		}
	}
	return ys, eastward
}

// laneOrder is 1 if everybody who is in line with a person goes the same way, and
// near 0 if the two ways are mixed. It is the mean square of each line's majority.
func laneOrder(ys []float64, eastward []bool) (order float64) {
	const halfLine = 0.25 // a radius
	for _, y := range ys {
		var majority, inLine float64
		for other := range ys {
			if math.Abs(ys[other]-y) >= halfLine {
				continue
			}
			if inLine++; eastward[other] {
				majority++
			} else {
				majority--
			}
		}
		order += majority * majority / (inLine * inLine)
	}
	return order / float64(len(ys))
}
