package throng_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng"
)

type cell [2]int

func cellAt(p vec) cell { return cell{int(math.Round(p.X)), int(math.Round(p.Y))} }

// city returns a square of cells with diamond buildings, whose walls are all
// notches, as a graph of the free cells and the walls round them.
func city(random *rand.Rand, side int) (g throng.Graph, walls []throng.Wall, free map[cell]bool) {
	const block = 12
	free, g.ConnectRadius, g.MaxNeighbours = map[cell]bool{}, 1.5, 8
	sizes := random.Perm(side * side / block / block)
	for i := range side * side {
		x, y := i%side, i/side
		if math.Abs(float64(x%block-6))+math.Abs(float64(y%block-6)) > float64(3+sizes[y/block*(side/block)+x/block]%2) {
			free[cell{x, y}], g.Points = true, append(g.Points, vec{X: float64(x), Y: float64(y)})
		}
	}
	for _, p := range g.Points {
		for _, out := range []vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			if middle, along := p.Add(out.Scale(0.5)), (vec{X: out.Y / 2, Y: out.X / 2}); !free[cellAt(p.Add(out))] {
				walls = append(walls, throng.Wall{middle.Sub(along), middle.Add(along)})
			}
		}
	}
	return g, walls, free
}

func TestCrowdLeavesACity(t *testing.T) {
	const side, count = 36, 600
	random := rand.New(rand.NewPCG(1, 1))
	g, walls, free := city(random, side)
	r := crowdRig(t, func(s *throng.Settings) { s.Travel.Speed = 1.4 }).graph(g)
	r.must(r.SetWalls(walls))
	r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{Y: 6}, {X: 24, Y: 24}}, Radii: []float64{1.5, 0}, RemoveOnArrival: true}))
	positions, outdoors := scatter(random, count, side-1), 0
	for _, p := range positions {
		if free[cellAt(p)] {
			outdoors++
		}
	}
	r.add(throng.Particles{Positions: positions})

	var arrived, moves, reversals int
	var last [count]vec
	for !r.Counts().Done() && r.Time() < 200 {
		arrivals, _ := r.run(1, 0.1)
		arrived += len(arrivals)
		for row, id := range r.IDs() {
			at := r.Positions().At(row)
			if free[cellAt(at)] != free[cellAt(positions[id])] {
				t.Fatalf("particle %d went through a wall to %v", id, at)
			}
			move := at.Sub(positions[id])
			if move.Len() > 0.03 && last[id].Len() > 0.03 {
				if moves++; move.Dot(last[id]) < 0 {
					reversals++
				}
			}
			positions[id], last[id] = at, move
		}
	}
	t.Logf("out in %.0f s, with %d reversals in %d moves", r.Time(), reversals, moves)
	if arrived != outdoors || r.Counts().NoPath != count-outdoors || reversals > moves/100 {
		t.Errorf("%d of %d arrived: %+v", arrived, outdoors, r.Counts())
	}
}

func TestQueueForAnExitDoesNotCircle(t *testing.T) {
	r := crowdRig(t)
	gather(r, 120)
	r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{}}, RemoveOnArrival: true}))
	var round, count float64
	r.finish(80, func() {
		for row := range r.Len() {
			s := r.state(r.Handle(row))
			round, count = round+s.Position.Unit().Cross(s.Velocity).Z, count+1
		}
	})
	if math.Abs(round/count) > 0.1 {
		t.Errorf("it goes round at a mean speed of %.2f", round/count)
	}
}

func TestCrowdUsesTheWidthOfAStreet(t *testing.T) {
	// Every shortest route runs along the wall, to its end.
	r := crowdRig(t).graph(lattice(40, 12, 1.5))
	r.must(r.SetWalls(fence(vec{X: -1, Y: 1.5}, vec{X: 20.5, Y: 1.5})))
	r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 39}}, Radii: []float64{4}, RemoveOnArrival: true}))
	var positions []vec
	for _, p := range lattice(20, 10, 0).Points {
		positions = append(positions, vec{X: 0.7 * p.X, Y: 2 + 0.7*p.Y})
	}
	r.add(throng.Particles{Positions: positions})
	arrivals := r.finish(120)
	if flow := 100 / (arrivals[150].Time - arrivals[50].Time); flow < 4 {
		t.Errorf("only %.1f pass a second", flow)
	}
}

// gapFlow returns how many people a second pass a gap of 0.5 m.
func gapFlow(t *testing.T, seed uint64) float64 {
	const count = 75
	r := crowdRig(t, func(s *throng.Settings) { s.Avoidance.Radius, s.Travel.Speed = 0.2, 1.3 })
	ground := lattice(25, 11, 0.75)
	ground.MaxNeighbours = 8
	for i, p := range ground.Points {
		ground.Points[i] = p.Sub(vec{X: 17.5, Y: 5}).Scale(0.5)
	}
	r.graph(ground).must(r.SetWalls(fence(vec{Y: 0.25}, vec{Y: 2.8}, vec{X: -9, Y: 2.8}, vec{X: -9, Y: -2.8}, vec{Y: -2.8}, vec{Y: -0.25})))
	r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 3.25}}, Radii: []float64{1}, RemoveOnArrival: true}))
	random, positions := rand.New(rand.NewPCG(seed, 1)), lattice(11, 7, 0).Points[:count]
	for i, p := range positions {
		positions[i] = vec{X: -1 - 0.7*p.X + 0.2*random.Float64(), Y: 0.7*(p.Y-3) + 0.2*random.Float64()}
	}
	r.add(throng.Particles{Positions: positions})
	var times []float64
	out := map[int64]bool{}
	r.finish(200, func() {
		for row, id := range r.IDs() {
			if !out[id] && r.Positions().At(row).X > 0 {
				out[id], times = true, append(times, r.Time())
			}
		}
	})
	return (count - 1) / (times[count-1] - times[0])
}

func TestFlowThroughAGap(t *testing.T) {
	for seed := range uint64(5) {
		flow := gapFlow(t, seed)
		if t.Logf("%.2f people a second", flow); flow < 0.6 {
			t.Error("that is a jam")
		}
	}
}
