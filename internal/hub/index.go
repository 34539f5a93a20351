package hub

import (
	"context"
	"errors"

	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// An Index is a cache of one graph's topology and of its networks' metrics, each made
// when first needed. What it answers never depends on what it holds. Any goroutine may
// use it; they take turns, so that the memory limit holds for all together.
type Index struct {
	turn   chan struct{} // holds a value while the index is in use
	graph  *spatial.Graph
	memory int64 // the limit under which all of this was made or declined

	topology *Topology
	declined bool
	metrics  map[*solver.Network]*cachedMetric
}

type cachedMetric struct {
	*Metric
	version         int
	ready, declined bool
}

// NewIndex returns an index that has done no work yet.
func NewIndex() *Index {
	return &Index{turn: make(chan struct{}, 1), metrics: map[*solver.Network]*cachedMetric{}}
}

// Forget frees the metrics, whose networks are no longer in use, and the topology too
// unless it is that of a graph. It must run alone.
func (x *Index) Forget(keep *spatial.Graph) {
	if clear(x.metrics); x.graph != keep {
		x.graph, x.topology, x.declined = keep, nil, false
	}
}

// Offer calls use with a query for a network, unless the index declines or its work
// would not be below that of its rival. The graph gives the nodes' present positions.
// The version must change when the weights do.
func (x *Index) Offer(ctx context.Context, g *spatial.Graph, network *solver.Network, version int, rival Work, o Options, use func(*Query) error) error {
	if network.Turning() || rival <= LeastWork(g) {
		return nil
	}
	select {
	case x.turn <- struct{}{}:
		defer func() { <-x.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := x.dissect(ctx, g, o); err != nil || x.declined {
		return err
	}
	m := x.metrics[network]
	if m == nil || m.version != version {
		m = &cachedMetric{Metric: blankMetric(x.topology, network), version: version}
		x.metrics[network] = m
	}
	if m.declined || rival <= m.work() {
		return nil
	}
	o.Memory -= x.makeRoom(m)
	if !m.ready {
		err := m.fill(ctx, network, o)
		if m.ready, m.declined = err == nil, errors.Is(err, ErrDeclined); m.declined {
			return nil
		} else if err != nil {
			return err
		}
	}
	return use(NewQuery(m.Metric, o))
}

// dissect makes the topology, unless that has been tried for this graph and memory limit.
func (x *Index) dissect(ctx context.Context, g *spatial.Graph, o Options) (err error) {
	if x.graph != g || x.memory != o.Memory {
		x.Forget(nil)
		x.graph, x.memory = g, o.Memory
	}
	if x.topology == nil && !x.declined {
		x.topology, err = NewTopology(ctx, x.graph, o)
		if x.declined = errors.Is(err, ErrDeclined); x.declined {
			return nil
		}
	}
	return err
}

// makeRoom drops the other metrics if they would take over half of the memory that one
// can spare. It returns the bytes of those that stay.
func (x *Index) makeRoom(m *cachedMetric) (kept int64) {
	for _, other := range x.metrics {
		if other != m && other.ready {
			kept += other.Bytes() - x.topology.Bytes()
		}
	}
	if 2*kept <= x.memory-m.leastBytes() {
		return kept
	}
	for network, other := range x.metrics {
		if other != m {
			delete(x.metrics, network)
		}
	}
	return 0
}
