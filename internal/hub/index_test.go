package hub

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/solver"
)

func TestIndexKeepsWhatIsStillValid(t *testing.T) {
	w, o := newWorld(t, "standard", 30, 1, false), plenty()
	x, other := NewIndex(), solver.NewNetwork(w.graph, slices.Clone(w.graph.Length), nil)
	offer := func(network *solver.Network, version int, rival Work) (m *Metric) {
		if err := x.Offer(t.Context(), w.graph, network, version, rival, o, func(q *Query) error { m = q.metric; return nil }); err != nil {
			t.Fatal(err)
		}
		return m
	}
	if offer(w.network, 0, SearchWork(w.graph, w.trips(10), 1)) != nil || x.topology != nil {
		t.Error("it works on a small batch")
	}
	first := offer(w.network, 0, SearchWork(w.graph, w.trips(100_000), 1))
	if first == nil || offer(other, 0, Endless) == first || offer(w.network, 0, Endless) != first {
		t.Fatal("it does not keep a metric for each network")
	}
	w.weigh([]float32{1, 2}, false)
	x.Forget(w.graph)
	renewed := offer(w.network, 0, Endless)
	w.network.SetWeight(0, barred)
	edited := offer(w.network, 1, Endless)
	if edited == renewed || edited.Topology != first.Topology {
		t.Error("new weights must give a new metric on the old topology")
	}
	w.check(t, edited)

	o.Memory = edited.leastBytes()
	if offer(other, 0, Endless) == nil || offer(w.network, 1, Endless) == nil || len(x.metrics) != 1 {
		t.Errorf("with room for one metric, it declines or keeps %d", len(x.metrics))
	}
	if o.Memory--; offer(w.network, 1, Endless) != nil {
		t.Error("it works in too little memory")
	}
}

func TestRoutesKeepToTheMemoryLimit(t *testing.T) {
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	w, o := newWorld(t, "standard", 100, 1, false), plenty()
	w.weigh([]float32{1, 2}, false)
	w.network.Components()
	trips := w.trips(100_000)
	o.Pool, o.Memory = scheduler.New(4), 14e6
	defer o.Pool.Close()
	before := live()
	m, err := w.metric(t, o)
	if err != nil {
		t.Fatal(err)
	}
	var found atomic.Int64
	err = NewQuery(m, o).Routes(t.Context(), trips, func(int, int, Route) {
		if found.Add(1)%10_000 != 0 {
			return
		}
		if used := live() - before; used > o.Memory {
			t.Errorf("it uses %d bytes, and the limit is %d", used, o.Memory)
		}
	})
	if err != nil || found.Load() < 99_000 {
		t.Errorf("it finds %d routes, with error %v", found.Load(), err)
	}
}
