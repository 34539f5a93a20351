package cost

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/solver"
)

var barred = float32(math.Inf(1))

// Baked holds one kind's costs, ready for solver.NewNetwork.
type Baked struct {
	// Weights holds each arc's cost without turns, in a slice of its own. It is
	// +Inf for an arc that is forbidden, runs the wrong way or has an unusable end.
	Weights []float32
	// Usable says, by node, where the kind may be. Nil means everywhere.
	Usable []bool
	// Speeds holds each node's speed factor. Nil means 1 everywhere.
	Speeds []float32
	// Turns is shared by all kinds of a model. Nil means that turns are free.
	Turns solver.Turns

	model       *Model
	multipliers [Tags]float64
}

// Distance returns the part of an arc's weight that is spread along it: its base
// cost times the tags' multipliers. The rest is paid on reaching its head.
func (b *Baked) Distance(arc int32) float32 {
	m := b.model
	return narrow(b.distance(arc, m.tag(m.graph.Tail(arc)), m.tag(m.graph.Head[arc])))
}

func (b *Baked) distance(arc int32, fromTag, toTag uint8) float64 {
	mean := float64(b.multipliers[fromTag]/2) + float64(b.multipliers[toTag]/2)
	return float64(float64(b.model.base[arc]) * mean)
}

func (m *Model) tag(node int32) uint8 {
	if m.tags == nil {
		return 0
	}
	return m.tags[node]
}

// Bake returns the costs for one kind.
func (m *Model) Bake(k Kind) (*Baked, error) {
	if err := k.Validate(); err != nil {
		return nil, err
	}
	if first := bits.TrailingZeros32(uint32(k.Graphs)); first >= len(m.parts) {
		return nil, k.blame(fmt.Errorf("unknown graph %d: there are %d, counted from 0", first, len(m.parts)))
	}
	b := &Baked{Usable: m.usable(k), Speeds: m.speeds(k), Turns: m.turns, model: m, multipliers: expand(k.TagCostMultipliers, 1)}
	b.Weights = pages.Unwritten[float32](len(m.base))
	copy(b.Weights, m.base)
	if m.extra != nil || departs(k.TagCostMultipliers, 1) || departs(k.TagEntryCosts, 0) {
		b.price(k)
	}
	for arc, wrong := range m.graph.WrongWay {
		if wrong {
			b.Weights[arc] = barred
		}
	}
	for node, usable := range b.Usable {
		if !usable {
			b.isolate(int32(node))
		}
	}
	if k.Provider != nil {
		if err := b.consult(k.Provider); err != nil {
			return nil, k.blame(err)
		}
	}
	if !slices.Contains(b.Usable, false) {
		b.Usable = nil
	}
	return b, nil
}

// usable applies the kind's masks. It returns nil if nothing can be forbidden.
func (m *Model) usable(k Kind) []bool {
	if k.Graphs == AllGraphs && k.TraversableTags == -1 && k.Provider == nil {
		return nil
	}
	usable := make([]bool, len(m.graph.Points))
	for index, p := range m.parts {
		for node := p.Lo; node < p.Hi; node++ {
			usable[node] = k.Graphs.Has(index) && k.TraversableTags>>m.tag(node)&1 != 0
		}
	}
	return usable
}

func (m *Model) speeds(k Kind) []float32 {
	if !departs(k.TagSpeeds, 1) {
		return nil
	}
	speeds := make([]float32, len(m.graph.Points))
	for node := range speeds {
		speeds[node] = narrow(k.TagSpeeds[m.tag(int32(node))])
	}
	return speeds
}

// price applies the tag tables, penalties and modifiers.
func (b *Baked) price(k Kind) {
	m, g := b.model, b.model.graph
	entry := expand(k.TagEntryCosts, 0)
	for tag := range entry {
		entry[tag] /= 1000
	}
	for node := range int32(len(g.Points)) {
		from := m.tag(node)
		for arc := g.First[node]; arc < g.First[node+1]; arc++ {
			to := m.tag(g.Head[arc])
			cost := b.distance(arc, from, to) + entry[to]
			if m.extra != nil {
				cost += m.extra[arc]
			}
			b.Weights[arc] = narrow(cost)
		}
	}
}

// isolate bars every arc to and from a node.
func (b *Baked) isolate(node int32) {
	g := b.model.graph
	for arc := g.First[node]; arc < g.First[node+1]; arc++ {
		b.Weights[arc], b.Weights[g.Twin[arc]] = barred, barred
	}
}
