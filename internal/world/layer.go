package world

import (
	"context"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/viterin/vek/vek32"

	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/floorplan"
	"github.com/throng-sim/throng/internal/ids"
	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/parallel"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/internal/surface"
	"github.com/throng-sim/throng/spatial"
)

// A Source is a graph as the host describes it. throng.Graph explains the fields.
type Source struct {
	Name     string
	Points   []spatial.Vec
	IDs      []int64
	Channels map[string][]float64

	ConnectRadius float64
	AutoRadius    bool
	MaxNeighbours int

	Edges        []Edge
	EdgeChannels map[string][]float64
	CostChannel  string
	Floor        *floorplan.Floor

	Shapes                     [][]spatial.Vec
	SpeedChannel, LanesChannel string

	Traits
	Faces      [][]int64
	Straighten bool // across the faces
}

// An Edge joins two waypoints, given by id.
type Edge struct {
	From, To int64
	OneWay   bool
}

// A Layer is one Source, built. It never changes, so one set of Graphs can share it
// with the next. Its nodes count from 0.
type Layer struct {
	Name   string
	Grid   *spatial.Grid
	Graph  *spatial.Graph
	Links  spatial.Links // as asked for
	Radius float64       // as built

	IDs      []int64              // by node
	Nodes    func() []int32       // by row; made at the first call
	Channels map[string][]float64 // by node
	rowOfID  ids.Index

	EdgeChannels map[string][]float64
	CostChannel  string
	Floor        *floorplan.Floor // nil for none

	Shapes                     [][]spatial.Vec // by edge; nil if none were given
	SpeedChannel, LanesChannel string

	Traits
	Mesh      *surface.Mesh // nil unless it is a surface with faces
	Crossings Crossings

	measured *measurements
	pairs    []ArcPair // of the graph; nil unless it has been posed
}

// BuildLayer takes over what it can from the old layer of that name, which may be
// nil, and returns that very layer if nothing differs.
func BuildLayer(ctx context.Context, g Source, old *Layer, options spatial.Options) (*Layer, error) {
	l := &Layer{Name: g.Name, CostChannel: g.CostChannel, Floor: g.Floor, SpeedChannel: g.SpeedChannel, LanesChannel: g.LanesChannel}
	l.Traits, l.measured = g.Traits, new(measurements)
	var err error
	if old != nil && old.hasPoints(g) {
		l.Grid, l.IDs, l.rowOfID, l.Nodes = old.Grid, old.IDs, old.rowOfID, old.Nodes
	} else if err = l.index(ctx, g, options); err != nil {
		return nil, err
	}
	if l.Links, err = l.linksOf(g); err != nil {
		return nil, err
	}
	if err = l.fitMesh(g, old); err != nil {
		return nil, err
	}
	if old != nil && l.Grid == old.Grid && sameLinks(l.Links, old.Links) && sameShapes(g.Shapes, old.Shapes) &&
		l.Mesh == old.Mesh && l.Crossings.Straightened == old.Crossings.Straightened {
		if old.hasChannels(g) && old.Floor == g.Floor && old.Traits == g.Traits {
			return old, nil
		}
		l.Graph, l.Radius, l.Shapes, l.Crossings, l.pairs = old.Graph, old.Radius, old.Shapes, old.Crossings, old.pairs
	} else {
		if old != nil && l.Grid == old.Grid && old.pairs != nil {
			// A posed grid cannot connect, so of the old layer only its radius is of use.
			return BuildLayer(ctx, g, &Layer{Grid: &spatial.Grid{}, Links: old.Links, Radius: old.Radius}, options)
		}
		links := l.Links
		if old != nil && links.Auto && old.Links.Auto && links.MaxNeighbours == old.Links.MaxNeighbours {
			links.Auto, links.Radius = false, old.Radius
		}
		if err = l.connect(ctx, links); err != nil {
			return nil, err
		}
		if len(g.Shapes) > 0 {
			l.bend(g.Shapes)
		}
	}
	l.Channels, l.EdgeChannels = map[string][]float64{}, map[string][]float64{}
	for name, values := range g.Channels {
		l.Channels[name] = byNode(values, l.Grid.Rows())
	}
	for name, values := range g.EdgeChannels {
		l.EdgeChannels[name] = slices.Clone(values)
	}
	return l, nil
}

