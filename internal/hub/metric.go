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
	unit      float64
	sides     int // 1 or 2
	weights   []float32
	rounded   [2][]uint32 // by arc
	shortcuts [2][]uint32 // the least rounded cost by way of deeper nodes alone
}

// NewMetric customizes a topology for a network on its graph. Its error may be
// [ErrDeclined].
func NewMetric(ctx context.Context, t *Topology, network *solver.Network, o Options) (*Metric, error) {
	if network.Turning() {
		return nil, fmt.Errorf("%w: turns have a cost", ErrDeclined)
	}
	g := t.graph
	m := &Metric{Topology: t, sides: 1, weights: make([]float32, len(g.Head))}
	for arc, twin := range g.Twin {
		if m.weights[arc] = network.Weight(int32(arc)); m.weights[arc] != network.Weight(twin) {
			m.sides = 2
		}
	}
	err := fits(m.leastBytes(), o)
	if err != nil {
		return nil, err
	}
	if m.unit, err = chooseUnit(ctx, t, network); err != nil {
		return nil, err
	}
	for side := range m.sides {
		m.rounded[side], m.shortcuts[side] = make([]uint32, len(g.Head)), make([]uint32, t.shortcuts)
	}
	if m.sides == 1 {
		m.rounded[down], m.shortcuts[down] = m.rounded[up], m.shortcuts[up]
	}
	for arc, weight := range m.weights {
		m.rounded[up][arc] = round(float64(weight), m.unit)
		m.rounded[down][g.Twin[arc]] = m.rounded[up][arc]
	}
	if err := m.customize(ctx, o); err != nil {
		return nil, err
	}
	return m, nil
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
