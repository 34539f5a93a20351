package motion

import (
	"context"
	"maps"
	"slices"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/solver"
)

// Curves are baked when routes are found, so that travel only looks them up. For a field, the
// workers first list the curves that are missing. Those get their numbers in the order of the
// shards, which is the same for any workers, and then the workers sample them.

const (
	// maxCurvedHops bounds the memory of the guides' curved hops. With more, every corner
	// at a waypoint takes a mover.
	maxCurvedHops = 32 << 20
	bakeShard     = 1024 // waypoints
	// Stored routes share most of their curves. They are baked a few at a time, so that the
	// later ones do not list those again.
	routeBatch, routeShard = 256, 8
)

// A baking holds, for each shard, the curves that are missing and the hops that lead onto them.
type baking struct {
	curves [][]world.Curve
	hops   [][]*solver.Hop
	nodes  []int32 // scratch
}

// bakeField bakes the curves that a field's followers can come to, near the waypoints
// where it changed.
func (mo *Motion) bakeField(f *guide, changed []int32, all bool) {
	if mo.world.Points.Samples == 0 {
		return
	}
	g, b := mo.world.Graph, &mo.baking
	isNew := f.curved == nil && len(mo.router.Goals)*len(mo.metric.Profiles)*len(f.Group.Fields)*len(g.Head) <= maxCurvedHops
	count, nodes := len(g.Points), []int32(nil)
	switch {
	case isNew:
		f.curved, f.firstCurved = pages.Make[solver.Hop](len(g.Head)), pages.Make[solver.Hop](len(g.Points))
	case !all && len(changed) <= len(g.Points)/64:
		nodes = mo.nearChanges(changed)
		count = len(nodes)
	case f.curved != nil && !f.Group.Profile.Network.Turning() && !f.Group.Goal.Raced && !mo.world.Points.HasRepeats:
		b.nodes = f.appendOutdated(b.nodes[:0])
		count, nodes = len(b.nodes), b.nodes
	}
	shards := scheduler.Shards(count, bakeShard)
	b.curves, b.hops = slice.Resize(b.curves, shards), slice.Resize(b.hops, shards)
	// With no context to end it, only a closed pool could fail these.
	_ = mo.inShards(context.Background(), count, bakeShard, func(_ *worker, lo, hi int) {
		shard := lo / bakeShard
		finder := curveFinder{mo, f, b.curves[shard][:0], b.hops[shard][:0]}
		for i := lo; i < hi; i++ {
			finder.from(slice.At(nodes, i, int32(i)))
		}
		b.curves[shard], b.hops[shard] = finder.curves, finder.hops
	})
	mo.world.Points.Bake(mo.pool, b.curves...)
	_ = mo.inShards(context.Background(), shards, 1, func(_ *worker, shard, _ int) {
		for i, hop := range b.hops[shard] {
			if hop != nil && hop.Arc != none {
				hop.Node = mo.world.Points.FirstSample(b.curves[shard][i])
			}
		}
		clear(b.hops[shard]) // or they would keep a dropped field's memory
	})
}

// nearChanges returns the waypoints whose curves may differ after some hops have. A curve depends
// on the hops of the two waypoints after the one that it is baked from, not counting copies of a point.
func (mo *Motion) nearChanges(changed []int32) []int32 {
	g, reached := mo.world.Graph, map[int32]int{}
	var spread func(node int32, edges int)
	spread = func(node int32, edges int) {
		if edges <= reached[node] {
			return
		}
		reached[node] = edges
		for arc := g.First[node]; arc < g.First[node+1]; arc++ {
			spread(g.Head[arc], edges-one(g.Length[arc] != 0))
		}
	}
	for _, node := range changed {
		spread(node, 3)
	}
	return slices.Sorted(maps.Keys(reached))
}

// appendOutdated appends the waypoints whose next three hops are not those that the curves were
// baked for. A target that moves changes many costs, but few hops. This does not do for a field
// whose curves depend on more: on the arc arrived by, on gates, or on edges of no length.
func (g *guide) appendOutdated(nodes []int32) []int32 {
	hops := g.Hops()
	for start := range int32(len(g.firstCurved)) {
		for node, left := start, 3; left > 0; node, left = hops[node].Node, left-1 {
			if max(hops[node].Arc, none) != g.firstCurved[node].Arc {
				nodes = append(nodes, start)
				break
			}
			if hops[node].Arc < 0 {
				break
			}
		}
	}
	return nodes
}

// A curveFinder fills in a guide's curved hops, and lists the curves that are missing.
type curveFinder struct {
	*Motion
	field  *guide
	curves []world.Curve
	hops   []*solver.Hop // for each of those, the hop that lacks its first sample, or nil
}

// from finds the curves of routes that begin at a waypoint or have just left it.
func (c *curveFinder) from(node int32) {
	g, f, turning := c.world.Graph, c.field, c.field.Group.Profile.Network.Turning()
	first := c.next(solver.Start{Node: node, Arc: none}, f.firstCurved, node)
	for arc := g.First[node]; arc < g.First[node+1]; arc++ {
		if turning || arc == first.Arc {
			c.next(solver.Start{Node: g.Head[arc], Arc: arc}, f.curved, arc)
		} else if f.curved != nil {
			f.curved[arc] = solver.Hop{Arc: none}
		}
	}
}

// next returns the hop onto the curve that follows a waypoint, and puts it in a table if there is
// one. The hop is none if there are edges of no length about, since those take a mover.
func (c *curveFinder) next(at solver.Start, table []solver.Hop, index int32) solver.Hop {
	lengths, w, hop := c.world.Graph.Length, c.fieldWalker(c.field.FlowField, at), solver.Hop{Arc: none}
	w.unbaked = &c.curves
	for direct := at.Arc == none || lengths[at.Arc] > 0; w.nextEdge(); direct = false {
		if lengths[w.Arc] > 0 && direct {
			hop = solver.Hop{Arc: w.Arc, Node: w.To}
		}
		if lengths[w.Arc] > 0 || w.before == none {
			break // with no waypoint behind, baking from the next waypoint gives the same curve
		}
	}
	var place *solver.Hop
	if table != nil {
		place, table[index] = &table[index], hop
	}
	if len(c.curves) > len(c.hops) {
		c.hops = append(c.hops, place)
	}
	return hop
}

// bakeRoutes bakes the curves of some particles' stored routes. It must run alone.
func (mo *Motion) bakeRoutes(rows ...int32) {
	if mo.world.Points.Samples == 0 {
		return
	}
	b := &mo.baking
	for batch := range slices.Chunk(rows, routeBatch) {
		b.curves = slice.Resize(b.curves, scheduler.Shards(len(batch), routeShard))
		// With no context to end it, only a closed pool could fail this.
		_ = mo.inShards(context.Background(), len(batch), routeShard, func(_ *worker, lo, hi int) {
			missing := b.curves[lo/routeShard][:0]
			for _, row := range batch[lo:hi] {
				w := mo.Walker(int(row))
				w.unbaked, w.To = &missing, w.Waypoint()
				for w.nextEdge() {
					w.To = mo.world.Graph.Head[w.Arc]
				}
			}
			b.curves[lo/routeShard] = missing
		})
		mo.world.Points.Bake(mo.pool, b.curves...)
	}
}
