package throng

import (
	"cmp"
	"context"
	"slices"

	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/racing"
	"github.com/throng-sim/throng/internal/world"
)

// MoveWaypoints gives new positions, by row, to the waypoints of a graph that has Carry
// set. It does what SetGraphs would, without the cost of comparing the rest of the graph.
func (e *Engine) MoveWaypoints(ctx context.Context, graph int, points []Vec) error {
	if err := cmp.Or(e.checkOpen(), checkIndexes("graph", len(e.world.Layers), graph)); err != nil {
		return err
	}
	layers := slices.Clone(e.world.Layers)
	if !layers[graph].Carry {
		return fault.Invalid.Errorf("graph %q does not carry its particles: set its Carry, or move it with SetGraphs", layers[graph].Name)
	}
	err := cmp.Or(checkExactLength("points", points, len(layers[graph].IDs), "waypoints"), checkManyPoints(e.pool, "waypoint", points))
	if err == nil {
		layers[graph], err = e.poseLayer(ctx, layers[graph], points)
	}
	if err != nil {
		return err
	}
	posed := e.world.Posed(layers)
	return e.useGraphs(ctx, posed, posed)
}

// poseGraphs returns the graphs in use, with the waypoints of those that carry where the
// sources have them. Whatever else the sources change is a rebuild that follows the ride.
func (e *Engine) poseGraphs(ctx context.Context, sources []world.Source) (_ *world.Graphs, err error) {
	layers := slices.Clone(e.world.Layers)
	for _, s := range sources {
		if i := e.world.LayerIndex(s.Name); i != none && s.Carry {
			if layers[i], err = e.poseLayer(ctx, layers[i], layers[i].PointsByRow(s)); err != nil {
				return nil, err
			}
		}
	}
	return e.world.Posed(layers), nil
}

func (e *Engine) poseLayer(ctx context.Context, l *world.Layer, points []Vec) (*world.Layer, error) {
	ctx, timer := e.begin(ctx, graphPhase)
	defer timer.stop()
	return l.Posed(ctx, e.pool, points)
}

// onlyPose reports whether the next graphs differ from posed ones in nothing that routes depend on.
func (e *Engine) onlyPose(posed, next *world.Graphs) bool {
	if next.Graph != posed.Graph || next.Origin != posed.Origin {
		return false
	}
	read := []string{"tag", e.settings.Cost.PenaltyChannel}
	for _, m := range e.settings.Cost.Modifiers {
		if m.Source == cost.Vertex {
			read = append(read, m.Channel)
		}
	}
	return slices.EqualFunc(posed.Layers, next.Layers, func(a, b *world.Layer) bool { return a.SameChannels(b, read) })
}

// ride takes the particles along to graphs that are only another pose, and keeps their routes for now.
func (e *Engine) ride(posed *world.Graphs) error {
	track, err := racing.Compile(e.race.Course(), posed, e.settings.Up.Vec())
	if err != nil {
		return fault.Invalid.Wrap(err)
	}
	e.invalidate(change{pose: posed})
	e.invalidate(change{checkpoints: e.race.SetTrack(track)})
	return nil
}

// carry is the part of invalidate that follows a new pose. The routes are left as they are
// until reroute finds them due.
func (e *Engine) carry(posed *world.Graphs) {
	defer e.time(travelPhase).stop()
	if every := e.world.RerouteEvery(posed); e.backlog.rerouteIn == 0 || every < e.backlog.rerouteIn {
		e.backlog.rerouteIn = every
	}
	e.motion.Carry(posed, e.steering.Carried)
	e.metric.FollowPose()
	for _, goal := range e.router.Goals {
		e.motion.ForgetLengths(goal)
	}
}

// reroute weighs the edges for the present pose, if the coming step is the one for that.
func (e *Engine) reroute(ctx context.Context) error {
	if e.backlog.rerouteIn != 1 {
		return nil
	}
	baked, err := e.bake(ctx, e.world.Graphs, e.settings)
	if err == nil {
		e.backlog.rerouteIn = 0
		e.invalidate(change{metric: e.useCosts(baked, true), walls: true})
	}
	return err
}
