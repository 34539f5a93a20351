package route

import (
	"maps"
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

const (
	// lineCandidates is how many of the waypoints nearest to a point of a line are tried for
	// one that can reach the line.
	lineCandidates = 12
	// maxLineSamples bounds the work for a line that is far longer than the graph is wide.
	maxLineSamples = 1 << 16
)

// IsLine reports whether a target is a line, which counts along its whole length.
func (t *Target) IsLine() bool { return t.Line[0] != t.Line[1] }

// From returns the point of a target that a bridge from a position leads to.
func (t *Target) From(w *world.World, at spatial.Vec) spatial.Vec {
	if !t.IsLine() {
		return t.At
	}
	return w.Landing(t.Line, at)
}

// exitsAlong returns the waypoints of a layer that are nearest to some part of a line, and
// can bridge to it, in order along it.
func (g *Group) exitsAlong(layer int, t *Target) (exits []int32) {
	w := g.router.world
	samples := min(math.Ceil(4*t.Line[0].Dist(t.Line[1])/w.MeanEdge()), maxLineSamples)
	var near []int32
	bridges := map[int32]bool{}
	for i := 0.0; i <= samples; i++ {
		near = w.Layers[layer].Grid.KNearest(near[:0], t.Line[0].Lerp(t.Line[1], i/samples), lineCandidates)
		for _, node := range near {
			node += w.First[layer]
			if _, tried := bridges[node]; !tried {
				if bridges[node] = g.Profile.Usable(node) && g.Profile.Sees(t.From(w, w.Graph.Points[node]), node); bridges[node] {
					exits = append(exits, node)
				}
			}
			if bridges[node] {
				break
			}
		}
	}
	return exits
}

// findLineExits finds the exits along each of the goal's lines. Where one must stand for
// them all, as at the end of a stored route, it is the middle one.
func (g *Group) findLineExits(exits [][]int32) {
	var along map[int32][]int32
	for i := range g.Goal.Targets {
		t := &g.Goal.Targets[i]
		for layer := 0; layer < len(exits) && t.IsLine(); layer++ {
			if nodes := g.exitsAlong(layer, t); len(nodes) > 0 {
				if along == nil {
					along = map[int32][]int32{}
				}
				exits[layer][i], along[t.Key] = nodes[len(nodes)/2], append(along[t.Key], nodes...)
			}
		}
	}
	if !maps.EqualFunc(along, g.lineExits, slices.Equal) {
		g.lineExits, g.stale = along, staleTargets
	}
}

// seedLine seeds a line's exits, each at the length of its bridge.
func (f *FlowField) seedLine(t *Target) {
	w := f.Group.router.world
	for _, exit := range f.Group.lineExits[t.Key] {
		at := w.Graph.Points[exit]
		f.seed(solver.Seed{Node: exit, Arc: none, Cost: at.Dist(t.From(w, at))}, t.Key)
	}
}
