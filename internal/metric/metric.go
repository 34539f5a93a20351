// Package metric says what each kind of particle may use, and what that costs:
// the baked weights, the closed doors, and the edges that walls bar.
//
// An edit changes the weights and nothing else. It returns a [Change], and lists
// the arcs in each profile, for the layers above to act on.
package metric

import (
	"context"
	"slices"

	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/internal/hub"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/spatial"
)

// none stands for no node or arc.
const none = spatial.None

// A Metric holds a profile for each set of equal kinds, and each size of body.
type Metric struct {
	Profiles []*Profile
	// Straightens is true if paths are straightened. SetWalled must follow a change of it.
	Straightens bool
	// Disturbed is where waypoints have become usable or unusable, or walls have come or gone,
	// since ClearTouched. Only there can a place have got another entry or exit.
	Disturbed Region
	Index     IndexSettings

	world     *world.World
	workers   spatial.Options // for the networks
	model     *cost.Model
	profileOf []int // by kind
	barriers  barriers
	extras    extras
	radii     Radii
	sizes     []size // at least one
	blind     blindSpots
	reopened  []int32    // waypoints, since ClearTouched
	index     *hub.Index // a cache
}

// A Change says what an edit did to the metric. The zero Change is nothing.
type Change uint8

// The changes, which may be combined.
const (
	Weights  Change = 1 << iota // the arcs in each profile's Touched have new weights
	Usable                      // other waypoints are usable, or in sight
	Speeds                      // the speed on some edge is another
	Profiles                    // the profiles are new ones, and nothing made from the old is valid
)

// New returns a metric with no profiles.
func New(w *world.World, workers spatial.Options) *Metric {
	return &Metric{world: w, workers: workers, index: hub.NewIndex(), sizes: []size{{}}}
}

// For returns a kind's profile for the common radius. There are none until the world has a graph.
func (m *Metric) For(kind int) *Profile { return m.Sized(kind, 0) }

// Scores returns the score that a modifier gives each arc.
func (m *Metric) Scores(modifier int) ([]float64, error) { return m.model.Scores(modifier) }

// BakedCosts are costs that have been checked and worked out, and are not yet in use.
type BakedCosts struct {
	model     *cost.Model
	baked     []*cost.Baked // by profile
	profileOf []int
}

// Len returns the number of sets of equal kinds.
func (b *BakedCosts) Len() int { return len(b.baked) }

// Bake works out the costs of some kinds on graphs that need not be in use yet.
func Bake(ctx context.Context, g *world.Graphs, settings cost.Settings, up spatial.Vec, kinds []cost.Kind) (*BakedCosts, error) {
	b := &BakedCosts{}
	if g.Empty() {
		return b, nil
	}
	parts := make([]cost.Part, len(g.Layers))
	for i, l := range g.Layers {
		parts[i] = cost.Part{
			Name: l.Name, Lo: g.First[i], Hi: g.First[i] + int32(len(l.IDs)), IDs: l.IDs,
			Channels: l.Channels, EdgeChannels: l.EdgeChannels, CostChannel: l.CostChannel,
		}
		if len(l.Crossings.Chords) > 0 {
			parts[i].Shortcut = l.IsChord
		}
	}
	var err error
	if b.model, err = cost.NewModel(g.Graph, parts, settings, up); err != nil {
		return nil, err
	}
	var distinct []int
	b.profileOf, distinct = groupKinds(kinds)
	for _, kind := range distinct {
		baked, err := b.model.Bake(kinds[kind])
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return nil, err
		}
		b.baked = append(b.baked, baked)
	}
	return b, nil
}

// Replace starts afresh from new costs. It must follow a change of the graph, the
// kinds or the turn costs.
func (m *Metric) Replace(b *BakedCosts) Change {
	m.model, m.profileOf, m.Profiles = b.model, b.profileOf, nil
	m.index.Forget(m.world.Graph)
	if m.barriers.graph != m.world.Graph {
		m.barriers.fit(m.world.Graphs)
		m.extras.fit(m.world.Graphs)
		m.reopened = nil
	}
	for i := range len(b.baked) * len(m.sizes) {
		baked := b.baked[i/len(m.sizes)]
		if i%len(m.sizes) > 0 { // a network takes over its weights, so two sizes cannot share them
			baked = new(*baked)
			baked.Weights = slices.Clone(baked.Weights)
		}
		m.Profiles = append(m.Profiles, newProfile(m, i, baked))
	}
	return Profiles
}

// Reweigh changes only the weights that differ in new costs for the same graph and
// kinds, so that fields need only be repaired.
func (m *Metric) Reweigh(b *BakedCosts) (c Change) {
	if !slices.Equal(b.profileOf, m.profileOf) || m.turnsBehind() {
		return m.Replace(b)
	}
	m.model = b.model
	for i, p := range m.Profiles {
		old := p.Baked
		p.use(b.baked[i/len(m.sizes)])
		if p.behind() {
			c |= p.catchUp()
		} else {
			c |= p.reweighAll()
		}
		if !slices.Equal(old.Usable, p.Baked.Usable) {
			c, m.Disturbed.everywhere = c|Usable, true
		}
		if !slices.Equal(old.Speeds, p.Baked.Speeds) {
			c |= Speeds
			if m.Straightens {
				c |= Usable // paths cut across other ground
			}
		}
	}
	return c
}

// reweigh brings some arcs of every profile into line with the barriers and the extras.
func (m *Metric) reweigh(arcs []int32) (c Change) {
	for _, p := range m.Profiles {
		c |= p.reweigh(slices.Values(arcs))
	}
	return c
}

// ClearTouched forgets which arcs have changed, once every route has been checked
// against them.
func (m *Metric) ClearTouched() {
	for _, p := range m.Profiles {
		p.Touched, p.Cheaper, p.Dearer, p.unbarred = p.Touched[:0], p.Cheaper[:0], p.Dearer[:0], p.unbarred[:0]
		p.before, p.TouchedByPose = nil, 0
	}
	m.Disturbed.Clear()
	m.reopened = m.reopened[:0]
}
