package throng

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/solver"
)

var barred = float32(math.Inf(1))

// A profile is the graph as a set of equal kinds sees it.
type profile struct {
	e       *Engine
	index   int
	baked   *cost.Baked // its weights ignore doors
	network *solver.Network
	uneven  bitset // the waypoints with a neighbour of another speed; nil without tag speeds
	inLayer []bool // whether any of a layer's waypoints may be used

	// Since the last update: the arcs whose weights changed, and those that fell.
	touched, cheaper []int32
	shut             bitset // the arcs that have ever become barred
	version          int    // counts changes of weight
	components       func() *solver.Components
}

// A bakery is costs that were baked and are not yet in use.
type bakery struct {
	model     *cost.Model
	baked     []*cost.Baked
	profileOf []int
}

func (e *Engine) bake(ctx context.Context, w *world, s Settings) (*bakery, error) {
	b := &bakery{}
	if len(w.layers) == 0 {
		return b, nil
	}
	_, timer := e.begin(ctx, "costs", &e.stats.Costs)
	defer timer.stop()
	parts := make([]cost.Part, len(w.layers))
	for i, l := range w.layers {
		parts[i] = cost.Part{
			Name: l.name, Lo: w.first[i], Hi: w.first[i] + int32(len(l.ids)), IDs: l.ids,
			Channels: l.channels, EdgeChannels: l.edgeChannels, CostChannel: l.costChannel,
		}
	}
	var err error
	if b.model, err = cost.NewModel(w.graph, parts, s.Cost, s.Up.Vec()); err != nil {
		return nil, err
	}
	for i, kind := range s.Kinds {
		if equal := slices.IndexFunc(s.Kinds[:i], func(k Kind) bool { return k.Equal(kind.Kind) }); equal != none {
			b.profileOf = append(b.profileOf, b.profileOf[equal])
			continue
		}
		baked, err := b.model.Bake(kind.Kind)
		if err = firstError(err, ctx.Err()); err != nil {
			return nil, err
		}
		b.profileOf, b.baked = append(b.profileOf, len(b.baked)), append(b.baked, baked)
		e.stats.CostBakes++
	}
	return b, nil
}

// RefreshCosts asks the kinds' providers again, after their answers have changed.
func (e *Engine) RefreshCosts(ctx context.Context) error {
	if e.closed {
		return ErrClosed
	}
	baked, err := e.bake(ctx, e.world, e.settings)
	if err == nil {
		e.reweigh(baked)
	}
	return err
}

// replaceProfiles starts afresh from new costs.
func (e *Engine) replaceProfiles(b *bakery) {
	defer phaseTimer{total: &e.stats.Costs, start: time.Now()}.stop()
	e.model, e.profileOf, e.profiles = b.model, b.profileOf, nil
	e.dropPlans()
	for i, baked := range b.baked {
		p := &profile{e: e, index: i, shut: newBitset(len(baked.Weights))}
		p.use(baked)
		p.network = solver.NewNetwork(e.world.graph, baked.Weights, baked.Turns)
		p.components = sync.OnceValue(p.network.Components)
		if e.doors.inUse() {
			p.reweighAll()
		}
		e.profiles = append(e.profiles, p)
	}
}

// reweigh changes the weights that differ, so that fields need only be repaired.
func (e *Engine) reweigh(b *bakery) {
	if !slices.Equal(b.profileOf, e.profileOf) {
		e.replaceProfiles(b)
		return
	}
	e.model = b.model
	for i, p := range e.profiles {
		old := p.baked
		p.use(b.baked[i])
		p.reweighAll()
		if !slices.Equal(old.Usable, p.baked.Usable) {
			e.outdateSquads()
		}
		if !slices.Equal(old.Speeds, p.baked.Speeds) {
			e.replanAll()
		}
	}
}

func (p *profile) use(baked *cost.Baked) {
	w := p.e.world
	p.baked, p.inLayer, p.uneven = baked, make([]bool, len(w.layers)), nil
	if baked.Speeds != nil {
		p.uneven = newBitset(len(baked.Speeds))
		for arc, head := range w.graph.Head {
			if baked.Speeds[head] != baked.Speeds[w.graph.Tail(int32(arc))] {
				p.uneven.add(head)
			}
		}
	}
	for i, l := range w.layers {
		p.inLayer[i] = baked.Usable == nil || slices.Contains(baked.Usable[w.first[i]:][:len(l.ids)], true)
	}
}

func (p *profile) reweighAll() {
	p.reweigh(func(yield func(int32) bool) {
		for arc := range int32(len(p.baked.Weights)) {
			if !yield(arc) {
				return
			}
		}
	})
}

// reweigh brings arcs into line with the baked weights and the doors.
func (p *profile) reweigh(arcs func(yield func(int32) bool)) {
	// The network starts out sharing the baked weights, and would overwrite them.
	if p.version == 0 {
		p.baked.Weights = slices.Clone(p.baked.Weights)
		p.version++
	}
	before := len(p.touched)
	for arc := range arcs {
		weight, old := p.baked.Weights[arc], p.network.Weight(arc)
		if p.e.doors.bar(p.e.world.graph, arc) {
			weight = barred
		}
		if weight < old {
			p.cheaper = append(p.cheaper, arc)
		}
		if weight == barred && old != barred {
			p.shut.add(arc)
		}
		if weight != old {
			p.network.SetWeight(arc, weight)
			p.touched = append(p.touched, arc)
		}
	}
	if len(p.touched) == before {
		return
	}
	p.version++
	p.components = sync.OnceValue(p.network.Components)
	p.e.dirty = true
	for _, plan := range p.e.plans[1:] {
		if plan.squad.profile == p && plan.field != nil {
			plan.field.Touch(p.touched[before:])
		}
	}
}

// checkProfile refuses a kind that has no profile.
func (e *Engine) checkProfile(kind int) error {
	if len(e.world.layers) == 0 {
		return errors.New("the engine has no waypoints: call SetGraphs first")
	}
	return checkIndexes("kind", len(e.profileOf), kind)
}

func (e *Engine) profileFor(row int) *profile { return e.profiles[e.profileOf[e.kind.At(row)]] }

func (p *profile) open(arc int32) bool { return p.network.Weight(arc) != barred }

func (p *profile) usable(node int32) bool {
	return valueOr(p.baked.Usable, int(node), true) && !valueOr(p.e.doors.shutNodes, int(node), false)
}
