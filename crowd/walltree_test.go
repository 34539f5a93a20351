package crowd

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// latticeWall returns a short or long wall between whole coordinates, where ties are common.
func latticeWall(random *rand.Rand) Wall {
	a, span := Point{X: float32(random.IntN(30)), Y: float32(random.IntN(30))}, []int{3, 3, 3, 40}[random.IntN(4)]
	return Wall{a, Point{X: a.X + float32(random.IntN(span)-span/2), Y: a.Y + float32(random.IntN(span)-span/2)}}
}

func TestEditedWallsEqualFreshOnes(t *testing.T) {
	random := seeded(3)
	walk := func(walls *Walls) uint64 {
		w := newWorld(t, DefaultSettings())
		w.scatter(seeded(4), 200, 30)
		w.crowd.SetWalls(walls)
		w.run(0.2)
		return w.checksum()
	}
	var list []Wall
	walls := mustWalls(t, nil)
	for round := range 120 {
		random.Shuffle(len(list), func(i, j int) { list[i], list[j] = Wall{list[j].B, list[j].A}, list[i] })
		gone := min(len(list), random.IntN(3+round/60*12))
		add := []Wall{latticeWall(random), latticeWall(random), latticeWall(random)}
		before := walls.root.appendAll(nil)
		edited, err := walls.Edit(add, list[:gone])
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(before, walls.root.appendAll(nil)) {
			t.Fatalf("round %d changed the index that it edited", round)
		}
		walls, list = edited, append(list[gone:], add...)
		if walls.Len() != len(list) {
			t.Fatalf("round %d: %d walls, want %d", round, walls.Len(), len(list))
		}
		for i := range 30 {
			way, clearance := latticeWall(random), float32(i%3)/2
			step := newWalk(way.A, way.B, clearance, 2)
			if blocked := slices.ContainsFunc(list, func(w Wall) bool { return step.blockedBy(&w) }); walls.Clear(way.A, way.B, clearance) == blocked {
				t.Fatalf("round %d: %v with clearance %v: want blocked = %v", round, way, clearance, blocked)
			}
		}
		if round%10 == 0 && walk(walls) != walk(mustWalls(t, list)) {
			t.Fatalf("round %d: a crowd moves differently among the same walls indexed afresh", round)
		}
	}
}

func (n *wallNode) depth() int {
	if n.halves == nil {
		return 1
	}
	return 1 + max(n.halves[0].depth(), n.halves[1].depth())
}

func TestWallsAddedInARowStayBalanced(t *testing.T) {
	walls := mustWalls(t, nil)
	for x := range 3000 {
		walls, _ = walls.Edit([]Wall{{Point{X: float32(x)}, Point{X: float32(x), Y: 1}}}, nil)
	}
	if depth := walls.root.depth(); depth > 24 {
		t.Errorf("the tree is %d deep", depth)
	}
}

func TestBadEditsAreRefused(t *testing.T) {
	wall := Wall{B: Point{X: 50, Y: 30}}
	if _, err := mustWalls(t, []Wall{wall}).Edit(nil, []Wall{wall, wall}); err == nil || !strings.Contains(err.Error(), "wall 1 to remove") {
		t.Errorf("removing a wall twice gives %v", err)
	}
	if _, err := (*Walls)(nil).Edit([]Wall{wall}, nil); err == nil || !strings.Contains(err.Error(), "NewWalls") {
		t.Errorf("editing nil gives %v", err)
	}
}
