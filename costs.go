package throng

import (
	"context"

	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/internal/world"
)

// RefreshCosts asks the kinds' providers again, after their answers have changed.
func (e *Engine) RefreshCosts(ctx context.Context) error {
	if e.closed {
		return ErrClosed
	}
	baked, err := e.bake(ctx, e.world.Graphs, e.settings)
	if err == nil {
		e.invalidate(change{metric: e.useCosts(baked, true)})
	}
	return err
}

// bake works out the costs for graphs and settings that need not be in use yet.
func (e *Engine) bake(ctx context.Context, graphs *world.Graphs, s Settings) (*metric.BakedCosts, error) {
	ctx, timer := e.begin(ctx, costsPhase)
	defer timer.stop()
	kinds := make([]cost.Kind, len(s.Kinds))
	for i, k := range s.Kinds {
		kinds[i] = k.Kind
	}
	baked, err := metric.Bake(ctx, graphs, s.Cost, s.Up.Vec(), kinds)
	if err != nil {
		return nil, fault.Invalid.Wrap(err)
	}
	e.stats.CostBakes += baked.Len()
	return baked, nil
}

// useCosts puts baked costs in use. If they can differ only in their weights, the fields
// are kept and repaired.
func (e *Engine) useCosts(baked *metric.BakedCosts, onlyWeights bool) metric.Change {
	defer e.time(costsPhase).stop()
	if onlyWeights {
		return e.metric.Reweigh(baked)
	}
	return e.metric.Replace(baked)
}

// profile returns a kind's profile, or an error if it has none.
func (e *Engine) profile(kind int) (*metric.Profile, error) {
	if e.world.Empty() {
		return nil, fault.NotSetUp.Errorf("the engine has no waypoints: call SetGraphs first")
	}
	if err := checkIndexes("kind", len(e.settings.Kinds), kind); err != nil {
		return nil, err
	}
	return e.metric.For(kind), nil
}

// A Score is what a cost modifier gives an edge, whose ends are waypoint ids.
type Score struct {
	From, To int64
	Score    float64
}

// Scores returns the score that a modifier gives each edge of a graph, in each
// direction that it may be travelled.
func (e *Engine) Scores(graph, modifier int) ([]Score, error) {
	if err := checkIndexes("graph", len(e.world.Layers), graph); err != nil {
		return nil, err
	}
	byArc, err := e.metric.Scores(modifier)
	if err != nil {
		return nil, fault.NotFound.Wrap(err)
	}
	var scores []Score
	w, g := e.world, e.world.Graph
	for _, node := range w.Layers[graph].Nodes() {
		node += w.First[graph]
		for arc := g.First[node]; arc < g.First[node+1]; arc++ {
			if !slice.At(g.WrongWay, int(arc), false) && !w.Layers[graph].IsChord(arc-w.FirstArc(graph)) {
				scores = append(scores, Score{w.ID(node), w.ID(g.Head[arc]), byArc[arc]})
			}
		}
	}
	return scores, nil
}
