package scenario

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/crowd"
)

// The game's rules. Lengths are in cells, and times in ticks.
const (
	// GameTick is the game's frame time, in seconds.
	GameTick = 1.0 / 30
	// GameBudget is the game's search budget.
	GameBudget = 200_000

	blockPitch, blockSide = 16, 8 // the city's blocks
	ordersPerTick         = 3
	doorTicks, doorSide   = 5, 4
	buildTicks, hutSide   = 30, 2
	mostHuts              = 8
	deathsPerThousand     = 1 // in each tick, and as many are born
	safeDistance          = 24

	// Of each so many squads, one has units with targets of their own, one chases a unit of
	// another squad, and one flees from those chasers. The rest take orders.
	squadCycle                   = 30
	ownTargets, chasing, fleeing = 1, 2, 3
)

// A Game is the state of the scenario "game": squads of avoiding units in a city, under a
// search budget, with everything changing that a game server changes.
type Game struct {
	// Idle stops all changes, for timing a tick without them.
	Idle bool
	// Orders are those of the last tick.
	Orders []Order

	scene *Scene
	camps []throng.Vec // by squad: where it begins, and where its units are born
	door  []int64
	huts  [][]throng.Wall
}

// An Order sends a squad to a place. Leader is the id of one of its units, which never dies.
type Order struct {
	Leader int64
	Target throng.Vec
}

func (s *Scene) playGame() {
	g := &Game{scene: s}
	s.avoid(crowd.DefaultSettings())
	s.Game, s.FrameTime, s.Settings.SearchBudget, s.Goals = g, GameTick, GameBudget, nil
	g.buildCity()
	for squad := range min(s.Targets, s.Particles) {
		g.camps, s.Goals = append(g.camps, g.anyStreet()), append(s.Goals, g.goalOf(squad))
	}
	s.eachBatch(g.recruit)
	s.eachFrame(g.tick)
}

// buildCity lays a grid of eight neighbours, and walls in a square block at regular intervals.
func (g *Game) buildCity() {
	s := g.scene
	side := max(int(math.Sqrt(float64(s.Waypoints)/0.75)), blockPitch) // the blocks take a quarter
	s.side, s.depth, s.Graph = float64(side-1), float64(side-1), throng.Graph{Name: "main", ConnectRadius: 1.5}
	middle := side / blockPitch / 2 * blockPitch
	for i := range side * side {
		x, y := i%side, i/side
		at := throng.Vec{X: float64(x), Y: float64(y)}
		if x%blockPitch == blockPitch-blockSide && y%blockPitch == blockPitch-blockSide {
			s.Walls = append(s.Walls, square(at, blockSide)...)
		}
		if inBlock(at) {
			continue
		}
		if x > middle && x <= middle+doorSide && y > middle && y <= middle+doorSide {
			g.door = append(g.door, int64(len(s.Graph.Points)))
		}
		s.Graph.Points = append(s.Graph.Points, at)
	}
}

func inBlock(at throng.Vec) bool {
	return int(at.X+0.5)%blockPitch >= blockPitch-blockSide && int(at.Y+0.5)%blockPitch >= blockPitch-blockSide
}

// square returns the walls round so many cells each way, from a first cell on. They stand a
// little inside the cells' borders, so that no diagonal edge runs through a corner.
func square(first throng.Vec, cells float64) []throng.Wall {
	lo, hi := first.Sub(throng.Vec{X: 0.3, Y: 0.3}), first.Add(throng.Vec{X: cells - 0.7, Y: cells - 0.7})
	right, up := throng.Vec{X: hi.X, Y: lo.Y}, throng.Vec{X: lo.X, Y: hi.Y}
	return []throng.Wall{{lo, right}, {right, hi}, {hi, up}, {up, lo}}
}

func (g *Game) anyStreet() throng.Vec {
	points := g.scene.Graph.Points
	return points[g.scene.random.IntN(len(points))]
}

// near returns a place in the street within some twelve cells of another.
func (g *Game) near(centre throng.Vec) throng.Vec {
	for s := g.scene; ; {
		at := centre.Add(throng.Vec{X: s.jitter(12), Y: s.jitter(12)})
		if min(at.X, at.Y) >= 0 && max(at.X, at.Y) <= s.side && !inBlock(at) {
			return at
		}
	}
}

// goalOf returns a squad's first goal. A squad's first unit has the squad's number as its id.
func (g *Game) goalOf(squad int) throng.Goal {
	switch squad % squadCycle {
	case ownTargets:
		return throng.Goal{Mode: throng.ModePosition}
	case chasing:
		return throng.Goal{Follow: []int64{int64(squad - chasing)}}
	case fleeing:
		return throng.Goal{Mode: throng.ModeFlee, Follow: []int64{int64(squad - fleeing + chasing)}, SafeDistance: safeDistance}
	}
	return throng.Goal{Targets: []throng.Vec{g.anyStreet()}}
}

// recruit deals new units out to the squads in turn.
func (g *Game) recruit(batch *throng.Particles, first int) {
	batch.Goals, batch.Targets, batch.HasTargets = batch.Goals[:0], batch.Targets[:0], batch.HasTargets[:0]
	for i := range batch.Positions {
		squad := (first + i) % len(g.camps)
		batch.Positions[i], batch.Goals = g.near(g.camps[squad]), append(batch.Goals, squad)
		batch.Targets, batch.HasTargets = append(batch.Targets, g.anyStreet()), append(batch.HasTargets, squad%squadCycle == ownTargets)
	}
}

func (g *Game) tick(r *Run) error {
	if g.Orders = g.Orders[:0]; g.Idle {
		return nil
	}
	return cmp.Or(g.giveOrders(r), r.Engine.SetWaypointsOpen(0, r.Frame/doorTicks%2 == 0, g.door...), g.build(r), g.replaceUnits(r))
}

func (g *Game) giveOrders(r *Run) (err error) {
	for len(g.Orders) < ordersPerTick && err == nil {
		squad := g.scene.random.IntN(len(g.camps))
		if role := squad % squadCycle; role >= ownTargets && role <= fleeing {
			continue
		}
		goal := g.goalOf(squad)
		g.Orders, err = append(g.Orders, Order{int64(squad), goal.Targets[0]}), r.Engine.SetGoal(squad, goal)
	}
	return err
}

// build puts up a hut at a crossing now and then, and pulls down the oldest.
func (g *Game) build(r *Run) error {
	if r.Frame%buildTicks != 0 {
		return nil
	}
	at := g.anyStreet()
	corner := throng.Vec{X: float64(int(at.X)/blockPitch*blockPitch + 3), Y: float64(int(at.Y)/blockPitch*blockPitch + 3)}
	hut := square(corner, hutSide)
	if g.huts = append(g.huts, hut); len(g.huts) <= mostHuts {
		return r.Engine.AddWalls(hut)
	}
	oldest := g.huts[0]
	g.huts = g.huts[1:]
	return cmp.Or(r.Engine.AddWalls(hut), r.Engine.RemoveWalls(oldest))
}

func (g *Game) replaceUnits(r *Run) error {
	e := r.Engine
	var dead []throng.Handle
	for range e.Len() * deathsPerThousand / 1000 {
		if row := g.scene.random.IntN(e.Len()); e.IDs()[row] >= int64(len(g.camps)) && !slices.Contains(dead, e.Handle(row)) {
			dead = append(dead, e.Handle(row))
		}
	}
	return cmp.Or(e.Remove(dead), r.add(g.scene.random.IntN(len(g.camps)), len(dead)))
}
