package metric

import (
	"iter"
	"math"
	"slices"
	"sync/atomic"

	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/bitset"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/internal/taut"
	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// barred is the weight of an arc that may not be travelled.
var barred = float32(math.Inf(1))

// A Profile is the graph as a set of equal kinds sees it.
type Profile struct {
	Index int
	// Baked holds the costs as if no door were closed and there were no walls.
	Baked *cost.Baked
	// Network holds the weights in force.
	Network *solver.Network

	// Touched lists the arcs whose weights have changed since Metric.ClearTouched,
	// and Cheaper and Dearer those of them that fell and rose. Version counts such changes.
	Touched, Cheaper, Dearer []int32
	Version                  int
	// TouchedByPose is how many of the first Touched arcs have only followed their waypoints.
	// Every field is then solved afresh, and that shows who should turn round.
	TouchedByPose int
	// EverShut holds the arcs that have become barred at any time.
	EverShut bitset.Set
	// SpeedChanges holds the waypoints that have a neighbour of another speed. It
	// is nil if the speed is the same everywhere.
	SpeedChanges bitset.Set

	metric  *Metric
	pose    *spatial.Graph // that the weights were baked for
	inLayer []bool         // whether any of a layer's waypoints may be used

	grounds []func() *taut.Ground // by layer
	// wallsAfresh returns an index of the walls that no edit has shaped. Which corner a path
	// is pulled to may depend on an index's shape, and must not depend on its history.
	wallsAfresh func() *crowd.Walls

	components atomic.Pointer[solver.Components] // nil until they are asked for
	// unbarred lists the Touched arcs that were barred. before holds the components from before
	// any was, if they had been asked for.
	unbarred []int32
	before   *solver.Components
}

func newProfile(m *Metric, index int, baked *cost.Baked) *Profile {
	p := &Profile{metric: m, pose: m.world.Graph, Index: index, EverShut: bitset.New(len(baked.Weights))}
	p.use(baked)
	p.forgetWalls()
	p.Network = solver.NewNetworkOn(m.workers, m.world.Graph, baked.Weights, baked.Turns)
	if m.barriers.any() || m.extras.any() || m.world.HasChords() {
		p.reweighAll()
	}
	return p
}

// Workers returns the pool and the kernel that the profile's network was made with.
func (p *Profile) Workers() spatial.Options { return p.metric.workers }

func (p *Profile) use(baked *cost.Baked) {
	w := p.metric.world
	p.forgetGround()
	p.Baked, p.inLayer, p.SpeedChanges = baked, make([]bool, len(w.Layers)), nil
	if baked.Speeds != nil {
		p.SpeedChanges = bitset.New(len(baked.Speeds))
		for arc, head := range w.Graph.Head {
			if baked.Speeds[head] != baked.Speeds[w.Graph.Tail(int32(arc))] {
				p.SpeedChanges.Add(head)
			}
		}
	}
	for i, l := range w.Layers {
		p.inLayer[i] = baked.Usable == nil || slices.Contains(baked.Usable[w.First[i]:][:len(l.IDs)], true)
	}
}

func (p *Profile) reweighAll() Change {
	return p.reweigh(func(yield func(int32) bool) {
		for arc := range int32(len(p.Baked.Weights)) {
			if !yield(arc) {
				return
			}
		}
	})
}

// reweigh brings some arcs into line with the baked weights, the extras and the barriers.
func (p *Profile) reweigh(arcs iter.Seq[int32]) Change {
	// The network starts out sharing the baked weights, and would overwrite them.
	if p.Version == 0 {
		p.Baked.Weights = slices.Clone(p.Baked.Weights)
		p.Version++
	}
	before, chords := len(p.Touched), p.metric.world.HasChords()
	for arc := range arcs {
		if !chords || !p.metric.isChord(arc) {
			p.setWeight(arc, p.metric.extras.add(p.metric.world.Graph, arc, p.Baked.Weights[arc]))
		}
	}
	if chords {
		p.reweighChords()
	}
	if len(p.Touched) == before {
		return 0
	}
	p.Version++
	p.forgetGround()
	if old := p.components.Swap(nil); before == 0 {
		p.before = old
	}
	return Weights
}

// setWeight gives an arc a weight, unless something bars it, and lists it if that is a change.
func (p *Profile) setWeight(arc int32, weight float32) {
	old := p.Network.Weight(arc)
	if p.metric.barriers.bar(arc) || p.tooNarrow(arc) {
		weight = barred
	}
	if weight < old {
		p.Cheaper = append(p.Cheaper, arc)
	} else if weight > old {
		p.Dearer = append(p.Dearer, arc)
	}
	if old == barred && weight != barred {
		p.unbarred = append(p.unbarred, arc)
	}
	if weight == barred && old != barred {
		p.EverShut.Add(arc)
	}
	if weight != old {
		p.Network.SetWeight(arc, weight)
		p.Touched = append(p.Touched, arc)
	}
}

// Open reports whether an arc may be travelled.
func (p *Profile) Open(arc int32) bool { return p.Network.Weight(arc) != barred }

// OpenBackwards reports whether an inverted route may go along an arc, which it may if a
// forward route could come the other way. As on any route, a closed waypoint may be left.
func (p *Profile) OpenBackwards(arc int32) bool {
	g := p.metric.world.Graph
	return p.Usable(g.Head[arc]) && !p.metric.barriers.barsEdge(arc) && !p.tooNarrow(arc) && p.Baked.Weights[g.Twin[arc]] != barred
}

// Usable reports whether a route may begin at, end at or enter a waypoint.
func (p *Profile) Usable(node int32) bool {
	return slice.At(p.Baked.Usable, int(node), true) && !slice.At(p.metric.barriers.shutNodes, int(node), false)
}

// CostOfRest returns what is left to pay for an arc, from a point that is so far
// from its tail and from its head. Only the distance term is spread along an arc:
// the rest is paid at the head.
func (p *Profile) CostOfRest(arc int32, behind, ahead float64) float64 {
	cost := float64(p.Network.Weight(arc))
	if ahead < behind+ahead {
		cost -= float64((1 - ahead/(behind+ahead)) * float64(p.Baked.Distance(arc)))
	}
	return max(cost, 0)
}

// EdgeTouched reports whether an arc or its twin is among the Touched, which must be sorted.
func (p *Profile) EdgeTouched(arc int32) bool {
	_, forwards := slices.BinarySearch(p.Touched, arc)
	_, backwards := slices.BinarySearch(p.Touched, p.metric.world.Graph.Twin[arc])
	return forwards || backwards
}
