package cost

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// tagChannel is the waypoint channel that holds tags.
const tagChannel = "tag"

// A Model holds the costs of a graph that are the same for every kind.
type Model struct {
	graph    *spatial.Graph
	parts    []Part
	settings Settings
	up       spatial.Vec

	base  []float32 // by arc; the graph's own lengths unless there is a cost channel
	extra []float64 // by arc: penalty and modifiers; nil without any
	tags  []uint8   // by node; nil without any
	turns solver.Turns
}

// NewModel checks the settings, the tags and the channels in use, and sums what
// every kind pays. The parts cover the graph's nodes in order. Slopes are measured against the
// plane at right angles to up. The model keeps the parts' slices: when a channel changes, make a
// new one.
func NewModel(g *spatial.Graph, parts []Part, s Settings, up spatial.Vec) (*Model, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	if !up.Finite() || up.Len() == 0 {
		return nil, fmt.Errorf("up is %v: it must be a finite direction", up)
	}
	m := &Model{graph: g, parts: slices.Clone(parts), settings: s.Clone(), up: up.Unit(), base: g.Length}
	for _, step := range []func() error{m.checkParts, m.readTags, m.readBase, m.addModifiers, m.addPenalties} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	if !s.Turn.free() {
		m.turns = solver.Tabulate(&corners{graph: g, turn: *m.settings.Turn})
	}
	return m, nil
}

func (m *Model) checkParts() error {
	if len(m.parts) > MaxGraphs {
		return fmt.Errorf("there are %d graphs: at most %d are allowed", len(m.parts), MaxGraphs)
	}
	var next int32
	for _, p := range m.parts {
		if p.Lo != next || p.Hi < p.Lo {
			return p.blame(fmt.Errorf("the nodes run from %d to %d: they must run upwards from %d", p.Lo, p.Hi, next))
		}
		if p.IDs != nil && len(p.IDs) != int(p.Hi-p.Lo) {
			return p.blame(fmt.Errorf("there are %d ids: give one for each of the %d waypoints", len(p.IDs), p.Hi-p.Lo))
		}
		next = p.Hi
	}
	if int(next) != len(m.graph.Points) {
		return fmt.Errorf("the parts hold %d nodes: they must cover all %d", next, len(m.graph.Points))
	}
	return nil
}

func (m *Model) readTags() error {
	if !slices.ContainsFunc(m.parts, func(p Part) bool { return p.Channels[tagChannel] != nil }) {
		return nil
	}
	tags, err := m.read(Vertex, tagChannel)
	if err != nil {
		return err
	}
	m.tags = make([]uint8, len(tags))
	for _, p := range m.parts {
		for node := p.Lo; node < p.Hi; node++ {
			switch tag := tags[node]; {
			case math.IsNaN(tag):
			case tag < 0 || tag >= Tags || tag != math.Trunc(tag):
				return p.blame(fmt.Errorf("waypoint %d has tag %v: a tag is a whole number from 0 to %d", p.id(node), tag, Tags-1))
			default:
				m.tags[node] = uint8(tag)
			}
		}
	}
	return nil
}

func (m *Model) readBase() error {
	if !slices.ContainsFunc(m.parts, func(p Part) bool { return p.CostChannel != "" }) {
		return nil
	}
	m.base = slices.Clone(m.graph.Length)
	costs := make([]float64, len(m.base))
	for arc, length := range m.base {
		costs[arc] = float64(length)
	}
	for _, p := range m.parts {
		if p.CostChannel == "" {
			continue
		}
		if found, err := m.readArcs(costs, p, p.CostChannel); err != nil {
			return p.blame(err)
		} else if !found {
			return p.blame(fmt.Errorf("cost channel: %w", unknownChannel(Edge, p.CostChannel, p)))
		}
		for arc, end := m.span(Edge, p); arc < end; arc++ {
			if costs[arc] < 0 {
				return p.blame(fmt.Errorf("cost channel %q is %v on %s: it must be 0 or more", p.CostChannel, costs[arc], m.describe(p, arc)))
			}
			m.base[arc] = narrow(costs[arc])
		}
	}
	return nil
}

func (m *Model) addModifiers() error {
	for i, mod := range m.settings.Modifiers {
		if !mod.Enabled {
			continue
		}
		if m.extra == nil {
			m.extra = make([]float64, len(m.base))
		}
		if err := m.addScores(m.extra, mod); err != nil {
			return mod.blame(i, err)
		}
	}
	if m.extra == nil {
		return nil
	}
	for _, p := range m.parts {
		lo, hi := m.span(Edge, p)
		if lo == hi {
			continue
		}
		longest := 0.0
		for arc, length := range m.graph.Length[lo:hi] {
			if float64(length) > longest && (p.Shortcut == nil || !p.Shortcut(int32(arc))) {
				longest = float64(length)
			}
		}
		for arc := lo; arc < hi; arc++ {
			// An infinite sum of scores must not meet a length of 0.
			m.extra[arc] = min(m.extra[arc], math.MaxFloat64) * longest / m.settings.ReferenceWeight
		}
	}
	return nil
}

func (m *Model) addPenalties() error {
	if m.settings.PenaltyChannel == "" {
		return nil
	}
	penalties, err := m.read(Vertex, m.settings.PenaltyChannel)
	if err != nil {
		return fmt.Errorf("custom penalty: %w", err)
	}
	if m.extra == nil {
		m.extra = make([]float64, len(m.base))
	}
	for arc, head := range m.graph.Head {
		if penalty := penalties[head]; penalty > 0 {
			m.extra[arc] += penalty
		}
	}
	return nil
}

// narrow rounds a cost to float32. However dear, it never becomes a bar.
func narrow(cost float64) float32 {
	if cost > math.MaxFloat32 {
		return math.MaxFloat32
	}
	return float32(cost)
}
