package throng

import (
	"math"
	"slices"
	"sync"

	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// A world is all layers, numbered as one graph. It never changes.
type world struct {
	layers []*layer
	first  []int32 // each layer's first node
	graph  *spatial.Graph

	origin   Vec     // of float32 positions
	extent   float64 // the longest side of the waypoints' bounds
	trifle   float64 // a cost that float32 could not show in one edge, for breaking ties
	meanEdge func() float64
}

// with returns the world of other layers, or w if they are the same.
func (w *world) with(layers []*layer) (*world, error) {
	if slices.Equal(layers, w.layers) {
		return w, nil
	}
	next := *w
	next.layers = layers
	if slices.EqualFunc(layers, w.layers, func(a, b *layer) bool { return a.graph == b.graph }) {
		return &next, nil
	}
	next.first = make([]int32, len(layers))
	lo, hi := layers[0].grid.Bounds()
	nodes, arcs := 0, 0
	for i, l := range layers {
		next.first[i] = int32(nodes)
		nodes, arcs = nodes+len(l.ids), arcs+len(l.graph.Head)
		a, b := l.grid.Bounds()
		lo = Vec{X: min(lo.X, a.X), Y: min(lo.Y, a.Y), Z: min(lo.Z, a.Z)}
		hi = Vec{X: max(hi.X, b.X), Y: max(hi.Y, b.Y), Z: max(hi.Z, b.Z)}
	}
	if arcs > 2*MaxEdges {
		return nil, errTooManyEdges
	}
	next.graph, next.extent = concatenate(layers), longestAxis(hi.Sub(lo))
	if next.extent < 1e-30 {
		next.extent = 0 // as far as a float32 can tell
	}
	if centre := lo.Lerp(hi, 0.5); len(w.layers) == 0 || longestAxis(centre.Sub(w.origin)) > 16*next.scale() {
		next.origin = roundOrigin(centre, next.scale())
	}
	next.trifle, next.meanEdge = powerOfTwo(next.shortEdge())*0x1p-27, sync.OnceValue(next.measureEdges)
	return &next, nil
}

func longestAxis(v Vec) float64 { return max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) }

// scale returns the world's size, or 1 if all its waypoints coincide.
func (w *world) scale() float64 {
	if w.extent == 0 {
		return 1
	}
	return w.extent
}

// roundOrigin returns a point near the centre with few digits, so that
// positions which were typed as short decimals print as such.
func roundOrigin(centre Vec, scale float64) Vec {
	unit := 1.0
	for unit > scale {
		unit /= 10
	}
	for unit < scale {
		unit *= 10
	}
	round := func(x float64) float64 {
		if math.Abs(x) <= 2*scale || math.Abs(x) < unit/2 {
			return 0
		}
		return math.Round(x/unit) * unit
	}
	return Vec{X: round(centre.X), Y: round(centre.Y), Z: round(centre.Z)}
}

func (w *world) measureEdges() float64 {
	total := 0.0
	for _, length := range w.graph.Length {
		total += float64(length)
	}
	if total == 0 {
		return w.scale()
	}
	return total / float64(len(w.graph.Length))
}

// shortEdge returns the least of the world's scale and a small sample of its edges' lengths.
func (w *world) shortEdge() float64 {
	lengths, least := w.graph.Length, w.scale()
	for arc := 0; arc < len(lengths); arc += len(lengths)/32 + 1 {
		if lengths[arc] > 0 {
			least = min(least, float64(lengths[arc]))
		}
	}
	return least
}

func concatenate(layers []*layer) *spatial.Graph {
	if len(layers) == 1 {
		return layers[0].graph
	}
	all := &spatial.Graph{First: []int32{0}}
	for _, l := range layers {
		g, nodes, arcs := l.graph, int32(len(all.Points)), int32(len(all.Head))
		all.Points, all.Length = append(all.Points, g.Points...), append(all.Length, g.Length...)
		for _, first := range g.First[1:] {
			all.First = append(all.First, arcs+first)
		}
		for arc, head := range g.Head {
			all.Head, all.Twin = append(all.Head, nodes+head), append(all.Twin, arcs+g.Twin[arc])
			all.Edge = append(all.Edge, valueOr(g.Edge, arc, none))
			all.WrongWay = append(all.WrongWay, valueOr(g.WrongWay, arc, false))
		}
	}
	return all
}

func (w *world) layerNamed(name string) *layer {
	if i := w.layerIndex(name); i != none {
		return w.layers[i]
	}
	return nil
}

func (w *world) layerIndex(name string) int {
	return slices.IndexFunc(w.layers, func(l *layer) bool { return l.name == name })
}

// layerOf returns the index of a node's layer.
func (w *world) layerOf(node int32) int {
	i := len(w.first) - 1
	for w.first[i] > node {
		i--
	}
	return i
}

func (w *world) id(node int32) int64 {
	i := w.layerOf(node)
	return w.layers[i].ids[node-w.first[i]]
}

// row returns a node's row in the Graph that it came from.
func (w *world) row(node int32) int32 {
	i := w.layerOf(node)
	return w.layers[i].grid.Rows()[node-w.first[i]]
}

// node returns the node with an id, or none. The layer may be none.
func (w *world) node(layer int, id int64) int32 {
	if layer != none {
		if node := w.layers[layer].node(id); node != none {
			return w.first[layer] + node
		}
	}
	return none
}

// local returns a position as the store holds it.
func (w *world) local(v Vec) soa.Point { return narrow(v.Sub(w.origin)) }

// global returns a stored position as the user knows it.
func (w *world) global(p soa.Point) Vec { return widen(p).Add(w.origin) }

// rounded returns the position that the store would give back for v.
func (w *world) rounded(v Vec) Vec { return w.global(w.local(v)) }

func narrow(v Vec) soa.Point { return soa.Point{X: float32(v.X), Y: float32(v.Y), Z: float32(v.Z)} }

func widen(p soa.Point) Vec { return Vec{X: float64(p.X), Y: float64(p.Y), Z: float64(p.Z)} }

func lengthOf(p soa.Point) float32 { return root(p.Dot(p)) }

func distance(a, b soa.Point) float64 { return widen(a).Dist(widen(b)) }
