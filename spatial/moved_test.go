package spatial

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMovedGridAnswersAsANewOne(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, s := range shapes {
		g := mustGrid(t, s.draw(400, 1), Options{})
		graph, _ := mustConnect(t, g, Links{Edges: []Edge{{From: 0, To: 9}, {From: 9, To: 300}}})
		byRow, byNode, queries := s.draw(400, 2), make([]Vec, 400), s.draw(100, 3)
		random.Shuffle(len(byRow), func(i, j int) { byRow[i], byRow[j] = byRow[j], byRow[i] })
		for node, row := range g.Rows() {
			byNode[node] = byRow[row]
		}
		moved, err := g.Moved(t.Context(), byNode)
		all := make([]int32, len(queries))
		if err != nil || moved.NearestAll(t.Context(), all, queries) != nil {
			t.Fatal(err)
		}
		fresh := mustGrid(t, byRow, Options{})
		rows := func(g *Grid, nodes ...int32) (rows []int32) {
			for _, node := range nodes {
				rows = append(rows, g.Rows()[node])
			}
			slices.Sort(rows)
			return rows
		}
		answers := func(g *Grid, q Vec, nearest int32) []int32 {
			reach := 1.5 * q.Dist(g.Points()[nearest])
			return slices.Concat(rows(g, nearest), rows(g, g.Nearest(q, nil)), rows(g, g.KNearest(nil, q, 5)...), rows(g, g.Within(nil, q, reach)...))
		}
		for i, q := range queries {
			if got, want := answers(moved, q, all[i]), answers(fresh, q, fresh.Nearest(q, nil)); !slices.Equal(got, want) {
				t.Fatalf("%s: round %v it finds the rows %v, want %v", s.name, q, got, want)
			}
		}
		if _, _, err := moved.Connect(t.Context(), Links{Auto: true}); !errors.Is(err, errMoved) {
			t.Errorf("%s: connecting gives %v", s.name, err)
		}
		graph.Points = moved.Points()
		freshGraph, _ := mustConnect(t, fresh, Links{Edges: []Edge{{From: 0, To: 9}, {From: 9, To: 300}}})
		got, _ := moved.JoiningRadius(t.Context(), graph)
		want, _ := fresh.JoiningRadius(t.Context(), freshGraph)
		if got != want {
			t.Errorf("%s: the joining radius is %v, want %v", s.name, got, want)
		}
	}
}
