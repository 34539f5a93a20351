package hub

import (
	"context"
	"fmt"
	"slices"

	"github.com/throng-sim/throng/solver"
)

// Most of a metric and a query comes in two sides. A route runs from its start up to
// its hub, and from there down to its end. The down side is the up side of the graph
// with every arc reversed. Where each edge costs the same both ways, they are one.
const (
	up = iota
	down
)

// A Metric is a topology with a network's weights, as they were when it was made.
// It never changes, and any number of queries may use it at once.
type Metric struct {
	*Topology
	scale     float64     // units of rounded cost to one of weight
	sides     int         // 1 or 2
	arcs      []arc       // by their tails' ranks, and then in the graph's order
	shortcuts [2][]uint32 // the least rounded cost by way of deeper nodes alone
}

// An arc holds all that a hop needs, since each look elsewhere would miss the cache.
type arc struct {
	head   int32      // a rank
	weight [2]float32 // by side: its own, and its twin's
	length float32
	depth  uint16 // of its head
	twin   uint8  // which of its head's arcs leads back
}

func (m *Metric) arcsOf(rank int32) []arc { return m.arcs[m.first[rank]:m.first[rank+1]] }

func (m *Metric) rounded(a *arc, side int) uint32 { return round(float64(a.weight[side]), m.scale) }

// NewMetric customizes a topology for a network on its graph. Its error may be
// [ErrDeclined].
func NewMetric(ctx context.Context, t *Topology, network *solver.Network, o Options) (*Metric, error) {
	m := blankMetric(t, network)
	if err := m.fill(ctx, network, o); err != nil {
		return nil, err
	}
	return m, nil
}

// blankMetric returns a metric that knows only its size.
func blankMetric(t *Topology, network *solver.Network) *Metric {
	for arc, twin := range t.graph.Twin {
		if network.Weight(int32(arc)) != network.Weight(twin) {
			return &Metric{Topology: t, sides: 2}
		}
	}
	return &Metric{Topology: t, sides: 1}
}

func (m *Metric) fill(ctx context.Context, network *solver.Network, o Options) error {
	if network.Turning() {
		return fmt.Errorf("%w: turns have a cost", ErrDeclined)
	}
	err := fits(m.leastBytes(), o)
	if err != nil {
		return err
	}
	if m.scale, err = chooseScale(ctx, m.Topology, network); err != nil {
		return err
	}
	m.arcs = table[arc](len(m.graph.Head))
	if err := o.spans(ctx, len(m.order), func(lo, hi int) { m.copyArcs(network, lo, hi) }); err != nil {
		return err
	}
	for side := range m.sides {
		m.shortcuts[side] = table[uint32](m.Topology.shortcuts)
	}
	return m.customize(ctx, o)
}

// copyArcs fills in the arcs of the nodes from lo up to hi.
func (m *Metric) copyArcs(network *solver.Network, lo, hi int) {
	g := m.graph
	for node := lo; node < hi; node++ {
		arcs := m.arcsOf(m.rank[node])
		for i := range arcs {
			own := g.First[node] + int32(i)
			head, twin := g.Head[own], g.Twin[own]
			arcs[i] = arc{
				head: m.rank[head], weight: [2]float32{network.Weight(own), network.Weight(twin)}, length: g.Length[own],
				depth: uint16(m.depth[m.rank[head]]), twin: uint8(twin - g.First[head]),
			}
		}
	}
}

// customize weighs the shortcuts, from the deepest cells up. This is the multifrontal
// method of sparse Cholesky factorization, in min-plus arithmetic.
func (m *Metric) customize(ctx context.Context, o Options) error {
	crew := o.crew(m.Bytes()+m.updateBytes(), m.frontBytes())
	fronts := make([]front, crew)
	updates := make([]update, len(m.cells))
	for _, level := range slices.Backward(m.levels) {
		// Neighbouring cells go to one worker, so that workers seldom write to one cache line.
		run := len(level)/(8*crew) + 1
		err := o.share(ctx, crew, (len(level)+run-1)/run, func(_, member, job int) {
			for _, index := range level[job*run : min((job+1)*run, len(level))] {
				f := &fronts[member]
				f.assemble(m, index, updates)
				f.eliminate(ctx, o.Kernel)
				updates[index] = f.store()
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
