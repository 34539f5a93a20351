package world

import (
	"math"
	"slices"
	"sync"

	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// MaxEdges is the most edges in all graphs together, so that arcs fit in an int32.
const MaxEdges = 250_000_000

// ErrTooManyEdges refuses graphs that have over MaxEdges.
var ErrTooManyEdges = fault.Limit.Errorf("there are over %d edges, which is the limit: use a smaller radius or fewer neighbours", MaxEdges)

// Graphs are the host's graphs, as layers that are numbered as one graph. They
// never change.
type Graphs struct {
	Layers []*Layer
	First  []int32 // each layer's first node
	Graph  *spatial.Graph

	// Origin is the point from which float32 positions are measured.
	Origin spatial.Vec
	// Extent is the longest side of the waypoints' bounds.
	Extent float64
	// TieEpsilon is a cost too small for float32 to show in one edge. Adding it to
	// one of two routes breaks a tie, and decides nothing else.
	TieEpsilon float64

	meanEdge func() float64
}

// With returns the graphs that other layers make, or g if they are the same. If
// only channels differ, the result shares g's Graph, and every number stays valid.
func (g *Graphs) With(layers []*Layer) (*Graphs, error) {
	if slices.Equal(layers, g.Layers) {
		return g, nil
	}
	next := *g
	next.Layers = layers
	if slices.EqualFunc(layers, g.Layers, func(a, b *Layer) bool { return a.Graph == b.Graph }) {
		return &next, nil
	}
	next.First = make([]int32, len(layers))
	lo, hi := boundsOf(layers)
	nodes, arcs := 0, 0
	for i, l := range layers {
		next.First[i] = int32(nodes)
		nodes, arcs = nodes+len(l.IDs), arcs+len(l.Graph.Head)
	}
	if arcs > 2*MaxEdges {
		return nil, ErrTooManyEdges
	}
	next.Graph, next.Extent = concatenate(layers), longestAxis(hi.Sub(lo))
	if next.Extent < 1e-30 {
		next.Extent = 0 // as far as a float32 can tell
	}
	if centre := lo.Lerp(hi, 0.5); g.Empty() || longestAxis(centre.Sub(g.Origin)) > farFromOrigin*next.Scale() {
		next.Origin = roundOrigin(centre, next.Scale())
	}
	next.TieEpsilon, next.meanEdge = geom.PowerOfTwo(next.shortEdge())*0x1p-27, sync.OnceValue(next.measureEdges)
	return &next, nil
}

// farFromOrigin is how many times their extent the waypoints may lie from the origin.
const farFromOrigin = 16

func boundsOf(layers []*Layer) (lo, hi spatial.Vec) {
	lo, hi = layers[0].Grid.Bounds()
	for _, l := range layers[1:] {
		a, b := l.Grid.Bounds()
		lo = spatial.Vec{X: min(lo.X, a.X), Y: min(lo.Y, a.Y), Z: min(lo.Z, a.Z)}
		hi = spatial.Vec{X: max(hi.X, b.X), Y: max(hi.Y, b.Y), Z: max(hi.Z, b.Z)}
	}
	return lo, hi
}

// Empty reports whether the host has given no graph yet.
func (g *Graphs) Empty() bool { return len(g.Layers) == 0 }

// Scale returns the extent, or 1 if all waypoints coincide.
func (g *Graphs) Scale() float64 {
	if g.Extent == 0 {
		return 1
	}
	return g.Extent
}

// MeanEdge returns the mean length of an edge, or the scale if none has a length.
func (g *Graphs) MeanEdge() float64 {
	if g.Empty() {
		return g.Scale()
	}
	return g.meanEdge()
}

// Local returns a position as the store holds it.
func (g *Graphs) Local(v spatial.Vec) soa.Point { return geom.Narrow(v.Sub(g.Origin)) }

// Global returns a stored position as the host knows it.
func (g *Graphs) Global(p soa.Point) spatial.Vec { return geom.Widen(p).Add(g.Origin) }

// Rounded returns the position that the store would give back for v.
func (g *Graphs) Rounded(v spatial.Vec) spatial.Vec { return g.Global(g.Local(v)) }

func longestAxis(v spatial.Vec) float64 { return max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) }

// roundOrigin returns a point near the centre with few digits, so that
// positions which were typed as short decimals print as such.
func roundOrigin(centre spatial.Vec, scale float64) spatial.Vec {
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
	return spatial.Vec{X: round(centre.X), Y: round(centre.Y), Z: round(centre.Z)}
}

func (g *Graphs) measureEdges() float64 {
	total := 0.0
	for _, length := range g.Graph.Length {
		total += float64(length)
	}
	if total == 0 {
		return g.Scale()
	}
	return total / float64(len(g.Graph.Length))
}

// shortEdge returns the least of the scale and a small sample of its edges' lengths.
func (g *Graphs) shortEdge() float64 {
	lengths, least := g.Graph.Length, g.Scale()
	for arc := 0; arc < len(lengths); arc += len(lengths)/32 + 1 {
		if lengths[arc] > 0 {
			least = min(least, float64(lengths[arc]))
		}
	}
	return least
}

func concatenate(layers []*Layer) *spatial.Graph {
	if len(layers) == 1 {
		return layers[0].Graph
	}
	all := &spatial.Graph{First: []int32{0}}
	for _, l := range layers {
		g, nodes, arcs := l.Graph, int32(len(all.Points)), int32(len(all.Head))
		all.Points, all.Length = append(all.Points, g.Points...), append(all.Length, g.Length...)
		for _, first := range g.First[1:] {
			all.First = append(all.First, arcs+first)
		}
		for arc, head := range g.Head {
			all.Head, all.Twin = append(all.Head, nodes+head), append(all.Twin, arcs+g.Twin[arc])
			all.Edge = append(all.Edge, slice.At(g.Edge, arc, none))
			all.WrongWay = append(all.WrongWay, slice.At(g.WrongWay, arc, false))
		}
	}
	return all
}
