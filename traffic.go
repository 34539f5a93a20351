package throng

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/world"
)

// An EdgeCount is the traffic along an edge in one direction.
type EdgeCount struct {
	// GraphName stands in place of an index, since a count outlasts its graph.
	GraphName string
	// From and To are waypoint ids, in the direction of travel.
	From, To int64
	// Row is the edge's place in Graph.Edges, which tells parallel edges apart. It is -1
	// for one that the radius made.
	Row int
	// Index is its place in [Engine.EdgeLoads] until a graph is rebuilt. It is -1 for an
	// edge that no longer exists.
	Index int
	// Entered counts the times that a particle has set off along it.
	Entered int64
}

// EdgeCounts yields each direction of each edge that may be travelled or has been. It
// yields nothing without Settings.CountEdges.
func (e *Engine) EdgeCounts() iter.Seq[EdgeCount] {
	return func(yield func(EdgeCount) bool) {
		for c := range e.traffic.Counts() {
			if !yield(EdgeCount{c.Graph, c.From, c.To, c.Row, int(c.Arc), c.Entered}) {
				return
			}
		}
	}
}

// ResetEdgeCounts sets every edge's Entered back to 0, to begin a new period.
func (e *Engine) ResetEdgeCounts() { e.traffic.Reset() }

// EdgeLoads returns how many particles are on each edge now, by [EdgeCount.Index]. It is
// the engine's own slice, which each step updates in place until a graph is rebuilt. It is
// nil without Settings.CountEdges. Steps take a little longer once it has been asked for.
func (e *Engine) EdgeLoads() []int32 { return e.traffic.Watch() }

// fitTraffic follows a change of the settings or of the graphs.
func (e *Engine) fitTraffic() {
	if e.traffic.Configure(e.settings.traffic()) {
		for row := range e.particles.Live() {
			e.motion.Halt(row)
		}
	}
}

// validateStreets checks a graph's shapes, and the channels that give speeds and lanes.
func (g *Graph) validateStreets() error {
	for i, shape := range g.Shapes {
		if err := checkPoints("bend", shape); err != nil {
			return fmt.Errorf("the shape of edge %d: %w", i, err)
		}
	}
	return cmp.Or(
		checkLength("Shapes", g.Shapes, len(g.Edges), "edges"),
		g.checkFactors("speed_channel", g.SpeedChannel),
		g.checkFactors("lanes_channel", g.LanesChannel))
}

func (g *Graph) checkFactors(key, channel string) error {
	values, found := g.EdgeChannels[channel]
	if channel != "" && !found {
		return fault.NotFound.Errorf("%s names %q, which is not an edge channel: add it to EdgeChannels", key, channel)
	} else if channel == "" {
		return nil
	}
	return allInRange(key, values, 1/maxScale, maxScale)
}

func (s Settings) validateTraffic() error {
	switch {
	case s.Travel.JamDensity > 0 && s.Avoidance != nil:
		return fault.Invalid.Errorf("jam_density cannot go with avoidance, whose particles slow each other already: remove one")
	case s.Path.Straighten && (s.CountEdges || s.Travel.JamDensity > 0):
		return fault.Invalid.Errorf("edge counts and jam_density cannot go with straighten, whose paths leave the edges: set straighten = false")
	}
	return nil
}

// checkStreets refuses shapes, speeds and places on edges beside what would ignore them.
func checkStreets(g *world.Graphs, s Settings, course bool) error {
	hasSpeeds := slices.ContainsFunc(g.Layers, func(l *world.Layer) bool { return l.SpeedChannel != "" })
	switch {
	case s.Path.Attach == AttachToEdge && g.HasFloor():
		return errAttach("a floor")
	case s.Path.Attach == AttachToEdge && slices.ContainsFunc(g.Layers, func(l *world.Layer) bool { return l.Carry || l.Surface }):
		return errAttach("a graph that has carry or surface set")
	case course && g.HasShapes():
		return fault.Invalid.Errorf("a course cannot go with shape_channel, since checkpoints lie across straight edges: make each bend a waypoint")
	case s.Path.Straighten && (hasSpeeds || g.HasShapes()):
		return fault.Invalid.Errorf("shape_channel and speed_channel cannot go with straighten, whose paths leave the edges: set straighten = false")
	}
	return nil
}
