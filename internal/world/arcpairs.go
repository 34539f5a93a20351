package world

import "github.com/throng-sim/throng/spatial"

// An ArcPair is an edge: its two arcs, and the ends of the first.
type ArcPair struct{ Arc, Twin, Tail, Head int32 }

// ArcPairs lists each edge of the graphs once. Going through that list is quicker than
// following the arcs.
func (g *Graphs) ArcPairs() []ArcPair {
	if l := g.Layers[0]; len(g.Layers) == 1 && l.pairs != nil {
		return l.pairs
	}
	return arcPairs(g.Graph)
}

func arcPairs(g *spatial.Graph) []ArcPair {
	pairs := make([]ArcPair, 0, len(g.Head)/2)
	for arc, twin := range g.Twin {
		if int32(arc) < twin {
			pairs = append(pairs, ArcPair{int32(arc), twin, g.Head[twin], g.Head[arc]})
		}
	}
	return pairs
}