func (l *Layer) index(ctx context.Context, g Source, options spatial.Options) (err error) {
	if l.rowOfID, err = ids.NewIndex("waypoint", g.IDs, len(g.Points)); err != nil {
		return err
	}
	if l.Grid, err = spatial.NewGrid(ctx, g.Points, options); err != nil {
		return err
	}
	rows := l.Grid.Rows()
	l.IDs = pages.Unwritten[int64](len(rows))
	l.Nodes = sync.OnceValue(func() []int32 {
		nodes := make([]int32, len(rows))
		for node, row := range rows {
			nodes[row] = int32(node)
		}
		return nodes
	})
	return parallel.For(ctx, options.Pool, len(rows), shardNodes, func(_, lo, hi int) {
		byNode, byRow := l.IDs[lo:hi], g.IDs
		for i, row := range rows[lo:hi] {
			byNode[i] = slice.At(byRow, int(row), int64(row))
		}
	})
}

func (l *Layer) linksOf(g Source) (spatial.Links, error) {
	links := spatial.Links{Radius: g.ConnectRadius, ByRadius: g.ConnectRadius > 0, MaxNeighbours: g.MaxNeighbours}
	if g.AutoRadius {
		links.Radius, links.ByRadius, links.Auto = 0, true, true
	}
	links.Edges = make([]spatial.Edge, len(g.Edges))
	for i, edge := range g.Edges {
		from, to := l.rowOfID.Row(edge.From), l.rowOfID.Row(edge.To)
		if from == none || to == none {
			missing := edge.To
			if from == none {
				missing = edge.From
			}
			return links, fault.NotFound.Errorf("edge %d joins %d to %d, but no waypoint has id %d: add the waypoint or drop the edge",
				i, edge.From, edge.To, missing)
		}
		links.Edges[i] = spatial.Edge{From: from, To: to, OneWay: edge.OneWay}
	}
	return links, nil
}

func sameLinks(a, b spatial.Links) bool {
	return a.Radius == b.Radius && a.ByRadius == b.ByRadius && a.Auto == b.Auto &&
		a.MaxNeighbours == b.MaxNeighbours && slices.Equal(a.Edges, b.Edges)
}

func (l *Layer) hasPoints(g Source) bool {
	points := l.Grid.Points()
	if len(points) != len(g.Points) {
		return false
	}
	for node, row := range l.Grid.Rows() {
		if points[node] != g.Points[row] || l.IDs[node] != slice.At(g.IDs, int(row), int64(row)) {
			return false
		}
	}
	return true
}

func (l *Layer) hasChannels(g Source) bool {
	return l.CostChannel == g.CostChannel && l.SpeedChannel == g.SpeedChannel && l.LanesChannel == g.LanesChannel &&
		maps.EqualFunc(l.EdgeChannels, g.EdgeChannels, sameValues) &&
		maps.EqualFunc(l.Channels, g.Channels, func(kept, given []float64) bool {
			return sameValues(kept, byNode(given, l.Grid.Rows()))
		})
}

// SameChannels reports whether another layer of the same graph has the same edge channels, and
// the same values in some waypoint channels.
func (l *Layer) SameChannels(other *Layer, names []string) bool {
	return l == other || l.CostChannel == other.CostChannel && l.SpeedChannel == other.SpeedChannel && l.LanesChannel == other.LanesChannel &&
		maps.EqualFunc(l.EdgeChannels, other.EdgeChannels, sameValues) &&
		!slices.ContainsFunc(names, func(name string) bool { return !sameValues(l.Channels[name], other.Channels[name]) })
}

// sameValues takes NaN for equal to itself: an unused channel may hold some.
func sameValues(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Float64bits(x) == math.Float64bits(y) })
}

func byNode(byRow []float64, rows []int32) []float64 {
	values := make([]float64, len(rows))
	for node, row := range rows {
		values[node] = byRow[row]
	}
	return values
}

// node returns the layer's node with an id, or none.
func (l *Layer) node(id int64) int32 {
	if row := l.rowOfID.Row(id); row != none {
		return l.Nodes()[row]
	}
	return none
}

// LongestEdge returns the length of the longest edge, or 0 if there is none.
func (l *Layer) LongestEdge() float64 {
	l.measured.longestOnce.Do(func() {
		if len(l.Graph.Length) > 0 {
			l.measured.longestEdge = float64(vek32.Max(l.Graph.Length))
		}
	})
	return l.measured.longestEdge
}
