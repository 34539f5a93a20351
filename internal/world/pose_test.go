package world

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/spatial"
)

func TestAPosedLayerHasTheLengthsOfANewOne(t *testing.T) {
	pool, random := scheduler.New(2), rand.New(rand.NewPCG(7, 8))
	defer pool.Close()
	var sources [2]Source
	var layers [2]*Layer
	for i := range sources {
		for id := range int64(50) {
			sources[i].Points = append(sources[i].Points, spatial.Vec{X: random.Float64(), Y: random.Float64(), Z: random.Float64()})
			sources[i].Edges = append(sources[i].Edges, Edge{From: id, To: (id + 7) % 50})
		}
		var err error
		if layers[i], err = BuildLayer(t.Context(), sources[i], nil, spatial.Options{Pool: pool}); err != nil {
			t.Fatal(err)
		}
	}
	posed, err := layers[0].Posed(t.Context(), pool, sources[1].Points)
	if err != nil {
		t.Fatal(err)
	}
	lengths := func(l *Layer) []float32 { return slices.Sorted(slices.Values(l.Graph.Length)) }
	if got, want := lengths(posed), lengths(layers[1]); len(got) != 100 || !slices.Equal(got, want) {
		t.Errorf("the lengths are %v, want %v", got, want)
	}
}
