package throng

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/viterin/vek/vek32"

	"github.com/throng-sim/throng/spatial"
)

// A layer is one Graph, built. It never changes, so worlds can share it.
type layer struct {
	name   string
	grid   *spatial.Grid
	graph  *spatial.Graph
	links  spatial.Links // as asked for
	radius float64       // as built

	ids      []int64 // by node
	rowOfID  rowIndex
	nodes    func() []int32       // by row
	channels map[string][]float64 // by node

	edgeChannels map[string][]float64
	costChannel  string
}

// buildLayer takes over what it can from the old layer of that name, which may
// be nil, and returns that very layer if nothing differs.
func (e *Engine) buildLayer(ctx context.Context, g Graph, old *layer) (*layer, error) {
	l := &layer{name: g.Name, costChannel: g.CostChannel}
	var err error
	if old != nil && old.hasPoints(g) {
		l.grid, l.ids, l.rowOfID, l.nodes = old.grid, old.ids, old.rowOfID, old.nodes
	} else if err = l.index(ctx, g, spatial.Options{Pool: e.pool, Kernel: e.kernel}); err != nil {
		return nil, err
	}
	if l.links, err = l.linksOf(g); err != nil {
		return nil, err
	}
	if old != nil && l.grid == old.grid && sameLinks(l.links, old.links) {
		if old.hasChannels(g) {
			return old, nil
		}
		l.graph, l.radius = old.graph, old.radius
	} else {
		links := l.links
		if old != nil && links.Auto && old.links.Auto && links.MaxNeighbours == old.links.MaxNeighbours {
			links.Auto, links.Radius = false, old.radius
		}
		if l.graph, l.radius, err = l.grid.Connect(ctx, links); err != nil {
			return nil, err
		}
		e.stats.GraphBuilds++
	}
	l.channels, l.edgeChannels = map[string][]float64{}, map[string][]float64{}
	for name, values := range g.Channels {
		l.channels[name] = byNode(values, l.grid.Rows())
	}
	for name, values := range g.EdgeChannels {
		l.edgeChannels[name] = slices.Clone(values)
	}
	return l, nil
}

func (l *layer) index(ctx context.Context, g Graph, options spatial.Options) (err error) {
	if l.rowOfID, err = newRowIndex("waypoint", g.IDs, len(g.Points)); err != nil {
		return err
	}
	if l.grid, err = spatial.NewGrid(ctx, g.Points, options); err != nil {
		return err
	}
	rows := l.grid.Rows()
	l.ids = make([]int64, len(rows))
	for node, row := range rows {
		l.ids[node] = valueOr(g.IDs, int(row), int64(row))
	}
	l.nodes = sync.OnceValue(func() []int32 {
		nodes := make([]int32, len(rows))
		for node, row := range rows {
			nodes[row] = int32(node)
		}
		return nodes
	})
	return nil
}

func (l *layer) linksOf(g Graph) (spatial.Links, error) {
	links := spatial.Links{Radius: g.ConnectRadius, ByRadius: g.ConnectRadius > 0, MaxNeighbours: g.MaxNeighbours}
	if g.AutoRadius || !links.ByRadius && g.Edges == nil {
		links.Radius, links.ByRadius, links.Auto = 0, true, true
	}
	links.Edges = make([]spatial.Edge, len(g.Edges))
	for i, edge := range g.Edges {
		from, to := l.rowOfID.row(edge.From), l.rowOfID.row(edge.To)
		if from == none || to == none {
			missing := edge.To
			if from == none {
				missing = edge.From
			}
			return links, fmt.Errorf("edge %d joins %d to %d, but no waypoint has id %d: add the waypoint or drop the edge",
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

func (l *layer) hasPoints(g Graph) bool {
	points := l.grid.Points()
	if len(points) != len(g.Points) {
		return false
	}
	for node, row := range l.grid.Rows() {
		if points[node] != g.Points[row] || l.ids[node] != valueOr(g.IDs, int(row), int64(row)) {
			return false
		}
	}
	return true
}

func (l *layer) hasChannels(g Graph) bool {
	return l.costChannel == g.CostChannel &&
		maps.EqualFunc(l.edgeChannels, g.EdgeChannels, sameValues) &&
		maps.EqualFunc(l.channels, g.Channels, func(kept, given []float64) bool {
			return sameValues(kept, byNode(given, l.grid.Rows()))
		})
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
func (l *layer) node(id int64) int32 {
	if row := l.rowOfID.row(id); row != none {
		return l.nodes()[row]
	}
	return none
}

func (l *layer) longestEdge() float64 {
	if len(l.graph.Length) == 0 {
		return 0
	}
	return float64(vek32.Max(l.graph.Length))
}
