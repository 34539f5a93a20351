package metric

import (
	"context"

	"github.com/throng-sim/throng/internal/hub"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
)

// An IndexUse says when the route index serves. The values are those of throng.IndexUse.
type IndexUse uint8

// The uses.
const (
	IndexAuto IndexUse = iota
	IndexOn
	IndexOff
)

// IndexSettings say when the route index serves, and with what.
type IndexSettings struct {
	Use    IndexUse
	Memory int64 // bytes
	Kernel soa.Kernel
}

// WantsIndex reports whether the route index may be the better way to do what would be
// so much work for searches. It is cheap, and so comes before trips are listed.
func (m *Metric) WantsIndex(searches hub.Work) bool {
	return m.Index.Use == IndexOn || m.Index.Use == IndexAuto && searches > hub.LeastWork(m.world.Graph)
}

// OfferIndex calls use with the profile's route index, if that can serve and is either
// forced on or less work than the searches that it would replace. It may run
// concurrently, with a pool for each goroutine.
func (p *Profile) OfferIndex(ctx context.Context, pool *scheduler.Pool, searches hub.Work, use func(*hub.Query) error) error {
	m := p.metric
	if !m.WantsIndex(searches) {
		return nil
	}
	if m.Index.Use == IndexOn {
		searches = hub.Endless
	}
	return m.index.Offer(ctx, m.world.Graph, p.Network, p.Version, searches, hub.Options{Pool: pool, Kernel: m.Index.Kernel, Memory: m.Index.Memory}, use)
}
