package solver

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/parallel"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

var barred = float32(math.Inf(1))

// A Network is a graph with a weight on each arc, and perhaps on each turn.
type Network struct {
	graph   *spatial.Graph
	weights []float32
	inArcs  []inArc
	turns   *turnTable
	kernel  soa.Kernel

	typicalWeight float64 // a middling weight, which sets the scale of the queues
	edits         int     // weights changed since typical was sampled

	landmarks landmarks
	// doors holds the weights that barred arcs had, if they were barred after the first Prepare.
	// Landmarks count such arcs as open, so that they stay valid when a door opens again.
	doors             map[int32]float32
	costPerLength     float64 // see Network.leastCostPerLength
	costPerLengthOnce sync.Once

	mu            sync.Mutex // guards what follows, which is made on demand
	components    *Components
	lightest      float32 // see lightestWeight
	knowsLightest bool
	idle          []*round
	pagePool      pagePool

	restores uint64 // of snapshots, each of which shares the pages out anew
}

// An inArc is an arc as searches see it. They run backwards, from the targets, so it
// holds the arc's head and the weight of coming from there.
type inArc struct {
	from   int32
	weight float32
}

// NewNetwork takes over weights, which has an entry for each arc: 0 or more, and
// +Inf for an arc that is barred. Turns may be nil.
func NewNetwork(g *spatial.Graph, weights []float32, turns Turns) *Network {
	return NewNetworkOn(spatial.Options{}, g, weights, turns)
}

// NewNetworkOn is NewNetwork on a pool's workers, for a network that is to use a certain kernel.
func NewNetworkOn(o spatial.Options, g *spatial.Graph, weights []float32, turns Turns) *Network {
	n := &Network{graph: g, weights: weights, inArcs: listInArcs(o.Pool, g, weights), kernel: o.Kernel}
	if turns != nil {
		n.turns = tableOf(turns)
		n.turns.once.Do(func() { n.turns.build(g) })
	}
	n.sampleWeights()
	return n
}

// lanes is how many in-arcs the SIMD kernel reads at once, even past the last.
const lanes = 8

// listInArcs returns the in-arcs for some weights. They have spare capacity for the SIMD kernel to read.
func listInArcs(pool *scheduler.Pool, g *spatial.Graph, weights []float32) []inArc {
	inArcs := pages.Unwritten[inArc](len(g.Head) + lanes)[:len(g.Head)]
	clear(inArcs[len(inArcs):cap(inArcs)])
	list := func(_, lo, hi int) {
		part, heads := inArcs[lo:hi], g.Head[lo:hi]
		for i, twin := range g.Twin[lo:hi] {
			part[i] = inArc{heads[i], weights[twin]}
		}
	}
	if parallel.For(context.Background(), pool, len(inArcs), hugeShard, list) != nil {
		list(0, 0, len(inArcs)) // the pool is closed, or a weight is missing and this panics
	}
	return inArcs
}

// Turning reports whether turns have a cost.
func (n *Network) Turning() bool { return n.turns != nil }

// Weight returns an arc's weight.
func (n *Network) Weight(arc int32) float32 { return n.weights[arc] }

// SetWeight changes an arc's weight. Tell each field with [Field.Touch], and
// begin each search again.
func (n *Network) SetWeight(arc int32, weight float32) {
	old := n.weights[arc]
	if weight == old {
		return
	}
	n.leastCostPerLength() // or it would depend on when a search first asked for it
	if delete(n.doors, arc); weight == barred && n.doors != nil {
		n.doors[arc] = old
	}
	n.weights[arc] = weight
	n.inArcs[n.graph.Twin[arc]].weight = weight
	if (weight == barred || old == barred) && n.components != nil && !n.bypassed(arc) {
		n.components = nil
	}
	if weight < old {
		n.lightest = min(n.lightest, weight)
		n.costPerLength = min(n.costPerLength, n.costPerLengthOf(arc))
		n.landmarks.dropBroken(n.graph, arc, weight)
	}
	// After many edits, what was learned from the old weights is a poor guide.
	if n.edits++; n.edits > len(n.weights)/8+sampleSize {
		n.edits, n.costPerLengthOnce, n.landmarks, n.doors = 0, sync.Once{}, landmarks{}, nil
		n.sampleWeights()
	}
}

// PathCost returns the cost of following arcs from a start, turns included.
func (n *Network) PathCost(from Start, arcs []int32) float64 {
	cost, in := 0.0, from.Arc
	for _, arc := range arcs {
		cost += float64(n.weights[arc])
		if n.Turning() && in != spatial.None {
			cost += float64(n.turns.Turn(in, arc))
		}
		in = arc
	}
	return cost
}

const sampleSize = 256

// sampleWeights sets typicalWeight to the lower quartile of a sample of the weights
// that are neither 0 nor barred.
func (n *Network) sampleWeights() {
	sample := make([]float32, 0, sampleSize)
	stride := len(n.weights)/sampleSize + 1
	for lo := 0; lo < len(n.weights); lo += stride {
		for _, w := range n.weights[lo:min(lo+stride, len(n.weights))] {
			if w > 0 && w != barred {
				sample = append(sample, w)
				break
			}
		}
	}
	n.typicalWeight = 1
	if len(sample) > 0 {
		slices.Sort(sample)
		n.typicalWeight = float64(sample[len(sample)/4])
	}
}
