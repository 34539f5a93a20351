package route

import (
	"context"
	"slices"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// courseMode has a field for each stage of the race: stage 0 leads to the start, and
// stage i + 1 leads on from checkpoint i.
type courseMode struct{}

func (courseMode) fields(g *Group) int {
	if g.router.Track == nil {
		return 0
	}
	return len(g.router.Track.Checkpoints()) + 1
}

func (courseMode) seed(g *Group) {
	for stage, f := range g.Fields {
		for _, checkpoint := range g.router.Track.Next(stage - 1) {
			f.seedCheckpoint(checkpoint)
		}
	}
}

func (courseMode) choose(g *Group, t *Traveller, _ *ReachCache) Way {
	way := Way{Exit: none, Target: t.Target}
	if len(g.Fields) > 0 {
		way.Field = g.Fields[t.Checkpoint+1]
	}
	return way
}

func (courseMode) nearest(g *Group, t *Traveller, r *Reach) NearMiss {
	best, track := noMiss, g.router.Track
	if track == nil {
		return best
	}
	for _, checkpoint := range track.Next(t.Checkpoint) {
		if near := r.NearestTo(track.Checkpoints()[checkpoint].Position); near.distance < best.distance {
			best = near
		}
	}
	return best
}

// seedCheckpoint seeds a sphere like any other target. A gate, which is a checkpoint
// with a direction, is seeded from the arcs that cross it forwards.
func (f *FlowField) seedCheckpoint(checkpoint int) {
	w, c := f.Group.router.world, &f.Group.router.Track.Checkpoints()[checkpoint]
	if c.Normal != nil {
		f.seedGate(checkpoint, c)
		return
	}
	for layer := range w.Layers {
		if exit := f.Group.Profile.Exit(layer, c.Position, c.Radius); exit != none {
			f.seed(solver.Seed{Node: exit, Arc: none, Cost: w.Graph.Points[exit].Dist(c.Position)}, int32(checkpoint))
		}
	}
}

func (f *FlowField) seedGate(checkpoint int, c *course.Checkpoint) {
	w, profile := f.Group.router.world, f.Group.Profile
	for i, l := range w.Layers {
		// The slack covers the rounding of positions.
		tails := l.Grid.Within(nil, c.Position, float64(1.001*(c.Radius+l.LongestEdge()))+float64(1e-5*w.Extent))
		slices.Sort(tails)
		for _, tail := range tails {
			tail += w.First[i]
			for arc := w.Graph.First[tail]; arc < w.Graph.First[tail+1]; arc++ {
				at, hit := c.Crossing(course.Move{From: w.Global(w.Points.At(tail)), To: w.Global(w.Points.At(w.Graph.Head[arc]))})
				if hit && profile.Open(arc) {
					cost := float64(profile.Network.Weight(arc)) - float64((1-at)*float64(profile.Baked.Distance(arc)))
					f.seed(solver.Seed{Node: tail, Arc: arc, Cost: max(cost, 0)}, int32(checkpoint))
				}
			}
		}
	}
}

// CourseLine returns one lap of the cheapest routes from each checkpoint to the next.
// There must be a track.
func (r *Router) CourseLine(ctx context.Context, profile *metric.Profile) ([]spatial.Vec, error) {
	g, order := r.world.Graph, r.Track.Line()
	f := r.scratchField(nil, profile)
	start := r.Track.Checkpoints()[order[0]].Position
	line, at := []spatial.Vec{start}, solver.Start{Node: profile.Nearest(start), Arc: none}
	var arcs []int32
	for _, checkpoint := range order[1:] {
		f.clearSeeds()
		f.seedCheckpoint(checkpoint)
		if err := f.solveWhole(ctx, r.pool); err != nil {
			return nil, err
		}
		if at.Node == none || f.Hop(at).Arc == none {
			return nil, fault.NotFound.Errorf("no route leads to checkpoint %s: join the waypoints on the way to it",
				r.Track.Checkpoints()[checkpoint].Label())
		}
		line = append(line, g.Points[at.Node])
		arcs, at = f.AppendArcs(arcs[:0], at)
		if gate := f.Ending(f.Hop(at)).Gate; gate != none {
			arcs, at = append(arcs, gate), solver.Start{Node: g.Head[gate], Arc: gate}
		}
		for _, arc := range arcs {
			line = append(line, g.Points[g.Head[arc]])
		}
	}
	if at.Node != none {
		line = append(line, g.Points[at.Node])
	}
	return slices.Compact(line), nil
}
