package cost

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/throng-sim/throng/spatial"
)

// A Part is one named graph within a spatial.Graph that holds several. No edge
// leaves a part.
type Part struct {
	Name string
	// Lo and Hi give the part's nodes: Lo up to Hi.
	Lo, Hi int32
	// IDs holds the waypoints' ids, by node - Lo. Nil means node - Lo itself.
	IDs []int64
	// Channels holds waypoint values, by node - Lo.
	Channels map[string][]float64
	// EdgeChannels holds edge values, by Graph.Edge. Radius edges have none.
	EdgeChannels map[string][]float64
	// CostChannel names an edge channel to pay in place of the length. Radius
	// edges still cost their length.
	CostChannel string
	// Shortcut, if not nil, reports whether an arc, counted from the part's first, is a shortcut
	// that the caller prices itself. Shortcuts are left out of the ranges that modifiers are scaled
	// to.
	Shortcut func(arc int32) bool
}

func (p *Part) id(node int32) int64 {
	if p.IDs == nil {
		return int64(node - p.Lo)
	}
	return p.IDs[node-p.Lo]
}

func (p *Part) blame(err error) error {
	if p.Name == "" {
		return err
	}
	return fmt.Errorf("graph %q: %w", p.Name, err)
}

// span returns the nodes of a part for the source Vertex, and its arcs for Edge.
func (m *Model) span(source Source, p Part) (lo, hi int32) {
	if source == Vertex {
		return p.Lo, p.Hi
	}
	return m.graph.First[p.Lo], m.graph.First[p.Hi]
}

// read returns a copy of a channel, by node or by arc, with NaN where it has no
// value. It is enough that one part has the channel.
func (m *Model) read(source Source, name string) ([]float64, error) {
	size := len(m.graph.Points)
	if source == Edge {
		size = len(m.graph.Head)
	}
	values := slices.Repeat([]float64{math.NaN()}, size)
	known := false
	for _, p := range m.parts {
		readPart := m.readNodes
		if source == Edge {
			readPart = m.readArcs
		}
		found, err := readPart(values, p, name)
		if err != nil {
			return nil, p.blame(err)
		}
		known = known || found
	}
	if !known {
		return nil, unknownChannel(source, name, m.parts...)
	}
	return values, nil
}

func (m *Model) readNodes(values []float64, p Part, name string) (found bool, err error) {
	if own, ok := p.Channels[name]; ok {
		if len(own) != int(p.Hi-p.Lo) {
			return false, fmt.Errorf("channel %q has %d values: it needs one for each of the %d waypoints", name, len(own), p.Hi-p.Lo)
		}
		for i, v := range own {
			if !finite(v) {
				return false, fmt.Errorf("channel %q is %v at waypoint %d: it must be finite", name, v, p.id(p.Lo+int32(i)))
			}
		}
		copy(values[p.Lo:], own)
		return true, nil
	}
	axis := slices.Index([]string{"x", "y", "z"}, name)
	if axis < 0 {
		return false, nil
	}
	for node := p.Lo; node < p.Hi; node++ {
		point := m.graph.Points[node]
		values[node] = [...]float64{point.X, point.Y, point.Z}[axis]
	}
	return true, nil
}

func (m *Model) readArcs(values []float64, p Part, name string) (found bool, err error) {
	g := m.graph
	own, ok := p.EdgeChannels[name]
	if !ok && name != "length" && name != "slope" {
		return false, nil
	}
	lo, hi := m.span(Edge, p)
	for arc := lo; arc < hi; arc++ {
		switch {
		case p.Shortcut != nil && p.Shortcut(arc-lo):
		case !ok && name == "length":
			values[arc] = float64(g.Length[arc])
		case !ok:
			values[arc] = m.slope(arc)
		case g.Edge == nil || g.Edge[arc] == spatial.None:
		case int(g.Edge[arc]) >= len(own):
			return false, fmt.Errorf("edge channel %q has %d values: it needs one for each edge", name, len(own))
		case !finite(own[g.Edge[arc]]):
			return false, fmt.Errorf("edge channel %q is %v on %s: it must be finite", name, own[g.Edge[arc]], m.describe(p, arc))
		default:
			values[arc] = own[g.Edge[arc]]
		}
	}
	return true, nil
}

// slope returns an arc's angle to the ground. It is rounded to float32, or
// normalising would blow up the rounding errors along an even ramp.
func (m *Model) slope(arc int32) float64 {
	g := m.graph
	step := g.Points[g.Head[arc]].Sub(g.Points[g.Tail(arc)])
	return float64(float32(degrees(math.Abs(step.Dot(m.up)), step.Cross(m.up).Len())))
}

func (m *Model) describe(p Part, arc int32) string {
	return fmt.Sprintf("the edge from %d to %d", p.id(m.graph.Tail(arc)), p.id(m.graph.Head[arc]))
}

func unknownChannel(source Source, name string, parts ...Part) error {
	noun, names := "waypoint", []string{"x", "y", "z"}
	if source == Edge {
		noun, names = "edge", []string{"length", "slope"}
	}
	for _, p := range parts {
		own := p.Channels
		if source == Edge {
			own = p.EdgeChannels
		}
		names = slices.AppendSeq(names, maps.Keys(own))
	}
	slices.Sort(names)
	return fmt.Errorf("unknown %s channel %q: use one of %s", noun, name, strings.Join(slices.Compact(names), ", "))
}
